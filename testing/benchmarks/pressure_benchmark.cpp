// Memory over long runs, and how soon an abort or a refusal is answered.
#include "testing/benchmarks/workloads.h"
#include "testing/support/all_filters.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vtkCallbackCommand.h>
#include <vtkDamBreakSource.h>
#include <vtkExecutive.h>

#ifdef SPINDRIFT_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include <chrono>
#include <fstream>
#include <future>
#include <random>
#include <thread>

namespace spindrift::test
{
namespace
{

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double kMiB = 1 << 20;

std::optional<Backend> usableBackend(benchmark::State& state)
{
  const auto backend = static_cast<Backend>(state.range(0));
  if (!canRun(state, backend))
  {
    return {};
  }
  return backend;
}

/// The address space and the resident memory.
std::array<double, 2> processBytes()
{
  std::array<double, 2> pages{};
  std::ifstream("/proc/self/statm") >> pages[0] >> pages[1];
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  return { page * pages[0], page * pages[1] };
}

void noteMemory(benchmark::State& state, const std::string& when, [[maybe_unused]] Backend backend)
{
  const auto heap = mallinfo2();
  state.counters["heap_MiB_" + when] = static_cast<double>(heap.uordblks + heap.hblkhd) / kMiB;
  state.counters["resident_MiB_" + when] = processBytes()[1] / kMiB;
#ifdef SPINDRIFT_HAS_CUDA
  std::size_t available = 0;
  std::size_t total = 0;
  if (backend == Backend::GPU && cudaMemGetInfo(&available, &total) == cudaSuccess)
  {
    state.counters["device_MiB_" + when] = static_cast<double>(total - available) / kMiB;
  }
#endif
}

/// The filters in turn, on ten clouds in turn. Each reading follows the same update.
void thousandUpdates(benchmark::State& state)
{
  const auto backend = usableBackend(state);
  for ([[maybe_unused]] auto iteration : state)
  {
    const auto filters = allFilters(ballWithValues(20), *backend);
    for (std::size_t update = 1; update <= 1000; ++update)
    {
      // The sequence repeats, so that both readings follow the same updates.
      vtkSpindriftFilter* filter = filters[update % 200 % filters.size()];
      filter->SetInputData(ballWithValues(12 + static_cast<int>(update % 10) * 2));
      if (filter->GetExecutive()->Update() == 0)
      {
        state.SkipWithError("An update failed.");
        return;
      }
      if (update == 200 || update == 1000)
      {
        noteMemory(state, update == 200 ? "early" : "last", *backend);
      }
    }
  }
}

/// Loops over the time line, and jumps at every twentieth frame.
void tenThousandFrames(benchmark::State& state)
{
  const auto backend = usableBackend(state);
  for ([[maybe_unused]] auto iteration : state)
  {
    constexpr std::size_t frames = 500;
    constexpr double interval = 0.002;
    vtkNew<vtkDamBreakSource> source;
    source->SetBackend(static_cast<int>(*backend));
    source->SetSpacing(0.04);
    source->SetFrameInterval(interval);
    source->SetEndTime(frames * interval);
    source->SetCheckpointMemory(0.004);
    Random random(1);
    for (std::size_t shown = 1, frame = 0; shown <= 10000; ++shown)
    {
      frame = shown % 1000 == 0 ? frames
        : shown % 20 == 0       ? random.below(frames)
                                : (frame + 1) % frames;
      if (source->UpdateTimeStep(static_cast<double>(frame) * interval) == 0)
      {
        state.SkipWithError("A frame failed.");
        return;
      }
      if (shown == 1000 || shown == 10000)
      {
        noteMemory(state, shown == 1000 ? "early" : "last", *backend);
      }
    }
  }
}

/// For each filter, the longest wait after an abort from another thread, tried at eight moments.
void abortDelay(benchmark::State& state)
{
  const auto backend = usableBackend(state);
  for ([[maybe_unused]] auto iteration : state)
  {
    // In random order, the first tasks of a walk write all over its outputs.
    std::vector<Point> points = ball(static_cast<int>(state.range(1)), 0.2);
    std::shuffle(points.begin(), points.end(), std::mt19937_64(1));
    const auto input = withValues(points);
    state.counters["points"] = static_cast<double>(input->GetNumberOfPoints());
    for (auto& filter : allFilters(input, *backend))
    {
      const auto start = Clock::now();
      filter->Update();
      const Seconds whole = Clock::now() - start;
      double& longest = state.counters[filter->GetClassName()].value;
      for (int moment = 0; moment < 8; ++moment)
      {
        input->Modified();
        filter->AbortExecuteOff();
        auto asked = std::async(std::launch::async,
          [&]
          {
            // Setting up comes first, and has the fewest chances to stop.
            std::this_thread::sleep_for(whole * std::pow((moment + 1) / 8.5, 2));
            filter->SetAbortExecuteAndUpdateTime();
            return Clock::now();
          });
        filter->Update();
        const auto answered = Clock::now();
        longest = std::max(longest, Seconds(answered - asked.get()).count());
      }
      filter = nullptr;
    }
  }
}

/// Five billion pairs, with 2 GiB of address space to spare.
void refusalUnderCap(benchmark::State& state)
{
  vtkNew<vtkNeighborPairsFilter> filter;
  vtkNew<vtkCallbackCommand> silence;
  filter->AddObserver(vtkCommand::ErrorEvent, silence);
  filter->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, silence);
  filter->SetInputData(polyDataOf(Random(1).box(10000000), VTK_FLOAT));
  filter->SetRadius(standardRadius(10000000 / 20));
  rlimit before{};
  getrlimit(RLIMIT_AS, &before);
  const rlimit capped{ static_cast<rlim_t>(processBytes()[0] + 2048 * kMiB), before.rlim_max };
  setrlimit(RLIMIT_AS, &capped);
  for ([[maybe_unused]] auto iteration : state)
  {
    if (filter->GetExecutive()->Update() != 0)
    {
      state.SkipWithError("It was not refused.");
    }
  }
  setrlimit(RLIMIT_AS, &before);
}

constexpr int kGpu = static_cast<int>(Backend::GPU);
constexpr int kCpu = static_cast<int>(Backend::CPU);

BENCHMARK(thousandUpdates)->ArgName("backend")->Arg(kGpu)->Arg(kCpu)->Apply(singleRun);
BENCHMARK(tenThousandFrames)->ArgName("backend")->Arg(kGpu)->Arg(kCpu)->Apply(singleRun);
BENCHMARK(abortDelay)
  ->ArgNames({ "backend", "radius" })
  ->ArgsProduct({ { kGpu, kCpu }, { 62, 134 } })
  ->Apply(singleRun);
BENCHMARK(refusalUnderCap)->Apply(singleRun);

} // namespace
} // namespace spindrift::test
