#pragma once

namespace spindrift::filters
{

constexpr double kBytesPerGiB = 1 << 30;

/// What the host could hand out now to each of so many processes.
double freeMemoryGiB(int processes = 1);

/// The counts and one real result, and on the CPU the sorted positions, the keys and the cell
/// table.
constexpr double bytesPerPoint(double realBytes, bool onCpu)
{
  return 4 + realBytes + (onCpu ? 4 * realBytes + 17 : 0);
}

/// Throws if the host has less. An allocation alone would succeed, and the system would then kill
/// the process as it fills the pages.
void requireMemory(double bytes, const char* purpose);

} // namespace spindrift::filters
