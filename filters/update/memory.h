#pragma once

namespace spindrift::filters
{

constexpr double kBytesPerGiB = 1 << 30;

/// While it lives, this thread counts on an even share of the machine's free memory, among so many
/// processes.
class MemoryShare
{
public:
  explicit MemoryShare(int processes);
  MemoryShare(const MemoryShare&) = delete;
  MemoryShare& operator=(const MemoryShare&) = delete;
  ~MemoryShare();

private:
  int outer_;
};

/// What the host could hand out now to this process.
double freeMemoryGiB();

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
