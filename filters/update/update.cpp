#include "filters/update/update.h"

#include "filters/parallel/executive.h"
#include "filters/update/consumers.h"
#include "filters/update/failed_updates.h"
#include "filters/update/progress_events.h"
#include "spindrift/errors.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>

#include <chrono>

namespace spindrift::filters
{

std::optional<Failure> attempt(
  const Communicator& comm, const char* memoryRemedy, const std::function<void()>& work)
{
  std::optional<Failure> failure;
  try
  {
    checkRanks();
    work();
  }
  catch (const FailedElsewhere& other)
  {
    return other.failure;
  }
  catch (const Aborted&)
  {
    failure = { true, {} };
  }
  catch (const std::bad_alloc&)
  {
    failure = { false, std::string("There is not enough memory. ") + memoryRemedy };
  }
  catch (const std::exception& error)
  {
    failure = { false, error.what() };
  }
  return comm.settle(failure);
}

int runUpdate(vtkAlgorithm* algorithm, const Communicator& comm, vtkInformation* request,
  vtkInformationVector* outputs, const char* memoryRemedy, const std::function<void()>& work)
{
  const std::optional<Failure> failure = attempt(comm, memoryRemedy,
    [&]
    {
      // An input that was aborted on this rank alone must stop the others too.
      if (algorithm->GetAbortOutput())
      {
        throw Aborted();
      }
      const ProgressScope scope(progressEventsOf(algorithm));
      work();
    });
  recordOutcome(algorithm, failure.has_value());
  if (!failure)
  {
    return 1;
  }
  if (failure->aborted)
  {
    // The executive then empties the outputs, and runs the next update in full.
    algorithm->SetAbortOutput(true);
    return 1;
  }
  for (int port = 0; port < algorithm->GetNumberOfOutputPorts(); ++port)
  {
    vtkDataObject::GetData(outputs, port)->Initialize();
  }
  // Leave the outputs downstream alone during a loop over time, which may be accumulating in them.
  const bool isInLoop = feedsLoopOverTime(algorithm);
  if (!isInLoop)
  {
    emptyDownstreamOf(algorithm);
  }
  if (comm.isRoot())
  {
    vtkErrorWithObjectMacro(algorithm, << failure->message);
  }
  const bool claimsSuccess = !seesDownstream() || isInLoop || isRequestOfView(algorithm, request) ||
    (!comm.isRoot() && failQuietly(algorithm));
  return claimsSuccess ? 1 : 0;
}

double secondsOf(const std::function<void()>& work)
{
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void warnOfGpuFailure(vtkAlgorithm* algorithm, const std::string& failure)
{
  if (!failure.empty())
  {
    vtkWarningWithObjectMacro(algorithm, << failure << " The CPU was used instead.");
  }
}

} // namespace spindrift::filters
