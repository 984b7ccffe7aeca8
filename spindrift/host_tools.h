// For callers that prepare large host arrays around a search.
#pragma once

#include "portability.h"

#include <cstddef>
#include <functional>

namespace spindrift
{

/// The number of elements per task when filling memory. It spans whole huge pages, so that threads
/// seldom wait for each other's page faults.
constexpr std::size_t kFillGrain = std::size_t{ 1 } << 19U;

/// Calls body(begin, end) on the engine's threads, for ranges that together cover 0 to size.
SPINDRIFT_EXPORT void parallelFor(
  std::size_t size, const std::function<void(std::size_t, std::size_t)>& body);

/// A parallelFor() with ranges of about `grain` elements, for work that is not just filling memory.
SPINDRIFT_EXPORT void parallelFor(
  std::size_t size, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body);

/// A parallelFor() that also calls between() on the calling thread, after each range that this
/// thread runs. If between() throws, the work stops.
SPINDRIFT_EXPORT void parallelFor(std::size_t size, std::size_t grain,
  const std::function<void(std::size_t, std::size_t)>& body, const std::function<void()>& between);

/// Calls work() on this thread, with at most this many threads for the engine. 0 sets no limit.
SPINDRIFT_EXPORT void withThreads(int threads, const std::function<void()>& work);

/// Requests huge pages for a large, newly allocated array. Page faults are most of the cost of
/// filling such an array.
SPINDRIFT_EXPORT void preferHugePages(void* memory, std::size_t bytes);

} // namespace spindrift
