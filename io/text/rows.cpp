#include "io/text/rows.h"

#include "cpu/threads.h"
#include "io/text/frame_builder.h"
#include "spindrift/detail/text.h"

#include <tbb/task_group.h>

#include <unordered_map>

namespace spindrift::io
{
namespace
{

constexpr std::uint64_t kAllLines = std::numeric_limits<std::uint64_t>::max();
constexpr std::size_t kChunksPerThread = 8;
/// One thread reads for all the others, and could not keep more of them busy.
constexpr std::size_t kMostChunks = 64;

/// Lines for one task.
struct Chunk
{
  std::string text;
  std::uint64_t firstLine = 0;
  std::uint64_t firstRow = 0;
  std::exception_ptr failure;
};

std::uint64_t rowsIn(const Lines::Block& block, char ending, const Dialect& dialect)
{
  if (!dialect.isTable)
  {
    return block.lines;
  }
  std::uint64_t rows = 0;
  for (std::string_view rest = block.text; !rest.empty();)
  {
    rows += isRow(takeLine(rest, ending), dialect) ? 1 : 0;
  }
  return rows;
}

/// Stores the rows of a share. Each task has a copy of its own.
class RowParser
{
public:
  RowParser(const Lines& lines, const ColumnLayout& layout, const Dialect& dialect,
    FrameBuilder& builder, PointRange share)
    : lines_(lines)
    , layout_(layout)
    , dialect_(dialect)
    , builder_(builder)
    , share_(share)
  {
  }

  void parse(const Chunk& chunk)
  {
    std::uint64_t row = chunk.firstRow;
    line_ = chunk.firstLine;
    for (std::string_view rest = chunk.text; !rest.empty(); ++line_)
    {
      row_ = takeLine(rest, lines_.ending());
      if (dialect_.isTable && !isRow(row_, dialect_))
      {
        continue;
      }
      if (row >= share_.begin && row < share_.end)
      {
        storeRow(row - share_.begin);
      }
      else if (builder_.wantsLabels())
      {
        noteLabel();
      }
      ++row;
    }
  }

private:
  void storeRow(std::size_t point)
  {
    Cells cells(row_, dialect_);
    const std::vector<Target>& targets = builder_.targets();
    for (column_ = 0; column_ < targets.size(); ++column_)
    {
      const Target& target = targets[column_];
      if (target.first != nullptr && target.type < CellType::Logical)
      {
        withStoredType(target.type, [&](auto zero) { storeNumber(cells, target, point, zero); });
      }
      else
      {
        storeOther(cells, target, point);
      }
    }
    for (auto extra = cells.next(); extra; extra = cells.next())
    {
      if (dialect_.isTable && commentIn(*extra))
      {
        break;
      }
      if (!extra->empty())
      {
        failAtLength();
      }
    }
  }

  template <class T>
  void storeNumber(Cells& cells, const Target& target, std::size_t point, T value)
  {
    // A text's digits are always read into doubles.
    if constexpr (!std::is_same_v<T, float>)
    {
      target.at<T>(point) = cells.takeNumber(value) ? value : unusualNumber<T>(cells, target);
    }
  }

  template <class T>
  T unusualNumber(Cells& cells, const Target& target) const
  {
    const std::string_view cell = nextCell(cells);
    if constexpr (std::is_integral_v<T>)
    {
      if (const auto whole = wholeIn<T>(cell, dialect_))
      {
        return *whole;
      }
      failAtCell(cell,
        text("a whole number from ", +std::numeric_limits<T>::min(), " to ",
          +std::numeric_limits<T>::max()));
    }
    else
    {
      if (const auto number = numberIn(cell, dialect_))
      {
        return *number;
      }
      if (dialect_.isTable && !target.isCoordinate && isMissing(cell))
      {
        return kNaN;
      }
      failAtCell(cell,
        !dialect_.isTable
          ? "a number"
          : text("a number with a decimal ", dialect_.hasDecimalPoints ? "point" : "comma",
              " and no other marks"));
    }
  }

