// Tables of points, as spreadsheets, scripts and scanners write them.
#include "io/text/formats.h"
#include "io/text/rows.h"
#include "io/text/table_shape.h"

namespace spindrift::io
{
namespace
{

constexpr std::size_t kSampleBytes = 64 << 10;
constexpr std::size_t kSampleLines = 500;

std::optional<TableShape> shapeOf(std::string_view head)
{
  std::vector<std::string_view> lines = firstLines(head.substr(0, kSampleBytes), kSampleLines);
  // The head may end within a line.
  if (head.size() >= kSampleBytes && lines.size() > 1)
  {
    lines.pop_back();
  }
  return shapeOfTable(lines);
}

class Table : public TextReader
{
public:
  using TextReader::TextReader;

  bool numbersLabelsByFrame() const override { return true; }

private:
  Contents surveyLines(Lines& lines, const ProgressCallback& /*progress*/) override
  {
    const auto shape = shapeOf(lines.peekBytes(kSampleBytes));
    if (!shape)
    {
      lines.fail(1,
        "No table starts here. It needs rows with two or three coordinates, between commas, "
        "semicolons, tabs or spaces.");
    }
    checkNames(shape->columns, lines, shape->headerLine + 1);
    dialect_ = shape->dialect;
    layout_ = layoutOf(shape->columns, shape->position);
    for (const std::string& warning : shape->warnings)
    {
      warnings_.push_back(lines.file().path() + ": " + warning);
    }
    lines.skip(shape->firstRow, {});
    start_ = lines.place();
    return { { FrameLabel{} }, arrayNamesOf(layout_), {}, {} };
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

  Dialect dialect_;
  ColumnLayout layout_;
  TextPlace start_;
  std::vector<std::string> warnings_;
};

} // namespace

bool isTable(std::string_view head)
{
  // UTF-16 is taken so that the error can name it.
  return isUtf16(head) || (head.find('\0') == std::string_view::npos && shapeOf(head));
}

std::unique_ptr<FormatReader> openTable(const std::string& path)
{
  return std::make_unique<Table>(path);
}

} // namespace spindrift::io
