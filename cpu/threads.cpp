#include "cpu/threads.h"

#include "cpu/process_limits.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace spindrift::cpu
{
namespace
{

/// Its stack, and the 128 MiB that glibc maps to place the thread's heap.
constexpr double kAddressSpacePerWorker = 144 << 20;

double threadsThatFit()
{
  return 1 + std::max(0.0, roomUnderUlimits()) / kAddressSpacePerWorker;
}

} // namespace

void apartFromCaller(const std::function<void()>& work)
{
  tbb::task_group_context own(tbb::task_group_context::isolated);
  // A loop of one round runs on this thread, and takes a context in every release of oneTBB.
  const auto once = [&](int /*round*/) { work(); };
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, 1, once, own); });
}

int usableThreads()
{
  const std::size_t allowed = std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
    tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  return static_cast<int>(std::min(static_cast<double>(allowed), threadsThatFit()));
}

void onThreads(const std::function<void()>& work)
{
  const double threads = threadsThatFit();
  if (threads >= tbb::this_task_arena::max_concurrency())
  {
    apartFromCaller(work);
    return;
  }
  tbb::task_arena(static_cast<int>(threads)).execute([&] { apartFromCaller(work); });
}

} // namespace spindrift::cpu
