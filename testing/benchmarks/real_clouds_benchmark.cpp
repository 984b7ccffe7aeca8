// Clouds that are far from uniform, beside the standard one: the engine's time for the pair list,
// per point and pair. On the GPU it is from device memory to device memory.
#include "testing/benchmarks/workloads.h"
#include "testing/support/frames.h"

#ifdef SPINDRIFT_HAS_CUDA
#include "testing/support/device_array.h"
#endif

#include <map>

namespace spindrift::test
{
namespace
{

using MakeScene = Scene (*)(std::size_t);

Scene standard(std::size_t size)
{
  Scene scene;
  scene.points = Random(1).box(size);
  scene.search.radius = standardRadius(size);
  return scene;
}

/// Kleefsman's wave as it breaks on the box, with the solver's own radius.
Scene sprayFrame(std::size_t size)
{
  constexpr double waterVolume = 0.6765;
  DamBreak damBreak(
    caseAt(DamBreakCase::Kleefsman3D, std::cbrt(waterVolume / static_cast<double>(size))));
  damBreak.setCheckpointBudget(0);
  const Frame frame(damBreak, std::lround(0.7 / damBreak.plan().setup.frameInterval));
  Scene scene;
  for (std::size_t id = 0; id < frame.size(); ++id)
  {
    const float* at = &frame.positions[3 * id];
    scene.points.push_back({ at[0], at[1], at[2] });
  }
  scene.search.radius = frame.setup.supportRadius();
  return scene;
}

/// The radius gives 50 neighbors on average, and 270 in the core.
Scene plummer(std::size_t size)
{
  Scene scene;
  scene.points = plummerSphere(size, 1);
  // The mean density at its points is 45/1024 of their number.
  scene.search.radius = standardRadius(size) / std::cbrt(45.0 / 1024);
  return scene;
}

/// A sphere's skin with a scanner's noise, in random order, and 50 neighbors.
Scene scan(std::size_t size)
{
  Scene scene;
  scene.search.radius = std::sqrt(200 / static_cast<double>(size));
  scene.points = jittered(sphere(size, 1), scene.search.radius / 10);
  std::shuffle(scene.points.begin(), scene.points.end(), std::mt19937_64(1));
  return scene;
}

Scene packing(std::size_t size)
{
  Random random(1);
  return touchingSpheres(random, random.logUniforms(size, 1, 10));
}

/// The standard cloud with as few pairs as the packing.
Scene sparse(std::size_t size)
{
  Scene scene = standard(size);
  scene.search.radius *= std::cbrt(6.0 / 50);
  return scene;
}

/// The packing with as many pairs as the standard cloud.
Scene densePacking(std::size_t size)
{
  Scene scene = packing(size);
  for (double& radius : scene.radii)
  {
    radius *= std::cbrt(50.0 / 6);
  }
  return scene;
}

/// One point in 10,000 is up to a million sides away.
Scene strays(std::size_t size)
{
  Scene scene = standard(size);
  Random random(2);
  for (std::size_t id = 0; id < size; id += 10000)
  {
    const double far = random.logUniform(10, 1e6);
    scene.points[id] = random.box(1, { -far, -far, -far }, { far, far, far })[0];
  }
  return scene;
}

/// `Array` is made from a vector or a size, and has span().
template <template <class> class Array>
void timePairs(benchmark::State& state, const Scene& scene, Backend backend)
{
  Workspace workspace;
  const Execution execution{ backend, {}, &workspace, {} };
  Array<float> coordinates(flatten<float>(scene.points));
  Array<double> radii(scene.radii);
  SearchParameters parameters = scene.search;
  parameters.radii = radii.span();
  const Cloud cloud{ coordinates.span(), {} };
  Array<Pair> pairs(NeighborSearch(cloud, parameters, execution).count().pairs);
  timeOnFreshInput(
    state, [](std::uint64_t /*seed*/) {},
    [&] {
      NeighborSearch(cloud, parameters, execution).pairs({ pairs.span(), {}, {}, {} });
    });
  state.counters["pairs"] = static_cast<double>(pairs.span().size);
  state.counters["per_point_and_pair"] = { static_cast<double>(cloud.size() + pairs.span().size),
    benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert };
}

template <class T>
struct HostArray : std::vector<T>
{
  explicit HostArray(std::vector<T> values)
    : std::vector<T>(std::move(values))
  {
  }
  explicit HostArray(std::size_t size)
    : std::vector<T>(size)
  {
  }
  Span<T> span() { return hostSpan(*this); }
};

/// Each repetition of a benchmark would make it again.
const Scene& sceneOf(MakeScene makeScene, std::size_t size)
{
  static std::map<std::pair<MakeScene, std::size_t>, Scene> scenes;
  Scene& scene = scenes[{ makeScene, size }];
  return scene.points.empty() ? scene = makeScene(size) : scene;
}

void realCloud(benchmark::State& state, MakeScene makeScene)
{
  const auto backend = static_cast<Backend>(state.range(0));
  if (!canRun(state, makeScene == sprayFrame ? Backend::GPU : backend))
  {
    return;
  }
  if (backend == Backend::CPU)
  {
    timePairs<HostArray>(state, sceneOf(makeScene, state.range(1)), backend);
  }
  else
  {
#ifdef SPINDRIFT_HAS_CUDA
    timePairs<DeviceArray>(state, sceneOf(makeScene, state.range(1)), backend);
#endif
  }
}

void aMillion(benchmark::internal::Benchmark* benchmark)
{
  fewRuns(benchmark->ArgNames({ "backend", "points" })
            ->ArgsProduct(
              { { static_cast<int>(Backend::GPU), static_cast<int>(Backend::CPU) }, { 1000000 } }));
}

void alsoTenMillion(benchmark::internal::Benchmark* benchmark)
{
  aMillion(benchmark);
  benchmark->Args({ static_cast<int>(Backend::GPU), 10000000 });
}

BENCHMARK_CAPTURE(realCloud, standard, standard)->Apply(alsoTenMillion);
BENCHMARK_CAPTURE(realCloud, sprayFrame, sprayFrame)->Apply(aMillion);
BENCHMARK_CAPTURE(realCloud, plummer, plummer)->Apply(alsoTenMillion);
BENCHMARK_CAPTURE(realCloud, scan, scan)->Apply(alsoTenMillion);
BENCHMARK_CAPTURE(realCloud, packing, packing)->Apply(alsoTenMillion);
BENCHMARK_CAPTURE(realCloud, sparse, sparse)->Apply(alsoTenMillion);
BENCHMARK_CAPTURE(realCloud, densePacking, densePacking)->Apply(alsoTenMillion);
BENCHMARK_CAPTURE(realCloud, strays, strays)->Apply(alsoTenMillion);

} // namespace
} // namespace spindrift::test
