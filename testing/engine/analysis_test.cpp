// What the engine does for any analysis, shown on the one in examples/analysis.
#include "spindrift/analyses/radial_distribution.h"
#include "testing/engine/neighbor_means.h"
#include "testing/support/random_scene.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace spindrift::test
{
namespace
{

class AnyAnalysis : public SearchTest
{
protected:
  /// The roughness of two neighbors among many lone points, for each pair of values.
  double roughnessOf(const std::vector<double>& differences)
  {
    Scene scene;
    std::vector<double> values;
    for (const double difference : differences)
    {
      const auto x = static_cast<double>(2 * values.size());
      scene.points.insert(scene.points.end(), { { x, 0, 0 }, { x, 1, 0 } });
      scene.roles.insert(scene.roles.end(), { Role::Query, Role::Source });
      values.insert(values.end(), { 0, difference });
    }
    scene.search.radius = 1;
    double roughness = -7;
    NeighborMean analysis;
    analysis.value.bind(hostSpan(values));
    analysis.roughness.bind(hostSpan(&roughness, 1));
    SceneSearch(scene, execution())->run(analysis);
    return roughness;
  }
};

TEST_P(AnyAnalysis, AgreesWithTheOracleUnderEachCriterionAndRole)
{
  for (const int seed : seedsToTry())
  {
    SCOPED_TRACE(seed);
    const Scene scene =
      seed % 3 == 0 ? randomScene(seed) : withOneSidedRoles(randomScene(seed), seed);
    SceneSearch search(scene, execution());
    expectSame(neighborMeansOf(scene, search), trueNeighborMeans(scene));
    ASSERT_FALSE(HasFailure());
  }
}

TEST_P(AnyAnalysis, TotalsAreTheSameOnAnyNumberOfThreads)
{
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  const Scene scene = sceneFor(allJobs()[1], 40);
  SceneSearch search(scene, execution());
  const Results expected = neighborMeansOf(scene, search);
  for (const int threads : { 1, 7 })
  {
    tbb::task_arena(threads).execute([&] { expectSame(neighborMeansOf(scene, search), expected); });
  }
}

TEST_P(AnyAnalysis, ASumLosesNoSmallTerm)
{
  // One by one in double, each 1 would vanish beside 2^54.
  std::vector<double> differences(4001, 1);
  differences[0] = 0x1p27;
  EXPECT_EQ(roughnessOf(differences), 0x1p54 + 4000);
  EXPECT_EQ(roughnessOf({ 0x1p-537, 0x1p-537 }), 0x1p-1073);
  EXPECT_EQ(roughnessOf({ 1, kInfinity }), kInfinity);
  EXPECT_THAT(roughnessOf({ 1, kNaN }), ::testing::IsNan());
  EXPECT_EQ(roughnessOf({}), 0);
}

TEST(ExactSums, CancelExactlyAtEveryScale)
{
  const auto sumOf = [](const std::vector<double>& terms)
  {
    std::array<std::int64_t, ExactSum::kWords> words{};
    for (const double term : terms)
    {
      ExactSum::add(words.data(), term);
    }
    return ExactSum::valueOf(words.data());
  };
  Random random(1);
  for (int round = 0; round < 2000; ++round)
  {
    const double large =
      std::ldexp(random.uniform(-1, 1), static_cast<int>(random.below(2098)) - 1074);
    const double small =
      std::ldexp(random.uniform(-1, 1), static_cast<int>(random.below(2098)) - 1074);
    ASSERT_EQ(sumOf({ large, small, -large }), small);
  }
  constexpr double most = std::numeric_limits<double>::max();
  EXPECT_EQ(sumOf({ most, most, -most }), most);
  EXPECT_EQ(sumOf({ -most, -most }), -kInfinity);
  EXPECT_THAT(sumOf({ kInfinity, -kInfinity }), ::testing::IsNan());
}

TEST_P(AnyAnalysis, BadArraysAndCriteriaAreRefusedByName)
{
  Scene scene;
  scene.points = lattice({ 4, 4, 4 }, 1);
  scene.search.radius = 1;
  SceneSearch search(scene, execution());
  NeighborMean analysis;
  const auto running = [&] { search->run(analysis); };
  EXPECT_THAT(running, refusesWith("Value has 0 values", "64"));

  const std::vector<double> values(64, 1e100);
  analysis.value.bind(hostSpan(values));
  std::vector<std::int64_t> coordination(3);
  analysis.coordination.bind(hostSpan(coordination));
  EXPECT_THAT(running, refusesWith("Coordination has 3 values", "32"));

  analysis.coordination.components = 3;
  EXPECT_THAT(running, refusesWith("entry of Coordination", "from 0 to 2"));

  analysis.coordination.bind({});
  std::vector<float> means(64);
  analysis.mean.bind(hostSpan(means));
  EXPECT_THAT(running, refusesWith("Mean", "range of float"));

  AnalysisJob idle(analysis);
  idle.sweeps = 0;
  EXPECT_THAT([&] { search->run(idle); }, refusesWith("sweeps", "at least 1"));

  scene.search.criterion = Criterion::Nearest;
  scene.search.neighbors = 3;
  EXPECT_THAT([&] { SceneSearch(scene, execution())->run(RadialDistribution(5)); },
    refusesWith("Radial Distribution", "Nearest", "Use Radius"));
}

SPINDRIFT_ON_EACH_BACKEND(AnyAnalysis);

} // namespace
} // namespace spindrift::test
