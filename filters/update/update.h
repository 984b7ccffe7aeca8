// Runs a filter's work as a VTK update, and turns exceptions into VTK's errors and aborts.
#pragma once

#include "filters/parallel/communicator.h"

#include <functional>
#include <string>

class vtkAlgorithm;
class vtkInformation;
class vtkInformationVector;

namespace spindrift::filters
{

/// Collective. Calls work(), and returns the failure if it threw on any rank.
std::optional<Failure> attempt(
  const Communicator& comm, const char* memoryRemedy, const std::function<void()>& work);

/// Calls work(), and returns the value for RequestData to return. If work() throws, the algorithm
/// reports the error, and its outputs and those downstream are emptied. If work() throws on any
/// rank, the update fails on all, and the first rank reports the error.
int runUpdate(vtkAlgorithm* algorithm, const Communicator& comm, vtkInformation* request,
  vtkInformationVector* outputs, const char* memoryRemedy, const std::function<void()>& work);

/// Calls work(), and returns how long that took.
double secondsOf(const std::function<void()>& work);

/// Warns that the GPU failed and the CPU was used. Does nothing if `failure` is empty.
void warnOfGpuFailure(vtkAlgorithm* algorithm, const std::string& failure);

} // namespace spindrift::filters
