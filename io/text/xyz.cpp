// Plain XYZ, and extended XYZ as github.com/libAtoms/extxyz specifies it.
#include "io/frame_parts.h"
#include "io/text/formats.h"
#include "io/text/trajectory.h"
#include "spindrift/detail/text.h"

#include <map>

namespace spindrift::io
{
namespace
{

/// Keys are in lower case, and values are without their quotes or outer brackets.
using Keys = std::map<std::string, std::string>;

/// Removes a key or a value from the start of `rest`.
std::string takeWord(std::string_view& rest, std::string_view stops)
{
  const bool isQuoted = startsWith(rest, "\"") || startsWith(rest, "'");
  const bool isList = startsWith(rest, "[") || startsWith(rest, "{");
  std::size_t end = isQuoted || isList ? 1 : std::min(rest.find_first_of(stops), rest.size());
  for (int depth = isQuoted || isList ? 1 : 0; depth > 0 && end < rest.size(); ++end)
  {
    const char letter = rest[end];
    if (isQuoted)
    {
      depth -= letter == rest[0] ? 1 : 0;
      end += letter == '\\' && end + 1 < rest.size() ? 1 : 0;
    }
    else
    {
      depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
    }
  }
  std::string word(
    isQuoted || isList ? rest.substr(1, std::max<std::size_t>(end, 2) - 2) : rest.substr(0, end));
  rest = trimmed(rest.substr(end));
  return word;
}

/// It takes any comment, and so also finds LAMMPS's "Timestep: 10" and CP2K's "i = 1, time = 0.5".
Keys keysOf(std::string_view comment)
{
  Keys keys;
  while (!comment.empty())
  {
    const std::string key = lowered(takeWord(comment, " \t=:,"));
    const bool hasValue = startsWith(comment, "=") || startsWith(comment, ":");
    if (hasValue || startsWith(comment, ","))
    {
      comment = trimmed(comment.substr(1));
    }
    if (hasValue)
    {
      keys.emplace(key, takeWord(comment, " \t,"));
    }
  }
  return keys;
}

std::vector<std::string> itemsOf(std::string list)
{
  std::replace_if(
    list.begin(), list.end(), [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
  return cellsOf(list);
}

std::optional<double> numberAt(const Keys& keys, std::initializer_list<const char*> names)
{
  for (const char* name : names)
  {
    if (const auto found = keys.find(name); found != keys.end())
    {
      return numberIn(found->second);
    }
  }
  return std::nullopt;
}

/// Empty if an item is not a finite number.
std::vector<double> numbersOf(const std::string& list)
{
  std::vector<double> numbers;
  for (const std::string& item : itemsOf(list))
  {
    if (!std::isfinite(numbers.emplace_back(numberIn(item).value_or(kNaN))))
    {
      return {};
    }
  }
  return numbers;
}

std::array<bool, 3> flagsOf(const Lines& lines, const std::string& list)
{
  const std::vector<std::string> items = itemsOf(list);
  std::array<bool, 3> periodic{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto flag =
      items.size() == 1 || items.size() == 3 ? logicalIn(items[axis % items.size()]) : std::nullopt;
    if (!flag)
    {
      lines.fail(text("pbc is ", excerpt(list), ". It must be three flags, such as \"T T F\"."));
    }
    periodic[axis] = *flag;
  }
  return periodic;
}

std::optional<PeriodicBox> boxOf(const Lines& lines, Keys& keys, std::vector<std::string>& warnings)
{
  const std::vector<double> lattice = numbersOf(keys["lattice"]);
  const bool isExtended = keys.count("properties") > 0;
  if (lattice.size() != 9 && lattice.size() != 3)
  {
    // In a plain comment, the word may mean anything: "lattice = fcc".
    if (isExtended ? !keys["lattice"].empty() : itemsOf(keys["lattice"]).size() > 2)
    {
      lines.fail(text("Lattice is ", excerpt(keys["lattice"]), ". It must be nine numbers."));
    }
    if (isExtended && keys.count("pbc") > 0 && flagsOf(lines, keys["pbc"]) != std::array<bool, 3>{})
    {
      warnings.push_back(lines.located(lines.place().line - 1,
        "pbc says that the frame is periodic, but there is no Lattice. Add one, or set Periodic "
        "and the box in the filters."));
    }
    return std::nullopt;
  }

  Edges edges{};
  std::array<bool, 3> periodic{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (lattice.size() == 9)
    {
      std::copy_n(&lattice[3 * axis], 3, edges[axis].begin());
    }
    else
    {
      edges[axis][axis] = lattice[axis];
    }
    periodic[axis] = edges[axis] != std::array<double, 3>{};
  }
  if (keys.count("pbc") > 0)
  {
    periodic = flagsOf(lines, keys["pbc"]);
  }
  // Origin is OVITO's addition. Others use the key to say where the data came from.
  std::array<double, 3> origin{};
  if (const std::vector<double> given = numbersOf(keys["origin"]); given.size() == 3)
  {
    std::copy(given.begin(), given.end(), origin.begin());
  }
  return plainestBox(periodic, origin, edges);
}

ColumnLayout plainLayout(const std::vector<std::string>& row)
{
  const bool hasNumberedTypes = !row.empty() && numberIn(row[0]);
  std::vector<Column> columns{ hasNumberedTypes ? Column{ "type", CellType::Int32 }
                                                : Column{ "element", CellType::Text },
    { "x" }, { "y" }, { "z" } };
  while (columns.size() < row.size())
  {
    const std::size_t index = columns.size();
    columns.push_back(
      { nameByNumber(index), numberIn(row[index]) ? CellType::Double : CellType::Text });
  }
  return layoutOf(columns, { 1, 2, 3 });
}

ColumnLayout extendedLayout(
  const Lines& lines, const std::string& properties, const std::vector<std::string>& row)
{
  // Without a row to hold it to, a claim is held to this.
  constexpr std::size_t kMostColumns = 1 << 16;
  static const std::map<std::string, CellType> types{ { "r", CellType::Double },
    { "i", CellType::Int64 }, { "l", CellType::Logical }, { "s", CellType::Text } };

  const std::vector<std::string> parts = cellsOf(properties, { ':' });
  std::vector<Column> columns;
  std::vector<ArrayColumns> arrays;
  std::optional<PositionColumns> position;
  for (std::size_t part = 0; part < parts.size(); part += 3)
  {
    const bool isTriple = part + 2 < parts.size() && !parts[part].empty();
    const auto type = isTriple ? types.find(lowered(parts[part + 1])) : types.end();
    const std::size_t count = isTriple ? wholeIn<std::uint32_t>(parts[part + 2]).value_or(0) : 0;
    if (type == types.end() || count == 0)
    {
      lines.fail(text("Properties is ", excerpt(properties),
        ". It must be triples of a name, one of S, R, I and L, and a count, as in pos:R:3."));
    }
    if (columns.size() + count > std::max(row.size(), kMostColumns))
    {
      lines.fail("Properties claims more columns than the rows have.");
    }
    ArrayColumns array{ parts[part], type->second, {} };
    const std::string name = lowered(array.name);
    if (name == "species" && count == 1 && columns.size() < row.size() &&
      numberIn(row[columns.size()]))
    {
      array = { "type", CellType::Int32, {} };
    }
    for (std::size_t component = 0; component < count; ++component)
    {
      array.columns.push_back(columns.size());
      columns.push_back({ array.name, array.type });
    }
    if (!position && count == 3 && array.type == CellType::Double &&
      (name == "pos" || name == "positions" || name == "position"))
    {
      position = { array.columns[0], array.columns[1], array.columns[2] };
    }
    else
    {
      arrays.push_back(array);
    }
  }
  if (!position)
  {
    lines.fail("Properties must include the coordinates, as pos:R:3.");
  }
  checkNames(columns, lines, lines.place().line - 1);
  return layoutOf(columns, *position, arrays);
}

class Xyz : public TrajectoryReader
{
public:
  using TrajectoryReader::TrajectoryReader;

private:
  bool startsFrame(std::string_view line) const override { return cellsOf(line).size() == 1; }
  bool endsEveryLine() const override { return false; }

  Header readHeader(Lines& lines) override
  {
    const std::string_view first = lines.expect("the number of atoms");
    const auto points = wholeIn<std::uint64_t>(first);
    if (!points)
    {
      lines.fail(text("The line is ", excerpt(first), ", where XYZ has the number of atoms."));
    }
    Header header;
    header.points = *points;
    Keys keys = keysOf(lines.expect("the comment"));
    // A plain comment may use the word too.
    if (const auto found = keys.find("properties");
        found != keys.end() && found->second.find(':') == std::string::npos)
    {
      keys.erase(found);
    }
    header.label = { numberAt(keys, { "time" }), numberAt(keys, { "timestep", "step" }) };
    header.box = boxOf(lines, keys, header.warnings);
    const std::string& properties = keys["properties"];
    const auto row = cellsOf(*points > 0 ? lines.peek().value_or("") : "");
    header.layout = keptLayout(properties, row,
      [&]
      { return properties.empty() ? plainLayout(row) : extendedLayout(lines, properties, row); });
    return header;
  }
};

} // namespace

bool isXyz(std::string_view head)
{
  std::vector<std::string_view> lines = firstLines(head, 16);
  lines.erase(lines.begin(),
    std::find_if(
      lines.begin(), lines.end(), [](std::string_view line) { return !trimmed(line).empty(); }));
  lines.resize(3);
  const auto points = wholeIn<std::uint64_t>(trimmed(lines[0]));
  if (!points)
  {
    return false;
  }
  if (*points == 0 || keysOf(trimmed(lines[1])).count("properties") > 0)
  {
    return true;
  }
  // A table may start with its count too, but a row or the columns' names come next.
  const std::vector<std::string> comment = cellsOf(lines[1]);
  const std::vector<std::string> row = cellsOf(lines[2]);
  const auto isNumber = [](const std::string& cell) { return numberIn(cell).has_value(); };
  if (row.size() < 4 || !std::all_of(row.begin() + 1, row.begin() + 4, isNumber))
  {
    return false;
  }
  const bool isLikeRow = comment.size() == row.size() &&
    (std::all_of(comment.begin(), comment.end(), isNumber) || positionByName(comment));
  return !isNumber(row[0]) || (wholeIn<std::int32_t>(row[0]) && !isLikeRow);
}

std::unique_ptr<FormatReader> openXyz(const std::string& path)
{
  return std::make_unique<Xyz>(path);
}

} // namespace spindrift::io
