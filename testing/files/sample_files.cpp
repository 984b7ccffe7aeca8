#include "testing/files/sample_files.h"

#define ZLIB_CONST
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace spindrift::test
{
namespace
{

template <class Variant>
std::vector<double> asDoubles(const Variant& variant)
{
  return std::visit(
    [](const auto& values) -> std::vector<double>
    {
      if constexpr (std::is_arithmetic_v<std::decay_t<decltype(values[0])>>)
      {
        return std::vector<double>(values.begin(), values.end());
      }
      throw std::logic_error("The array holds strings.");
    },
    variant);
}

} // namespace

ScratchFolder::ScratchFolder()
{
  std::random_device random;
  do
  {
    folder_ =
      (std::filesystem::temp_directory_path() / "spindrift-").u8string() + std::to_string(random());
  } while (!std::filesystem::create_directory(std::filesystem::u8path(folder_)));
}

ScratchFolder::~ScratchFolder()
{
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::write(const std::string& name, std::string_view bytes) const
{
  // A file system may flush a file that is overwritten, which is slow.
  std::filesystem::remove(std::filesystem::u8path(pathOf(name)));
  std::ofstream(std::filesystem::u8path(pathOf(name)), std::ios::binary) << bytes;
  return pathOf(name);
}

std::string bytesOf(const std::string& path)
{
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size());
  return bytes;
}

std::string gzipped(std::string_view bytes)
{
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string referenceFile(const std::string& name)
{
  const std::filesystem::path folder = SPINDRIFT_REFERENCE_DATA;
  return !folder.empty() && exists(folder / name) ? (folder / name).string() : "";
}

std::vector<double> coordinatesOf(const ParticleFrame& frame)
{
  return asDoubles(frame.coordinates);
}

const ParticleArray& arrayOf(const ParticleFrame& frame, const std::string& name)
{
  for (const ParticleArray& array : frame.arrays)
  {
    if (array.name == name)
    {
      return array;
    }
  }
  throw std::logic_error("The frame has no array " + name);
}

std::vector<double> numbersOf(const ParticleFrame& frame, const std::string& name)
{
  return asDoubles(arrayOf(frame, name).values);
}

std::vector<std::string> arrayNamesOf(const ParticleFrame& frame)
{
  std::vector<std::string> names(frame.arrays.size());
  std::transform(frame.arrays.begin(), frame.arrays.end(), names.begin(),
    [](const ParticleArray& array) { return array.name; });
  return names;
}

std::string problemWith(const std::string& path, FileFormat format)
{
  try
  {
    ParticleFile file({ path }, format);
    for (std::size_t frame = 0; frame < file.times().size(); ++frame)
    {
      file.read(frame);
    }
    return file.faults().empty() ? "" : file.faults().front();
  }
  catch (const Error& error)
  {
    return error.what();
  }
}

} // namespace spindrift::test