  void storeOther(Cells& cells, const Target& target, std::size_t point)
  {
    const std::string_view cell = nextCell(cells);
    if (column_ == layout_.labelColumn && builder_.wantsLabels())
    {
      builder_.setCode(point, codeOf(cell));
    }
    if (target.type == CellType::List)
    {
      skipList(cells, cell);
    }
    else if (target.first != nullptr && target.type == CellType::Text)
    {
      target.at<std::string>(point) = cell;
    }
    else if (target.first != nullptr)
    {
      const auto logical = logicalIn(cell);
      if (!logical)
      {
        failAtCell(cell, "T or F");
      }
      target.at<std::uint8_t>(point) = *logical ? 1 : 0;
    }
  }

  void skipList(Cells& cells, std::string_view first) const
  {
    const auto length = wholeIn<std::uint32_t>(first);
    if (!length)
    {
      failAtCell(first, "the length of a list");
    }
    for (std::uint32_t item = 0; item < *length; ++item)
    {
      nextCell(cells);
    }
  }

  void noteLabel()
  {
    Cells cells(row_, dialect_);
    for (column_ = 0; column_ < layout_.labelColumn; ++column_)
    {
      nextCell(cells);
    }
    codeOf(nextCell(cells));
  }

  std::int32_t codeOf(std::string_view label)
  {
    const auto [entry, isNew] = knownLabels_.try_emplace(std::string(label));
    if (isNew)
    {
      if (!isUtf8(label))
      {
        failAtCell(label, "text in UTF-8");
      }
      entry->second = builder_.codeOf(label);
    }
    return entry->second;
  }

  std::string_view nextCell(Cells& cells) const
  {
    const auto cell = cells.next();
    if (!cell)
    {
      failAtLength();
    }
    if (cells.hasOpenQuote())
    {
      lines_.fail(line_, "A quote is not closed. A cell must not run over several lines.");
    }
    return *cell;
  }

  [[noreturn]] void failAtLength() const
  {
    lines_.fail(line_,
      text("The row ", excerpt(trimmed(row_)), " has ", cellsOf(row_, dialect_).size(),
        " values, but there are ", layout_.columns.size(),
        " columns. The file is cut off or damaged, or this line is not a point."));
  }

  [[noreturn]] void failAtCell(std::string_view cell, const std::string& expected) const
  {
    const bool isCoordinate = builder_.targets()[column_].isCoordinate;
    lines_.fail(line_,
      text("Column ", column_ + 1, ", ", excerpt(layout_.columns[column_].name), ", ",
        cell.empty() ? "is empty" : "holds " + excerpt(cell), ". It must hold ", expected,
        isCoordinate
          ? ". Correct it, or remove the row."
          : ". Remove the row if it is no point. Otherwise correct it, or leave that array out."));
  }

  const Lines& lines_;
  const ColumnLayout& layout_;
  const Dialect& dialect_;
  FrameBuilder& builder_;
  PointRange share_;
  /// Spares most rows the builder's lock.
  std::unordered_map<std::string, std::int32_t> knownLabels_;

