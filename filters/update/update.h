// How the engine's exceptions and callbacks meet a VTK update.
#pragma once

#include "filters/parallel/communicator.h"

#include <functional>
#include <string>

class vtkAlgorithm;
class vtkInformation;
class vtkInformationVector;

namespace spindrift::filters
{

/// What work() threw on any rank of the team, if anything.
std::optional<Failure> attempt(
  const Communicator& comm, const char* memoryRemedy, const std::function<void()>& work);

/// The result for RequestData. If work() throws, the algorithm reports why, and its outputs and
/// those downstream are empty. If it throws on any rank of the team, it is so on all, and the first
/// one reports.
int runUpdate(vtkAlgorithm* algorithm, const Communicator& comm, vtkInformation* request,
  vtkInformationVector* outputs, const char* memoryRemedy, const std::function<void()>& work);

/// Calls work(), and returns how long that took.
double secondsOf(const std::function<void()>& work);

/// Says nothing if `failure` is empty.
void warnOfGpuFailure(vtkAlgorithm* algorithm, const std::string& failure);

} // namespace spindrift::filters
