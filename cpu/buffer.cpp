#include "cpu/buffer.h"

#include "cpu/tuning.h"

#include <sys/mman.h>
#include <unistd.h>

namespace spindrift::cpu
{

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (bytes >= tuning::kFewestBytesForHugePages && std::align(page, page, memory, bytes) != nullptr)
  {
    // Only advice: if it is refused, the array has ordinary pages.
    madvise(memory, bytes - bytes % page, MADV_HUGEPAGE);
  }
#endif
}

} // namespace spindrift::cpu
