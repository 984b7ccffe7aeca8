// A Gadget-2 snapshot is a list of Fortran records: a header, and then one block for each array.
// In format 2 a record with a label comes before each. In format 1 only the order tells them apart.
#include "io/binary/cursor.h"
#include "io/binary/formats.h"
#include "io/binary/snapshot.h"
#include "spindrift/detail/text.h"

#include <bitset>
#include <map>
#include <set>

namespace spindrift::io::binary
{
namespace
{

constexpr int kTypes = 6;
constexpr std::uint32_t kHeaderBytes = 256;
constexpr std::uint32_t kLabelBytes = 8;

using Types = std::bitset<kTypes>;
constexpr Types kAllTypes = 0b111111;
constexpr Types kGasOnly = 0b000001;
constexpr Types kStars = 0b010000;
constexpr Types kGasAndStars = 0b010001;

struct Dialect
{
  ByteOrder order;
  bool hasLabels;
};

std::optional<Dialect> dialectOf(std::string_view head)
{
  for (const ByteOrder order : { ByteOrder::Little, ByteOrder::Big })
  {
    const auto isAt = [&](std::size_t offset, std::uint32_t length)
    { return head.size() >= offset + 4 && load<std::uint32_t>(&head[offset], order) == length; };
    if (isAt(0, kLabelBytes) && head.substr(4, 4) == "HEAD")
    {
      return Dialect{ order, true };
    }
    if (isAt(0, kHeaderBytes) && isAt(4 + kHeaderBytes, kHeaderBytes))
    {
      return Dialect{ order, false };
    }
  }
  return {};
}

struct Block
{
  std::string name;
  std::uint64_t offset;
  std::uint64_t bytes;
};

Block nextRecord(Cursor& cursor)
{
  const Cursor start = cursor;
  const auto length = cursor.number<std::uint32_t>("the length of a block");
  Block block{ {}, cursor.offset, length };
  // The lengths around a block of 4 GiB or more have wrapped around.
  for (;; block.bytes += std::uint64_t{ 1 } << 32)
  {
    cursor.offset = block.offset;
    cursor.skip(block.bytes, 1, "a block");
    if (cursor.number<std::uint32_t>("the length after a block") == length)
    {
      return block;
    }
    if ((cursor.file.size() - cursor.offset) >> 32 == 0)
    {
      start.fail("The lengths before and after this block differ. The file is damaged.");
    }
  }
}

/// One file of a snapshot.
class Part
{
public:
  explicit Part(const std::string& path)
    : file_(path)
  {
    std::string head(kHeaderBytes + 8, '\0');
    head.resize(file_.readSome(0, head.data(), head.size()));
    const auto dialect = dialectOf(head);
    if (!dialect)
    {
      file_.fail(0, "The file does not start with a whole Gadget-2 header.");
    }
    dialect_ = *dialect;
    for (Cursor cursor{ file_, 0, dialect_.order }; cursor.offset < file_.size();)
    {
      const std::string name = dialect_.hasLabels ? contentOf(nextRecord(cursor), kLabelBytes) : "";
      blocks_.push_back(nextRecord(cursor));
      blocks_.back().name = unpadded(name.substr(0, 4));
    }
    header_ = contentOf(blocks_.front(), kHeaderBytes);
    blocks_.erase(blocks_.begin());
    for (int type = 0; type < kTypes; ++type)
    {
      storesMass_[type] = tableMass(type) == 0;
    }
    if (!dialect_.hasLabels)
    {
      nameByOrder();
    }
  }

  double time() const { return field<double>(72); }
  std::int32_t files() const { return field<std::int32_t>(124); }
  double boxSize() const { return field<double>(128); }

