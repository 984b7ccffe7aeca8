// One interface to the libraries of gzip, bzip2, xz and Zstandard.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace spindrift::io
{

/// Unpacks one compressed stream. A file may hold several, one after another.
class Unpacker
{
public:
  enum class Status
  {
    Unfinished,
    Finished,
    Damaged
  };

  struct Step
  {
    std::size_t taken;
    std::size_t given;
    Status status;
  };

  Unpacker() = default;
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;
  virtual ~Unpacker() = default;

  /// Both sizes must fit in 32 bits.
  virtual Step unpack(std::string_view packed, char* to, std::size_t room) = 0;

  /// An unpacker that goes on from the same place. Null if the library cannot make one.
  virtual std::unique_ptr<Unpacker> copy() { return nullptr; }
};

struct Compression
{
  const char* name;
  std::string_view magic;
  /// Null if this build cannot unpack it.
  std::unique_ptr<Unpacker> (*start)();
  /// The library that `start` needs. Null for an archive, which is never read.
  const char* library;
};

/// The compression of a file that starts with `head`, or null.
const Compression* compressionOf(std::string_view head);

} // namespace spindrift::io
