#include "io/text/lines.h"

#include "io/text/cells.h"
#include "spindrift/detail/text.h"

#include <utility>

namespace spindrift::io
{
namespace
{

constexpr std::size_t kBufferBytes = 256 << 10;
constexpr std::size_t kLongestLine = 64 << 20;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// Spreadsheets on a Mac can still end lines with a carriage return alone.
char endingOf(std::string_view head)
{
  const bool hasReturnsOnly =
    head.find('\n') == std::string_view::npos && head.find('\r') != std::string_view::npos;
  return hasReturnsOnly ? '\r' : '\n';
}

/// The longest start of `text` that has at most `most` whole lines.
Lines::Block wholeLines(std::string_view text, char ending, std::uint64_t most)
{
  // A count in one byte vectorizes several times better than std::count.
  constexpr std::size_t kStride = 240;
  std::uint64_t lines = 0;
  std::size_t at = 0;
  for (; at + kStride <= text.size(); at += kStride)
  {
    std::uint8_t found = 0;
    for (std::size_t index = 0; index < kStride; ++index)
    {
      found += text[at + index] == ending ? 1 : 0;
    }
    if (lines + found >= most)
    {
      break;
    }
    lines += found;
  }
  for (; at < text.size() && lines < most; ++at)
  {
    lines += text[at] == ending ? 1 : 0;
  }
  text = text.substr(0, at);
  return { text.substr(0, text.rfind(ending) + 1), lines };
}

/// Without its sign.
std::size_t lengthOfLastNumber(std::string_view line)
{
  line = trimmed(line);
  const std::string_view end = line.substr(line.find_last_not_of("0123456789.eE+-") + 1);
  return end.size() - std::min(end.find_first_not_of("eE+-"), end.size());
}

} // namespace

bool isUtf16(std::string_view head)
{
  return startsWith(head, "\xff\xfe") || startsWith(head, "\xfe\xff");
}

std::vector<std::string_view> firstLines(std::string_view head, std::size_t most)
{
  head.remove_prefix(startsWith(head, kByteOrderMark) ? kByteOrderMark.size() : 0);
  const char ending = endingOf(head);
  std::vector<std::string_view> lines;
  while (!head.empty() && lines.size() < most)
  {
    lines.push_back(takeLine(head, ending));
  }
  return lines;
}

Lines::Lines(const std::string& path)
  : file_(path)
  , buffer_(kBufferBytes)
{
  fill();
  if (isUtf16(unread()))
  {
    fail(1, "The text is in UTF-16. Save it as UTF-8.");
  }
  ending_ = endingOf(unread());
  next_ = startsWith(unread(), kByteOrderMark) ? kByteOrderMark.size() : 0;
}

void Lines::goTo(const TextPlace& place)
{
  if (place.offset < bufferOffset_ || place.offset > bufferOffset_ + filled_)
  {
    bufferOffset_ = place.offset;
    filled_ = 0;
  }
  next_ = place.offset - bufferOffset_;
  line_ = place.line;
  lacksLastEnd_ = false;
}

bool Lines::fill()
{
  if (filled_ == buffer_.size() && next_ > 0)
  {
    std::copy(buffer_.begin() + next_, buffer_.end(), buffer_.begin());
    bufferOffset_ += next_;
    filled_ -= std::exchange(next_, 0);
  }
  else if (filled_ == buffer_.size())
  {
    if (filled_ >= kLongestLine)
    {
      fail(line_, "The line does not end within 64 MiB. The file is damaged, or is not text.");
    }
    buffer_.resize(2 * filled_);
  }
  const std::size_t got =
    file_.readAhead(bufferOffset_ + filled_, buffer_.data() + filled_, buffer_.size() - filled_);
  filled_ += got;
  return got > 0;
}

std::string_view Lines::wholeLine()
{
  do
  {
    if (const std::size_t end = unread().find(ending_); end != std::string_view::npos)
    {
      return unread().substr(0, end + 1);
    }
  } while (fill());
  return unread();
}

void Lines::pass(const Block& block)
{
  next_ += block.text.size();
  line_ += block.lines;
  lacksLastEnd_ = block.text.empty() ? lacksLastEnd_ : block.text.back() != ending_;
}

std::optional<std::string_view> Lines::peek()
{
  std::string_view line = wholeLine();
  return line.empty() ? std::nullopt : std::optional(trimmed(takeLine(line, ending_)));
}

std::optional<std::string_view> Lines::next()
{
  const auto line = peek();
  if (line)
  {
    pass({ wholeLine(), 1 });
  }
  return line;
}

std::string_view Lines::expect(const char* what)
{
  const auto line = next();
  if (!line)
  {
    fail(line_, text("There is no line for ", what, ".", kCutOff));
  }
  return *line;
}

bool Lines::skipBlankLines()
{
  while (peek() == "")
  {
    next();
  }
  return peek().has_value();
}

Lines::Block Lines::nextBlock(std::uint64_t most)
{
  const std::string_view first = wholeLine();
  Block block = wholeLines(unread(), ending_, most);
  if (block.lines == 0 && !first.empty())
  {
    block = { first, 1 };
  }
  pass(block);
  return block;
}

std::uint64_t Lines::skip(std::uint64_t count, const ProgressCallback& progress)
{
  std::uint64_t passed = 0;
  while (passed < count && !wholeLine().empty())
  {
    passed += nextBlock(count - passed).lines;
    report(progress);
  }
  return passed;
}

std::string_view Lines::peekBytes(std::size_t count)
{
  while (unread().size() < count && fill())
  {
  }
  return unread();
}

bool Lines::seemsCutInNumber()
{
  constexpr std::uint64_t kTailBytes = 4096;
  // Numbers that are typed by hand are short, and differ in length.
  constexpr std::size_t kShortestPrinted = 6;
  if (!lacksLastEnd_)
  {
    return false;
  }
  std::string tail(std::min(place().offset, kTailBytes), '\0');
  tail.resize(file_.readSome(place().offset - tail.size(), tail.data(), tail.size()));
  const auto lines = firstLines(tail, tail.size());
  const std::string_view last = lines.empty() ? "" : lines.back();
  std::size_t compared = 0;
  std::size_t shortest = kTailBytes;
  for (std::size_t above = 0; above + 1 < lines.size(); ++above)
  {
    // Other lines belong to a header.
    if (const std::size_t length = lengthOfLastNumber(lines[above]);
        length > 0 && cellsOf(lines[above]).size() == cellsOf(last).size())
    {
      shortest = std::min(shortest, length);
      ++compared;
    }
  }
  return compared > 1 && shortest >= kShortestPrinted && lengthOfLastNumber(last) < shortest;
}

void Lines::report(const ProgressCallback& progress) const
{
  io::report(progress, file_.fractionBefore(place().offset));
}

std::string Lines::located(std::uint64_t line, const std::string& problem) const
{
  return text(file_.path(), ", line ", line, ": ", problem);
}

void Lines::fail(std::uint64_t line, const std::string& problem) const
{
  throw Error(located(line, problem));
}

void Lines::fail(const std::string& problem) const
{
  fail(line_ - 1, problem + (lacksLastEnd_ ? kCutOff : ""));
}

template <class Work>
auto TextReader::withLines(const Work& work)
{
  // After a failure, the next call starts afresh.
  std::unique_ptr<Lines> lines = lines_ ? std::move(lines_) : std::make_unique<Lines>(path_);
  auto result = work(*lines);
  lines->file().close();
  lines_ = std::move(lines);
  return result;
}

Contents TextReader::survey(const ProgressCallback& progress)
{
  return withLines([&](Lines& lines) { return surveyLines(lines, progress); });
}

ParticleFrame TextReader::read(std::size_t frame, const ReadOptions& options)
{
  return withLines([&](Lines& lines) { return readLines(lines, frame, options); });
}

} // namespace spindrift::io