  void addTo(Snapshot& snapshot) const
  {
    if (count(kAllTypes) == 0)
    {
      return;
    }
    std::array<std::vector<Column>, kTypes> columns;
    std::set<std::string> added;
    const auto add = [&](const Block& block)
    {
      const auto shape = shapeOf(block);
      if (!shape || !added.insert(block.name).second)
      {
        snapshot.warn(text("The block ", block.name,
          " is left out, since its size does not tell which particles it is for. To read it, "
          "have the code write HDF5."));
        return;
      }
      Column column{ block.name, shape->type, shape->components, block.offset };
      for (int type = 0; type < kTypes; ++type)
      {
        if (shape->types[type])
        {
          columns[type].push_back(column);
          column.offset += count(1 << type) * column.rowBytes();
        }
      }
    };
    for (const std::string& name : requiredNames())
    {
      const Block* block = findNamed(blocks_, name);
      // Tools that write format 2 may leave out any block.
      if (!block && dialect_.hasLabels && name != "POS")
      {
        snapshot.warn(text("The snapshot lacks the block ", name,
          ". If it is cut off or still being written, reload it when it is whole."));
        continue;
      }
      if (!block)
      {
        file_.fail(blocks_.empty() ? kHeaderBytes : blocks_.back().offset + blocks_.back().bytes,
          text("The block ", name, " is missing. The file is cut off or still being written."));
      }
      if (!shapeOf(*block))
      {
        file_.fail(block->offset,
          text("The block ", name, " has ", block->bytes,
            " bytes, which does not fit the header's numbers of particles."));
      }
      add(*block);
    }
    const std::set<std::string> required = added;
    for (const Block& block : blocks_)
    {
      if (required.count(block.name) == 0 && block.name != "INFO" && block.bytes > 0)
      {
        add(block);
      }
    }
    for (int type = 0; type < kTypes; ++type)
    {
      if (count(1 << type) > 0)
      {
        snapshot.add({ file_.path(), count(1 << type), columns[type], dialect_.order, type },
          "MASS", tableMass(type));
      }
    }
  }

private:
  struct Shape
  {
    Types types;
    int components;
    NumberType type = NumberType::Float32;
  };

  template <class T>
  T field(std::size_t offset) const
  {
    return load<T>(&header_[offset], dialect_.order);
  }

  double tableMass(int type) const { return field<double>(24 + 8 * type); }
  bool hasCooling() const { return field<std::int32_t>(120) != 0; }
  bool formsStars() const { return field<std::int32_t>(88) != 0; }

  std::uint64_t count(Types types) const
  {
    std::uint64_t sum = 0;
    for (int type = 0; type < kTypes; ++type)
    {
      sum += types[type] ? field<std::uint32_t>(4 * type) : 0;
    }
    return sum;
  }

  std::string contentOf(const Block& block, std::uint32_t bytes)
  {
    if (block.bytes != bytes)
    {
      file_.fail(block.offset, text("This record has ", block.bytes, " bytes, not ", bytes, "."));
    }
    return Cursor{ file_, block.offset }.bytes(bytes, "a record");
  }

  std::vector<std::string> requiredNames() const
  {
    std::vector<std::string> names{ "POS", "VEL", "ID" };
    if (count(storesMass_) > 0)
    {
      names.emplace_back("MASS");
    }
    return names;
  }

  void nameByOrder()
  {
    std::vector<std::string> names = requiredNames();
    if (count(kGasOnly) > 0)
    {
      std::size_t end = names.size();
      while (end < blocks_.size() && blocks_[end].bytes == blocks_[names.size()].bytes)
      {
        ++end;
      }
      std::vector<std::string> gas{ "U", "RHO", "HSML" };
      if (hasCooling() && end - names.size() >= gas.size() + 2)
      {
        gas.insert(gas.end() - 1, { "NE", "NH" });
      }
      if (formsStars())
      {
        gas.emplace_back("SFR");
      }
      gas.resize(std::min(gas.size(), end - names.size()));
      names.insert(names.end(), gas.begin(), gas.end());
    }
    for (std::size_t index = 0; index < blocks_.size(); ++index)
    {
      blocks_[index].name =
        index < names.size() ? names[index] : text("EXTRA", index - names.size() + 1);
    }
  }

