// Tables of points, as spreadsheets, scripts and scanners write them.
#include "io/text/formats.h"
#include "io/text/rows.h"
#include "io/text/table_shape.h"
#include "spindrift/detail/text.h"

namespace spindrift::io
{
namespace
{

constexpr std::size_t kSampleBytes = 64 << 10;
constexpr std::size_t kSampleLines = 500;

std::optional<TableShape> shapeOf(std::string_view head, const CoordinateColumns& chosen = {})
{
  std::vector<std::string_view> lines = firstLines(head.substr(0, kSampleBytes), kSampleLines);
  // The head may end within a line.
  if (head.size() >= kSampleBytes && lines.size() > 1)
  {
    lines.pop_back();
  }
  return shapeOfTable(lines, chosen);
}

/// Counted from 0. A name wins over a number.
std::size_t columnCalled(const std::string& wanted, const std::string& property,
  const std::vector<Column>& columns, const std::string& path)
{
  std::string names;
  for (std::size_t column = 0; column < columns.size(); ++column)
  {
    if (columns[column].name == wanted)
    {
      return column;
    }
    names += text(column == 0 ? "" : ", ", excerpt(columns[column].name));
  }
  const std::size_t number = wholeIn<std::uint32_t>(wanted).value_or(0);
  if (number < 1 || number > columns.size())
  {
    throw Error(text(path, ": ", property, " is ", excerpt(wanted), ". Give a number from 1 to ",
      columns.size(), ", or one of the names ", names, "."));
  }
  return number - 1;
}

PositionColumns chosenPosition(
  const CoordinateColumns& chosen, const std::vector<Column>& columns, const std::string& path)
{
  PositionColumns position{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    position[axis] = chosen[axis].empty()
      ? kNoColumn
      : columnCalled(chosen[axis], text("XYZ"[axis], "Column"), columns, path);
  }
  if (position[0] == position[1] || position[1] == position[2] || position[0] == position[2])
  {
    throw Error(text(path, ": XColumn, YColumn and ZColumn are ", excerpt(chosen[0]), ", ",
      excerpt(chosen[1]), " and ", excerpt(chosen[2]),
      ". Choose two or three different columns, or none."));
  }
  return position;
}

/// Tecplot's text has rows of numbers too, but some of them are cells.
bool isTecplot(std::string_view head)
{
  const std::vector<std::string_view> lines = firstLines(head, kSampleLines);
  return std::any_of(lines.begin(), lines.end(),
    [](std::string_view line)
    {
      const std::string lower = lowered(trimmed(line));
      return (startsWith(lower, "zone ") || startsWith(lower, "zone,")) &&
        lower.find('=') != std::string::npos;
    });
}

class Table : public TextReader
{
public:
  using TextReader::TextReader;

  bool numbersLabelsByFrame() const override { return true; }

  bool choose(const CoordinateColumns& columns) override
  {
    chosen_ = columns;
    return true;
  }

private:
  Contents surveyLines(Lines& lines, const ProgressCallback& /*progress*/) override
  {
    const auto shape = shapeOf(lines.peekBytes(kSampleBytes), chosen_);
    if (!shape)
    {
      lines.fail(1,
        "No table starts here. It needs rows with two or three coordinates, between commas, "
        "semicolons, tabs or spaces.");
    }
    checkNames(shape->columns, lines, shape->headerLine + 1);
    dialect_ = shape->dialect;
    layout_ = layoutOf(shape->columns,
      areChosen(chosen_) ? chosenPosition(chosen_, shape->columns, lines.file().path())
                         : shape->position);
    for (const std::string& warning : shape->warnings)
    {
      warnings_.push_back(lines.file().path() + ": " + warning);
    }
    lines.skip(shape->firstRow, {});
    start_ = lines.place();
    return { { FrameLabel{} }, arrayNamesOf(layout_), {}, {}, textArraysOf(layout_) };
  }

  ParticleFrame readLines(Lines& lines, std::size_t /*frame*/, const ReadOptions& options) override
  {
    // Counting the rows is quick, but can be aborted too.
    const auto atStart = [&](double /*fraction*/)
    { return !options.progress || options.progress(0); };
    lines.goTo(start_);
    const Rows rows = skipTable(lines, dialect_, atStart);
    std::vector<std::string> warnings = warnings_;
    if (lines.seemsCutInNumber())
    {
      warnings.push_back(lines.located(lines.place().line - 1, kMayBeCut));
    }
    ParticleFrame frame = readRows(lines, rows, layout_, dialect_, options);
    frame.warnings = warnings;
    return frame;
  }

  CoordinateColumns chosen_;
  Dialect dialect_;
  ColumnLayout layout_;
  TextPlace start_;
  std::vector<std::string> warnings_;
};

} // namespace

bool isTable(std::string_view head)
{
  // UTF-16 is taken so that the error can name it.
  return isUtf16(head) ||
    (head.find('\0') == std::string_view::npos && !isTecplot(head) && shapeOf(head));
}

std::unique_ptr<FormatReader> openTable(const std::string& path)
{
  return std::make_unique<Table>(path);
}

} // namespace spindrift::io
