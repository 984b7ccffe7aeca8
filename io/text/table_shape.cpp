#include "io/text/table_shape.h"

#include "io/format.h"
#include "spindrift/detail/text.h"

#include <algorithm>
#include <map>

namespace spindrift::io
{
namespace
{

using Sample = std::vector<std::string_view>;
using Row = std::vector<std::string>;

/// A semicolon or a tab is tried first, since cells between those may hold commas and spaces.
constexpr std::array<char, 5> kSeparators{ ';', '\t', ',', '|', ' ' };

Dialect withEitherMark(char separator)
{
  return { separator, true, true, true };
}

/// Also those with thousands separators. They cannot be read, but must be
/// refused, and not be taken for text or split at their commas.
bool isAnyNumber(const std::string& cell)
{
  const bool isGrouped =
    cell.find_first_not_of("0123456789.,+-'\u00a0\u202f") == std::string::npos &&
    cell.find_first_of(",'") < cell.find_last_of("0123456789") + 1 && cell.back() != ',';
  return isGrouped || numberIn(cell, withEitherMark(' '));
}

std::size_t numbersIn(const Row& row)
{
  return std::count_if(row.begin(), row.end(), isAnyNumber);
}

/// Whether the cells are at least two numbers, and no numbers that should have been split.
bool looksLikePoint(const Row& row)
{
  const auto isUnsplit = [](std::string cell)
  {
    std::replace(cell.begin(), cell.end(), ';', ' ');
    const Row words = cellsOf(cell);
    return words.size() > 1 && numbersIn(words) == words.size();
  };
  return numbersIn(row) >= 2 && std::none_of(row.begin(), row.end(), isUnsplit);
}

/// A row without cells stands for a line that is empty or a comment.
std::vector<Row> rowsOf(const Sample& lines, char separator)
{
  std::vector<Row> rows;
  for (const std::string_view line : lines)
  {
    const Dialect dialect = withEitherMark(separator);
    const std::string_view beforeComment =
      separator == ' ' ? line.substr(0, line.find(" # ")) : line;
    rows.push_back(isRow(line, dialect) ? cellsOf(beforeComment, dialect) : Row{});
  }
  return rows;
}

/// The names on a line, which may be a comment.
Row namesOn(std::string_view line, char separator)
{
  const Row cells = cellsOf(commentIn(line).value_or(line), withEitherMark(separator));
  Row names;
  for (const std::string& cell : cells)
  {
    const bool isUnit = separator == ' ' && !names.empty() && cell.find_first_of("[(") == 0;
    if (isUnit)
    {
      names.back() += " " + cell;
    }
    else
    {
      names.push_back(cell);
    }
  }
  return names;
}

char separatorOf(const Sample& lines)
{
  std::array<std::size_t, kSeparators.size()> points{};
  std::transform(kSeparators.begin(), kSeparators.end(), points.begin(),
    [&](char separator)
    {
      const std::vector<Row> rows = rowsOf(lines, separator);
      return std::count_if(rows.begin(), rows.end(), looksLikePoint);
    });
  const std::size_t most = *std::max_element(points.begin(), points.end());
  for (std::size_t index = 0; index < kSeparators.size(); ++index)
  {
    const auto isHeader = [&](std::string_view line)
    { return positionByName(namesOn(line, kSeparators[index])).has_value(); };
    if (most > 0 ? 2 * points[index] > most : std::any_of(lines.begin(), lines.end(), isHeader))
    {
      return kSeparators[index];
    }
  }
  return ' ';
}

/// The most common number of cells in a point's row. 0 if there is no such row.
std::size_t usualWidth(const std::vector<Row>& rows)
{
  std::map<std::size_t, std::size_t> rowsOfWidth;
  std::size_t usual = 0;
  for (const Row& row : rows)
  {
    if (looksLikePoint(row) && ++rowsOfWidth[row.size()] >= rowsOfWidth[usual])
    {
      usual = row.size();
    }
  }
  return usual;
}

/// Whether the cells are "0,1,2" above numbers with fractions, as pandas names its columns.
bool isCountingHeader(const Row& row, const Row& next)
{
  const std::size_t first = !row.empty() && row[0].empty() ? 1 : 0;
  bool isCounting = row.size() == next.size() && row.size() >= first + 2;
  for (std::size_t index = first; isCounting && index < row.size(); ++index)
  {
    isCounting = row[index] == std::to_string(index - first) &&
      next[index].find_first_of(".,") != std::string::npos;
  }
  return isCounting;
}

/// Whether "1,234" could be a thousand and more.
bool mayBeThousands(std::string_view cell)
{
  cell.remove_prefix(startsWith(cell, "-") ? 1 : 0);
  const std::size_t comma = cell.find(',');
  return comma >= 1 && comma <= 3 && cell.size() == comma + 4 && cell[0] != '0';
}

/// Whether a cell between tabs starts as "1 234,5" does.
bool mayHaveSpacedThousands(std::string_view line)
{
  const auto isSpaced = [](const std::string& cell)
  {
    constexpr const char* kDigits = "0123456789";
    const std::size_t first = startsWith(cell, "-") ? 1 : 0;
    const std::size_t gap = cell.find_first_not_of(kDigits, first);
    return gap > first && gap <= first + 3 && cell[gap] == ' ' &&
      std::min(cell.find_first_not_of(kDigits, gap + 1), cell.size()) == gap + 4;
  };
  const Row cells = cellsOf(line, withEitherMark('\t'));
  return cells.size() > 1 && std::any_of(cells.begin(), cells.end(), isSpaced);
}

class Examiner
{
public:
  Examiner(const Sample& lines, const CoordinateColumns& chosen)
    : lines_(lines)
    , chosen_(chosen)
    , separator_(separatorOf(lines))
    , rows_(rowsOf(lines, separator_))
    , width_(usualWidth(rows_))
  {
  }

