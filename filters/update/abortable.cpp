#include "filters/update/abortable.h"

#include "spindrift/errors.h"

#include <vtkAlgorithm.h>

#include <chrono>
#include <utility>

namespace spindrift::filters
{
namespace
{

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kLongestSilence{ 100 };

thread_local vtkAlgorithm* watched = nullptr;
thread_local Clock::time_point lastEvent;

} // namespace

AbortWatch::AbortWatch(vtkAlgorithm* algorithm)
  : outer_(std::exchange(watched, algorithm))
{
  lastEvent = Clock::now();
}

AbortWatch::~AbortWatch()
{
  watched = outer_;
}

bool reportProgress(vtkAlgorithm* algorithm, double progress)
{
  if (progress >= algorithm->GetProgress() + 0.01 || Clock::now() - lastEvent >= kLongestSilence)
  {
    // GetProgress() has the shift and the scale in it, and UpdateProgress() applies them.
    const double shown =
      (algorithm->GetProgress() - algorithm->GetProgressShift()) / algorithm->GetProgressScale();
    algorithm->UpdateProgress(std::max(progress, shown));
    lastEvent = Clock::now();
  }
  return !algorithm->CheckAbort();
}

bool goesOn(double /*share*/)
{
  return watched == nullptr || reportProgress(watched, 0);
}

void checkAbort()
{
  if (!goesOn(0))
  {
    throw Aborted();
  }
}

} // namespace spindrift::filters
