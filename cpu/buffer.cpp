#include "cpu/buffer.h"

#include "cpu/tuning.h"
#include "platform/system.h"

namespace spindrift::cpu
{

void preferHugePages(void* memory, std::size_t bytes)
{
  const std::size_t page = platform::pageBytes();
  if (bytes >= tuning::kFewestBytesForHugePages && std::align(page, page, memory, bytes) != nullptr)
  {
    platform::advise(platform::PageAdvice::MakeHuge, memory, bytes - bytes % page);
  }
}

} // namespace spindrift::cpu
