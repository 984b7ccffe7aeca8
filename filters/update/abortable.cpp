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

/// Sends a progress event for each 1 %, and ten times a second besides, since ParaView looks at its
/// Abort button only within one.
ProgressCallback callbackFor(vtkAlgorithm* algorithm)
{
  return [algorithm, lastEvent = Clock::now()](double share) mutable
  {
    if (share >= algorithm->GetProgress() + 0.01 || Clock::now() - lastEvent >= kLongestSilence)
    {
      // GetProgress() has the shift and the scale in it, and UpdateProgress() applies them.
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
