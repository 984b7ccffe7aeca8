// Finds what lies downstream of an algorithm. VTK lists the consumers of each output, but leaves a
// deleted one in that list, as a dangling pointer. So a consumer is trusted only if it was seen
// alive, and from then on its deletion is watched.
#pragma once

#include <set>

class vtkAlgorithm;
class vtkExecutive;
class vtkInformation;

namespace spindrift::filters
{

/// False in the portable plugin, where downstreamOf() is always empty.
bool seesDownstream();

/// The executives of all algorithms downstream.
std::set<vtkExecutive*> downstreamOf(vtkAlgorithm* algorithm);

bool hasSent(vtkExecutive* executive, vtkInformation* requestForData);

/// Whether the executive is in the middle of a loop over time steps.
bool isLooping(vtkExecutive* executive);

/// Call this from ComputePipelineMTime(), which every update of a consumer reaches.
inline void watchConsumersOf(vtkAlgorithm* algorithm)
{
  downstreamOf(algorithm);
}

} // namespace spindrift::filters
