#include "engine/host/background.h"

#include "cpu/threads.h"
#include "spindrift/host_tools.h"

#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

#include <algorithm>

namespace spindrift
{

void inBackgroundOf(const std::function<void()>& work, std::size_t size,
  const std::function<void(std::size_t, std::size_t)>& body)
{
  const auto runChunk = [&](std::size_t begin) { body(begin, std::min(size, begin + kFillGrain)); };
  cpu::onThreads(
    [&]
    {
      tbb::task_group group;
      group.run([&] { tbb::parallel_for(std::size_t{ 0 }, size, kFillGrain, runChunk); });
      group.run_and_wait([&] { cpu::apartFromCaller(work); });
    },
    [&]
    {
      work();
      parallelFor(size, body);
    });
}

} // namespace spindrift
