#include "engine/host/memory.h"

#include "cpu/free_memory.h"
#include "cpu/recycler.h"
#include "engine/host/wording.h"
#include "spindrift/detail/text.h"

#include <utility>

namespace spindrift
{
namespace
{

/// Smaller allocations are not worth the cost of asking the system for its free memory.
constexpr double kBytesWorthChecking = 64 << 20;

thread_local int sharingProcesses = 1;

} // namespace

MemoryShare::MemoryShare(int processes)
  : outer_(std::exchange(sharingProcesses, processes))
{
}

MemoryShare::~MemoryShare()
{
  sharingProcesses = outer_;
}

double freeMemoryGiB()
{
  return freeHostBytes(sharingProcesses) / kBytesPerGiB;
}

void makeRoomFor(double bytes)
{
  if (bytes >= kBytesWorthChecking && cpu::idleBytes() > 0 &&
    bytes > freeHostBytes(sharingProcesses))
  {
    cpu::releaseIdleBlocks();
  }
}

void requireMemory(double bytes, const char* purpose)
{
  makeRoomFor(bytes);
  if (const double available =
        bytes < kBytesWorthChecking ? bytes : freeHostBytes(sharingProcesses);
      bytes > available)
  {
    throw Error(text("There is not enough memory: ", purpose, " needs ", roughBytes(bytes),
      ", and ", roughBytes(available), " are free",
      sharingProcesses > 1 ? text(" for each of this machine's ", sharingProcesses, " ranks") : "",
      ". Use a smaller input, or more machines."));
  }
}

} // namespace spindrift