  /// The width of the numbers in a block of this shape, or 0 if it cannot have the shape.
  std::uint64_t widthIn(const Block& block, const Shape& shape) const
  {
    const std::uint64_t values = count(shape.types) * shape.components;
    return block.bytes == 4 * values ? 4 : block.bytes == 8 * values ? 8 : 0;
  }

  std::optional<Shape> shapeOf(const Block& block) const
  {
    const Shape gas{ kGasOnly, 1 };
    const Shape scalars{ kAllTypes, 1 };
    const Shape vectors{ kAllTypes, 3 };
    const std::map<std::string, Shape> known{ { "POS", vectors }, { "VEL", vectors },
      { "ACCE", vectors }, { "ID", scalars }, { "POT", scalars }, { "TSTP", scalars },
      { "MASS", { storesMass_, 1 } }, { "U", gas }, { "RHO", gas }, { "NE", gas }, { "NH", gas },
      { "HSML", gas }, { "SFR", gas }, { "ENDT", gas }, { "AGE", { kStars, 1 } },
      { "Z", { kGasAndStars, 1 } } };
    const auto found = known.find(block.name);
    std::optional<Shape> shape = found != known.end() ? found->second : onlyShapeOf(block);
    const std::uint64_t width = shape ? widthIn(block, *shape) : 0;
    if (width == 0)
    {
      return {};
    }
    using T = NumberType;
    const bool isId = block.name == "ID";
    shape->type = width == 4 ? (isId ? T::UInt32 : T::Float32) : (isId ? T::UInt64 : T::Float64);
    return shape;
  }

  /// The one usual shape that an unknown block can have, if its numbers are as wide as the others.
  std::optional<Shape> onlyShapeOf(const Block& block) const
  {
    const Block* velocities = findNamed(blocks_, "VEL");
    const std::uint64_t width =
      widthIn(velocities ? *velocities : *findNamed(blocks_, "POS"), { kAllTypes, 3 });
    Types present;
    for (int type = 0; type < kTypes; ++type)
    {
      present[type] = count(1 << type) > 0;
    }
    std::optional<Shape> only;
    for (const Types types : { kAllTypes, kGasOnly, kStars, kGasAndStars })
    {
      for (const int components : { 1, 3 })
      {
        const Shape shape{ types & present, components };
        if (widthIn(block, shape) == width)
        {
          if (only && only->types != shape.types)
          {
            return {};
          }
          only = shape;
        }
      }
    }
    return only;
  }

  InputFile file_;
  Dialect dialect_{ ByteOrder::Little, false };
  std::string header_;
  std::vector<Block> blocks_;
  Types storesMass_;
};

class Gadget2Reader : public SnapshotReader
{
public:
  using SnapshotReader::SnapshotReader;

private:
  Snapshot layOut(const std::string& path) const override
  {
    const Part named(path);
    Snapshot snapshot;
    snapshot.time = named.time();
    snapshot.boxSize.fill(named.boxSize());
    snapshot.description.kernel = Kernel::CubicSpline;
    snapshot.description.typeNames = typeNamesOfGadget();
    snapshot.files = filesOfSnapshot(path, named.files(), snapshot);
    for (const std::string& file : snapshot.files)
    {
      if (file == path)
      {
        named.addTo(snapshot);
        continue;
      }
      const Part part(file);
      if (part.time() != named.time())
      {
        throw Error(text(file, " has another time than ", path, ", so it is no part of it."));
      }
      part.addTo(snapshot);
    }
    return snapshot;
  }

  ReadRows rowReader() const override { return plainRows(); }
};

} // namespace

const Format kGadget2{ FileFormat::Gadget2, "Gadget-2",
  [](std::string_view head) { return dialectOf(head).has_value(); }, openWith<Gadget2Reader> };

} // namespace spindrift::io::binary
