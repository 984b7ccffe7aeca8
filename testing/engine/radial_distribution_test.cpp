#include "spindrift/analyses/radial_distribution.h"
#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

namespace spindrift::test
{
namespace
{

using RadialDistributions = SearchTest;

TEST_P(RadialDistributions, CountEachExactDistanceInItsBin)
{
  // A third of these clouds are on lattices, whose distances fall on the edges.
  for (const int seed : seedsToTry())
  {
    Scene scene = seed % 2 == 0 ? randomScene(seed) : withOneSidedRoles(randomScene(seed), seed);
    scene.search.criterion = Criterion::Radius;
    const int bins = std::array{ 1, 6, 30, 100, 60000 }[seed % 5];
    std::vector<std::int64_t> expected(bins, 0);
    std::int64_t counted = 0;
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      if (!oracle::isCounted(scene, id))
      {
        continue;
      }
      ++counted;
      for (const PointId other : oracle::neighborsOf(scene, id))
      {
        const double place = oracle::distance(scene, id, other) * bins / scene.search.radius;
        ++expected[std::min(static_cast<int>(place), bins - 1)];
      }
    }
    std::vector<std::int64_t> pairs(bins, -7);
    std::int64_t queries = -7;
    RadialDistribution distribution(bins);
    distribution.pairs.bind(hostSpan(pairs));
    distribution.queries.bind(hostSpan(&queries, 1));
    SceneSearch(scene, execution())->run(distribution);
    ASSERT_TRUE(pairs == expected) << seed;
    ASSERT_EQ(queries, counted) << seed;
  }
}

TEST_P(RadialDistributions, MaximumMeanNeighborsHoldsWithoutAnArrayOfCounts)
{
  Scene scene;
  scene.points = lattice({ 3, 1, 1 }, 1);
  scene.search.radius = 2;
  scene.search.maximumMeanNeighbors = 1.9;
  EXPECT_THAT([&] { SceneSearch(scene, execution())->run(RadialDistribution(4)); },
    refusesWith("MaximumMeanNeighbors"));
}

SPINDRIFT_ON_EACH_BACKEND(RadialDistributions);

} // namespace
} // namespace spindrift::test
