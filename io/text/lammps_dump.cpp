// The text dumps of LAMMPS and LIGGGHTS, in the styles atom and custom.
#include "io/text/formats.h"
#include "io/text/trajectory.h"
#include "spindrift/detail/text.h"

namespace spindrift::io
{
namespace
{

constexpr std::string_view kItem = "ITEM:";

template <std::size_t Count>
std::array<double, Count> readNumbers(Lines& lines, const char* what)
{
  const std::string_view line = lines.expect(what);
  const std::vector<std::string> cells = cellsOf(line);
  std::array<double, Count> numbers{};
  for (std::size_t index = 0; index < Count; ++index)
  {
    numbers[index] = cells.size() == Count ? numberIn(cells[index]).value_or(kNaN) : kNaN;
    if (!std::isfinite(numbers[index]))
    {
      lines.fail(text("The line for ", what, " is ", excerpt(line), ". It must hold ", Count,
        Count == 1 ? " number." : " numbers."));
    }
  }
  return numbers;
}

/// The header has the bounds of the tilted box as a whole, and one tilt on each line.
PeriodicBox readTiltedBox(Lines& lines)
{
  const auto [xLow, xHigh, xy] = readNumbers<3>(lines, "the box");
  const auto [yLow, yHigh, xz] = readNumbers<3>(lines, "the box");
  const auto [zLow, zHigh, yz] = readNumbers<3>(lines, "the box");
  const auto [leftmost, rightmost] = std::minmax({ 0.0, xy, xz, xy + xz });
  return withTilt({ {},
                    { xLow - leftmost, xHigh - rightmost, yLow - std::min(0.0, yz),
                      yHigh - std::max(0.0, yz), zLow, zHigh } },
    { xy, xz, yz });
}

PeriodicBox readBoxOfEdges(Lines& lines)
{
  Edges edges{};
  std::array<double, 3> origin{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto [x, y, z, start] = readNumbers<4>(lines, "the box");
    edges[axis] = { x, y, z };
    origin[axis] = start;
  }
  return boxOfEdges({}, origin, edges);
}

PeriodicBox readOrthogonalBox(Lines& lines)
{
  PeriodicBox box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto ends = readNumbers<2>(lines, "the box");
    std::copy(ends.begin(), ends.end(), &box.bounds[2 * axis]);
  }
  return box;
}

/// `words` are those after BOX BOUNDS.
PeriodicBox readBox(
  Lines& lines, std::vector<std::string> words, std::vector<std::string>& warnings)
{
  const auto takeStart = [&](const std::vector<std::string>& start)
  {
    const bool isThere =
      words.size() >= start.size() && std::equal(start.begin(), start.end(), words.begin());
    words.erase(words.begin(), words.begin() + (isThere ? start.size() : 0));
    return isThere;
  };
  const bool hasTilts = takeStart({ "xy", "xz", "yz" });
  const bool hasEdges = takeStart({ "abc", "origin" });
  const auto isFlag = [](const std::string& word)
  { return word.size() <= 2 && word.find_first_not_of("pfsm") == std::string::npos; };
  if (words.empty())
  {
    warnings.push_back(lines.file().path() +
      " does not say which sides of its box are periodic, so none is. If some are, set Periodic "
      "in the filters, or add flags such as \"pp pp ff\" after BOX BOUNDS.");
  }
  else if (words.size() != 3 || !std::all_of(words.begin(), words.end(), isFlag))
  {
    lines.fail("BOX BOUNDS must end with three boundary flags, such as \"pp pp ff\".");
  }
  PeriodicBox box = hasTilts ? readTiltedBox(lines)
    : hasEdges               ? readBoxOfEdges(lines)
                             : readOrthogonalBox(lines);
  std::transform(words.begin(), words.end(), box.periodic.begin(),
    [](const std::string& flag) { return flag[0] == 'p'; });
  return box;
}

CellType typeOf(const std::string& name, bool holdsText)
{
  if (name == "element" || name == "typelabel" || (holdsText && name == "type"))
  {
    return CellType::Text;
  }
  if (name == "id" || name == "mol")
  {
    return CellType::Int64;
  }
  const bool isWhole = name == "type" || name == "ix" || name == "iy" || name == "iz" ||
    name == "proc" || name == "procp1" || startsWith(name, "i_") || startsWith(name, "i2_");
  return isWhole ? CellType::Int32 : CellType::Double;
}

/// One kind of coordinates if it is complete. Else wrapped and unwrapped ones may be mixed.
std::optional<PositionColumns> positionAmong(const std::vector<std::string>& names)
{
  const auto columnOf = [&](char axis, std::initializer_list<const char*> kinds)
  {
    for (const char* kind : kinds)
    {
      if (const auto found = std::find(names.begin(), names.end(), axis + std::string(kind));
          found != names.end())
      {
        return static_cast<std::size_t>(found - names.begin());
      }
    }
    return kNoColumn;
  };
  const bool hasZ = columnOf('z', { "", "s", "u", "su" }) != kNoColumn;
  for (const auto& kinds : std::initializer_list<std::initializer_list<const char*>>{
         { "" }, { "s" }, { "u" }, { "su" }, { "", "u" }, { "s", "su" } })
  {
    const PositionColumns position{ columnOf('x', kinds), columnOf('y', kinds),
      columnOf('z', kinds) };
    if (position[0] != kNoColumn && position[1] != kNoColumn && (position[2] != kNoColumn) == hasZ)
    {
      return position;
    }
  }
  return std::nullopt;
}

ColumnLayout layoutOfAtoms(
  const Lines& lines, const std::vector<std::string>& names, const std::vector<std::string>& row)
{
  const auto position = positionAmong(names);
  if (!position)
  {
    lines.fail(
      "ITEM: ATOMS names no complete coordinates. Dump x y z, or xs, xu or xsu and theirs.");
  }
  std::vector<Column> columns;
  for (std::size_t index = 0; index < names.size(); ++index)
  {
    const bool holdsText = index < row.size() && !numberIn(row[index]);
    columns.push_back({ names[index], typeOf(names[index], holdsText) });
  }
  checkNames(columns, lines, lines.place().line - 1);
  return layoutOf(columns, *position);
}

void unscale(const Numbers<double>& coordinates, const PeriodicBox& box, bool hasZ)
{
  const Edges edges = edgesOf(box);
  for (double* point = coordinates.begin(); point != coordinates.end(); point += 3)
  {
    const std::array<double, 3> scaled{ point[0], point[1], point[2] };
    for (std::size_t axis = 0; axis < (hasZ ? 3 : 2); ++axis)
    {
      point[axis] = box.bounds[2 * axis] +
        (scaled[0] * edges[0][axis] + scaled[1] * edges[1][axis] + scaled[2] * edges[2][axis]);
    }
  }
}

bool liesAtZeroZ(const ParticleFrame& frame, const PeriodicBox& box)
{
  // Scaled coordinates have six digits.
  const double rounding = 1e-6 * (box.bounds[5] - box.bounds[4]);
  const auto& coordinates = std::get<Numbers<double>>(frame.coordinates);
  for (std::size_t index = 2; index < coordinates.size; index += 3)
  {
    if (std::abs(coordinates[index]) > rounding)
    {
      return false;
    }
  }
  return true;
}

/// A run in two dimensions has a thin box around z = 0. It must call that side periodic, but atoms
/// are not neighbors of their images across it.
ParticleDescription flattened(ParticleDescription description)
{
  description.dimension = 2;
  description.box->periodic[2] = false;
  return description;
}

class LammpsDump : public TrajectoryReader
{
public:
  using TrajectoryReader::TrajectoryReader;

private:
  bool startsFrame(std::string_view line) const override { return startsWith(line, kItem); }
  bool endsEveryLine() const override { return true; }

