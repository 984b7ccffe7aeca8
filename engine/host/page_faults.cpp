#include "engine/host/page_faults.h"

#include "cpu/pages.h"
#include "cpu/threads.h"
#include "cpu/tuning.h"

#include <tbb/task_group.h>

#include <algorithm>

namespace spindrift
{

void mapOutputs(const Outputs& outputs, const Progress& progress)
{
  for (const Span<std::byte>& output : outputs)
  {
    cpu::mapPages(output.data, output.size, progress);
  }
}

void whileMapping(const Outputs& outputs, const std::function<void()>& work)
{
  const auto isWorthIt = [](const Span<std::byte>& output)
  { return output.memory == Memory::Host && output.size > cpu::tuning::kFewestBytesForHugePages; };
  if (std::none_of(outputs.begin(), outputs.end(), isWorthIt))
  {
    work();
    return;
  }
  cpu::onThreads(
    [&]
    {
      tbb::task_group group;
      for (const Span<std::byte>& output : outputs)
      {
        if (isWorthIt(output))
        {
          group.run([output] { cpu::mapPages(output.data, output.size, Progress()); });
        }
      }
      group.run_and_wait(work);
    },
    work);
}

} // namespace spindrift
