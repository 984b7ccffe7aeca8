// Finds what lies downstream of an algorithm. VTK lists the consumers of each output, but leaves a
// deleted one in that list, as a dangling pointer. So a consumer is trusted only if it was seen
// alive, and from then on its deletion is watched.
#pragma once

#include <set>

class vtkAlgorithm;
class vtkExecutive;

namespace spindrift::filters
{

/// The executives of all algorithms downstream.
std::set<vtkExecutive*> downstreamOf(vtkAlgorithm* algorithm);

/// Call this from ComputePipelineMTime(), which every update of a consumer reaches.
inline void watchConsumersOf(vtkAlgorithm* algorithm)
{
  downstreamOf(algorithm);
}

} // namespace spindrift::filters
