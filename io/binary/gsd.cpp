// A GSD file has an index of chunks, each of which is a named table that belongs to one frame.
// HOOMD-blue's schema takes a chunk that a frame lacks from frame 0, or else from its defaults.
#include "io/binary/columns.h"
#include "io/binary/cursor.h"
#include "io/binary/formats.h"
#include "io/frame_parts.h"
#include "spindrift/detail/text.h"

#include <cmath>
#include <map>
#include <set>

namespace spindrift::io::binary
{
namespace
{

constexpr std::string_view kSignature = "\xdf\x65\xdf\x65\xdf\x65\xdf\x65";
constexpr std::size_t kNameBytes = 64;
constexpr std::size_t kEntryBytes = 32;
constexpr std::string_view kParticles = "particles/";

struct Chunk
{
  std::uint64_t frame;
  std::uint64_t rows;
  std::uint64_t offset;
  std::uint32_t columns;
  std::uint16_t id;
  NumberType type;
};

/// The name of the point array that a chunk holds. Empty if it holds none.
std::string arrayNameOf(const std::string& chunk)
{
  if (startsWith(chunk, kParticles))
  {
    const std::string name = chunk.substr(kParticles.size());
    const bool isOther =
      name == "N" || name == "types" || name == "type_shapes" || name == "position";
    return isOther ? "" : name;
  }
  return startsWith(chunk, "log/particles/") ? chunk : "";
}

std::optional<Column> defaultOf(const std::string& name)
{
  using T = NumberType;
  static const std::map<std::string, std::pair<T, std::vector<double>>> defaults{
    { "typeid", { T::UInt32, { 0 } } }, { "mass", { T::Float32, { 1 } } },
    { "charge", { T::Float32, { 0 } } }, { "diameter", { T::Float32, { 1 } } },
    { "body", { T::Int32, { -1 } } }, { "moment_inertia", { T::Float32, { 0, 0, 0 } } },
    { "position", { T::Float32, { 0, 0, 0 } } }, { "orientation", { T::Float32, { 1, 0, 0, 0 } } },
    { "velocity", { T::Float32, { 0, 0, 0 } } }, { "angmom", { T::Float32, { 0, 0, 0, 0 } } },
    { "image", { T::Int32, { 0, 0, 0 } } }
  };
  const auto found = defaults.find(name);
  if (found == defaults.end())
  {
    return {};
  }
  const auto& [type, row] = found->second;
  return Column{ name, type, static_cast<int>(row.size()), 0, row };
}

class GsdReader : public FormatReader
{
public:
  explicit GsdReader(const std::string& path)
    : file_(path)
  {
  }

  Contents survey(const ProgressCallback& progress) override
  {
    const std::string header = Cursor{ file_ }.bytes(256, "the header");
    checkKind(header);
    readNames(header);
    Contents contents;
    std::uint64_t frames = 0;
    contents.fault = faultOf([&] { readIndex(header, frames); });
    for (std::uint64_t frame = 0; frame < frames; ++frame)
    {
      report(progress, static_cast<double>(frame) / frames);
      contents.frames.push_back({ {}, numbers(frame, "configuration/step", { 0 })[0] });
    }
    listArrays();
    for (const auto& array : arrays_)
    {
      contents.arrayNames.push_back(array.name);
    }
    file_.close();
    return contents;
  }

  ParticleFrame read(std::size_t index, const ReadOptions& options) override
  {
    const std::unique_ptr<InputFile, void (*)(InputFile*)> closer(
      &file_, [](InputFile* file) { file->close(); });
    Run run{ file_.path(), pointsIn(index), {} };
    run.columns.push_back(*columnOf(index, { "position", "particles/position" }, run.points));
    if (!isReal(run.columns[0].type) || run.columns[0].components != 3)
    {
      file_.fail(run.columns[0].offset, "The positions are not three real numbers each.");
    }
    for (const Array& array : arrays_)
    {
      const auto column =
        isWanted(array.name, options) ? columnOf(index, array, run.points) : std::nullopt;
      if (column)
      {
        run.columns.push_back(*column);
      }
    }
    ParticleFrame frame = frameOf(gather({ run }, run.columns, options));
    if (ParticleArray* radii = findNamed(frame.arrays, "radius"); radii && hasDerivedRadii_)
    {
      radii->values = radiiOf(radii->values);
    }

    const auto stated = [&](const char* name)
    {
      const Column* column = findNamed(run.columns, name);
      return column && column->constant.empty() ? nameAmong(frame, { name }) : "";
    };
    ParticleDescription& description = frame.description;
    description.massArray = stated("mass");
    description.radiusArray = stated("radius");
    description.velocityArray = nameAmong(frame, { "velocity" }, 3);
    if (const Column* types = findNamed(run.columns, "typeid"); types && !isReal(types->type))
    {
      description.typeArray = nameAmong(frame, { "typeid" });
      description.typeNames = typeNamesIn(index);
    }
    describeBox(index, description);
    return frame;
  }

private:
  struct Array
  {
    std::string name;
    std::string chunk;
  };

