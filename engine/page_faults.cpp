#include "engine/page_faults.h"

#include "cpu/blocks.h"
#include "engine/tuning.h"

#include <sys/mman.h>
#include <tbb/task_group.h>
#include <unistd.h>

#include <memory>

namespace spindrift
{
namespace
{

/// Changes no byte. It is only advice, which kernels before Linux 5.14 refuse.
void mapPages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_POPULATE_WRITE
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, memory, bytes) != nullptr)
  {
    madvise(memory, bytes, MADV_POPULATE_WRITE);
  }
#endif
}

} // namespace

void whileMapping(const std::vector<Span<std::byte>>& outputs, const std::function<void()>& work)
{
  tbb::task_group group;
  for (const Span<std::byte>& output : outputs)
  {
    if (output.memory == Memory::Host && output.size > 2 * tuning::kBytesMappedTogether)
    {
      group.run(
        [output]
        {
          cpu::Blocks(output.size, tuning::kBytesMappedTogether)
            .forEach([&](std::size_t /*block*/, std::size_t begin, std::size_t end)
              { mapPages(output.data + begin, end - begin); });
        });
    }
  }
  group.run_and_wait(work);
}

} // namespace spindrift
