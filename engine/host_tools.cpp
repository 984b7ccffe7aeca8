#include "engine/host_tools.h"

#include "cpu/blocks.h"
#include "cpu/buffer.h"

#include <tbb/task_arena.h>

namespace spindrift
{

void parallelFor(std::size_t size, const std::function<void(std::size_t, std::size_t)>& body)
{
  // Blocks span whole huge pages, so that threads seldom wait for each other's page faults.
  parallelFor(size, std::size_t{ 1 } << 19U, body);
}

void parallelFor(
  std::size_t size, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body)
{
  cpu::Blocks(size, std::max<std::size_t>(grain, 1))
    .forEach([&](std::size_t /*block*/, std::size_t begin, std::size_t end) { body(begin, end); });
}

void withThreads(int threads, const std::function<void()>& work)
{
  if (threads == 0)
  {
    work();
    return;
  }
  tbb::task_arena(threads).execute(work);
}

void preferHugePages(void* memory, std::size_t bytes)
{
  cpu::preferHugePages(memory, bytes);
}

} // namespace spindrift
