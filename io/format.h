// What each format supplies. io/formats.cpp lists them all.
#pragma once

#include "io/input_file.h"
#include "io/starts_with.h"
#include "spindrift/particle_file.h"

#include <algorithm>
#include <string_view>

namespace spindrift::io
{

struct FrameLabel
{
  std::optional<double> time;
  std::optional<double> step;
};

struct Contents
{
  /// The whole frames, in the file's order.
  std::vector<FrameLabel> frames;
  std::vector<std::string> arrayNames;
  /// Why nothing after these frames can be read. Empty if the file is whole.
  std::string fault;
  /// Other files that hold parts of the same frames. A series skips them.
  std::vector<std::string> companions;
  /// The arrays that hold text. A name may be repeated.
  std::vector<std::string> textArrays = {};
};

/// One file. It holds no open descriptor between calls, since a series may have thousands of files.
class FormatReader
{
public:
  FormatReader() = default;
  FormatReader(const FormatReader&) = delete;
  FormatReader& operator=(const FormatReader&) = delete;
  virtual ~FormatReader() = default;

  /// Called before survey(), if the user has chosen any. Returns false if the format has no choice.
  virtual bool choose(const CoordinateColumns& /*columns*/) { return false; }
  /// Called once, first. Throws if not even one frame is whole.
  virtual Contents survey(const ProgressCallback& progress) = 0;
  virtual ParticleFrame read(std::size_t frame, const ReadOptions& options) = 0;
  /// Frees what is kept only to speed up the next read, because a series has turned to another
  /// file.
  virtual void rest() {}
  /// Whether each frame numbers its typeNames in its own way, so that a series must renumber them.
  virtual bool numbersLabelsByFrame() const { return false; }
};

struct Format
{
  FileFormat id;
  const char* name;
  /// `head` is the first 64 KiB of the unpacked file, or all of a shorter one.
  bool (*recognizes)(std::string_view head);
  std::unique_ptr<FormatReader> (*open)(const std::string& path);
};

/// In the order in which they are tried.
const std::vector<Format>& allFormats();

/// Throws Aborted if the callback asks for that.
inline void report(const ProgressCallback& progress, double fraction)
{
  if (progress && !progress(fraction))
  {
    throw Aborted();
  }
}

/// The message of the Error that work() throws, or an empty one. Aborted is passed on.
template <class Work>
std::string faultOf(const Work& work)
{
  try
  {
    work();
    return {};
  }
  catch (const Aborted&)
  {
    throw;
  }
  catch (const Error& error)
  {
    return error.what();
  }
}

struct PointRange
{
  std::uint64_t begin;
  std::uint64_t end;

  std::size_t size() const { return end - begin; }
};

inline PointRange shareOf(std::uint64_t points, const ReadOptions& options)
{
  const auto start = [&](std::uint64_t share)
  { return points / options.shares * share + std::min(share, points % options.shares); };
  return { start(options.share), start(options.share + 1) };
}

inline bool areChosen(const CoordinateColumns& columns)
{
  return !(columns[0].empty() && columns[1].empty() && columns[2].empty());
}

inline bool isWanted(const std::string& array, const ReadOptions& options)
{
  const auto& skipped = options.skippedArrays;
  return std::find(skipped.begin(), skipped.end(), array) == skipped.end();
}

} // namespace spindrift::io
