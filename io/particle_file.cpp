#include "spindrift/particle_file.h"

#include "io/format.h"
#include "io/time_line.h"
#include "io/type_numbers.h"
#include "spindrift/require.h"

#include <filesystem>
#include <set>
#include <utility>

namespace spindrift
{
namespace
{

constexpr std::size_t kHeadBytes = 64 << 10;

std::string headOf(const std::string& path)
{
  std::string head(kHeadBytes, '\0');
  head.resize(io::InputFile(path).readAhead(0, head.data(), head.size()));
  if (head.empty())
  {
    throw Error(path + " is empty. It may still be being written.");
  }
  return head;
}

const io::Format& recognize(const std::string& path)
{
  const std::string head = headOf(path);
  std::string names;
  for (const io::Format& format : io::allFormats())
  {
    if (format.recognizes(head))
    {
      return format;
    }
    names += text(names.empty() ? "" : ", ", format.name);
  }
  throw Error(text(path, " is in none of the formats that can be read: ", names,
    ". If it should be, choose its Format to learn what is wrong with it."));
}

const io::Format& formatWithId(FileFormat id)
{
  const auto& formats = io::allFormats();
  const auto found = std::find_if(
    formats.begin(), formats.end(), [&](const io::Format& format) { return format.id == id; });
  require(found != formats.end(), "Format", static_cast<int>(id), "Auto or one of the formats");
  return *found;
}

/// The same for every spelling of a path.
std::string identityOf(const std::string& path)
{
  std::error_code failure;
  const std::filesystem::path canonical =
    std::filesystem::canonical(std::filesystem::u8path(path), failure);
  return failure ? path : canonical.u8string();
}

} // namespace

class ParticleFile::State
{
public:
  void survey(const std::vector<std::string>& paths, const ProgressCallback& progress)
  {
    std::vector<std::vector<io::FrameLabel>> labels;
    std::set<std::string> covered;
    std::set<std::string> named;
    for (std::size_t index = 0; index < paths.size(); ++index)
    {
      const ProgressCallback ofThisFile = [&](double fraction)
      { return !progress || progress((index + fraction) / paths.size()); };
      io::report(ofThisFile, 0);
      if (!covered.insert(identityOf(paths[index])).second)
      {
        continue;
      }
      io::Contents contents = add(paths[index], ofThisFile);
      if (!contents.frames.empty())
      {
        labels.push_back(std::move(contents.frames));
      }
      if (!contents.fault.empty())
      {
        faults.push_back(contents.fault);
      }
      std::copy_if(contents.arrayNames.begin(), contents.arrayNames.end(),
        std::back_inserter(arrayNames),
        [&](const std::string& name) { return named.insert(name).second; });
      textArrays.insert(contents.textArrays.begin(), contents.textArrays.end());
      std::transform(contents.companions.begin(), contents.companions.end(),
        std::inserter(covered, covered.end()), identityOf);
    }
    if (readers_.empty())
    {
      throw Error(faults.front());
    }
    timeLine = io::timeLineOf(labels);
  }

  ParticleFrame read(std::size_t frame, const ReadOptions& options)
  {
    const io::FramePlace place = timeLine.frames[frame];
    io::FormatReader& reader = turnTo(place.file);
    ParticleFrame result = reader.read(place.frame, options);
    if (reader.numbersLabelsByFrame() && !result.description.typeNames.empty())
    {
      typeNumbers_.renumber(
        result, frame, [&](std::size_t earlier) { return labelsOf(earlier, options.progress); });
    }
    if (!timeLine.warning.empty())
    {
      result.warnings.push_back(std::exchange(timeLine.warning, {}));
    }
    return result;
  }

  const io::Format* format = nullptr;
  CoordinateColumns columns;
  io::TimeLine timeLine;
  std::vector<std::string> arrayNames;
  std::set<std::string> textArrays;
  std::vector<std::string> faults;

private:
  io::FormatReader& turnTo(std::size_t file)
  {
    if (file != current_)
    {
      readers_[std::exchange(current_, file)]->rest();
    }
    return *readers_[file];
  }

  /// A share without points has the whole frame's labels, and parses no numbers.
  std::vector<std::string> labelsOf(std::size_t frame, const ProgressCallback& progress)
  {
    constexpr std::size_t kShares = std::numeric_limits<std::size_t>::max();
    io::report(progress, 1);
    const io::FramePlace place = timeLine.frames[frame];
    std::vector<std::string> labels;
    // A fault in that frame is reported when it is read itself.
    io::faultOf(
      [&]
      {
        const ReadOptions noPoints{ {}, kShares - 1, kShares, {} };
        labels = turnTo(place.file).read(place.frame, noPoints).description.typeNames;
      });
    return labels;
  }

  /// A file without a whole frame gives only a fault, so that the rest of a series stays readable.
  io::Contents add(const std::string& path, const ProgressCallback& progress)
  {
    io::Contents contents;
    const std::string fault = io::faultOf(
      [&]
      {
        const io::Format& used = format != nullptr ? *format : recognize(path);
        std::unique_ptr<io::FormatReader> reader = used.open(path);
        if (io::areChosen(columns) && !reader->choose(columns))
        {
          throw Error(text(path, " is read as ", used.name,
            ", but XColumn, YColumn and ZColumn are only for tables. Empty them, or set Format to "
            "Table."));
        }
        contents = reader->survey(progress);
        if (contents.frames.empty())
        {
          throw Error(contents.fault.empty() ? path + " holds no frame." : contents.fault);
        }
        format = &used;
        readers_.push_back(std::move(reader));
        turnTo(readers_.size() - 1);
      });
    contents.fault = fault.empty() ? contents.fault : fault;
    return contents;
  }

  std::vector<std::unique_ptr<io::FormatReader>> readers_;
  std::size_t current_ = 0;
  io::TypeNumbers typeNumbers_;
};

ParticleFile::ParticleFile(std::vector<std::string> paths, FileFormat format,
  const ProgressCallback& progress, const CoordinateColumns& columns)
  : state_(std::make_unique<State>())
{
  if (paths.empty())
  {
    throw Error("No file is named. Set FileName.");
  }
  if (format != FileFormat::Auto)
  {
    state_->format = &formatWithId(format);
  }
  state_->columns = columns;
  std::sort(paths.begin(), paths.end(), io::isNaturallyBefore);
  state_->survey(paths, progress);
}

ParticleFile::ParticleFile(ParticleFile&&) noexcept = default;
ParticleFile& ParticleFile::operator=(ParticleFile&&) noexcept = default;
ParticleFile::~ParticleFile() = default;

std::optional<FileFormat> ParticleFile::formatOf(const std::string& path)
{
  try
  {
    return recognize(path).id;
  }
  catch (const Error&)
  {
    return std::nullopt;
  }
}

FileFormat ParticleFile::format() const
{
  return state_->format->id;
}

const std::vector<double>& ParticleFile::times() const
{
  return state_->timeLine.times;
}

const std::vector<std::string>& ParticleFile::arrayNames() const
{
  return state_->arrayNames;
}

bool ParticleFile::holdsText(const std::string& array) const
{
  return state_->textArrays.count(array) > 0;
}

const std::vector<std::string>& ParticleFile::faults() const
{
  return state_->faults;
}

ParticleFrame ParticleFile::read(std::size_t frame, const ReadOptions& options)
{
  require(frame < times().size(), "The frame", frame, text("below ", times().size()));
  require(options.share < options.shares, "The share", options.share,
    text("below the number of shares, which is ", options.shares));
  return state_->read(frame, options);
}

} // namespace spindrift
