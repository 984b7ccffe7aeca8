// Splits a line into cells, and turns cells into values.
#pragma once

#include "io/starts_with.h"

#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace spindrift::io
{

/// How the rows of a file are written.
struct Dialect
{
  /// A space stands for any run of spaces and tabs.
  char separator = ' ';
  bool hasDecimalPoints = true;
  bool hasDecimalCommas = false;
  /// A table may have quotes, comments, empty rows and missing values.
  bool isTable = false;
};

inline bool isBlank(char letter)
{
  return letter == ' ' || letter == '\t' || letter == '\r';
}

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
/// A short piece of a file in quotes, fit for a message whatever its bytes are.
std::string excerpt(std::string_view text);
bool isUtf8(std::string_view text);

/// Removes the first line from `text`, and returns it without its end.
std::string_view takeLine(std::string_view& text, char ending);

/// The number in a cell. It may have a plus sign, a typographic minus, or Fortran's D for the
/// exponent.
std::optional<double> numberIn(std::string_view cell, const Dialect& dialect = {});
std::optional<bool> logicalIn(std::string_view cell);
/// Whether the cell is empty, or says that it has no value, as NA does.
bool isMissing(std::string_view cell);

/// Empty unless the cell holds a whole number in the range of T, which may be written as 2.0 or
/// 1e3.
template <class T>
std::optional<T> wholeIn(std::string_view cell, const Dialect& dialect = {})
{
  T whole{};
  const char* end = cell.data() + cell.size();
  if (const auto [stop, error] = std::from_chars(cell.data(), end, whole);
      stop == end && error == std::errc())
  {
    return whole;
  }
  constexpr double kExactBelow = 0x1p53;
  const double number = numberIn(cell, dialect).value_or(kExactBelow);
  const bool fits = std::abs(number) < kExactBelow && number == std::trunc(number) &&
    number >= std::numeric_limits<T>::min() &&
    number <= static_cast<double>(std::numeric_limits<T>::max());
  return fits ? std::optional(static_cast<T>(number)) : std::nullopt;
}

/// The cells of one line, in turn.
class Cells
{
public:
  Cells(std::string_view line, const Dialect& dialect)
    : at_(line.data())
    , end_(line.data() + line.size())
    , dialect_(dialect)
  {
  }

  /// Without blanks and quotes at its ends. Valid until the next call. Empty after the last cell.
  std::optional<std::string_view> next();

  /// The fast path. It takes the next cell only if that is a bare number of this type.
  template <class T>
  bool takeNumber(T& value)
  {
    skipBlanks();
    const auto [stop, error] = std::from_chars(at_, end_, value);
    const bool isLast = stop == end_;
    if (error != std::errc() || !dialect_.hasDecimalPoints ||
      !(isLast || *stop == dialect_.separator))
    {
      return false;
    }
    at_ = isLast ? stop : stop + 1;
    isDone_ = isLast;
    return true;
  }

  bool hasOpenQuote() const { return hasOpenQuote_; }

private:
  void skipBlanks()
  {
    while (at_ != end_ && isBlank(*at_) && (*at_ != '\t' || dialect_.separator != '\t'))
    {
      ++at_;
    }
  }

  void takeQuoted();

  const char* at_;
  const char* end_;
  Dialect dialect_;
  std::string unquoted_;
  bool isDone_ = false;
  bool hasOpenQuote_ = false;
};

std::vector<std::string> cellsOf(std::string_view line, const Dialect& dialect = {});

/// What follows the mark of a comment line of a table. Empty for any other line.
std::optional<std::string_view> commentIn(std::string_view line);
/// Whether a line of a table is neither a comment nor a row of empty cells.
bool isRow(std::string_view line, const Dialect& dialect);

} // namespace spindrift::io
