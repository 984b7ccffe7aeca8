#include "io/binary/snapshot.h"

#include "spindrift/detail/text.h"

#include <cmath>
#include <filesystem>

namespace spindrift::io::binary
{
namespace
{

constexpr const char* kTypeName = "ParticleType";
const std::initializer_list<const char*> kMassNames{ "Masses", "Mass", "MASS" };

const Column* massColumnOf(const Run& run)
{
  const Column* column = nullptr;
  for (const char* name : kMassNames)
  {
    column = column ? column : findNamed(run.columns, name);
  }
  return column;
}

std::optional<double> sharedMassOf(const std::vector<Run>& runs)
{
  std::optional<double> mass;
  for (const Run& run : runs)
  {
    const Column* column = massColumnOf(run);
    if (!column || column->constant.empty() || (mass && *mass != column->constant[0]))
    {
      return {};
    }
    mass = column->constant[0];
  }
  return mass;
}

/// Looks at the first points of each type, which are the same for every share.
bool liesInBox(const Snapshot& snapshot, const ReadRows& readRows)
{
  constexpr std::uint64_t kSamplePoints = 4096;
  // Codes wrap their particles only now and then.
  constexpr double kDrift = 0.05;
  std::vector<Run> sample;
  for (const Run& run : snapshot.runs)
  {
    if (run.path == snapshot.runs.front().path)
    {
      sample.push_back(run);
      sample.back().points = std::min(run.points, kSamplePoints);
    }
  }
  const Column positions{ sample.front().columns.front().name, NumberType::Float64, 3 };
  const auto arrays = gather(sample, { positions }, {}, readRows);
  const auto& coordinates = std::get<Numbers<double>>(arrays.front().values);
  for (std::size_t index = 0; index < coordinates.size; ++index)
  {
    const int axis = index % 3;
    if (!snapshot.isOpen[axis] &&
      std::abs(coordinates[index] / snapshot.boxSize[axis] - 0.5) > 0.5 + kDrift)
    {
      return false;
    }
  }
  return true;
}

std::optional<PeriodicBox> boxOf(Snapshot& snapshot, const ReadRows& readRows)
{
  const auto& size = snapshot.boxSize;
  if (snapshot.isPeriodic == false || size[0] == 0 ||
    snapshot.isOpen == std::array{ true, true, true })
  {
    return {};
  }
  PeriodicBox box;
  for (int axis = 0; axis < 3; ++axis)
  {
    if (snapshot.isOpen[axis])
    {
      continue;
    }
    if (!(size[axis] > 0 && std::isfinite(size[axis])))
    {
      throw Error(
        text(snapshot.files.front(), ": The header's BoxSize, ", size[axis], ", is no length."));
    }
    box.periodic[axis] = true;
    box.bounds[2 * axis + 1] = size[axis];
  }
  if (!snapshot.isPeriodic && !liesInBox(snapshot, readRows))
  {
    snapshot.warn(text("Particles lie far outside the box from 0 to BoxSize, ", size[0],
      ", so space is taken as open. If the run was periodic, give its box in Particle Setup."));
    return {};
  }
  return box;
}

} // namespace

void Snapshot::add(Run run, const std::string& massName, double tableMass)
{
  if (!massColumnOf(run) && tableMass != 0)
  {
    if (!(tableMass > 0 && std::isfinite(tableMass)))
    {
      throw Error(
        text(run.path, ": The header gives type ", run.kind, " the mass ", tableMass, "."));
    }
    run.columns.push_back({ massName, NumberType::Float64, 1, 0, { tableMass } });
  }
  if (!findNamed(run.columns, kTypeName))
  {
    run.columns.push_back(
      { kTypeName, NumberType::UInt8, 1, 0, { static_cast<double>(run.kind) } });
  }
  runs.push_back(std::move(run));
}

void Snapshot::warn(const std::string& warning)
{
  if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end())
  {
    warnings.push_back(warning);
  }
}

std::vector<std::string> filesOfSnapshot(
  const std::string& path, std::int64_t count, Snapshot& snapshot)
{
  if (count <= 1)
  {
    return { path };
  }
  const auto isNumber = [](const std::string& extension)
  {
    return extension.size() > 1 &&
      extension.find_first_not_of("0123456789", 1) == std::string::npos;
  };
  std::filesystem::path stem = std::filesystem::u8path(path);
  std::string ending;
  for (; stem.has_extension() && !isNumber(stem.extension().u8string()); stem.replace_extension())
  {
    ending.insert(0, stem.extension().u8string());
  }
  if (!stem.has_extension())
  {
    snapshot.warn(text(path, " says that its snapshot has ", count,
      " files, but it is read alone. To read them all, name them NAME.0", ending, ", NAME.1",
      ending, " and so on."));
    return { path };
  }
  stem.replace_extension();
  std::vector<std::string> paths;
  for (std::int64_t index = 0; index < count; ++index)
  {
    paths.push_back(stem.u8string() + "." + std::to_string(index) + ending);
    if (std::error_code error; !std::filesystem::exists(paths.back(), error))
    {
      throw Error(text(path, " is one of ", count, " files of a snapshot, but ", paths.back(),
        " is missing. Copy it, or wait until it is written."));
    }
  }
  return paths;
}

Snapshot SnapshotReader::snapshot() const
{
  Snapshot result = layOut(path_);
  if (result.runs.empty())
  {
    throw Error(path_ + " holds no particles.");
  }
  if (result.time && !std::isfinite(*result.time))
  {
    throw Error(path_ + ": The header's time is not finite.");
  }
  return result;
}

Contents SnapshotReader::survey(const ProgressCallback&)
{
  const Snapshot layout = snapshot();
  return { { { layout.time, {} } }, arrayNamesOf(unite(layout.runs)), {}, layout.files };
}

ParticleFrame SnapshotReader::read(std::size_t, const ReadOptions& options)
{
  Snapshot layout = snapshot();
  const ReadRows readRows = rowReader();
  layout.description.box = boxOf(layout, readRows);
  ParticleFrame frame =
    frameOf(gather(layout.runs, wantedOf(unite(layout.runs), options), options, readRows));
  frame.warnings = layout.warnings;

  ParticleDescription& description = frame.description = layout.description;
  description.mass = sharedMassOf(layout.runs);
  description.massArray = description.mass ? "" : nameAmong(frame, kMassNames);
  description.velocityArray = nameAmong(frame, { "Velocities", "Velocity", "VEL" }, 3);
  description.typeArray = nameAmong(frame, { kTypeName });
  if (std::any_of(
        layout.runs.begin(), layout.runs.end(), [](const Run& run) { return run.kind == kGas; }))
  {
    description.supportArray =
      nameAmong(frame, { "SmoothingLengths", "SmoothingLength", "KernelMaxRadius", "HSML" });
    description.densityArray = nameAmong(frame, { "Densities", "Density", "RHO" });
    description.fluidTypes = { kGas };
  }
  if (description.supportArray.empty())
  {
    description.supportScale = 1;
    description.kernel.reset();
  }
  if (description.typeArray.empty())
  {
    description.typeNames.clear();
    description.fluidTypes.clear();
  }
  return frame;
}

} // namespace spindrift::io::binary
