// How the engine's exceptions and callbacks meet a VTK update.
#pragma once

#include <functional>
#include <string>

class vtkAlgorithm;
class vtkInformationVector;

namespace spindrift::filters
{

/// The result for RequestData. If work() throws, the algorithm reports why, and its outputs are
/// empty.
int runUpdate(vtkAlgorithm* algorithm, vtkInformationVector* outputs, const char* memoryRemedy,
  const std::function<void()>& work);

/// Returns whether to go on.
bool reportProgress(vtkAlgorithm* algorithm, double progress);

/// Says nothing if `failure` is empty.
void warnOfGpuFailure(vtkAlgorithm* algorithm, const std::string& failure);

} // namespace spindrift::filters
