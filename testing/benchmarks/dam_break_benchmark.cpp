// Dam breaks as they play: from the set-up on, with the gauges, and each frame copied to the host.
#include "testing/benchmarks/workloads.h"
#include "testing/support/frames.h"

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

void once(benchmark::internal::Benchmark* benchmark)
{
  benchmark->Apply(singleRun)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(damBreakFine, h2, 2)->Apply(once);
BENCHMARK_CAPTURE(damBreakFine, defaultH, 0)->Apply(once);
BENCHMARK_CAPTURE(damBreakGpu, Column, DamBreakCase::Column2D)->Apply(once);
BENCHMARK_CAPTURE(damBreakGpu, Lobovsky, DamBreakCase::Lobovsky2D)->Apply(once);
BENCHMARK_CAPTURE(damBreakGpu, Kleefsman, DamBreakCase::Kleefsman3D)->Apply(once);
BENCHMARK_CAPTURE(damBreakTwoCores, Column, DamBreakCase::Column2D)->Apply(once);
BENCHMARK_CAPTURE(damBreakTwoCores, Lobovsky, DamBreakCase::Lobovsky2D)->Apply(once);
BENCHMARK_CAPTURE(damBreakTwoCores, Kleefsman, DamBreakCase::Kleefsman3D)->Apply(once);

} // namespace
} // namespace spindrift::test
