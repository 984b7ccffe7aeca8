#include "filters/update/abortable.h"

#include <vtkAlgorithm.h>

#include <chrono>
#include <utility>

namespace spindrift::filters
{
namespace
{

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kLongestSilence{ 100 };

thread_local const Progress* current = nullptr;

/// Sends a progress event for each 1 %, and also ten times a second, since ParaView checks its
/// Abort button only while it handles a progress event.
ProgressCallback callbackFor(vtkAlgorithm* algorithm)
{
  return [algorithm, lastEvent = Clock::now()](double share) mutable
  {
    if (share >= algorithm->GetProgress() + 0.01 || Clock::now() - lastEvent >= kLongestSilence)
    {
      // Undo the shift and the scale that GetProgress() includes: UpdateProgress() applies them
      // again.
      const double shown =
        (algorithm->GetProgress() - algorithm->GetProgressShift()) / algorithm->GetProgressScale();
      algorithm->UpdateProgress(std::max(share, shown));
      lastEvent = Clock::now();
    }
    return !algorithm->CheckAbort();
  };
}

} // namespace

ProgressScope::ProgressScope(vtkAlgorithm* algorithm)
  : progress_(callbackFor(algorithm))
  , outer_(std::exchange(current, &progress_))
{
}

ProgressScope::~ProgressScope()
{
  current = outer_;
}

const Progress& currentProgress()
{
  static const Progress unwatched;
  return current != nullptr ? *current : unwatched;
}

bool isAborted()
{
  try
  {
    checkAbort();
    return false;
  }
  catch (const Aborted&)
  {
    return true;
  }
}

} // namespace spindrift::filters
