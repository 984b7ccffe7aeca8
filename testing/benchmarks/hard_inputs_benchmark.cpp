// Hard inputs beside their easy twins: the engine, from host memory to a pair list in host memory.
#include "testing/benchmarks/workloads.h"

namespace spindrift::test
{
namespace
{

using MakeScene = Scene (*)(Random&);

Scene farCube(Random& random)
{
  Scene scene;
  scene.points = random.box(100000, { 8000, 8000, 8000 }, { 8001, 8001, 8001 });
  scene.search.radius = 0.04;
  return scene;
}

Scene farCubeAndStray(Random& random)
{
  Scene scene = farCube(random);
  scene.points.push_back({ 0, 0, 0 });
  return scene;
}

constexpr std::size_t kSpheres = 1000000;

Scene equalRadii(Random& random)
{
  return touchingSpheres(random, std::vector<double>(kSpheres, 1));
}

Scene radiiFrom1To100(Random& random)
{
  return touchingSpheres(random, random.logUniforms(kSpheres, 1, 100));
}

Scene tenRadiiOf100(Random& random)
{
  std::vector<double> radii(kSpheres, 1);
  std::fill_n(radii.begin(), 10, 100);
  return touchingSpheres(random, radii);
}

Scene radiusTooLarge(Random& random)
{
  Scene scene;
  scene.points = random.box(1000000);
  scene.search.radius = 1000 * standardRadius(1000000);
  return scene;
}

Scene parked(Random& random)
{
  Scene scene;
  scene.points = random.box(1000000);
  scene.search.radius = standardRadius(1000000);
  std::fill_n(scene.points.begin(), 50000, Point{ 2, 2, 2 });
  return scene;
}

void hard(benchmark::State& state, MakeScene makeScene)
{
  Workspace workspace;
  Scene scene;
  std::vector<float> coordinates;
  std::vector<Pair> pairs(5 * kSpheres);
  timeOnFreshInput(
    state,
    [&](std::uint64_t seed)
    {
      Random random(seed);
      scene = makeScene(random);
      scene.search.radii = hostSpan(scene.radii);
      coordinates = flatten<float>(scene.points);
    },
    [&]
    {
      try
      {
        NeighborSearch search({ hostSpan(coordinates), {} }, scene.search,
          { static_cast<Backend>(state.range(0)), {}, &workspace, {} });
        const std::size_t count = search.count().pairs;
        search.pairs({ hostSpan(pairs.data(), std::min(count, pairs.size())), {}, {}, {} });
        state.counters["pairs"] = static_cast<double>(count);
      }
      catch (const Error& error)
      {
        if (std::string(error.what()).find("MaximumMeanNeighbors") == std::string::npos)
        {
          throw;
        }
        state.SetLabel("refused");
      }
    });
  state.counters["device_bytes"] = static_cast<double>(workspace.takePeakDeviceBytes());
}

/// Clusters of a scan at a fixed radius, or of the standard cloud with 5 % of its points parked. In
/// both, the number of neighbors grows with the number of points.
void denseClusters(benchmark::State& state, bool isScan)
{
  Workspace workspace;
  const auto size = static_cast<std::size_t>(state.range(1));
  std::vector<float> coordinates;
  std::vector<PointId> ids(size);
  SearchParameters parameters;
  parameters.radius = isScan ? 0.2 : standardRadius(size);
  parameters.maximumMeanNeighbors = kInfinity;
  timeOnFreshInput(
    state,
    [&](std::uint64_t seed)
    {
      std::vector<Point> points =
        isScan ? jittered(sphere(size, 1), 0.002) : Random(seed).box(size);
      std::fill_n(points.begin(), isScan ? 0 : size / 20, Point{ 2, 2, 2 });
      coordinates = flatten<float>(points);
    },
    [&]
    {
      NeighborSearch({ hostSpan(coordinates), {} }, parameters,
        { static_cast<Backend>(state.range(0)), {}, &workspace, {} })
        .clusters({ hostSpan(ids), {} });
    });
}

void atGrowingSizes(benchmark::internal::Benchmark* benchmark)
{
  fewRuns(benchmark->ArgNames({ "backend", "points" })
            ->ArgsProduct({ { static_cast<int>(Backend::GPU), static_cast<int>(Backend::CPU) },
              { 40000, 400000, 4000000 } }));
}

void onBothBackends(benchmark::internal::Benchmark* benchmark)
{
  fewRuns(benchmark->ArgName("backend")
            ->Arg(static_cast<int>(Backend::GPU))
            ->Arg(static_cast<int>(Backend::CPU)));
}

BENCHMARK_CAPTURE(hard, farCube, farCube)->Apply(onBothBackends);
BENCHMARK_CAPTURE(hard, farCubeAndStray, farCubeAndStray)->Apply(onBothBackends);
BENCHMARK_CAPTURE(hard, equalRadii, equalRadii)->Apply(onBothBackends);
BENCHMARK_CAPTURE(hard, radiiFrom1To100, radiiFrom1To100)->Apply(onBothBackends);
BENCHMARK_CAPTURE(hard, tenRadiiOf100, tenRadiiOf100)->Apply(onBothBackends);
BENCHMARK_CAPTURE(denseClusters, scan, true)->Apply(atGrowingSizes);
BENCHMARK_CAPTURE(denseClusters, parked, false)->Apply(atGrowingSizes);
BENCHMARK_CAPTURE(hard, parked, parked)->Apply(onBothBackends);
BENCHMARK_CAPTURE(hard, radiusTooLarge, radiusTooLarge)->Apply(onBothBackends);

} // namespace
} // namespace spindrift::test
