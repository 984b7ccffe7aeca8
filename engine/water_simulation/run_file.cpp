#include "engine/water_simulation/run_file.h"

#include "platform/system.h"
#include "spindrift/require.h"
#include "spindrift/water_simulation.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>

namespace spindrift
{
namespace
{

/// Of 64-bit words. A last part of a word is filled with zeros.
class Checksum
{
public:
  void add(const void* data, std::size_t bytes)
  {
    for (std::size_t at = 0; at < bytes; at += sizeof value_)
    {
      std::uint64_t word = 0;
      std::memcpy(&word, static_cast<const char*>(data) + at, std::min(sizeof word, bytes - at));
      value_ = scramble(value_ ^ word);
    }
  }

  /// The items must have no padding.
  template <class T>
  void add(const std::vector<T>& items)
  {
    const std::uint64_t size = items.size();
    add(&size, sizeof size);
    add(items.data(), size * sizeof(T));
  }

  std::uint64_t value() const { return value_; }

private:
  std::uint64_t value_ = 0;
};

} // namespace

std::uint64_t WaterSimulationParameters::fingerprint() const
{
  Checksum sum;
  for (const std::vector<WallMesh>* meshes : { &walls, &movingWalls, &floatingBodies, &water })
  {
    sum.add(std::vector<std::uint64_t>{ meshes->size() });
    for (const WallMesh& mesh : *meshes)
    {
      sum.add(mesh.points);
      sum.add(mesh.triangles);
      sum.add(mesh.lines);
    }
  }
  sum.add(motion);
  sum.add(bodyDensities);
  sum.add(waterLevels);
  sum.add(heightGauges);
  sum.add(pressureGauges);
  sum.add(std::vector{ pivot, gravity });
  sum.add(std::vector{ splitsWalls ? 1.0 : 0.0, waterDensity, viscosity, roughness, spacing,
    frameInterval, smoothingRatio, soundSpeed });
  return sum.value();
}

namespace flow
{
namespace
{

constexpr std::array<char, 16> kSignature{ "Spindrift run\r\n" };
constexpr std::uint64_t kVersion = 1;

struct Header
{
  std::array<char, 16> signature = kSignature;
  std::uint64_t version = kVersion;
  std::uint64_t fingerprint = 0;
  std::uint64_t backend = 0;
  std::uint64_t step = 0;
  std::uint64_t stateBytes = 0;
  std::uint64_t numbers = 0;
};

/// Calls visit(number) for each double of a sample, in the order of the file.
template <class Sample, class Visit>
void forEachNumber(Sample& sample, const Visit& visit)
{
  for (auto* number : { &sample.time, &sample.kineticEnergy, &sample.potentialEnergy,
         &sample.elasticEnergy, &sample.lostVolume })
  {
    visit(*number);
  }
  std::for_each(sample.heights.begin(), sample.heights.end(), visit);
  std::for_each(sample.pressures.begin(), sample.pressures.end(), visit);
  for (auto* vectors : { &sample.forces, &sample.moments, &sample.positions, &sample.rotations })
  {
    for (auto& vector : *vectors)
    {
      std::for_each(vector.begin(), vector.end(), visit);
    }
  }
}

std::uint64_t checksumOf(
  const Header& header, const SavedRun& run, const std::vector<double>& numbers)
{
  Checksum sum;
  sum.add(&header, sizeof header);
  sum.add(run.state.bytes.data(), run.state.bytes.size());
  sum.add(numbers.data(), numbers.size() * sizeof(double));
  return sum.value();
}

} // namespace

void writeRun(const std::string& path, std::uint64_t fingerprint, const SavedRun& run)
{
  std::vector<double> numbers;
  for (const GaugeSample& sample : run.samples)
  {
    forEachNumber(sample, [&](double number) { numbers.push_back(number); });
  }
  const Header header{ kSignature, kVersion, fingerprint, static_cast<std::uint64_t>(run.backend),
    static_cast<std::uint64_t>(run.state.step), run.state.bytes.size(), numbers.size() };
  const std::uint64_t checksum = checksumOf(header, run, numbers);
  // Two processes may be saving to one path.
  const std::string draft = text(path, ".", std::random_device()(), ".part");
  try
  {
    std::ofstream file(std::filesystem::u8path(draft), std::ios::binary);
    const auto write = [&](const void* data, std::size_t bytes)
    { file.write(static_cast<const char*>(data), static_cast<std::streamsize>(bytes)); };
    write(&header, sizeof header);
    write(run.state.bytes.data(), run.state.bytes.size());
    write(numbers.data(), numbers.size() * sizeof(double));
    write(&checksum, sizeof checksum);
    file.close();
    if (!file)
    {
      throw std::system_error(errno, std::generic_category());
    }
    platform::flushToDisk(draft);
    std::filesystem::rename(std::filesystem::u8path(draft), std::filesystem::u8path(path));
  }
  catch (const std::system_error& error)
  {
    std::error_code ignored;
    std::filesystem::remove(std::filesystem::u8path(draft), ignored);
    throw Error(text("The run cannot be saved as ", path, ": ", error.code().message(), "."));
  }
}

std::optional<SavedRun> readRun(const std::string& path, const WaterScene::Parts& parts)
{
  const Timing& timing = parts.timing;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(std::filesystem::u8path(path), error);
  if (error == std::errc::no_such_file_or_directory)
  {
    return std::nullopt;
  }
  const auto refuseUnless = [&](bool holds, const std::string& fault)
  {
    if (!holds)
    {
      throw Error(text(path, " ", fault, " Name another file, or delete this one."));
    }
  };
  std::ifstream file(std::filesystem::u8path(path), std::ios::binary);
  error = error || file ? error : std::error_code(errno, std::generic_category());
  refuseUnless(!error, "cannot be read: " + error.message() + ".");
  const auto read = [&](void* data, std::size_t bytes)
  { file.read(static_cast<char*>(data), static_cast<std::streamsize>(bytes)); };
  Header header{ {} };
  read(&header, sizeof header);
  refuseUnless(header.signature == kSignature, "is not a saved run.");
  refuseUnless(header.version <= kVersion, "was saved by a later version of Spindrift.");
  std::uint64_t checksum = 0;
  refuseUnless(header.stateBytes < size && header.numbers < size &&
      size == sizeof header + header.stateBytes + header.numbers * sizeof(double) + sizeof checksum,
    "is damaged: its size is wrong.");
  refuseUnless(
    header.fingerprint == parts.fingerprint, "is a run with other geometry or other values.");

  SavedRun run{ static_cast<Backend>(header.backend),
    { static_cast<std::int64_t>(header.step), std::vector<std::byte>(header.stateBytes) }, {} };
  std::vector<double> numbers(header.numbers);
  read(run.state.bytes.data(), header.stateBytes);
  read(numbers.data(), numbers.size() * sizeof(double));
  read(&checksum, sizeof checksum);
  refuseUnless(checksum == checksumOf(header, run, numbers), "is damaged: its checksum is wrong.");

  GaugeSample sample = parts.plan.blankSample();
  std::size_t perSample = 0;
  forEachNumber(sample, [&](double /*number*/) { ++perSample; });
  refuseUnless(header.stateBytes == Checkpoint::bytesFor(parts.scene) &&
      header.step % timing.stepsPerFrame() == 0 && numbers.size() % perSample == 0 &&
      numbers.size() / perSample == header.step / timing.stepsPerSample + 1,
    "does not have the particles or the time step that these values give.");
  for (auto next = numbers.begin(); next != numbers.end();)
  {
    forEachNumber(sample, [&](double& number) { number = *next++; });
    run.samples.push_back(sample);
  }
  return run;
}

} // namespace flow
} // namespace spindrift
