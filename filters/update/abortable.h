// The progress of an update, and loops around the search that an abort can stop.
#pragma once

#include "core/base/progress.h"
#include "spindrift/host_tools.h"

#include <algorithm>
#include <vector>

class vtkAlgorithm;

namespace spindrift::filters
{

/// While it lives, currentProgress() on this thread is that of the algorithm's update.
class ProgressScope
{
public:
  explicit ProgressScope(vtkAlgorithm* algorithm);
  ProgressScope(const ProgressScope&) = delete;
  ProgressScope& operator=(const ProgressScope&) = delete;
  ~ProgressScope();

private:
  Progress progress_;
  /// An observer of one update may start another.
  const Progress* outer_;
};

/// Outside an update, nobody watches it.
const Progress& currentProgress();

/// Throws Aborted if the update has been aborted.
inline void checkAbort()
{
  currentProgress().poll();
}

/// The same without throwing, for work that must first put something back.
bool isAborted();

constexpr std::size_t kStepsBetweenChecks = 65536;

/// For each round of a serial loop.
inline void checkAbort(std::size_t step)
{
  if (step % kStepsBetweenChecks == 0)
  {
    checkAbort();
  }
}

/// Calls body(begin, end) on this thread, for one range after another from 0 to size.
template <class Body>
void inTurn(std::size_t size, const Body& body)
{
  for (std::size_t begin = 0; begin < size; begin += kStepsBetweenChecks)
  {
    checkAbort();
    body(begin, std::min(size, begin + kStepsBetweenChecks));
  }
}

/// The same on the engine's threads, in any order.
template <class Body>
void inParallel(std::size_t size, const Body& body, std::size_t grain = kFillGrain)
{
  parallelFor(size, grain, body, [] { checkAbort(); });
}

/// As std::vector<T>(size), whose page faults alone can take seconds.
template <class T>
std::vector<T> newVector(std::size_t size)
{
  std::vector<T> items;
  items.reserve(size);
  preferHugePages(items.data(), size * sizeof(T));
  inTurn(size, [&](std::size_t /*begin*/, std::size_t end) { items.resize(end); });
  return items;
}

template <class T, class Less = std::less<T>>
void sortAbortably(std::vector<T>& items, const Less& less = {})
{
  std::size_t comparisons = 0;
  std::sort(items.begin(), items.end(),
    [&](const T& a, const T& b)
    {
      checkAbort(comparisons++);
      return less(a, b);
    });
}

} // namespace spindrift::filters
