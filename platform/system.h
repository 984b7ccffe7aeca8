// All that Spindrift needs of the operating system beyond standard C++. Each system has a folder.
#pragma once

#include "spindrift/portability.h"

#include <array>
#include <bitset>
#include <cstddef>
#include <string>

namespace spindrift::platform
{

// In these three, `root` is the folder that holds Linux's proc and sys. Each may be infinite.

/// The bytes that the machine, or the container, can still give to its processes.
double sharedBytesLeft(const std::string& root = "/");

/// The bytes that the limits on this one process still allow, as `ulimit` sets them.
double ownBytesLeft(const std::string& root = "/");

/// How many cores the process may keep busy, as `docker --cpus` sets it.
SPINDRIFT_EXPORT double coresUnderQuota(const std::string& root = "/");

enum class PageAdvice
{
  MakeHuge,
  /// Take the page faults now. No byte changes.
  MapNow,
  /// The contents are no longer needed, so the system may take the pages if it runs short.
  MayTake
};

std::size_t pageBytes();

/// Only advice, which the system may ignore. The memory must start at a page.
void advise(PageAdvice advice, void* memory, std::size_t bytes) noexcept;

/// Where a process runs.
struct Seat
{
  std::array<char, 256> host;
  std::bitset<1024> cores;
};

SPINDRIFT_EXPORT Seat ownSeat();

/// From now on, each child of this process calls the handler before its fork() returns.
void callInForkedChildren(void (*handler)());

/// Returns when the bytes that were written to a file are on the disk. `path` is in UTF-8. Failures
/// throw std::system_error.
void flushToDisk(const std::string& path);

/// A file that is open for reading. Failures throw std::system_error.
class File
{
public:
  /// `path` is in UTF-8.
  explicit File(const std::string& path);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  /// May read fewer bytes than there are. Returns 0 only at the end of the file.
  std::size_t readSome(std::int64_t offset, char* to, std::size_t bytes) const;

private:
  int descriptor_;
};

} // namespace spindrift::platform
