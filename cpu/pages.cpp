#include "cpu/pages.h"

#include "cpu/chunks.h"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace spindrift::cpu
{

void mapPages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes,
  [[maybe_unused]] const Progress& progress)
{
#ifdef MADV_POPULATE_WRITE
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (bytes >= tuning::kFewestBytesForHugePages && std::align(page, page, memory, bytes) != nullptr)
  {
    // Only advice, which kernels before Linux 5.14 refuse.
    Chunks(bytes, tuning::kBytesMappedTogether)
      .forEach([&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
        { madvise(static_cast<char*>(memory) + begin, end - begin, MADV_POPULATE_WRITE); },
        progress.paused());
  }
#endif
}

} // namespace spindrift::cpu
