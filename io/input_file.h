#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace spindrift::io
{

/// The bytes of a file, unpacked if its content is compressed. Offsets count unpacked bytes. Going
/// back in a compressed file is slower than going on. Failures throw Error.
class InputFile
{
public:
  explicit InputFile(std::string path);
  InputFile(InputFile&&) noexcept;
  InputFile& operator=(InputFile&&) noexcept;
  ~InputFile();

  const std::string& path() const;
  bool isCompressed() const;

  /// A compressed file is unpacked once to find this.
  std::uint64_t size();

  /// Returns the number of bytes read, which is less than `bytes` only at the end of the file.
  std::size_t readSome(std::uint64_t offset, void* to, std::size_t bytes);

  /// As readSome(), but where a compressed file is cut off or damaged, it returns the bytes before
  /// that place. Only a call that has no byte to return throws.
  std::size_t readAhead(std::uint64_t offset, void* to, std::size_t bytes);

  /// About how much of the file lies before `offset`, which was just read, from 0 to 1.
  double fractionBefore(std::uint64_t offset) const;

  /// Closes the descriptor until the next read. What makes seeking fast is kept.
  void close();

  /// Throws unless the file holds `count` items of `bytesEach` at `offset`. Call it before
  /// allocating for anything that a header claims. `what` names the items in the message.
  void checkHolds(
    std::uint64_t offset, std::uint64_t count, std::uint64_t bytesEach, const std::string& what);

  /// Throws if the file ends early.
  void read(std::uint64_t offset, void* to, std::size_t bytes, const std::string& what);

  /// Throws an Error that names the file and the offset.
  [[noreturn]] void fail(std::uint64_t offset, const std::string& problem) const;

private:
  class Source;
  std::unique_ptr<Source> source_;
};

} // namespace spindrift::io
