#include "io/input_file.h"

#include "io/unpacker.h"
#include "platform/system.h"
#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <system_error>
#include <vector>

namespace spindrift::io
{
namespace
{

constexpr std::size_t kBlockBytes = 128 << 10;
/// A bookmark takes 40 KiB.
constexpr std::size_t kMostBookmarks = 256;
constexpr std::uint64_t kFirstBookmarkSpacing = 4 << 20;

/// The bytes as they are on the disk.
class StoredFile
{
public:
  explicit StoredFile(std::string path)
    : path_(std::move(path))
  {
  }

  const std::string& path() const { return path_; }

  std::uint64_t size() const
  try
  {
    const std::filesystem::path path = std::filesystem::u8path(path_);
    if (const auto status = std::filesystem::status(path);
        exists(status) && !is_regular_file(status))
    {
      throw Error(path_ + " is not a regular file. Name a file, not a folder or a pipe.");
    }
    return std::filesystem::file_size(path);
  }
  catch (const std::system_error& error)
  {
    fail(error);
  }

  std::size_t read(std::uint64_t offset, char* to, std::size_t bytes)
  try
  {
    if (!file_)
    {
      file_.emplace(path_);
    }
    constexpr std::uint64_t kLastOffset = std::numeric_limits<std::int64_t>::max();
    bytes = std::min<std::uint64_t>(bytes, kLastOffset - std::min(offset, kLastOffset));
    std::size_t done = 0;
    for (std::size_t got = 1; got > 0 && done < bytes; done += got)
    {
      got = file_->readSome(offset + done, to + done, bytes - done);
    }
    return done;
  }
  catch (const std::system_error& error)
  {
    fail(error);
  }

  void close() { file_.reset(); }

private:
  [[noreturn]] void fail(const std::system_error& error) const
  {
    throw Error(text(path_, " cannot be read: ", error.code().message(), "."));
  }

  std::string path_;
  std::optional<platform::File> file_;
};

/// Reads a compressed file at any offset. It goes on from where it is, or from the nearest
/// bookmark.
class UnpackedFile
{
public:
  UnpackedFile(StoredFile& file, const Compression& compression)
    : file_(file)
    , compression_(compression)
  {
  }

  std::size_t read(std::uint64_t offset, char* to, std::size_t bytes)
  {
    goNear(offset);
    std::size_t done = 0;
    while (done < bytes)
    {
      const std::uint64_t next = offset + done;
      if (next < place_.unpacked)
      {
        const std::size_t left = place_.unpacked - next;
        const std::size_t taken = std::min(left, bytes - done);
        std::copy_n(block_.data() + (block_.size() - left), taken, to + done);
        done += taken;
      }
      else if (!unpackBlock())
      {
        break;
      }
    }
    return done;
  }

  /// Why the last read ended early, if not at the true end.
  const std::string& fault() const { return fault_; }
  std::uint64_t unpackedOffset() const { return place_.unpacked; }
  std::uint64_t packedOffset() const { return place_.packed; }

private:
  struct Place
  {
    std::uint64_t packed = 0;
    std::uint64_t unpacked = 0;
    /// Null between two streams.
    std::unique_ptr<Unpacker> unpacker;
  };

  void goNear(std::uint64_t offset)
  {
    const auto after = std::partition_point(bookmarks_.begin(), bookmarks_.end(),
      [&](const Place& mark) { return mark.unpacked <= offset; });
    const Place start;
    const Place& mark = after == bookmarks_.begin() ? start : after[-1];
    if (offset < place_.unpacked - block_.size() || mark.unpacked > place_.unpacked)
    {
      place_ = { mark.packed, mark.unpacked, mark.unpacker ? mark.unpacker->copy() : nullptr };
      block_.clear();
      waiting_ = {};
      fault_.clear();
    }
  }

  void leaveBookmark()
  {
    if (place_.unpacked < (bookmarks_.empty() ? 0 : bookmarks_.back().unpacked) + spacing_)
    {
      return;
    }
    Place mark{ place_.packed, place_.unpacked,
      place_.unpacker ? place_.unpacker->copy() : nullptr };
    if (mark.unpacker || !place_.unpacker)
    {
      bookmarks_.push_back(std::move(mark));
    }
    if (bookmarks_.size() == kMostBookmarks)
    {
      for (std::size_t kept = 0; kept < kMostBookmarks / 2; ++kept)
      {
        bookmarks_[kept] = std::move(bookmarks_[2 * kept + 1]);
      }
      bookmarks_.resize(kMostBookmarks / 2);
      spacing_ *= 2;
    }
  }

