#pragma once

#include "io/binary/numbers.h"
#include "io/input_file.h"
#include "io/starts_with.h"

#include <string_view>

namespace spindrift::io::binary
{

/// Reads the fields of a header one after another. `what` names a field in an error.
struct Cursor
{
  InputFile& file;
  std::uint64_t offset = 0;
  ByteOrder order = ByteOrder::Little;

  template <class T>
  T number(const std::string& what)
  {
    return load<T>(bytes(sizeof(T), what).data(), order);
  }

  std::string bytes(std::uint64_t count, const std::string& what)
  {
    // The check would unpack all of a compressed file, which a short field is not worth.
    constexpr std::uint64_t kShort = 1 << 16;
    if (count > kShort)
    {
      file.checkHolds(offset, count, 1, what);
    }
    std::string result(count, '\0');
    file.read(offset, result.data(), count, what);
    offset += count;
    return result;
  }

  /// Bytes that follow their number.
  template <class Length>
  std::string text(const std::string& what)
  {
    return bytes(number<Length>(what), what);
  }

  void skip(std::uint64_t count, std::uint64_t bytesEach, const std::string& what)
  {
    file.checkHolds(offset, count, bytesEach, what);
    offset += count * bytesEach;
  }

  [[noreturn]] void fail(const std::string& problem) const { file.fail(offset, problem); }
};

/// The text in a field of fixed length.
inline std::string unpadded(std::string_view field)
{
  field = field.substr(0, field.find('\0'));
  return std::string(field.substr(0, field.find_last_not_of(' ') + 1));
}

} // namespace spindrift::io::binary
