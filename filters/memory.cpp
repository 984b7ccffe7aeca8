#include "filters/memory.h"

#include "core/text.h"
#include "engine/free_memory.h"
#include "filters/wording.h"

namespace spindrift::filters
{
namespace
{

/// Less than this is not worth asking the system about.
constexpr double kBytesWorthChecking = 64 << 20;

} // namespace

double freeMemoryGiB(int processes)
{
  return freeHostBytes(processes) / kBytesPerGiB;
}

void requireMemory(double bytes, const char* purpose)
{
  if (const double available = bytes < kBytesWorthChecking ? bytes : freeHostBytes();
      bytes > available)
  {
    throw Error(text("There is not enough memory: ", purpose, " needs ", roughBytes(bytes),
      ", and ", roughBytes(available), " are free. Use a smaller input, or more machines."));
  }
}

} // namespace spindrift::filters
