// The progress of a thread's job, and host loops that stop if it is aborted.
#pragma once

#include "core/base/progress.h"
#include "spindrift/host_tools.h"

#include <algorithm>
#include <vector>

namespace spindrift
{

/// While this object lives, currentProgress() on this thread reports to the callback.
class SPINDRIFT_EXPORT ProgressScope
{
public:
  explicit ProgressScope(ProgressCallback callback);
  ProgressScope(const ProgressScope&) = delete;
  ProgressScope& operator=(const ProgressScope&) = delete;
  ~ProgressScope();

private:
  Progress progress_;
  /// The enclosing scope's progress. Scopes nest, since an observer of one update may start
  /// another.
  const Progress* outer_;
};

/// The progress of this thread's job. Outside a scope, it reports nothing and never aborts.
SPINDRIFT_EXPORT const Progress& currentProgress();

/// Throws Aborted if the job has been aborted.
inline void checkAbort()
{
  currentProgress().poll();
}

/// Like checkAbort(), but does not throw. This is for code that must restore some state first.
SPINDRIFT_EXPORT bool isAborted();

constexpr std::size_t kStepsBetweenChecks = 65536;

/// Call this in each iteration of a serial loop. It checks only every kStepsBetweenChecks steps.
inline void checkAbort(std::size_t step)
{
  if (step % kStepsBetweenChecks == 0)
  {
    checkAbort();
  }
}

/// Calls body(begin, end) on this thread, for consecutive ranges from 0 to size, and checks for an
/// abort before each.
template <class Body>
void inTurn(std::size_t size, const Body& body)
{
  for (std::size_t begin = 0; begin < size; begin += kStepsBetweenChecks)
  {
    checkAbort();
    body(begin, std::min(size, begin + kStepsBetweenChecks));
  }
}

/// Like inTurn(), but on the engine's threads and in any order.
template <class Body>
void inParallel(std::size_t size, const Body& body, std::size_t grain = kFillGrain)
{
  parallelFor(size, grain, body, [] { checkAbort(); });
}

/// An abortable std::vector<T>(size). The page faults of a large vector alone can take seconds.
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

} // namespace spindrift
