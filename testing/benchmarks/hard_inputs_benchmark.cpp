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
BENCHMARK_CAPTURE(hard, radiusTooLarge, radiusTooLarge)->Apply(onBothBackends);

} // namespace
} // namespace spindrift::test
