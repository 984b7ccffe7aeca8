// Reads the particle files of other codes. Link Spindrift::Files, which needs no VTK.
#pragma once

#include "description.h"
#include "errors.h"

#include <memory>

namespace spindrift
{

/// The values are stored in users' state files.
enum class FileFormat
{
  Auto = 0,
  Table = 1,
  LammpsDump = 2,
  Xyz = 3,
  Gsd = 4,
  DualSphysics = 5,
  Bgeo = 6,
  Hdf5Snapshot = 7,
  Gadget2 = 8,
  Las = 9,
  Ply = 10
};

/// Numbers that are not initialized when they are allocated, and whose memory can be handed on.
template <class T>
struct Numbers
{
  Numbers() = default;

  explicit Numbers(std::size_t count)
    : values(new T[count])
    , size(count)
  {
  }

  T* data() const { return values.get(); }
  T* begin() const { return data(); }
  T* end() const { return data() + size; }
  T& operator[](std::size_t index) const { return values[index]; }

  std::unique_ptr<T[]> values; // NOLINT(modernize-avoid-c-arrays)
  /// May be lowered, to drop the values at the end.
  std::size_t size = 0;
};

using ParticleValues = std::variant<Numbers<float>, Numbers<double>, Numbers<std::int8_t>,
  Numbers<std::uint8_t>, Numbers<std::int16_t>, Numbers<std::uint16_t>, Numbers<std::int32_t>,
  Numbers<std::uint32_t>, Numbers<std::int64_t>, Numbers<std::uint64_t>, std::vector<std::string>>;

struct ParticleArray
{
  std::string name;
  /// The components of each point are adjacent.
  int components = 1;
  ParticleValues values;
};

struct ParticleFrame
{
  /// x, y and z of each point in turn, in the file's order. Floats only if the file stores floats.
  std::variant<Numbers<float>, Numbers<double>> coordinates;
  std::vector<ParticleArray> arrays;
  /// It is the same for every share, and names only arrays that were read.
  ParticleDescription description;
  /// What the user should know about this frame, each with its remedy.
  std::vector<std::string> warnings;
  /// Only under ReadOptions::sharesConfer, and only if this share is flat. It takes the place of
  /// `description` if all shares have one.
  std::optional<ParticleDescription> descriptionIfFlat = {};
  /// The solver's settings that the file states: "ArtificialViscosity" and "SoundSpeed".
  std::vector<std::pair<std::string, double>> settings = {};
};

struct ReadOptions
{
  /// The arrays not to read.
  std::vector<std::string> skippedArrays;
  /// Only this one of `shares` consecutive, about equal ranges of the points is kept.
  std::size_t share = 0;
  std::size_t shares = 1;
  ProgressCallback progress;
  /// Set it if all shares are read, and compare their `descriptionIfFlat`. Otherwise each share of
  /// a flat LAMMPS dump must parse the others too, to learn that the run was in 2-D.
  bool sharesConfer = false;
};

/// A table's columns for x, y and z, each by its name or else by its number from 1. One may be
/// empty, and that coordinate is then 0. If all are, the table's header decides.
using CoordinateColumns = std::array<std::string, 3>;

/// One file, or a series of files in one format, as a list of frames. Errors name the file and the
/// line or offset. One object serves one thread at a time.
class SPINDRIFT_EXPORT ParticleFile
{
public:
  /// Finds the frames, without parsing their numbers. The paths may be in any order.
  explicit ParticleFile(std::vector<std::string> paths, FileFormat format = FileFormat::Auto,
    const ProgressCallback& progress = {}, const CoordinateColumns& columns = {});
  ParticleFile(ParticleFile&&) noexcept;
  ParticleFile& operator=(ParticleFile&&) noexcept;
  ~ParticleFile();

  /// The format that the file's content points to. Empty if there is none.
  static std::optional<FileFormat> formatOf(const std::string& path);

  FileFormat format() const;

  /// One for each whole frame, strictly ascending: the frames' times if all have one, or else their
  /// steps if all have one, or else 0, 1, 2 and so on. Where a run was restarted, its new frames
  /// replace the old ones, and the first frame that is read has a warning.
  const std::vector<double>& times() const;

  /// The arrays that occur in the frames.
  const std::vector<std::string>& arrayNames() const;

  /// Whether some frame has text in this array.
  bool holdsText(const std::string& array) const;

  /// For each file that is cut off or malformed after some whole frames, where and how.
  const std::vector<std::string>& faults() const;

  ParticleFrame read(std::size_t frame, const ReadOptions& options = {});

private:
  class State;
  std::unique_ptr<State> state_;
};

} // namespace spindrift
