#include "filters/update/progress_events.h"

#include <vtkAlgorithm.h>

#include <chrono>

namespace spindrift::filters
{
namespace
{

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kLongestSilence{ 100 };

} // namespace

ProgressCallback progressEventsOf(vtkAlgorithm* algorithm)
{
  return [algorithm, lastEvent = Clock::now()](double share) mutable
  {
    const double progress = algorithm->GetProgress();
    if (share >= progress + 0.01 || Clock::now() - lastEvent >= kLongestSilence)
    {
      // Undo the shift and the scale that GetProgress() includes: UpdateProgress() applies them
      // again.
      const double shown =
        (progress - algorithm->GetProgressShift()) / algorithm->GetProgressScale();
      algorithm->UpdateProgress(std::max(share, shown));
      lastEvent = Clock::now();
    }
    return !algorithm->CheckAbort();
  };
}

} // namespace spindrift::filters