  void checkKind(const std::string& header) const
  {
    if (!startsWith(header, kSignature))
    {
      file_.fail(0, "This is no GSD file: its first bytes differ.");
    }
    if (majorVersionOf(header) > 2)
    {
      file_.fail(
        44, text("GSD version ", majorVersionOf(header), " is newer than 2, the last known."));
    }
    if (const std::string schema = unpadded(header.substr(112, kNameBytes)); schema != "hoomd")
    {
      file_.fail(112, text("The schema is ", schema, ", but only hoomd can be read."));
    }
  }

  static int majorVersionOf(const std::string& header) { return load<std::uint16_t>(&header[46]); }

  void readNames(const std::string& header)
  {
    Cursor cursor{ file_, load<std::uint64_t>(&header[24]) };
    const auto slots = load<std::uint64_t>(&header[32]);
    file_.checkHolds(cursor.offset, slots, kNameBytes, "the names of the chunks");
    const std::string list = cursor.bytes(slots * kNameBytes, "the names of the chunks");
    constexpr std::size_t kMostNames = 1 << 16;
    for (std::size_t at = 0; at < list.size() && list[at] != '\0' && names_.size() < kMostNames;)
    {
      // Version 1 gives each name a slot, and version 2 packs them.
      const bool isPacked = majorVersionOf(header) >= 2;
      names_.emplace_back(isPacked ? &list[at] : unpadded(list.substr(at, kNameBytes)));
      ids_.try_emplace(names_.back(), names_.size() - 1);
      at += isPacked ? names_.back().size() + 1 : kNameBytes;
    }
  }

  /// `frames` counts the whole frames, also if this throws.
  void readIndex(const std::string& header, std::uint64_t& frames)
  {
    const auto start = load<std::uint64_t>(&header[8]);
    const auto slots = load<std::uint64_t>(&header[16]);
    std::vector<char> block(4096 * kEntryBytes);
    std::size_t filled = 0;
    std::uint64_t slot = 0;
    for (std::size_t at = 0; slot < slots; ++slot, at += kEntryBytes)
    {
      const std::uint64_t offset = start + slot * kEntryBytes;
      if (at + kEntryBytes > filled)
      {
        file_.checkHolds(offset, 1, kEntryBytes, "the index of the chunks");
        filled = file_.readAhead(offset, block.data(), block.size());
        at = 0;
      }
      const char* entry = &block[at];
      if (load<std::uint64_t>(entry + 16) == 0)
      {
        break;
      }
      const auto frame = load<std::uint64_t>(entry);
      if (frame < frames || frame >= std::min(slots, file_.size() / kEntryBytes))
      {
        file_.fail(offset, text("The index is damaged: it names frame ", frame, " here."));
      }
      frames = frame;
      addChunk(entry, offset);
    }
    frames += slot > 0 ? 1 : 0;
  }

  void addChunk(const char* entry, std::uint64_t offset)
  {
    using T = NumberType;
    constexpr std::array kTypes{ T::UInt8, T::UInt16, T::UInt32, T::UInt64, T::Int8, T::Int16,
      T::Int32, T::Int64, T::Float32, T::Float64, T::Int8 };
    const std::size_t code = load<std::uint8_t>(entry + 30) - 1;
    Chunk chunk{ load<std::uint64_t>(entry), load<std::uint64_t>(entry + 8),
      load<std::uint64_t>(entry + 16), load<std::uint32_t>(entry + 24),
      load<std::uint16_t>(entry + 28), {} };
    if (code >= kTypes.size() || chunk.id >= names_.size() || chunk.columns == 0 ||
      chunk.columns > std::numeric_limits<std::int32_t>::max())
    {
      file_.fail(offset, "The index is damaged: this entry has no proper name, type or shape.");
    }
    chunk.type = kTypes[code];
    file_.checkHolds(chunk.offset, chunk.rows, chunk.columns * widthOf(chunk.type),
      names_[chunk.id] + " of frame " + std::to_string(chunk.frame));
    chunks_.push_back(chunk);
  }

  void listArrays()
  {
    std::set<std::uint16_t> used;
    for (const Chunk& chunk : chunks_)
    {
      used.insert(chunk.id);
    }
    std::set<std::string> named{ "", "typeid" };
    arrays_ = { { "typeid", "particles/typeid" } };
    for (const std::uint16_t id : used)
    {
      if (const std::string name = arrayNameOf(names_[id]); named.insert(name).second)
      {
        arrays_.push_back({ name, names_[id] });
      }
    }
    hasDerivedRadii_ = named.count("diameter") > named.count("radius");
    if (hasDerivedRadii_)
    {
      arrays_.push_back({ "radius", "particles/diameter" });
    }
  }