  std::string_view row_;
  std::uint64_t line_ = 0;
  std::size_t column_ = 0;
};

/// Fills the chunks in turn, and hands each to use(), until the rows end or a read fails.
template <class Fetch, class Use>
void fetchRound(std::vector<Chunk>& chunks, const Fetch& fetch, const Use& use)
{
  for (Chunk& chunk : chunks)
  {
    try
    {
      if (!fetch(chunk))
      {
        return;
      }
    }
    catch (...)
    {
      chunk.failure = std::current_exception();
      return;
    }
    use(chunk);
  }
}

/// Parses chunks while more are read. Of several failures, it throws the first in the file.
template <class Fetch>
void parseRound(std::vector<Chunk>& chunks, const RowParser& parser, const Fetch& fetch)
{
  const auto parse = [&](Chunk& chunk)
  {
    try
    {
      RowParser(parser).parse(chunk);
    }
    catch (...)
    {
      chunk.failure = std::current_exception();
    }
  };
  cpu::onThreads(
    [&]
    {
      tbb::task_group tasks;
      fetchRound(chunks, fetch, [&](Chunk& chunk) { tasks.run([&] { parse(chunk); }); });
      tasks.wait();
    },
    [&] { fetchRound(chunks, fetch, parse); });
  for (const Chunk& chunk : chunks)
  {
    if (chunk.failure)
    {
      std::rethrow_exception(chunk.failure);
    }
  }
}

void parseRows(Lines& lines, const Rows& rows, const ColumnLayout& layout, const Dialect& dialect,
  FrameBuilder& builder, PointRange share, const ProgressCallback& progress)
{
  const PointRange visited = builder.wantsLabels() ? PointRange{ 0, rows.count } : share;
  std::uint64_t row = 0;
  const auto fetch = [&](Chunk& chunk)
  {
    if (row >= visited.end)
    {
      return false;
    }
    chunk.firstLine = lines.place().line;
    chunk.firstRow = row;
    const Lines::Block block = lines.nextBlock(visited.end - row);
    if (block.lines == 0)
    {
      lines.fail(chunk.firstLine, "The file has become shorter since it was opened. Reload it.");
    }
    row += rowsIn(block, lines.ending(), dialect);
    chunk.text = row > visited.begin ? block.text : "";
    return true;
  };

  lines.goTo(rows.start);
  const RowParser parser(lines, layout, dialect, builder, share);
  std::vector<Chunk> chunks(std::min(kChunksPerThread * cpu::usableThreads(), kMostChunks));
  while (row < visited.end)
  {
    report(progress, static_cast<double>(row) / visited.end);
    parseRound(chunks, parser, fetch);
  }
  report(progress, 1);
}

} // namespace

Rows skipRows(
  Lines& lines, std::uint64_t count, const std::string& what, const ProgressCallback& progress)
{
  const TextPlace start = lines.place();
  if (const std::uint64_t found = lines.skip(count, progress); found < count)
  {
    lines.fail(lines.place().line - 1,
      text("The header claims ", count, " ", what, ", but only ", found, " follow it.", kCutOff));
  }
  return { start, count, lines.place().offset - start.offset };
}

Rows skipTable(Lines& lines, const Dialect& dialect, const ProgressCallback& progress)
{
  Rows rows{ lines.place() };
  for (auto block = lines.nextBlock(kAllLines); block.lines > 0; block = lines.nextBlock(kAllLines))
  {
    rows.count += rowsIn(block, lines.ending(), dialect);
    lines.report(progress);
  }
  rows.bytes = lines.place().offset - rows.start.offset;
  return rows;
}

void checkNames(const std::vector<Column>& columns, const Lines& lines, std::uint64_t line)
{
  for (const Column& column : columns)
  {
    const auto isControl = [](unsigned char byte) { return byte < ' ' && byte != '\t'; };
    if (!isUtf8(column.name) || std::any_of(column.name.begin(), column.name.end(), isControl))
    {
      lines.fail(line,
        text("The name ", excerpt(column.name), " is not text in UTF-8. Save the file as UTF-8."));
    }
  }
}

ParticleFrame readRows(Lines& lines, const Rows& rows, const ColumnLayout& layout,
  const Dialect& dialect, const ReadOptions& options)
{
  if ((rows.bytes + 1) / layout.columns.size() < rows.count)
  {
    // The rows cannot all be whole. Find the first short one before anything is allocated.
    ColumnLayout unstored = layout;
    unstored.labelColumn = kNoColumn;
    FrameBuilder builder(unstored, 0, options);
    parseRows(lines, rows, unstored, dialect, builder, { 0, rows.count }, {});
  }
  const PointRange share = shareOf(rows.count, options);
  FrameBuilder builder(layout, share.size(), options);
  parseRows(lines, rows, layout, dialect, builder, share, options.progress);
  return builder.finish();
}

} // namespace spindrift::io
