// Seeded draws of clouds, scales, ties, boxes, roles and criteria, each held against the oracle.
#include "testing/engine/search_test.h"
#include "testing/support/random_scene.h"

#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <numeric>

namespace spindrift::test
{
namespace
{

class RandomClouds : public SearchTest
{
protected:
  void expectAgreement(const std::vector<int>& seeds);
};

void RandomClouds::expectAgreement(const std::vector<int>& seeds)
{
  for (const int seed : seeds)
  {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Scene scene = randomScene(seed);
    expectExactLists(scene);
    if (scene.search.criterion != Criterion::Contact)
    {
      expectRightDensity(scene, scene.density.dimension);
    }
    ASSERT_FALSE(HasFailure());
  }
}

TEST_P(RandomClouds, AgreeWithTheOracle)
{
  expectAgreement(seedsToTry());
}

using InstructionSets = RandomClouds;

TEST_P(InstructionSets, AllAgreeWithTheOracle)
{
  std::vector<int> seeds(100);
  std::iota(seeds.begin(), seeds.end(), 0);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
  {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expectAgreement(seeds);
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
  if (criterion == Criterion::Contact)
  {
    // A heap of grains, for which the search takes several levels.
    const std::vector<Point> heap = random.box(20000, { 0, 0, 0 }, { 0.04, 0.04, 0.04 });
    scene.points.insert(scene.points.end(), heap.begin(), heap.end());
    scene.radii.resize(scene.points.size(), 0.0005);
  }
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