  /// Returns false at the end of the file, or at a fault.
  bool unpackBlock()
  {
    if (!fault_.empty())
    {
      return false;
    }
    leaveBookmark();
    if (waiting_.empty())
    {
      waiting_ = { packed_.data(), file_.read(place_.packed, packed_.data(), packed_.size()) };
    }
    if (!place_.unpacker)
    {
      if (waiting_.empty())
      {
        return false;
      }
      // Streams may be padded with zeros.
      take(std::min(waiting_.find_first_not_of('\0'), waiting_.size()));
      place_.unpacker = waiting_.empty() ? nullptr : compression_.start();
      return true;
    }

    block_.resize(kBlockBytes);
    const Unpacker::Step step = place_.unpacker->unpack(waiting_, block_.data(), block_.size());
    block_.resize(step.given);
    place_.unpacked += step.given;
    take(step.taken);
    if (step.status == Unpacker::Status::Finished)
    {
      place_.unpacker.reset();
    }
    else if (step.status == Unpacker::Status::Damaged)
    {
      fault_ = text("The ", compression_.name, " data is damaged. Copy or write the file again.");
    }
    else if (step.taken == 0 && step.given == 0)
    {
      fault_ = text("The ", compression_.name,
        " data ends early. The file is cut off, or is still being written.");
    }
    return true;
  }

  void take(std::size_t bytes)
  {
    waiting_.remove_prefix(bytes);
    place_.packed += bytes;
  }

  StoredFile& file_;
  const Compression& compression_;
  Place place_;
  std::vector<Place> bookmarks_;
  std::uint64_t spacing_ = kFirstBookmarkSpacing;
  std::vector<char> packed_ = std::vector<char>(kBlockBytes);
  /// The part of `packed_` that comes after `place_`.
  std::string_view waiting_;
  /// The unpacked bytes just before `place_`.
  std::vector<char> block_;
  std::string fault_;
};

} // namespace

class InputFile::Source
{
public:
  explicit Source(std::string path)
    : stored(std::move(path))
  {
  }

  StoredFile stored;
  std::uint64_t storedSize = stored.size();
  std::optional<UnpackedFile> unpacked;
  std::optional<std::uint64_t> unpackedSize;
};

InputFile::InputFile(std::string path)
  : source_(std::make_unique<Source>(std::move(path)))
{
  std::array<char, 8> head{};
  const Compression* compression =
    compressionOf({ head.data(), source_->stored.read(0, head.data(), head.size()) });
  if (compression == nullptr)
  {
    return;
  }
  if (compression->start == nullptr)
  {
    throw Error(text(this->path(), " is packed with ", compression->name, ". Unpack it first",
      compression->library != nullptr
        ? text(", or build Spindrift with ", compression->library, ".")
        : ". If it is a spreadsheet, save it as CSV."));
  }
  source_->unpacked.emplace(source_->stored, *compression);
}

InputFile::InputFile(InputFile&&) noexcept = default;
InputFile& InputFile::operator=(InputFile&&) noexcept = default;
InputFile::~InputFile() = default;

const std::string& InputFile::path() const
{
  return source_->stored.path();
}

bool InputFile::isCompressed() const
{
  return source_->unpacked.has_value();
}

std::uint64_t InputFile::size()
{
  if (!isCompressed())
  {
    return source_->storedSize;
  }
  if (!source_->unpackedSize)
  {
    char beyondTheEnd = 0;
    source_->unpacked->read(std::numeric_limits<std::uint64_t>::max(), &beyondTheEnd, 1);
    source_->unpackedSize = source_->unpacked->unpackedOffset();
  }
  return *source_->unpackedSize;
}

std::size_t InputFile::readAhead(std::uint64_t offset, void* to, std::size_t bytes)
{
  if (!isCompressed())
  {
    return source_->stored.read(offset, static_cast<char*>(to), bytes);
  }
  UnpackedFile& unpacked = *source_->unpacked;
  const std::size_t got = unpacked.read(offset, static_cast<char*>(to), bytes);
  if (got == 0 && bytes > 0 && !unpacked.fault().empty())
  {
    fail(unpacked.unpackedOffset(), unpacked.fault());
  }
  return got;
}

std::size_t InputFile::readSome(std::uint64_t offset, void* to, std::size_t bytes)
{
  const std::size_t got = readAhead(offset, to, bytes);
  // The second call throws if a fault has ended the first.
  return got + readAhead(offset + got, static_cast<char*>(to) + got, bytes - got);
}

double InputFile::fractionBefore(std::uint64_t offset) const
{
  const double stored = isCompressed() ? source_->unpacked->packedOffset() : offset;
  return std::min(1.0, stored / std::max<std::uint64_t>(source_->storedSize, 1));
}

void InputFile::close()
{
  source_->stored.close();
}

void InputFile::checkHolds(
  std::uint64_t offset, std::uint64_t count, std::uint64_t bytesEach, const std::string& what)
{
  const std::uint64_t end = size();
  if (offset > end || (bytesEach > 0 && count > (end - offset) / bytesEach))
  {
    fail(offset,
      text("The file ends at byte ", end, ", too early for ", what, " (", count, " times ",
        bytesEach, " bytes). It is cut off, damaged or still being written."));
  }
}

void InputFile::read(std::uint64_t offset, void* to, std::size_t bytes, const std::string& what)
{
  if (readSome(offset, to, bytes) < bytes)
  {
    fail(
      offset, text("The file ends within ", what, ". It is cut off, or is still being written."));
  }
}

void InputFile::fail(std::uint64_t offset, const std::string& problem) const
{
  throw Error(text(path(), isCompressed() ? ", unpacked byte " : ", byte ", offset, ": ", problem));
}

} // namespace spindrift::io
