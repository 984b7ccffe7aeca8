// Runs the water simulations that water_report.py compares with the measurements. It needs no VTK.
#include "testing/support/water_scenes.h"
#include "testing/validation/csv.h"

#include <chrono>
#include <iostream>

namespace spindrift::test
{
namespace
{

using Path = std::filesystem::path;

struct Experiment
{
  WaterSimulationParameters parameters;
  double endTime;
  /// The particles are written at these times.
  std::vector<double> snapshots = {};
};

/// A bed that is shallower than this many spacings is left dry.
constexpr double kThinnestBed = 0.99;

Experiment yeh(double spacing)
{
  WaterSimulationParameters given;
  given.walls = { block({ 0.9, 1.02, 0.25, 0.37, 0, 0.75 }), tank(1.6, 0.61, 0.75) };
  given.water = { block({ 0, 0.4, 0, 0.61, 0, 0.3 }) };
  if (0.01 > kThinnestBed * spacing)
  {
    given.waterLevels = { { 0.6, 0.3, 0.01 } };
  }
  given.frameInterval = 0.01;
  return { given, 1.7 };
}

/// The gate's motion was not measured. One that starts from rest accelerates as things fall.
std::vector<WallPose> gateMotion(bool startsFromRest)
{
  std::vector<WallPose> motion;
  for (int step = 0; step <= 25; ++step)
  {
    const double time = 0.01 * step;
    const double lift = startsFromRest ? 9.81 * time * time / 2 : 1.5 * time;
    motion.push_back({ time, { 0, 0, lift } });
  }
  return motion;
}

Experiment janosi(bool startsFromRest)
{
  WaterSimulationParameters given;
  // The bore does not get to the end of this shortened channel.
  given.walls = { trough(1.52, 0.3) };
  given.movingWalls = { polyline({ { 0.38, 0 }, { 0.38, 0.2 } }) };
  given.motion = gateMotion(startsFromRest);
  given.waterLevels = { { 0.2, 0, 0.15 }, { 0.6, 0, 0.038 } };
  given.frameInterval = 0.001;
  return { given, 0.593, { 0.156, 0.219, 0.281, 0.343, 0.406, 0.468, 0.531, 0.593 } };
}

Experiment soares(bool hasWetBed)
{
  constexpr double length = 35.8;
  constexpr double top = 1;
  const std::vector<std::array<double, 2>> section{ { 0, top }, { 0, 0.155 }, { 0.34, 0 },
    { 3.26, 0 }, { 3.6, 0.155 }, { 3.6, top } };
  WallMesh flume;
  for (std::size_t side = 1; side < section.size(); ++side)
  {
    const auto [y0, z0] = section[side - 1];
    const auto [y1, z1] = section[side];
    addQuad(flume, { { { 0, y0, z0 }, { length, y0, z0 }, { length, y1, z1 }, { 0, y1, z1 } } });
  }
  for (const double x : { 0.0, length })
  {
    addQuad(flume, { { { x, 0, 0 }, { x, 3.6, 0 }, { x, 3.6, top }, { x, 0, top } } });
  }
  WaterSimulationParameters given;
  given.walls = {
    prism({ { { 10.99, 1.75 }, { 11.3495, 1.5747 }, { 11.7002, 2.2937 }, { 11.3407, 2.469 } } }, 0,
      top),
    block({ 6.75, 7.55, 0, 1.3, 0, top }), block({ 6.75, 7.55, 2.3, 3.6, 0, top }), flume
  };
  given.water = { block({ 0, 7.55, 0, 3.6, 0, 0.4 }) };
  if (hasWetBed)
  {
    given.waterLevels = { { 9, 1.8, 0.02 } };
  }
  given.roughness = 0.01;
  given.heightGauges = { { 10.2, 2.95, 0 }, { 10.2, 1.2, 0 }, { 11.55, 2.95, 0 }, { 11.55, 1, 0 },
    { 12.75, 2.1, 0 }, { 5.68, 2.9, 0 } };
  given.frameInterval = 0.1;
  return { given, 30 };
}

std::vector<WallPose> flapMotion(const Path& path)
{
  std::ifstream file(path);
  std::string header;
  std::getline(file, header);
  std::vector<WallPose> motion;
  char comma = 0;
  for (double time = 0, angle = 0; file >> time >> comma >> angle;)
  {
    // The file's angles are anticlockwise in the x-z plane, which is about -y.
    motion.push_back({ time, {}, { 0, -180 / kPi * angle, 0 } });
  }
  if (motion.empty() || !file.eof())
  {
    throw std::runtime_error("Cannot read " + path.string());
  }
  return motion;
}

Experiment hadzic(const Path& data)
{
  WaterSimulationParameters given;
  given.walls = { polyline({ { -0.2, 0 }, { 4, 0 }, { 10, 0.6 } }) };
  given.movingWalls = { polyline({ { 0, 0 }, { 0, 0.7 } }) };
  given.motion = flapMotion(data / "hadzic_2005_flap.csv");
  given.floatingBodies = { rectangle(2.06, 2.16, 0.366, 0.416) };
  given.bodyDensities = { 680 };
  given.waterLevels = { { 1, 0, 0.4 } };
  given.heightGauges = { { 1.16, 0, 0 }, { 2.66, 0, 0 } };
  given.frameInterval = 0.05;
  return { given, 8.2 };
}

Experiment experimentNamed(const std::string& name, double spacing, const Path& data)
{
  Experiment experiment = name == "yeh" ? yeh(spacing)
    : name == "janosi"                  ? janosi(false)
    : name == "janosi_from_rest"        ? janosi(true)
    : name == "soares"                  ? soares(0.02 > kThinnestBed * spacing)
    : name == "soares_dry"              ? soares(false)
    : name == "hadzic"                  ? hadzic(data)
                       : throw std::runtime_error("There is no case " + name + ".");
  experiment.parameters.spacing = spacing;
  return experiment;
}

void writeGauges(const std::vector<GaugeSample>& samples, std::ofstream file)
{
  const bool floats = !samples[0].positions.empty();
  file << "Time,LostVolume,Force" << (floats ? ",X,Z,Roll" : "");
  for (std::size_t gauge = 1; gauge <= samples[0].heights.size(); ++gauge)
  {
    file << ",H" << gauge;
  }
  for (const GaugeSample& sample : samples)
  {
    file << "\n" << sample.time << "," << sample.lostVolume << "," << sample.forces[0][0];
    if (floats)
    {
      file << "," << sample.positions[0][0] << "," << sample.positions[0][2] << ","
           << -sample.rotations[0][1];
    }
    for (const double height : sample.heights)
    {
      file << "," << height;
    }
  }
  file << "\n" << std::flush;
}

void run(const std::string& name, const Experiment& experiment, const Path& folder)
{
  const auto start = std::chrono::steady_clock::now();
  const WaterScene scene(experiment.parameters);
  const WaterSimulationPlan& plan = scene.plan();
  WaterSimulation simulation(scene);
  simulation.setCheckpointBudget(0);
  std::ofstream particles = openCsv(folder / (name + "_particles.csv"));
  particles << "Time,X,Z\n";
  for (const double time : experiment.snapshots)
  {
    for (const Point& at : simulation.frame(std::llround(time / plan.frameInterval)).positions)
    {
      particles << time << "," << at[0] << "," << at[2] << "\n";
    }
  }
  writeGauges(
    simulation.gauges(plan.framesUpTo(experiment.endTime) - 1), openCsv(folder / (name + ".csv")));
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  openCsv(folder / (name + "_run.csv"))
    << "backend,spacing,particles,particle_mass,seconds\n"
    << (simulation.backend() == Backend::GPU ? "GPU," : "CPU,") << plan.spacing << ","
    << plan.particles << "," << plan.particleMass << "," << taken.count() << "\n"
    << std::flush;
  std::cerr << name << ": " << plan.particles << " particles, " << simulation.stepsTaken()
            << " steps, " << taken.count() << " s\n";
}

} // namespace
} // namespace spindrift::test

int main(int argc, char** argv)
{
  using namespace spindrift::test;
  try
  {
    if (argc < 3 || argc % 2 == 0)
    {
      throw std::runtime_error(
        "usage: spindrift_water_validation FOLDER MEASUREMENTS "
        "[CASE SPACING ...]\nThe cases are yeh, janosi, janosi_from_rest, soares, soares_dry "
        "and hadzic.");
    }
    std::vector<std::string> words(argv + 3, argv + argc);
    if (words.empty())
    {
      words = { "yeh", "0.004", "janosi", "0.001", "janosi_from_rest", "0.001", "hadzic", "0.005",
        "soares", "0.02", "soares_dry", "0.02" };
    }
    std::filesystem::create_directories(argv[1]);
    for (std::size_t word = 0; word < words.size(); word += 2)
    {
      run(words[word], experimentNamed(words[word], std::stod(words[word + 1]), argv[2]), argv[1]);
    }
    return 0;
  }
  catch (const std::exception& error)
  {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
