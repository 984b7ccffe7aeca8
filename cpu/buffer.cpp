#include "cpu/buffer.h"

#include <sys/mman.h>
#include <unistd.h>

namespace spindrift::cpu
{

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
  constexpr std::size_t worthwhileBytes = std::size_t{ 4 } << 20U;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (bytes >= worthwhileBytes && std::align(page, page, memory, bytes) != nullptr)
  {
    // Only advice: if it is refused, the array has ordinary pages.
    madvise(memory, bytes - bytes % page, MADV_HUGEPAGE);
  }
#endif
}

} // namespace spindrift::cpu
