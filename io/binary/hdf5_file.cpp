#include "io/binary/hdf5_file.h"

#include "io/binary/cursor.h"

#include <hdf5.h>

#include <charconv>
#include <cmath>
#include <filesystem>
#include <mutex>

namespace spindrift::io::binary
{
namespace
{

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

/// The host may use the same library, and gets its own way of reporting errors back.
class Silence
{
public:
  Silence()
  {
    H5Eget_auto2(H5E_DEFAULT, &printer_, &data_);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  }

  Silence(const Silence&) = delete;
  Silence& operator=(const Silence&) = delete;
  ~Silence() { H5Eset_auto2(H5E_DEFAULT, printer_, data_); }

private:
  H5E_auto2_t printer_ = nullptr;
  void* data_ = nullptr;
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

/// Fills in the sources, and returns the number of values that they supply.
double mapSources(hid_t creation, const std::string& path, std::vector<std::string>& sources)
{
  std::size_t count = 0;
  H5Pget_virtual_count(creation, &count);
  double values = 0;
  for (std::size_t index = 0; index < count; ++index)
  {
    std::string name(std::max<ssize_t>(0, H5Pget_virtual_filename(creation, index, nullptr, 0)), 0);
    H5Pget_virtual_filename(creation, index, name.data(), name.size() + 1);
    if (name != ".")
    {
      sources.push_back(std::filesystem::path(path).replace_filename(name));
    }
    values += H5Sget_select_npoints(Handle(H5Pget_virtual_vspace(creation, index)));
  }
  return values;
}

std::recursive_mutex& libraryMutex()
{
  static std::recursive_mutex mutex;
  return mutex;
}

} // namespace

class Hdf5File::Session
{
  // Most builds of the library are not safe for threads.
  std::lock_guard<std::recursive_mutex> lock_{ libraryMutex() };
  Silence silence_;

public:
  explicit Session(const std::string& path)
    : file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT))
  {
  }

  Handle attribute(const std::string& group, const std::string& name) const
  {
    return Handle(H5Aopen_by_name(file, group.c_str(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
  }

  const Handle file;
};

Hdf5File::Hdf5File(std::string path)
  : path_(std::move(path))
{
  if (InputFile(path_).isCompressed())
  {
    fail("The HDF5 library cannot read a file that is compressed as a whole. Unpack it first.");
  }
  session_ = std::make_unique<Session>(path_);
  if (session_->file < 0)
  {
    fail("The file is cut off, damaged or still being written. " + lastCause());
  }
}

Hdf5File::~Hdf5File() = default;

bool Hdf5File::hasGroup(const std::string& group) const
{
  return Handle(H5Gopen2(session_->file, group.c_str(), H5P_DEFAULT)) >= 0;
}

std::vector<std::string> Hdf5File::membersOf(const std::string& group) const
{
  std::vector<std::string> names;
  const auto add = [](hid_t, const char* name, const H5L_info_t*, void* to) -> herr_t
  {
    static_cast<std::vector<std::string>*>(to)->emplace_back(name);
    return 0;
  };
  if (H5Literate_by_name(session_->file, group.c_str(), H5_INDEX_NAME, H5_ITER_INC, nullptr, add,
        &names, H5P_DEFAULT) < 0)
  {
    fail("The group " + group + " cannot be listed. " + lastCause());
  }
  return names;
}

bool Hdf5File::hasAttribute(const std::string& group, const std::string& name) const
{
  return session_->attribute(group, name) >= 0;
}

std::vector<double> Hdf5File::numbers(const std::string& group, const std::string& name) const
{
  const Handle attribute = session_->attribute(group, name);
  if (attribute < 0 || !numberTypeOf(Handle(H5Aget_type(attribute))))
  {
    return {};
  }
  const hssize_t count = H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute)));
  InputFile(path_).checkHolds(0, count, 1, "the attribute " + name);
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
  const Handle attribute = session_->attribute(group, name);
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
  InputFile(path_).checkHolds(0, H5Tget_size(type), 1, "the attribute " + name);
  std::string letters(H5Tget_size(type), '\0');
  H5Aread(attribute, type, letters.data());
  return unpadded(letters);
}

std::optional<Hdf5File::Dataset> Hdf5File::dataset(const std::string& name) const
{
  const Handle dataset(H5Dopen2(session_->file, name.c_str(), H5P_DEFAULT));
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

  Dataset result{ *type, extent[0], static_cast<int>(components), false, {} };
  const Handle creation(H5Dget_create_plist(dataset));
  const double values = components * result.rows;
  switch (H5Pget_layout(creation))
  {
    case H5D_CHUNKED:
      result.isWritten = hasAllChunks(dataset, space, creation);
      break;
    case H5D_VIRTUAL:
      result.isWritten = mapSources(creation, path_, result.sources) >= values;
      break;
    default:
      result.isWritten = values * H5Tget_size(stored) <=
        std::min<std::uint64_t>(H5Dget_storage_size(dataset), InputFile(path_).size());
  }
  return result;
}

void Hdf5File::read(
  const std::string& dataset, const Column& column, PointRange rows, char* to) const
{
  const Handle stored(H5Dopen2(session_->file, dataset.c_str(), H5P_DEFAULT));
  const Handle inFile(H5Dget_space(stored));
  std::vector<hsize_t> count = extentOf(inFile);
  std::vector<hsize_t> start(count.size());
  if (!count.empty())
  {
    start[0] = rows.begin;
    count[0] = rows.size();
  }
  // With the same shape on both sides, the library copies whole chunks.
  const Handle inMemory(H5Screate_simple(count.size(), count.data(), nullptr));
  if (static_cast<std::size_t>(H5Sget_simple_extent_npoints(inMemory)) !=
      rows.size() * column.components ||
    H5Sselect_hyperslab(inFile, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr) < 0 ||
    H5Dread(stored, nativeType(column.type), inMemory, inFile, H5P_DEFAULT, to) < 0)
  {
    fail("The dataset " + dataset + " cannot be read. " + lastCause());
  }
}

void Hdf5File::fail(const std::string& problem) const
{
  throw Error(path_ + ": " + problem);
}

} // namespace spindrift::io::binary