  std::optional<TableShape> shape()
  {
    const auto named = findNamedHeader();
    if (!named && !findFirstRow())
    {
      return std::nullopt;
    }
    rows_.erase(rows_.begin(), rows_.begin() + shape_.firstRow);
    rows_.erase(std::remove(rows_.begin(), rows_.end(), Row{}), rows_.end());
    findDialect();
    findColumns();
    if (areChosen(chosen_))
    {
      return shape_;
    }
    if (const auto position = named ? named : guessPosition())
    {
      shape_.position = *position;
      return shape_;
    }
    return std::nullopt;
  }

private:
  /// The columns with the chosen names, or else those whose names are those of coordinates.
  std::optional<PositionColumns> positionAmong(const Row& names) const
  {
    PositionColumns position{};
    bool hasAll = areChosen(chosen_);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const std::string& wanted = chosen_[axis];
      const auto found = std::find(names.begin(), names.end(), wanted);
      position[axis] = wanted.empty() ? kNoColumn : found - names.begin();
      hasAll = hasAll && (wanted.empty() || (found != names.end() && !isAnyNumber(wanted)));
    }
    return hasAll ? position : positionByName(names);
  }

  /// Looks for a line that names the coordinates. Whatever is above it is a title.
  std::optional<PositionColumns> findNamedHeader()
  {
    // A title may have a small table of its own, but a header after more rows is a second table.
    constexpr std::size_t kMostTitleRows = 2;
    std::optional<PositionColumns> position;
    std::size_t points = 0;
    for (std::size_t line = 0; line < lines_.size(); ++line)
    {
      if (looksLikePoint(rows_[line]) && !positionAmong(rows_[line]))
      {
        if (position || ++points > kMostTitleRows)
        {
          break;
        }
        continue;
      }
      for (const char separator : { separator_, ' ', ',' })
      {
        const Row names = namesOn(lines_[line], separator);
        const auto found = positionAmong(names);
        // Words between spaces are names only if there is one for each column.
        const bool isFirmlySplit = separator == separator_ && separator != ' ' && !position;
        if (found && (names.size() == width_ || width_ == 0 || isFirmlySplit))
        {
          position = found;
          names_ = names;
          shape_.headerLine = line;
          break;
        }
        misfitLine_ = found ? line : misfitLine_;
      }
    }
    if (position)
    {
      shape_.firstRow = afterUnitsAndCount(shape_.headerLine + 1, *position);
    }
    return position;
  }

