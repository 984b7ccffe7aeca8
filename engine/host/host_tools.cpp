#include "spindrift/host_tools.h"

#include "cpu/buffer.h"
#include "cpu/chunks.h"
#include "cpu/threads.h"

namespace spindrift
{

void parallelFor(std::size_t size, const std::function<void(std::size_t, std::size_t)>& body)
{
  parallelFor(size, kFillGrain, body);
}

void parallelFor(
  std::size_t size, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body)
{
  parallelFor(size, grain, body, [] {});
}

void parallelFor(std::size_t size, std::size_t grain,
  const std::function<void(std::size_t, std::size_t)>& body, const std::function<void()>& between)
{
  cpu::Chunks(size, std::max<std::size_t>(grain, 1))
    .forEach([&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) { body(begin, end); },
      Progress(
        [&](double /*share*/)
        {
          between();
          return true;
        }));
}

void withThreads(int threads, const std::function<void()>& work)
{
  if (threads == 0)
  {
    work();
    return;
  }
  cpu::inArenaOf(threads, work);
}

void preferHugePages(void* memory, std::size_t bytes)
{
  cpu::preferHugePages(memory, bytes);
}

} // namespace spindrift