  const Chunk* ownChunk(std::uint64_t frame, const std::string& name) const
  {
    const auto id = ids_.find(name);
    auto chunk = std::partition_point(
      chunks_.begin(), chunks_.end(), [&](const Chunk& other) { return other.frame < frame; });
    for (; id != ids_.end() && chunk != chunks_.end() && chunk->frame == frame; ++chunk)
    {
      if (chunk->id == id->second)
      {
        return &*chunk;
      }
    }
    return nullptr;
  }

  const Chunk* chunkFor(std::uint64_t frame, const std::string& name) const
  {
    const Chunk* own = ownChunk(frame, name);
    return own ? own : ownChunk(0, name);
  }

  /// The values of a small chunk, which must have as many as its default.
  std::vector<double> numbers(
    std::uint64_t frame, const std::string& name, std::vector<double> values)
  {
    if (const Chunk* chunk = chunkFor(frame, name))
    {
      Cursor cursor{ file_, chunk->offset };
      if (chunk->rows * chunk->columns != values.size())
      {
        cursor.fail(text(name, " does not have ", values.size(), " values."));
      }
      for (double& value : values)
      {
        value = loadAsDouble(
          chunk->type, cursor.bytes(widthOf(chunk->type), name).data(), ByteOrder::Little);
        if (!std::isfinite(value))
        {
          cursor.fail(name + " is not finite.");
        }
      }
    }
    return values;
  }

  std::uint64_t pointsIn(std::uint64_t frame)
  {
    const double points = numbers(frame, "particles/N", { 0 })[0];
    if (points < 0 || points > file_.size())
    {
      file_.fail(chunkFor(frame, "particles/N")->offset,
        text("Frame ", frame, " claims ", points, " particles, more than the file can hold."));
    }
    return static_cast<std::uint64_t>(points);
  }

  std::optional<Column> columnOf(std::uint64_t frame, const Array& array, std::uint64_t points)
  {
    const Chunk* chunk = chunkFor(frame, array.chunk);
    if (chunk && chunk->rows == points)
    {
      return Column{ array.name, chunk->type, static_cast<int>(chunk->columns), chunk->offset };
    }
    if (!startsWith(array.chunk, kParticles))
    {
      return {};
    }
    std::optional<Column> column = defaultOf(array.chunk.substr(kParticles.size()));
    if (column)
    {
      if (chunk && chunk->frame == frame)
      {
        file_.fail(chunk->offset,
          text(array.chunk, " has ", chunk->rows, " rows, but frame ", frame, " claims ", points,
            " particles."));
      }
      column->name = array.name;
    }
    return column;
  }

  std::vector<std::string> typeNamesIn(std::uint64_t frame)
  {
    const Chunk* chunk = chunkFor(frame, "particles/types");
    if (!chunk)
    {
      return { "A" };
    }
    Cursor cursor{ file_, chunk->offset };
    std::vector<std::string> names(chunk->rows);
    for (std::string& name : names)
    {
      name = unpadded(cursor.bytes(chunk->columns, "the names of the types"));
    }
    return names;
  }

  void describeBox(std::uint64_t frame, ParticleDescription& description)
  {
    const auto box = numbers(frame, "configuration/box", { 1, 1, 1, 0, 0, 0 });
    const bool isFlat = numbers(frame, "configuration/dimensions", { 3 })[0] == 2 || box[2] == 0;
    if (std::min({ box[0], box[1], box[2] }) < 0)
    {
      file_.fail(chunkFor(frame, "configuration/box")->offset, "The box has a negative length.");
    }
    if (box[0] == 0 || box[1] == 0)
    {
      // Converters write this for particles without a box.
      return;
    }
    // The tilts are slopes, not lengths as in LAMMPS.
    const double depth = isFlat ? 0 : box[2];
    const Edges edges{ { { box[0], 0, 0 }, { box[3] * box[1], box[1], 0 },
      { box[4] * depth, box[5] * depth, depth } } };
    std::array<double, 3> origin{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      origin[axis] -= (edges[0][axis] + edges[1][axis] + edges[2][axis]) / 2;
    }
    description.dimension = isFlat ? 2 : 3;
    description.box = plainestBox({ true, true, !isFlat }, origin, edges);
  }

  InputFile file_;
  std::vector<std::string> names_;
  std::map<std::string, std::uint16_t> ids_;
  /// In the order of their frames.
  std::vector<Chunk> chunks_;
  std::vector<Array> arrays_;
  bool hasDerivedRadii_ = false;
};

} // namespace

const Format kGsd{ FileFormat::Gsd, "GSD",
  [](std::string_view head) { return startsWith(head, kSignature); }, openWith<GsdReader> };

} // namespace spindrift::io::binary
