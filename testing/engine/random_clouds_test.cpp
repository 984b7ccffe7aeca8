// Seeded draws of clouds, scales, ties, boxes, roles and criteria, each held against the oracle.
#include "testing/engine/search_test.h"

#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cstdlib>

namespace spindrift::test
{
namespace
{

class RandomClouds : public SearchTest
{
protected:
  void expectAgreement(int cases);
};

void drawPoints(Random& random, Scene& scene)
{
  const std::size_t size = 1 + random.below(400);
  const Point extent{ random.chance(0.9) ? 1.0 : 0.0, random.chance(0.8) ? random.uniform() : 0,
    1 };
  scene.points = random.box(size, { 0, 0, 0 }, extent);
  const bool onLattice = random.chance(0.3);
  const double clumpShift = random.chance(0.3) ? random.logUniform(1, 1e5) : 0;
  for (Point& point : scene.points)
  {
    const double shift = clumpShift * static_cast<double>(random.below(3));
    for (double& coordinate : point)
    {
      coordinate = (onLattice ? std::round(10 * coordinate) / 10 : coordinate) + shift;
    }
  }
  scene.search.radius =
    onLattice ? 0.1 * static_cast<double>(1 + random.below(3)) : random.logUniform(0.01, 0.45);
}

void drawCriterion(Random& random, Scene& scene)
{
  scene.search.criterion = static_cast<Criterion>(random.below(3));
  const bool contact = scene.search.criterion == Criterion::Contact;
  const double largest = scene.search.radius / (contact ? 2 : 1);
  const double spread = random.chance(0.3) ? 1 : random.logUniform(1, 1e3);
  scene.radii = random.logUniforms(scene.points.size(), largest / spread, largest);
  if (random.chance(0.2))
  {
    scene.radii[random.below(scene.radii.size())] = 0;
  }
  scene.search.skin = random.chance(0.5) ? 0 : random.uniform(0, 0.05);
  scene.search.radiusScale = random.chance(0.5) ? 1 : random.uniform(0.5, 1);
}

void drawOptions(Random& random, Scene& scene)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (random.chance(0.25))
    {
      const double lower = random.chance(0.5) ? 0 : random.uniform(-3, 3);
      scene.makePeriodic(
        axis, lower, lower + (random.chance(0.7) ? 1.001 : random.logUniform(1.001, 1e6)));
    }
  }
  if (random.chance(0.3))
  {
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      scene.roles.push_back(
        random.chance(0.7) ? Role::Particle : static_cast<Role>(1 + random.below(2)));
    }
  }
  if (random.chance(0.5))
  {
    scene.masses = random.logUniforms(scene.points.size(), 1, random.logUniform(1, 1e4));
  }
  scene.density.kernel = static_cast<Kernel>(random.below(7));
  scene.inFloat = random.chance(0.5);
}

void rescale(Scene& scene, double scale)
{
  for (Point& point : scene.points)
  {
    point = { scale * point[0], scale * point[1], scale * point[2] };
  }
  for (double& radius : scene.radii)
  {
    radius *= scale;
  }
  for (double& bound : scene.search.box.bounds)
  {
    bound *= scale;
  }
  scene.search.radius *= scale;
  scene.search.skin *= scale;
}

void RandomClouds::expectAgreement(int cases)
{
  for (int seed = 0; seed < cases && !HasFailure(); ++seed)
  {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Scene scene;
    drawPoints(random, scene);
    drawCriterion(random, scene);
    drawOptions(random, scene);
    const bool extreme = random.chance(0.3);
    rescale(scene, extreme ? random.logUniform(1e-30, 1e30) : 1);
    // At extreme scales only a density per length fits a float.
    scene.density.dimension = extreme && scene.inFloat ? 1 : 1 + static_cast<int>(random.below(3));
    expectExactLists(scene);
    if (scene.search.criterion != Criterion::Contact)
    {
      expectRightDensity(scene, scene.density.dimension);
    }
  }
}

TEST_P(RandomClouds, AgreeWithTheOracle)
{
  const char* wanted = std::getenv("SPINDRIFT_RANDOM_CASES");
  expectAgreement(wanted != nullptr ? std::stoi(wanted) : 400);
}

using InstructionSets = RandomClouds;

TEST_P(InstructionSets, AllAgreeWithTheOracle)
{
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
  {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expectAgreement(100);
  }
  hwy::SetSupportedTargetsForTest(0);
}

INSTANTIATE_TEST_SUITE_P(
  , InstructionSets, ::testing::Values(Backend::CPU), ::testing::PrintToStringParamName());

Scene largeScene(Criterion criterion)
{
  Random random(1);
  Scene scene;
  scene.inFloat = true;
  scene.points = random.box(200000);
  scene.radii = random.logUniforms(scene.points.size(), 0.0005, 0.02);
  scene.masses = random.logUniforms(scene.points.size(), 1, 2);
  scene.search.criterion = criterion;
  scene.search.radius = 0.02;
  scene.makePeriodic(1, 0, 1);
  return scene;
}

TEST_P(RandomClouds, LargeOnesGiveTheSameBytesWithAnyNumberOfThreads)
{
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  for (const Criterion criterion : { Criterion::Radius, Criterion::Contact, Criterion::Support })
  {
    const Scene scene = largeScene(criterion);
    const bool hasDensity = criterion != Criterion::Contact;
    const Lists lists = expectExactLists(scene, 4999);
    const Densities densities = hasDensity ? expectRightDensity(scene, 3, 4999) : Densities{};
    for (const int threads : { 1, 7 })
    {
      tbb::task_arena(threads).execute(
        [&]
        {
          SceneSearch search(scene, execution());
          const Lists again = search.lists();
          EXPECT_TRUE(again.ids == lists.ids && again.pairs == lists.pairs);
          EXPECT_TRUE(!hasDensity || search.densities().values == densities.values);
        });
    }
  }
}

TEST(Backends, GiveIdenticalPairSets)
{
  Workspace workspace;
  SPINDRIFT_SKIP_WITHOUT_GPU(workspace);
  for (const Criterion criterion : { Criterion::Radius, Criterion::Contact })
  {
    const Scene scene = largeScene(criterion);
    const Lists onGpu = SceneSearch(scene, { Backend::GPU, {}, &workspace, {} }).lists();
    const Lists onCpu = SceneSearch(scene, { Backend::CPU, {}, nullptr, {} }).lists();
    EXPECT_TRUE(onGpu.counts == onCpu.counts);
    EXPECT_TRUE(onGpu.sortedPairs() == onCpu.sortedPairs());
  }
}

SPINDRIFT_ON_EACH_BACKEND(RandomClouds);

} // namespace
} // namespace spindrift::test
