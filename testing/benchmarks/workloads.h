// The clouds that are timed. Each seed gives another, so that no run meets the last one's input.
#pragma once

#include "testing/support/scene.h"

#include <benchmark/benchmark.h>

namespace spindrift::test
{

/// The radius that gives 50 neighbors to this many points in the unit cube.
inline double standardRadius(std::size_t points)
{
  return std::cbrt(150 / (4 * kPi * static_cast<double>(points)));
}

/// Uniform points in the unit cube, in random order.
template <class Real>
void fillUniform(Real* coordinates, std::size_t points, std::uint64_t seed)
{
  parallelFor(3 * points,
    [=](std::size_t begin, std::size_t end)
    {
      for (std::size_t index = begin; index < end; ++index)
      {
        coordinates[index] =
          static_cast<Real>(static_cast<double>(scramble(index + (seed << 40U)) >> 11U) * 0x1p-53);
      }
    });
}

/// Scales the radii so that a sphere touches about six others.
inline Scene touchingSpheres(Random& random, std::vector<double> radii)
{
  const auto count = static_cast<double>(radii.size());
  std::array<double, 4> moments{};
  for (const double radius : radii)
  {
    for (int order = 1; order <= 3; ++order)
    {
      moments[order] += std::pow(radius, order) / count;
    }
  }
  const double meanCubedSum = 2 * moments[3] + 6 * moments[1] * moments[2];
  const double scale = std::cbrt(6 / (4 * kPi / 3 * meanCubedSum * count));
  for (double& radius : radii)
  {
    radius *= scale;
  }
  Scene scene;
  scene.points = random.box(radii.size());
  scene.radii = std::move(radii);
  scene.search.criterion = Criterion::Contact;
  return scene;
}

/// Skips the benchmark, with the reason, if it needs a GPU that is not there.
inline bool canRun(benchmark::State& state, Backend backend)
{
  const std::string reason = backend == Backend::GPU ? Workspace().whyNoGpu() : "";
  if (!reason.empty())
  {
    state.SkipWithError(reason.c_str());
  }
  return reason.empty();
}

/// Calls prepare(seed) and then work() for each iteration, and times only the work. Two runs before
/// them warm the GPU's context and pool.
template <class Prepare, class Work>
void timeOnFreshInput(benchmark::State& state, const Prepare& prepare, const Work& work)
{
  static std::uint64_t seed = 0;
  try
  {
    for (int warmUp = 0; warmUp < 2; ++warmUp)
    {
      prepare(++seed);
      work();
    }
    for ([[maybe_unused]] auto iteration : state)
    {
      state.PauseTiming();
      prepare(++seed);
      state.ResumeTiming();
      work();
    }
  }
  catch (const std::exception& error)
  {
    state.SkipWithError(error.what());
  }
}

/// The xy, xz and yz of the tilted unit box. It is the most that LAMMPS allows.
constexpr double kTilt = 0.5;

/// Takes points from the unit cube into the tilted unit box.
template <class Real>
void shear(Real* coordinates, std::size_t size)
{
  for (Real* point = coordinates; point < coordinates + 3 * size; point += 3)
  {
    point[0] += Real(kTilt) * (point[1] + point[2]);
    point[1] += Real(kTilt) * point[2];
  }
}

inline void singleRun(benchmark::internal::Benchmark* benchmark)
{
  benchmark->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(1);
}

/// A row is the median of five such means.
inline void fewRuns(benchmark::internal::Benchmark* benchmark)
{
  benchmark->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(2)
    ->Repetitions(5)
    ->ReportAggregatesOnly();
}

} // namespace spindrift::test
