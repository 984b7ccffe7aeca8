// Dam breaks as they play: from the set-up on, with the gauges, and each frame copied to the host.
#include "testing/benchmarks/workloads.h"
#include "testing/support/frames.h"
#include "testing/support/water_scenes.h"

#include <tbb/global_control.h>

#include <chrono>

namespace spindrift::test
{
namespace
{

void play(benchmark::State& state, const DamBreakParameters& parameters, Backend backend)
{
  Workspace workspace;
  if (!canRun(state, backend))
  {
    return;
  }
  workspace.takePeakDeviceBytes();
  for ([[maybe_unused]] auto iteration : state)
  {
    const auto start = std::chrono::steady_clock::now();
    DamBreak damBreak(parameters, { backend, {}, &workspace, {} });
    damBreak.setCheckpointBudget(0);
    for (std::int64_t index = 0; index < damBreak.plan().frames; ++index)
    {
      benchmark::DoNotOptimize(Frame(damBreak, index));
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    state.counters["particles"] = static_cast<double>(damBreak.plan().particles);
    state.counters["steps"] = static_cast<double>(damBreak.stepsTaken());
    state.counters["ms_per_step"] =
      1000 * taken.count() / static_cast<double>(damBreak.stepsTaken());
    state.counters["frames_per_s"] = static_cast<double>(damBreak.plan().frames) / taken.count();
  }
  state.counters["device_MiB"] = static_cast<double>(workspace.takePeakDeviceBytes()) / (1 << 20);
}

void damBreakFine(benchmark::State& state, double smoothingRatio)
{
  DamBreakParameters parameters = caseAt(DamBreakCase::Kleefsman3D, 0.01, 1);
  parameters.smoothingRatio = smoothingRatio;
  parameters.soundSpeed = 45.6;
  play(state, parameters, Backend::GPU);
}

void damBreakGpu(benchmark::State& state, DamBreakCase testCase)
{
  play(state, caseAt(testCase, 0), Backend::GPU);
}

void damBreakTwoCores(benchmark::State& state, DamBreakCase testCase)
{
  const tbb::global_control twoThreads(tbb::global_control::max_allowed_parallelism, 2);
  play(state, caseAt(testCase, 0), Backend::CPU);
}

/// Kleefsman's tank, whose floor and box have as many triangles as a scan would if `cuts` is large.
WaterSimulationParameters kleefsmanFromMeshes(double spacing, int cuts, double ripples = 0)
{
  WaterSimulationParameters given;
  const Box box{ 0.6635, 0.8245, 0.2985, 0.7015, 0, 0.161 };
  given.walls = { block(box), tank(3.22, 1, 1.65) };
  if (cuts > 0)
  {
    // The last two are the floor.
    given.walls[1].triangles.resize(8);
    given.walls.push_back(sheet(cuts, cuts,
      [=](double u, double v) {
        return Point{ 3.22 * u, v, ripples * (1 + std::sin(400 * u) * std::sin(130 * v)) };
      }));
  }
  given.water = { block({ 1.992, 3.22, 0, 1, 0, 0.55 }) };
  given.spacing = spacing;
  given.frameInterval = 0.02;
  given.smoothingRatio = 2;
  given.soundSpeed = 45.6;
  return given;
}

void play(benchmark::State& state, const WaterSimulationParameters& given, int frames)
{
  Workspace workspace;
  if (!canRun(state, Backend::GPU))
  {
    return;
  }
  const WaterScene scene(given);
  workspace.takePeakDeviceBytes();
  for ([[maybe_unused]] auto iteration : state)
  {
    const auto start = std::chrono::steady_clock::now();
    WaterSimulation simulation(scene, { Backend::GPU, {}, &workspace, {} });
    simulation.setCheckpointBudget(0);
    for (int index = 0; index <= frames; ++index)
    {
      benchmark::DoNotOptimize(simulation.frame(index));
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    state.counters["ms_per_step"] =
      1000 * taken.count() / static_cast<double>(simulation.stepsTaken());
  }
  const auto particles = static_cast<double>(scene.plan().particles);
  state.counters["particles"] = particles;
  state.counters["device_bytes_each"] =
    static_cast<double>(workspace.takePeakDeviceBytes()) / particles;
}

void waterFromMeshes(
  benchmark::State& state, double spacing, int cuts, int frames, double ripples = 0)
{
  play(state, kleefsmanFromMeshes(spacing, cuts, ripples), frames);
}

/// A dam break sweeps 48 crates and balls against the far wall.
void waterWithDebris(benchmark::State& state)
{
  WaterSimulationParameters given;
  given.walls = { tank(2, 1, 1.6) };
  given.water = { block({ 0, 0.6, 0, 1, 0, 0.5 }) };
  given.waterLevels = { { 1.95, 0.02, 0.15 } };
  for (int row = 0; row < 8; ++row)
  {
    for (int column = 0; column < 6; ++column)
    {
      const double x = 0.7 + 0.15 * row;
      const double y = 0.05 + 0.15 * column;
      given.floatingBodies.push_back((row + column) % 3 == 0
          ? ball({ x + 0.06, y + 0.06, 0.15 }, 0.05, 12)
          : block({ x, x + 0.12, y, y + 0.1, 0.11, 0.19 }));
    }
  }
  given.spacing = 0.01;
  given.frameInterval = 0.02;
  play(state, given, 50);
}

/// The million triangles are the floor or, if it has a height, a floating ellipsoid 0.4 m wide.
void waterPreparedOnTwoCores(benchmark::State& state, double bodyHeight)
{
  const tbb::global_control twoThreads(tbb::global_control::max_allowed_parallelism, 2);
  WaterSimulationParameters given = kleefsmanFromMeshes(0.01, bodyHeight > 0 ? 0 : 708);
  if (bodyHeight > 0)
  {
    for (Point& point : given.floatingBodies.emplace_back(ball({ 2.6, 0.5, 0 }, 0.2, 500)).points)
    {
      point[2] = 0.55 + point[2] * bodyHeight / 0.4;
    }
  }
  for ([[maybe_unused]] auto iteration : state)
  {
    state.counters["particles"] = static_cast<double>(WaterScene(given).plan().particles);
  }
}

void once(benchmark::internal::Benchmark* benchmark)
{
  benchmark->Apply(singleRun)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(damBreakFine, h2, 2)->Apply(once);
BENCHMARK_CAPTURE(damBreakFine, defaultH, 0)->Apply(once);
BENCHMARK_CAPTURE(waterFromMeshes, h2, 0.01, 0, 50)->Apply(once);
BENCHMARK_CAPTURE(waterFromMeshes, millionTriangles, 0.01, 708, 10)->Apply(once);
BENCHMARK_CAPTURE(waterFromMeshes, terrain, 0.01, 200, 10, 0.005)->Apply(once);
BENCHMARK_CAPTURE(waterFromMeshes, tenMillion, 0.004, 0, 1)->Apply(once);
BENCHMARK(waterWithDebris)->Apply(once);
BENCHMARK_CAPTURE(waterPreparedOnTwoCores, floor, 0)->Apply(once);
BENCHMARK_CAPTURE(waterPreparedOnTwoCores, ball, 0.4)->Apply(once);
BENCHMARK_CAPTURE(waterPreparedOnTwoCores, lens, 0.02)->Apply(once);
BENCHMARK_CAPTURE(damBreakGpu, Column, DamBreakCase::Column2D)->Apply(once);
BENCHMARK_CAPTURE(damBreakGpu, Lobovsky, DamBreakCase::Lobovsky2D)->Apply(once);
BENCHMARK_CAPTURE(damBreakGpu, Kleefsman, DamBreakCase::Kleefsman3D)->Apply(once);
BENCHMARK_CAPTURE(damBreakTwoCores, Column, DamBreakCase::Column2D)->Apply(once);
BENCHMARK_CAPTURE(damBreakTwoCores, Lobovsky, DamBreakCase::Lobovsky2D)->Apply(once);
BENCHMARK_CAPTURE(damBreakTwoCores, Kleefsman, DamBreakCase::Kleefsman3D)->Apply(once);

} // namespace
} // namespace spindrift::test
