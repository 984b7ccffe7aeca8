// What the snapshots of Gadget and its relatives share, whether they are HDF5 or not.
#pragma once

#include "io/binary/columns.h"
#include "io/packing.h"

namespace spindrift::io::binary
{

constexpr int kGas = 0;

inline std::vector<std::string> typeNamesOfGadget()
{
  return { "gas", "halo", "disk", "bulge", "stars", "boundary" };
}

struct Snapshot
{
  /// One for each type in each file. Its `kind` is the type.
  std::vector<Run> runs;
  std::vector<std::string> files;
  std::optional<double> time;
  std::array<double, 3> boxSize{};
  /// Empty if the files do not say.
  std::optional<bool> isPeriodic;
  /// The axes that do not wrap around even in a periodic run.
  std::array<bool, 3> isOpen{};
  /// What does not depend on the arrays that are read.
  ParticleDescription description;
  std::vector<std::string> warnings;

  /// Adds the run with a column for its type, and, if it stores no masses, one for the mass that
  /// the header's table gives it.
  void add(Run run, const std::string& massName, double tableMass);

  /// Keeps a warning once, however many files and types give it.
  void warn(const std::string& warning);
};

/// The paths of all `count` files of the snapshot that `path` is a part of: NAME.0, NAME.1 and so
/// on, which may have an extension.
std::vector<std::string> filesOfSnapshot(
  const std::string& path, std::int64_t count, Snapshot& snapshot);

class SnapshotReader : public StatelessReader
{
public:
  using StatelessReader::StatelessReader;

  Contents survey(const ProgressCallback& progress) override;
  ParticleFrame read(std::size_t frame, const ReadOptions& options) override;

private:
  virtual Snapshot layOut(const std::string& path) const = 0;
  virtual ReadRows rowReader() const = 0;

  Snapshot snapshot() const;
};

} // namespace spindrift::io::binary

namespace spindrift::io
{

template <>
inline constexpr auto kMembers<binary::Column> = std::tuple(&binary::Column::name,
  &binary::Column::type, &binary::Column::components, &binary::Column::offset,
  &binary::Column::constant);

template <>
inline constexpr auto kMembers<binary::Run> = std::tuple(&binary::Run::path, &binary::Run::points,
  &binary::Run::columns, &binary::Run::order, &binary::Run::kind);

template <>
inline constexpr auto kMembers<binary::Snapshot> = std::tuple(&binary::Snapshot::runs,
  &binary::Snapshot::files, &binary::Snapshot::time, &binary::Snapshot::boxSize,
  &binary::Snapshot::isPeriodic, &binary::Snapshot::isOpen, &binary::Snapshot::description,
  &binary::Snapshot::warnings);

} // namespace spindrift::io