  /// A header may be followed by units, by a rule, or by the number of points as in CloudCompare.
  std::size_t afterUnitsAndCount(std::size_t line, const PositionColumns& position) const
  {
    while (line < rows_.size() && rows_[line].empty())
    {
      ++line;
    }
    if (line + 1 >= rows_.size())
    {
      return line;
    }
    const Row& row = rows_[line];
    const bool isCount = row.size() == 1 && wholeIn<std::uint64_t>(row[0]);
    const bool isUnits = numbersIn(row) == 0 &&
      std::none_of(position.begin(), position.end(),
        [&](std::size_t column) {
          return column < row.size() &&
            row[column].find_first_of("0123456789") != std::string::npos;
        });
    return isCount || isUnits ? line + 1 : line;
  }

  /// Without names for the coordinates, the first row is the first line that is mostly numbers, or
  /// that has numbers where the next line has them.
  bool findFirstRow()
  {
    const auto isFirstRow = [&](std::size_t line)
    {
      const Row& row = rows_[line];
      const Row next = line + 1 < rows_.size() ? rows_[line + 1] : Row{};
      const auto isAlike = [](const std::string& a, const std::string& b)
      { return isAnyNumber(a) == isAnyNumber(b) || isMissing(a); };
      const bool isLikeNext = row.size() == width_ && numbersIn(row) > 0 && looksLikePoint(next) &&
        std::equal(row.begin(), row.end(), next.begin(), next.end(), isAlike);
      return (isLikeNext || (looksLikePoint(row) && 2 * numbersIn(row) > row.size())) &&
        !isCountingHeader(row, next);
    };
    std::size_t& first = shape_.firstRow;
    while (first < rows_.size() && !isFirstRow(first))
    {
      ++first;
    }
    for (std::size_t line = 0; line < first; ++line)
    {
      if (!rows_[line].empty())
      {
        // A spreadsheet pads its title with empty cells.
        const Row& row = rows_[line];
        const std::size_t names = row.size() - std::count(row.begin(), row.end(), "");
        names_ = row.size() == width_ && names > 1 ? row : Row{};
        shape_.headerLine = line;
      }
    }
    const auto rest = rows_.begin() + first;
    const auto filled =
      std::count_if(rest, rows_.end(), [](const Row& row) { return !row.empty(); });
    return filled > 0 && 2 * std::count_if(rest, rows_.end(), looksLikePoint) >= filled;
  }

  void findDialect()
  {
    std::size_t points = 0;
    std::size_t commas = 0;
    std::size_t thousands = 0;
    for (const Row& row : rows_)
    {
      for (const std::string& cell : row)
      {
        if (numberIn(cell, withEitherMark(separator_)))
        {
          points += std::count(cell.begin(), cell.end(), '.');
          commas += std::count(cell.begin(), cell.end(), ',');
          thousands += mayBeThousands(cell) ? 1 : 0;
        }
      }
    }
    const bool hasCommas = commas > points && (points == 0 || thousands < commas);
    shape_.dialect = { separator_, !hasCommas, hasCommas || points == 0, true };
    if (hasCommas && thousands == commas && separator_ != ';')
    {
      shape_.warnings.emplace_back("The commas in its numbers are taken as decimal commas. If "
                                   "they separate thousands, save the file without them.");
    }
    if (separator_ == ' ' &&
      std::any_of(lines_.begin() + shape_.firstRow, lines_.end(), mayHaveSpacedThousands))
    {
      shape_.warnings.emplace_back("Both its tabs and its spaces are taken to separate columns. If "
                                   "the spaces separate thousands, save the file without them.");
    }
  }

