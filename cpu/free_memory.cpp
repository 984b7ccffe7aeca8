#include "cpu/free_memory.h"

#include "platform/system.h"

#include <algorithm>

namespace spindrift
{

double freeHostBytes(int processes, const std::string& root)
{
  const double shared = platform::sharedBytesLeft(root) / processes;
  return std::max(0.0, std::min(shared, platform::ownBytesLeft(root)));
}

} // namespace spindrift
