#include "cpu/pages.h"

#include "cpu/chunks.h"
#include "platform/system.h"

#include <memory>

namespace spindrift::cpu
{

void mapPages(void* memory, std::size_t bytes, const Progress& progress)
{
  const std::size_t page = platform::pageBytes();
  if (bytes >= tuning::kFewestBytesForHugePages && std::align(page, page, memory, bytes) != nullptr)
  {
    Chunks(bytes, tuning::kBytesMappedTogether)
      .forEach(
        [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
        {
          platform::advise(
            platform::PageAdvice::MapNow, static_cast<char*>(memory) + begin, end - begin);
        },
        progress.paused());
  }
}

} // namespace spindrift::cpu
