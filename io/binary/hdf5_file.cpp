#include "io/binary/hdf5_file.h"

#include "io/binary/child_process.h"
#include "io/binary/cursor.h"

#include <hdf5.h>

#include <charconv>
#include <cmath>
#include <filesystem>

namespace spindrift::io::binary
{
namespace
{

/// Of the processor's time, for the structure of one file or for one block of rows.
constexpr int kMostSeconds = 30;

/// Owns an identifier, which is negative if the call that gave it has failed.
class Handle
{
public:
  explicit Handle(hid_t id)
    : id_(id)
  {
  }

  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  ~Handle()
  {
    if (id_ >= 0)
    {
      H5Idec_ref(id_);
    }
  }

  operator hid_t() const { return id_; }

private:
  hid_t id_;
};

/// What the library says about its last failure, from the call down to the cause.
std::string lastCause()
{
  std::string cause = "HDF5 says";
  H5Ewalk2(
    H5E_DEFAULT, H5E_WALK_DOWNWARD,
    [](unsigned, const H5E_error2_t* error, void* to) -> herr_t
    {
      static_cast<std::string*>(to)->append(": ").append(error->desc ? error->desc : "");
      return 0;
    },
    &cause);
  return cause + ".";
}

hid_t nativeType(NumberType type)
{
  return std::array{ H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE, H5T_NATIVE_INT8, H5T_NATIVE_UINT8,
    H5T_NATIVE_INT16, H5T_NATIVE_UINT16, H5T_NATIVE_INT32, H5T_NATIVE_UINT32, H5T_NATIVE_INT64,
    H5T_NATIVE_UINT64 }[static_cast<int>(type)];
}

std::optional<NumberType> numberTypeOf(hid_t stored)
{
  using T = NumberType;
  const std::size_t width = H5Tget_size(stored);
  if (H5Tget_class(stored) == H5T_FLOAT)
  {
    return width <= sizeof(float) ? T::Float32 : T::Float64;
  }
  if (H5Tget_class(stored) != H5T_INTEGER)
  {
    return {};
  }
  const auto types = H5Tget_sign(stored) == H5T_SGN_NONE
    ? std::array{ T::UInt8, T::UInt16, T::UInt32, T::UInt64 }
    : std::array{ T::Int8, T::Int16, T::Int32, T::Int64 };
  return *std::find_if(
    types.begin(), types.end() - 1, [&](NumberType type) { return widthOf(type) >= width; });
}

std::vector<hsize_t> extentOf(hid_t space)
{
  std::vector<hsize_t> extent(std::max(0, H5Sget_simple_extent_ndims(space)));
  H5Sget_simple_extent_dims(space, extent.data(), nullptr);
  return extent;
}

bool hasAllChunks(hid_t dataset, hid_t space, hid_t creation)
{
  const std::vector<hsize_t> extent = extentOf(space);
  std::vector<hsize_t> chunk(extent.size());
  hsize_t stored = 0;
  if (H5Pget_chunk(creation, chunk.size(), chunk.data()) < 0 ||
    H5Dget_num_chunks(dataset, space, &stored) < 0)
  {
    return false;
  }
  double needed = 1;
  for (std::size_t axis = 0; axis < extent.size(); ++axis)
  {
    needed *= std::ceil(static_cast<double>(extent[axis]) / chunk[axis]);
  }
  return stored >= needed;
}

/// Fills in the sources, and returns the number of values that they supply. The library would give
/// zeros for a source that is missing or short.
double mapSources(hid_t creation, const Hdf5File& file, std::vector<std::string>& sources)
{
  std::size_t count = 0;
  H5Pget_virtual_count(creation, &count);
  double values = 0;
  for (std::size_t index = 0; index < count; ++index)
  {
    const auto nameBy = [&](const auto& get)
    {
      std::string name(std::max<ssize_t>(0, get(creation, index, nullptr, 0)), 0);
      get(creation, index, name.data(), name.size() + 1);
      return name;
    };
    std::optional<Hdf5File> other;
    if (const std::string name = nameBy(H5Pget_virtual_filename); name != ".")
    {
      other.emplace(sources.emplace_back(std::filesystem::u8path(file.path())
                                           .replace_filename(std::filesystem::u8path(name))
                                           .u8string()));
    }
    if (const auto source = (other ? *other : file).dataset(nameBy(H5Pget_virtual_dsetname));
        source && source->isWritten)
    {
      values += std::min<double>(static_cast<double>(source->rows) * source->components,
        H5Sget_select_npoints(Handle(H5Pget_virtual_vspace(creation, index))));
    }
  }
  return values;
}

Handle attributeOf(hid_t file, const std::string& group, const std::string& name)
{
  return Handle(H5Aopen_by_name(file, group.c_str(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
}

/// 0 unless the dataset is one array of this machine's numbers, in the file `path`.
std::uint64_t plainOffsetOf(hid_t dataset, NumberType type, const std::string& path)
{
  // A link may have led to another file.
  std::string owner(path.size() + 1, '\0');
  const bool isHere =
    H5Fget_name(dataset, owner.data(), owner.size()) == static_cast<ssize_t>(path.size()) &&
    startsWith(owner, path);
  const haddr_t offset = H5Dget_offset(dataset);
  return isHere && offset != HADDR_UNDEF &&
      H5Tequal(Handle(H5Dget_type(dataset)), nativeType(type)) > 0
    ? offset
    : 0;
}

/// As few rows as will not have a chunk unpacked twice, but enough to be worth a call.
std::uint64_t rowsOfBlock(hid_t dataset, std::size_t rowBytes)
{
  constexpr std::uint64_t kUsualBytes = 256 << 10;
  const Handle creation(H5Dget_create_plist(dataset));
  if (H5Pget_layout(creation) == H5D_VIRTUAL)
  {
    // The chunks of its sources are not known.
    return std::numeric_limits<std::uint32_t>::max();
  }
  hsize_t chunk = 1;
  if (H5Pget_nfilters(creation) > 0)
  {
    H5Pget_chunk(creation, 1, &chunk);
  }
  chunk = std::max<hsize_t>(chunk, 1);
  return chunk * std::max<std::uint64_t>(kUsualBytes / rowBytes / chunk, 1);
}

} // namespace

Hdf5File::Hdf5File(std::string path)
  : path_(std::move(path))
  , bytes_(path_)
{
  if (bytes_.isCompressed())
  {
    fail("The HDF5 library cannot read a file that is compressed as a whole. Unpack it first.");
  }
  ChildProcess::limitWork(kMostSeconds);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  id_ = H5Fopen(path_.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
  if (id_ < 0)
  {
    fail("The file is cut off, damaged or still being written. " + lastCause());
  }
}

Hdf5File::~Hdf5File()
{
  H5Fclose(id_);
}

bool Hdf5File::hasGroup(const std::string& group) const
{
  return Handle(H5Gopen2(id_, group.c_str(), H5P_DEFAULT)) >= 0;
}

std::vector<std::string> Hdf5File::membersOf(const std::string& group) const
{
  std::vector<std::string> names;
  const auto add = [](hid_t, const char* name, const H5L_info_t*, void* to) -> herr_t
  {
    static_cast<std::vector<std::string>*>(to)->emplace_back(name);
    return 0;
  };
  if (H5Literate_by_name(
        id_, group.c_str(), H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names, H5P_DEFAULT) < 0)
  {
    fail("The group " + group + " cannot be listed. " + lastCause());
  }
  return names;
}

bool Hdf5File::hasAttribute(const std::string& group, const std::string& name) const
{
  return attributeOf(id_, group, name) >= 0;
}

std::vector<double> Hdf5File::numbers(const std::string& group, const std::string& name) const
{
  const Handle attribute = attributeOf(id_, group, name);
  if (attribute < 0 || !numberTypeOf(Handle(H5Aget_type(attribute))))
  {
    return {};
  }
  const hssize_t count = H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute)));
  bytes_.checkHolds(0, count, 1, "the attribute " + name);
  std::vector<double> values(count);
  if (count > 0 && H5Aread(attribute, H5T_NATIVE_DOUBLE, values.data()) < 0)
  {
    fail("The attribute " + name + " cannot be read. " + lastCause());
  }
  return values;
}

std::optional<double> Hdf5File::number(const std::string& group, const std::string& name) const
{
  if (const std::vector<double> values = numbers(group, name); !values.empty())
  {
    return values.front();
  }
  const std::string written = string(group, name);
  double value = 0;
  const auto result = std::from_chars(written.data(), written.data() + written.size(), value);
  return result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

std::string Hdf5File::string(const std::string& group, const std::string& name) const
{
  const Handle attribute = attributeOf(id_, group, name);
  const Handle type(H5Aget_type(attribute));
  if (H5Tget_class(type) != H5T_STRING ||
    H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1)
  {
    return {};
  }
  if (H5Tis_variable_str(type) > 0)
  {
    char* letters = nullptr;
    H5Aread(attribute, type, static_cast<void*>(&letters));
    const std::unique_ptr<char, herr_t (*)(void*)> owner(letters, H5free_memory);
    return letters ? letters : "";
  }
  bytes_.checkHolds(0, H5Tget_size(type), 1, "the attribute " + name);
  std::string letters(H5Tget_size(type), '\0');
  H5Aread(attribute, type, letters.data());
  return unpadded(letters);
}

std::optional<Hdf5File::Dataset> Hdf5File::dataset(const std::string& name) const
{
  const Handle dataset(H5Dopen2(id_, name.c_str(), H5P_DEFAULT));
  const Handle stored(H5Dget_type(dataset));
  const Handle space(H5Dget_space(dataset));
  const auto type = numberTypeOf(stored);
  const std::vector<hsize_t> extent = extentOf(space);
  double components = 1;
  for (std::size_t axis = 1; axis < extent.size(); ++axis)
  {
    components *= extent[axis];
  }
  if (!type || extent.empty() || components < 1 || components > std::numeric_limits<int>::max())
  {
    return {};
  }

  Dataset result{ *type, extent[0], static_cast<int>(components), false, {}, 0 };
  const Handle creation(H5Dget_create_plist(dataset));
  const double values = components * result.rows;
  switch (H5Pget_layout(creation))
  {
    case H5D_CHUNKED:
      result.isWritten = hasAllChunks(dataset, space, creation);
      break;
    case H5D_VIRTUAL:
      result.isWritten = mapSources(creation, *this, result.sources) >= values;
      break;
    default:
      result.isWritten = values * H5Tget_size(stored) <=
        std::min<std::uint64_t>(H5Dget_storage_size(dataset), bytes_.size());
      result.offset = plainOffsetOf(dataset, *type, path_);
  }
  return result;
}

void Hdf5File::read(
  const std::string& dataset, const Column& column, PointRange rows, const TakeBytes& take) const
{
  const Handle stored(H5Dopen2(id_, dataset.c_str(), H5P_DEFAULT));
  const Handle inFile(H5Dget_space(stored));
  std::vector<hsize_t> count = extentOf(inFile);
  count.resize(std::max<std::size_t>(count.size(), 1));
  std::vector<hsize_t> start(count.size());
  const std::uint64_t blockRows = rowsOfBlock(stored, column.rowBytes());
  const Numbers<char> block(std::min(blockRows, rows.size()) * column.rowBytes());
  for (start[0] = rows.begin; start[0] < rows.end; start[0] += count[0])
  {
    ChildProcess::limitWork(kMostSeconds);
    count[0] = std::min<hsize_t>(rows.end - start[0], blockRows - start[0] % blockRows);
    // With the same shape on both sides, the library copies whole chunks.
    const Handle inMemory(H5Screate_simple(count.size(), count.data(), nullptr));
    if (static_cast<hsize_t>(H5Sget_simple_extent_npoints(inMemory)) !=
        count[0] * column.components ||
      H5Sselect_hyperslab(inFile, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr) <
        0 ||
      H5Dread(stored, nativeType(column.type), inMemory, inFile, H5P_DEFAULT, block.data()) < 0)
    {
      fail("The dataset " + dataset + " cannot be read. " + lastCause());
    }
    take(block.data(), count[0] * column.rowBytes());
  }
}

void Hdf5File::fail(const std::string& problem) const
{
  throw Error(path_ + ": " + problem);
}

} // namespace spindrift::io::binary
