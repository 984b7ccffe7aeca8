// Checks of the host's free memory.
#pragma once

#include "spindrift/portability.h"

namespace spindrift
{

constexpr double kBytesPerGiB = 1 << 30;

/// While this object lives, memory checks on this thread assume that the machine's free memory is
/// divided evenly among this many processes.
class SPINDRIFT_EXPORT MemoryShare
{
public:
  explicit MemoryShare(int processes);
  MemoryShare(const MemoryShare&) = delete;
  MemoryShare& operator=(const MemoryShare&) = delete;
  ~MemoryShare();

private:
  int outer_;
};

/// The host memory that this process could allocate now.
SPINDRIFT_EXPORT double freeMemoryGiB();

/// The host memory that a search needs per point: the neighbor count and one real result, and on
/// the CPU also the sorted positions, the keys and the cell table.
constexpr double bytesPerPoint(double realBytes, bool onCpu)
{
  return 4 + realBytes + (onCpu ? 4 * realBytes + 17 : 0);
}

/// Gives up the memory that is kept for recycling, if `bytes` are not free without it.
SPINDRIFT_EXPORT void makeRoomFor(double bytes);

/// Throws if the host has less free memory than `bytes`. The allocation itself would succeed, and
/// the system would then kill the process as it fills the pages.
SPINDRIFT_EXPORT void requireMemory(double bytes, const char* purpose);

} // namespace spindrift
