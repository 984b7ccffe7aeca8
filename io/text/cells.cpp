#include "io/text/cells.h"

#include <iconv.h>

#include <algorithm>
#include <array>

namespace spindrift::io
{
namespace
{

using namespace std::string_view_literals;

bool isDigit(char letter)
{
  return letter >= '0' && letter <= '9';
}

std::optional<double> plainNumberIn(std::string_view cell)
{
  double number = 0;
  const char* end = cell.data() + cell.size();
  const auto [stop, error] = std::from_chars(cell.data(), end, number);
  return stop == end && error == std::errc() ? std::optional(number) : std::nullopt;
}

/// What a spreadsheet writes for a formula that has failed.
constexpr std::array kFailedFormulas{ "#N/A"sv, "#DIV/0!"sv, "#VALUE!"sv, "#NUM!"sv, "#REF!"sv,
  "#NAME?"sv };

} // namespace

std::string_view trimmed(std::string_view text)
{
  while (!text.empty() && isBlank(text.front()))
  {
    text.remove_prefix(1);
  }
  while (!text.empty() && isBlank(text.back()))
  {
    text.remove_suffix(1);
  }
  return text;
}

std::string lowered(std::string_view text)
{
  std::string lower(text);
  for (char& letter : lower)
  {
    letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  }
  return lower;
}

std::string excerpt(std::string_view text)
{
  constexpr std::size_t kLongest = 60;
  std::string shown(text.substr(0, kLongest));
  const bool keepsAccents = isUtf8(shown);
  std::replace_if(
    shown.begin(), shown.end(),
    [&](unsigned char byte) { return byte < ' ' ? byte != '\t' : byte > '~' && !keepsAccents; },
    '?');
  return '"' + shown + (text.size() > kLongest ? "...\"" : "\"");
}

bool isUtf8(std::string_view text)
{
  if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; }))
  {
    return true;
  }
  std::string copy(text);
  char* from = const_cast<char*>(text.data());
  char* to = copy.data();
  std::size_t left = text.size();
  std::size_t room = copy.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-8");
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  return left == 0;
}

std::string_view takeLine(std::string_view& text, char ending)
{
  std::string_view line = text.substr(0, text.find(ending));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  line.remove_suffix(!line.empty() && line.back() == '\r' ? 1 : 0);
  return line;
}

std::optional<double> numberIn(std::string_view cell, const Dialect& dialect)
{
  if (!dialect.hasDecimalPoints && cell.find('.') != std::string_view::npos)
  {
    return std::nullopt;
  }
  if (constexpr std::string_view kMinus = "\u2212"; startsWith(cell, kMinus))
  {
    cell.remove_prefix(kMinus.size());
    const auto size = !cell.empty() && isDigit(cell[0]) ? numberIn(cell, dialect) : std::nullopt;
    return size ? std::optional(-*size) : std::nullopt;
  }
  cell.remove_prefix(startsWith(cell, "+") && !startsWith(cell, "+-") ? 1 : 0);
  if (const auto number = plainNumberIn(cell))
  {
    return number;
  }
  std::array<char, 64> respelled{};
  if (cell.size() >= respelled.size())
  {
    return std::nullopt;
  }
  cell.copy(respelled.data(), cell.size());
  for (std::size_t index = 0; index < cell.size(); ++index)
  {
    char& letter = respelled[index];
    if (letter == ',' && dialect.hasDecimalCommas && isDigit(respelled[index + 1]))
    {
      letter = '.';
    }
    // A label such as 1D2 is no number.
    else if ((letter == 'D' || letter == 'd') && cell.find('.') < index)
    {
      letter = 'e';
    }
  }
  return plainNumberIn({ respelled.data(), cell.size() });
}

std::optional<bool> logicalIn(std::string_view cell)
{
  const std::string word = lowered(cell);
  const bool isTrue = word == "t" || word == "true" || word == "1";
  const bool isFalse = word == "f" || word == "false" || word == "0";
  return isTrue || isFalse ? std::optional(isTrue) : std::nullopt;
}

bool isMissing(std::string_view cell)
{
  constexpr std::array kMarks{ ""sv, "-"sv, "?"sv, "NA"sv, "N/A"sv, "n/a"sv, "null"sv, "NULL"sv,
    "None"sv };
  return std::find(kMarks.begin(), kMarks.end(), cell) != kMarks.end() ||
    std::find(kFailedFormulas.begin(), kFailedFormulas.end(), cell) != kFailedFormulas.end();
}

void Cells::takeQuoted()
{
  unquoted_.clear();
  for (++at_; at_ != end_; ++at_)
  {
    // Two quotes stand for one.
    if (*at_ == '"' && (++at_ == end_ || *at_ != '"'))
    {
      return;
    }
    unquoted_ += *at_;
  }
  hasOpenQuote_ = true;
}

std::optional<std::string_view> Cells::next()
{
  skipBlanks();
  const bool isSpaced = dialect_.separator == ' ';
  if (isDone_ || (isSpaced && at_ == end_))
  {
    return std::nullopt;
  }
  const bool isQuoted = dialect_.isTable && at_ != end_ && *at_ == '"';
  if (isQuoted)
  {
    takeQuoted();
  }
  const char* start = at_;
  while (at_ != end_ && !(isSpaced ? isBlank(*at_) : *at_ == dialect_.separator))
  {
    ++at_;
  }
  const std::string_view cell(start, at_ - start);
  isDone_ = at_ == end_;
  at_ += isDone_ ? 0 : 1;
  return trimmed(isQuoted ? unquoted_.append(cell) : cell);
}

std::vector<std::string> cellsOf(std::string_view line, const Dialect& dialect)
{
  std::vector<std::string> all;
  Cells cells(line, dialect);
  while (const auto cell = cells.next())
  {
    all.emplace_back(*cell);
  }
  return all;
}

std::optional<std::string_view> commentIn(std::string_view line)
{
  line = trimmed(line);
  const auto opensLine = [&](std::string_view start) { return startsWith(line, start); };
  if (!(opensLine("#") || opensLine("//") || opensLine("%")) ||
    std::any_of(kFailedFormulas.begin(), kFailedFormulas.end(), opensLine))
  {
    return std::nullopt;
  }
  return line.substr(std::min(line.find_first_not_of("#/%"), line.size()));
}

bool isRow(std::string_view line, const Dialect& dialect)
{
  // Control-Z ends some files from DOS programs.
  const auto isFilling = [&](char letter)
  { return isBlank(letter) || letter == dialect.separator || letter == '"' || letter == '\x1a'; };
  return !std::all_of(line.begin(), line.end(), isFilling) && !commentIn(line);
}

} // namespace spindrift::io