  Header readHeader(Lines& lines) override
  {
    Header header;
    std::optional<std::uint64_t> points;
    for (;;)
    {
      lines.skipBlankLines();
      const std::string_view line = lines.expect("ITEM: ATOMS");
      if (!startsFrame(line))
      {
        lines.fail(text("The line is ", excerpt(line), ", where a dump has one with ITEM:."));
      }
      const std::string item(trimmed(line.substr(kItem.size())));
      if (item == "TIME" || item == "TIMESTEP")
      {
        std::optional<double>& clock = item == "TIME" ? header.label.time : header.label.step;
        if (clock)
        {
          lines.fail("A new frame starts here, but the one before it has no ITEM: ATOMS.");
        }
        clock = readNumbers<1>(lines, "the time or step")[0];
      }
      else if (item == "NUMBER OF ATOMS")
      {
        points = wholeIn<std::uint64_t>(lines.expect("the number of atoms"));
        if (!points)
        {
          lines.fail("The number of atoms must be a whole number from 0.");
        }
      }
      else if (constexpr std::string_view kBox = "BOX BOUNDS"; startsWith(item, kBox))
      {
        header.box = readBox(lines, cellsOf(item.substr(kBox.size())), header.warnings);
      }
      else if (constexpr std::string_view kAtoms = "ATOMS"; startsWith(item, kAtoms))
      {
        if (!points || !header.box || lines.lacksLastEnd())
        {
          lines.fail("ITEM: ATOMS must follow NUMBER OF ATOMS and BOX BOUNDS, and end its line.");
        }
        header.points = *points;
        const auto row = cellsOf(*points > 0 ? lines.peek().value_or("") : "");
        header.layout = keptLayout(item, row,
          [&] { return layoutOfAtoms(lines, cellsOf(item.substr(kAtoms.size())), row); });
        return header;
      }
      else if (startsWith(item, "NUMBER OF ENTRIES"))
      {
        lines.fail("This is a local dump, of bonds or contacts. Open a dump of the atoms.");
      }
      else
      {
        // UNITS, or an item of another code.
        while (!startsFrame(lines.peek().value_or(kItem)))
        {
          lines.next();
        }
      }
    }
  }

