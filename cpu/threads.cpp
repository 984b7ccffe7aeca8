#include "cpu/threads.h"

#include "platform/system.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <memory>
#include <new>

namespace spindrift::cpu
{

/// Exported, so that the engine and the library of the files share it, as they share the workers.
SPINDRIFT_EXPORT inline bool hasLostWorkers = false;

namespace
{

/// The address space to allow for each worker. A worker keeps some 70 MiB for its stack and heap,
/// and glibc briefly maps twice that to place the heap. Most of the space must stay free for the
/// job.
constexpr double kRoomPerWorker = 256 << 20;
constexpr double kRoomToStart = 8 << 20;

double threadsThatFit()
{
  // Read once, since every loop asks.
  static const double underQuota = std::ceil(platform::coresUnderQuota());
  return std::min(underQuota, 1 + std::max(0.0, platform::ownBytesLeft()) / kRoomPerWorker);
}

void watchForks()
{
  [[maybe_unused]] static const bool isWatching =
    (platform::callInForkedChildren([] { hasLostWorkers = true; }), true);
}

/// A forked process leaks the arena, since ending it takes TBB's locks.
void endArena(tbb::task_arena* arena)
{
  if (!hasLostWorkers)
  {
    delete arena;
  }
}

/// The arena is reused, since for a new one TBB would start new workers while the old ones linger.
std::shared_ptr<tbb::task_arena> keptArena(int threads)
{
  thread_local std::shared_ptr<tbb::task_arena> arena;
  if (!arena || arena->max_concurrency() != threads)
  {
    // An arena whose start has failed waits forever when it is used, so it must not be kept.
    std::shared_ptr<tbb::task_arena> started(new tbb::task_arena(threads), endArena);
    started->initialize();
    arena = std::move(started);
  }
  return arena;
}

} // namespace

void apartFromCaller(const std::function<void()>& work)
{
  if (hasLostWorkers)
  {
    work();
    return;
  }
  tbb::task_group_context own(tbb::task_group_context::isolated);
  // A loop of one iteration runs on this thread, and accepts a context in every release of oneTBB.
  const auto once = [&](int /*round*/) { work(); };
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, 1, once, own); });
}

int usableThreads()
{
  if (hasLostWorkers)
  {
    return 1;
  }
  const std::size_t allowed = std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
    tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  return static_cast<int>(std::min(static_cast<double>(allowed), threadsThatFit()));
}

void onThreads(const std::function<void()>& withTbb, const std::function<void()>& alone)
{
  if (hasLostWorkers)
  {
    alone();
    return;
  }
  // Recent oneTBB releases deadlock on their own lock if an allocation fails during start-up.
  thread_local bool hasStarted = false;
  if (!hasStarted && platform::ownBytesLeft() < kRoomToStart)
  {
    throw std::bad_alloc();
  }
  hasStarted = true;
  watchForks();
  const double threads = threadsThatFit();
  if (threads >= tbb::this_task_arena::max_concurrency())
  {
    apartFromCaller(withTbb);
    return;
  }
  keptArena(static_cast<int>(threads))->execute([&] { apartFromCaller(withTbb); });
}

void inArenaOf(int threads, const std::function<void()>& work)
{
  if (hasLostWorkers)
  {
    work();
    return;
  }
  // Even an arena without a loop may start workers.
  watchForks();
  tbb::task_arena(threads).execute(work);
}

} // namespace spindrift::cpu
