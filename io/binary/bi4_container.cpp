#include "io/binary/bi4_container.h"

#include "io/binary/cursor.h"

#include <cmath>

namespace spindrift::io::binary
{
namespace
{

constexpr std::int32_t kText = 1;
/// The solver's trees have three levels.
constexpr int kMaximumDepth = 16;

class TreeParser
{
public:
  TreeParser(Cursor cursor, bool hasWideSizes)
    : cursor_(cursor)
    , hasWideSizes_(hasWideSizes)
  {
  }

  Bi4Item item(int depth = 0)
  {
    if (depth > kMaximumDepth)
    {
      cursor_.fail("The items are nested too deeply.");
    }
    Bi4Item result;
    result.path = cursor_.file.path();
    result.offset = cursor_.offset;
    word("an item");
    expect("\nITEM\n", "an item");
    result.name = text("an item's name");
    cursor_.bytes(2 * sizeof(std::int32_t), "an item's flags");
    text("an item's format for floats");
    text("an item's format for doubles");
    const std::uint32_t arrays = word("the number of arrays");
    const std::uint32_t children = word("the number of items");
    if (word("the length of the values") > 0)
    {
      expect("\nVALUES", "a list of values");
      for (std::uint32_t left = word("the number of values"); left > 0; --left)
      {
        addValue(result);
      }
    }
    for (std::uint32_t index = 0; index < arrays; ++index)
    {
      addArray(result);
    }
    for (std::uint32_t index = 0; index < children; ++index)
    {
      result.children.push_back(item(depth + 1));
    }
    return result;
  }

private:
  std::uint32_t word(const std::string& what) { return cursor_.number<std::uint32_t>(what); }
  std::string text(const std::string& what) { return cursor_.text<std::uint32_t>(what); }

  std::uint64_t size(const std::string& what)
  {
    return hasWideSizes_ ? cursor_.number<std::uint64_t>(what) : word(what);
  }

  void expect(std::string_view mark, const std::string& what)
  {
    const Cursor start = cursor_;
    if (word(what) != mark.size() || cursor_.bytes(mark.size(), what) != mark)
    {
      start.fail("The file is damaged: " + what + " should start here.");
    }
  }

  Column columnOf(const std::string& name, std::uint32_t code) const
  {
    using T = NumberType;
    constexpr std::array kSingles{ T::Int32, T::Int8, T::UInt8, T::Int16, T::UInt16, T::Int32,
      T::UInt32, T::Int64, T::UInt64, T::Float32, T::Float64 };
    constexpr std::array kTriples{ T::Int32, T::UInt32, T::Float32, T::Float64 };
    if (const std::uint32_t index = code - 2; index < kSingles.size())
    {
      return { name, kSingles[index], 1, cursor_.offset };
    }
    if (const std::uint32_t index = code - 20; index < kTriples.size())
    {
      return { name, kTriples[index], 3, cursor_.offset };
    }
    cursor_.fail(name + " has the unknown type " + std::to_string(code) + ".");
  }

  void addValue(Bi4Item& item)
  {
    const std::string name = text("a value's name");
    const std::string what = "the value " + name;
    const std::uint32_t code = word(what);
    if (code == kText)
    {
      item.texts[name] = text(what);
      return;
    }
    const Column value = columnOf(name, code);
    for (int component = 0; component < value.components; ++component)
    {
      item.numbers[name][component] =
        loadAsDouble(value.type, cursor_.bytes(widthOf(value.type), what).data(), cursor_.order);
    }
  }

  void addArray(Bi4Item& item)
  {
    word("an array");
    expect("\nARRAY", "an array");
    const std::string name = text("an array's name");
    const std::string what = "the array " + name;
    word(what);
    const std::uint32_t code = word(what);
    const std::uint64_t rows = size(what);
    const std::uint64_t bytes = size(what);
    if (code != kText)
    {
      const Column column = columnOf(name, code);
      if (bytes % column.rowBytes() != 0 || bytes / column.rowBytes() != rows)
      {
        cursor_.fail("The array " + name + " claims " + std::to_string(rows) + " elements in " +
          std::to_string(bytes) + " bytes.");
      }
      item.arrays.push_back({ column, rows });
    }
    cursor_.skip(bytes, 1, what);
  }

  Cursor cursor_;
  bool hasWideSizes_;
};

} // namespace

std::array<double, 3> Bi4Item::triple(const std::string& key) const
{
  const auto found = numbers.find(key);
  if (found == numbers.end())
  {
    fail("The item " + name + " lacks the value " + key + ".");
  }
  const auto& value = found->second;
  if (!std::all_of(value.begin(), value.end(), [](double x) { return std::isfinite(x); }))
  {
    fail("The value " + key + " is not finite.");
  }
  return value;
}

double Bi4Item::positive(const std::string& key) const
{
  if (number(key) <= 0)
  {
    fail("The value " + key + " is not positive.");
  }
  return number(key);
}

std::uint64_t Bi4Item::count(const std::string& key) const
{
  const double value = number(key);
  if (value < 0 || value >= 0x1p53)
  {
    fail("The value " + key + " is no possible count.");
  }
  return static_cast<std::uint64_t>(value);
}

void Bi4Item::fail(const std::string& problem) const
{
  InputFile(path).fail(offset, problem);
}

Bi4File::Bi4File(const std::string& path)
{
  InputFile file(path);
  Cursor cursor{ file };
  const std::string header = cursor.bytes(64, "the header");
  if (!startsWith(header, kBi4Signature))
  {
    file.fail(0, "This is no DualSPHysics file: it does not start with #FileJBD.");
  }
  kind = unpadded(header.substr(kBi4Signature.size(), 58 - kBi4Signature.size()));
  // Files with 64-bit sizes add 10 to the byte order, so that older programs refuse them.
  order = cursor.order = header[60] % 10 == 0 ? ByteOrder::Little : ByteOrder::Big;
  root = TreeParser(cursor, header[61] != 0).item();
}

} // namespace spindrift::io::binary