  void findColumns()
  {
    // A header may end with a separator that the rows lack.
    while (names_.size() > width_ && names_.back().empty())
    {
      names_.pop_back();
    }
    std::vector<Tally> tallies(names_.empty() ? width_ : names_.size());
    for (const Row& row : rows_)
    {
      for (std::size_t column = 0; column < std::min(row.size(), tallies.size()); ++column)
      {
        Tally& tally = tallies[column];
        tally.filled += isMissing(row[column]) ? 0 : 1;
        tally.numbers += isAnyNumber(row[column]) ? 1 : 0;
        tally.wholes += wholeIn<std::int64_t>(row[column], shape_.dialect) ? 1 : 0;
      }
    }
    for (std::size_t column = 0; column < tallies.size(); ++column)
    {
      const Tally& tally = tallies[column];
      const bool isNamed = !names_.empty() && !names_[column].empty();
      const std::string name = isNamed ? names_[column]
        : tally.filled > 0             ? nameByNumber(column)
                                       : "";
      const bool isWhole =
        tally.wholes == rows_.size() && (plainName(name) == "type" || plainName(name) == "id");
      shape_.columns.push_back({ name,
        2 * tally.numbers < tally.filled ? CellType::Text
          : isWhole                      ? CellType::Int64
                                         : CellType::Double });
    }
    while (!shape_.columns.empty() && shape_.columns.back().name.empty())
    {
      shape_.columns.pop_back();
    }
  }

  bool countsRows(std::size_t column) const
  {
    const auto breaksCount = [&](const Row& row, const Row& next)
    {
      const auto valueOf = [&](const Row& cells)
      { return column < cells.size() ? wholeIn<std::int32_t>(cells[column]) : std::nullopt; };
      return !valueOf(row) || valueOf(next) != std::int64_t{ 1 } + valueOf(row).value_or(0);
    };
    return rows_.size() > 2 &&
      std::adjacent_find(rows_.begin(), rows_.end(), breaksCount) == rows_.end();
  }

  /// The first three columns of numbers.
  std::optional<PositionColumns> guessPosition()
  {
    std::vector<std::size_t> numeric;
    for (std::size_t column = 0; column < shape_.columns.size(); ++column)
    {
      const auto& [name, type] = shape_.columns[column];
      const bool isIndex = column == 0 && !names_.empty() && names_[0].empty();
      if (type == CellType::Double && !name.empty() && !isIndex)
      {
        numeric.push_back(column);
      }
    }
    if (numeric.size() < 2)
    {
      return std::nullopt;
    }
    const bool hasZ = numeric.size() > 2;
    const std::string doubt = !names_.empty()
      ? text("Line ", shape_.headerLine + 1, " does not name the coordinates")
      : misfitLine_ ? text("Line ", *misfitLine_ + 1, " does not have one name for each column")
      : numeric.size() > 3 && countsRows(numeric[0])
      ? text("Column ", numeric[0] + 1, " may only count the rows, but there is no header")
      : "";
    if (!doubt.empty())
    {
      shape_.warnings.push_back(
        text(doubt, ", so the points are taken from columns ", numeric[0] + 1,
          hasZ ? ", " : " and ", numeric[1] + 1, hasZ ? text(" and ", numeric[2] + 1) : "",
          ". To choose, set XColumn, YColumn and ZColumn."));
    }
    return PositionColumns{ numeric[0], numeric[1], hasZ ? numeric[2] : kNoColumn };
  }

  struct Tally
  {
    std::size_t filled = 0;
    std::size_t numbers = 0;
    std::size_t wholes = 0;
  };

  const Sample& lines_;
  const CoordinateColumns& chosen_;
  char separator_;
  std::vector<Row> rows_;
  std::size_t width_;
  Row names_;
  /// A line that names the coordinates, but does not fit the rows.
  std::optional<std::size_t> misfitLine_;
  TableShape shape_;
};

} // namespace

std::optional<TableShape> shapeOfTable(const Sample& lines, const CoordinateColumns& chosen)
{
  return Examiner(lines, chosen).shape();
}

} // namespace spindrift::io