  ParticleFrame readShare(
    Lines& lines, const Header& header, const Rows& rows, const ReadOptions& options)
  {
    ParticleFrame frame = TrajectoryReader::readPoints(lines, header, rows, options);
    const ColumnLayout& layout = *header.layout;
    if (startsWith(layout.columns[layout.position[0]].name, "xs"))
    {
      unscale(
        std::get<Numbers<double>>(frame.coordinates), *header.box, layout.position[2] != kNoColumn);
    }
    return frame;
  }

  ParticleFrame readPoints(
    Lines& lines, const Header& header, const Rows& rows, const ReadOptions& options) override
  {
    ParticleFrame frame = readShare(lines, header, rows, options);

    const PeriodicBox& box = *header.box;
    if (frame.description.dimension == 2)
    {
      frame.description = flattened(frame.description);
      return frame;
    }
    bool isFlat = rows.count > 1 && box.periodic[2] && box.bounds[4] < 0 && box.bounds[5] > 0 &&
      liesAtZeroZ(frame, box);
    if (isFlat && options.sharesConfer)
    {
      frame.descriptionIfFlat = flattened(frame.description);
      return frame;
    }
    ReadOptions other{ arrayNamesOf(*header.layout), 0, options.shares, {} };
    for (; isFlat && other.share < std::min<std::uint64_t>(other.shares, rows.count); ++other.share)
    {
      isFlat =
        other.share == options.share || liesAtZeroZ(readShare(lines, header, rows, other), box);
    }
    if (isFlat)
    {
      frame.description = flattened(frame.description);
    }
    return frame;
  }
};

} // namespace

bool isLammpsDump(std::string_view head)
{
  for (const std::string_view line : firstLines(head, 8))
  {
    if (!trimmed(line).empty())
    {
      return startsWith(trimmed(line), kItem);
    }
  }
  return false;
}

std::unique_ptr<FormatReader> openLammpsDump(const std::string& path)
{
  return std::make_unique<LammpsDump>(path);
}

} // namespace spindrift::io
