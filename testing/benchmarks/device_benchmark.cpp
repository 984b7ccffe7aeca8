// The engine from device memory to device memory, survey and sort included.
#include "testing/benchmarks/workloads.h"
#include "testing/support/device_array.h"

namespace spindrift::test
{
namespace
{

enum class Box
{
  Open,
  Periodic,
  Tilted
};

/// Times job(search) on the standard workload. makeJob(size) gives the job, which owns its outputs.
template <class Real, class MakeJob>
void timeOnDevice(benchmark::State& state, Box box, const MakeJob& makeJob)
{
  Workspace workspace;
  if (!canRun(state, Backend::GPU))
  {
    return;
  }
  const auto size = static_cast<std::size_t>(state.range(0));
  std::vector<Real> host(3 * size);
  const DeviceArray<Real> coordinates(3 * size);
  SearchParameters parameters;
  parameters.radius = standardRadius(size);
  const bool periodic = box != Box::Open;
  const double tilt = box == Box::Tilted ? kTilt : 0;
  parameters.box =
    withTilt({ { periodic, periodic, periodic }, { 0, 1, 0, 1, 0, 1 } }, { tilt, tilt, tilt });
  const auto job = makeJob(size);
  timeOnFreshInput(
    state,
    [&](std::uint64_t seed)
    {
      fillUniform(host.data(), size, seed);
      shear(host.data(), box == Box::Tilted ? size : 0);
      must(cudaMemcpy(
        coordinates.span().data, host.data(), host.size() * sizeof(Real), cudaMemcpyHostToDevice));
      must(cudaDeviceSynchronize());
    },
    [&]
    {
      NeighborSearch search(
        { coordinates.span(), {} }, parameters, { Backend::GPU, {}, &workspace, {} });
      job(search);
    });
  state.counters["bytes_per_point"] =
    static_cast<double>(workspace.takePeakDeviceBytes()) / static_cast<double>(size);
}

template <class Real, Box Kind = Box::Open>
void deviceDensity(benchmark::State& state)
{
  timeOnDevice<Real>(state, Kind,
    [](std::size_t size)
    {
      return [density = DeviceArray<Real>(size), counts = DeviceArray<PointId>(size)](
               NeighborSearch& search) { search.density({}, density.span(), counts.span()); };
    });
}

void deviceCounts(benchmark::State& state)
{
  timeOnDevice<float>(state, Box::Open,
    [](std::size_t size)
    {
      return [counts = DeviceArray<PointId>(size)](NeighborSearch& search)
      { search.count(counts.span()); };
    });
}

void deviceTable(benchmark::State& state)
{
  timeOnDevice<float>(state, Box::Open,
    [](std::size_t size)
    {
      return [offsets = DeviceArray<std::int64_t>(size + 1), ids = DeviceArray<PointId>(51 * size)](
               NeighborSearch& search)
      { search.table(offsets.span(), ids.span(0, search.count().entries)); };
    });
}

void devicePairs(benchmark::State& state)
{
  timeOnDevice<float>(state, Box::Open,
    [](std::size_t size)
    {
      return [pairs = DeviceArray<Pair>(26 * size)](NeighborSearch& search) {
        search.pairs({ pairs.span(0, search.count().pairs), {}, {}, {} });
      };
    });
}

void devicePairsInAnyOrder(benchmark::State& state)
{
  timeOnDevice<float>(state, Box::Open,
    [](std::size_t size)
    {
      return [pairs = DeviceArray<Pair>(26 * size)](NeighborSearch& search) {
        search.pairsInAnyOrder({ pairs.span(0, search.countPairsInAnyOrder()), {}, {}, {} });
      };
    });
}

void deviceClusters(benchmark::State& state)
{
  timeOnDevice<float>(state, Box::Open,
    [](std::size_t size)
    {
      return [ids = DeviceArray<PointId>(size), sizes = DeviceArray<PointId>(size)](
               NeighborSearch& search) {
        search.clusters({ ids.span(), sizes.span() });
      };
    });
}

void deviceFreeSurface(benchmark::State& state)
{
  timeOnDevice<float>(state, Box::Open,
    [](std::size_t size)
    {
      return [measure = DeviceArray<float>(size), normals = DeviceArray<float>(3 * size)](
               NeighborSearch& search) {
        search.freeSurface({}, { measure.span(), normals.span() });
      };
    });
}

/// Of a vector, with the densities summed.
void deviceGradient(benchmark::State& state)
{
  timeOnDevice<float>(state, Box::Open,
    [](std::size_t size)
    {
      std::vector<float> values(3 * size);
      fillUniform(values.data(), size, 0);
      return [field = DeviceArray<float>(values), gradient = DeviceArray<float>(9 * size)](
               NeighborSearch& search)
      {
        GradientOutputs outputs;
        outputs.gradient = gradient.span();
        search.gradient({}, { field.span(), 3 }, outputs);
      };
    });
}

constexpr std::int64_t kPoints = 10000000;

BENCHMARK(deviceDensity<float>)->RangeMultiplier(10)->Range(10000, 10 * kPoints)->Apply(fewRuns);
BENCHMARK(deviceDensity<double>)->Arg(kPoints)->Apply(fewRuns);
BENCHMARK(deviceDensity<float, Box::Periodic>)
  ->Name("devicePeriodicDensity")
  ->Arg(kPoints)
  ->Apply(fewRuns);
BENCHMARK(deviceDensity<float, Box::Tilted>)
  ->Name("deviceTiltedDensity")
  ->Arg(kPoints)
  ->Apply(fewRuns);
BENCHMARK(deviceCounts)->Arg(kPoints)->Apply(fewRuns);
BENCHMARK(deviceTable)->RangeMultiplier(10)->Range(10000, 10 * kPoints)->Apply(fewRuns);
BENCHMARK(devicePairs)->Arg(kPoints)->Apply(fewRuns);
BENCHMARK(devicePairsInAnyOrder)->Arg(kPoints)->Apply(fewRuns);
BENCHMARK(deviceClusters)->Arg(kPoints)->Apply(fewRuns);
BENCHMARK(deviceFreeSurface)->Arg(kPoints)->Apply(fewRuns);
BENCHMARK(deviceGradient)->Arg(kPoints)->Apply(fewRuns);

} // namespace
} // namespace spindrift::test
