#pragma once

#include "io/format.h"

namespace spindrift::io
{

struct TextPlace
{
  std::uint64_t offset = 0;
  /// Counted from 1.
  std::uint64_t line = 1;
};

/// Reads a file line by line, through a small buffer. A view is valid until the next call.
class Lines
{
public:
  /// Whole lines. The last line of the file may lack its end.
  struct Block
  {
    std::string_view text;
    std::uint64_t lines = 0;
  };

  explicit Lines(const std::string& path);

  InputFile& file() { return file_; }
  /// The character that ends a line.
  char ending() const { return ending_; }
  TextPlace place() const { return { bufferOffset_ + next_, line_ }; }
  void goTo(const TextPlace& place);

  /// The next line, without blanks at its ends. Empty at the end of the file.
  std::optional<std::string_view> peek();
  std::optional<std::string_view> next();
  /// As next(), but throws at the end of the file. `what` names the line in the message.
  std::string_view expect(const char* what);
  /// Returns whether a line follows.
  bool skipBlankLines();

  /// At most `most` lines, and none only at the end of the file.
  Block nextBlock(std::uint64_t most);
  /// Returns how many of the `count` lines there were.
  std::uint64_t skip(std::uint64_t count, const ProgressCallback& progress);
  /// The next `count` bytes or more, without passing them. Fewer only at the end of the file.
  std::string_view peekBytes(std::size_t count);

  /// Whether the line that was just passed is the file's last, and has no line end.
  bool lacksLastEnd() const { return lacksLastEnd_; }
  /// Whether, besides, that line's last number is shorter than those of all the lines just above.
  bool seemsCutInNumber();

  void report(const ProgressCallback& progress) const;

  /// The problem, after the file's name and the line.
  std::string located(std::uint64_t line, const std::string& problem) const;
  [[noreturn]] void fail(std::uint64_t line, const std::string& problem) const;
  /// Fails at the line that was just passed.
  [[noreturn]] void fail(const std::string& problem) const;

private:
  std::string_view unread() const { return { buffer_.data() + next_, filled_ - next_ }; }
  bool fill();
  std::string_view wholeLine();
  void pass(const Block& block);

  InputFile file_;
  std::vector<char> buffer_;
  std::uint64_t bufferOffset_ = 0;
  std::size_t next_ = 0;
  std::size_t filled_ = 0;
  std::uint64_t line_ = 1;
  char ending_ = '\n';
  bool lacksLastEnd_ = false;
};

/// Advice that ends the message about a file that stops early.
constexpr const char* kCutOff = " The file is cut off, or is still being written.";
/// The warning for a last line that may be incomplete.
constexpr const char* kMayBeCut = "The last line has no line end, so its last number may be cut "
                                  "off. If the file is whole, add the line end.";

bool isUtf16(std::string_view head);

/// The first `most` lines of a file's head, trimmed of line ends and of a byte order mark.
std::vector<std::string_view> firstLines(std::string_view head, std::size_t most);

/// A reader of one text file. The buffer, and the bookmarks of a compressed file, outlast a call.
class TextReader : public FormatReader
{
public:
  explicit TextReader(std::string path)
    : path_(std::move(path))
  {
  }

  Contents survey(const ProgressCallback& progress) final;
  ParticleFrame read(std::size_t frame, const ReadOptions& options) final;
  void rest() final { lines_.reset(); }

private:
  virtual Contents surveyLines(Lines& lines, const ProgressCallback& progress) = 0;
  virtual ParticleFrame readLines(Lines& lines, std::size_t frame, const ReadOptions& options) = 0;

  template <class Work>
  auto withLines(const Work& work);

  std::string path_;
  std::unique_ptr<Lines> lines_;
};

} // namespace spindrift::io
