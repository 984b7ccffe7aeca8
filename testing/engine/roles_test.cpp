// Clouds in which some points are only queries, and some only sources.
#include "spindrift/analyses/density.h"
#include "spindrift/query_search.h"
#include "testing/engine/jobs.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

#include <numeric>

namespace spindrift::test
{
namespace
{

using QueriesAndSources = SearchTest;

TEST_P(QueriesAndSources, ListsAndDensitiesAgreeWithTheOracle)
{
  for (const int seed : seedsToTry())
  {
    SCOPED_TRACE(seed);
    const Scene scene = withOneSidedRoles(randomScene(seed), seed);
    expectExactLists(scene);
    if (scene.search.criterion != Criterion::Contact)
    {
      expectRightDensity(scene, scene.density.dimension);
    }
    ASSERT_FALSE(HasFailure());
  }
}

TEST_P(QueriesAndSources, ADensityAtTheEdgeOfASupportMayBeTooSmallForFloat)
{
  Scene scene;
  scene.inFloat = true;
  scene.points = { { 0, 0, 0 }, { 0.999, 0, 0 } };
  scene.roles = { Role::Source, Role::Query };
  scene.search.radius = 1;
  scene.density.dimension = 3;
  scene.density.mass = 1e-30;
  const double density = SceneSearch(scene, execution()).densities().values[1];
  EXPECT_GT(density, 0);
  EXPECT_LT(density, std::numeric_limits<float>::min());
  scene.density.mass = 1e-50;
  EXPECT_THAT([&] { SceneSearch(scene, execution()).densities(); }, refusesWith("range of float"));
}

TEST_P(QueriesAndSources, ClustersAreTheQueriesThatThePairsConnect)
{
  for (const int seed : seedsToTry())
  {
    const Scene scene = withOneSidedRoles(randomScene(seed), seed);
    if (!isSymmetric(scene.search.criterion))
    {
      continue;
    }
    const std::size_t size = scene.points.size();
    std::vector<std::size_t> labels(size);
    std::iota(labels.begin(), labels.end(), 0);
    for (const auto& [i, j] : oracle::pairsOf(scene))
    {
      const std::size_t from = labels[i];
      const std::size_t to = labels[j];
      std::replace(labels.begin(), labels.end(), from, to);
    }
    std::vector<PointId> members(size, 0);
    for (std::size_t id = 0; id < size; ++id)
    {
      members[labels[id]] += oracle::isCounted(scene, id) ? 1 : 0;
    }
    std::vector<PointId> sizes(size, -7);
    const PointId count = SceneSearch(scene, execution())->clusters({ {}, hostSpan(sizes) });
    ASSERT_EQ(count, size - std::count(members.begin(), members.end(), 0)) << seed;
    for (std::size_t id = 0; id < size; ++id)
    {
      const std::size_t original = oracle::originalOf(scene, id);
      ASSERT_EQ(sizes[id], oracle::isCounted(scene, original) ? members[labels[original]] : 0)
        << "seed " << seed << ", point " << id;
    }
  }
}

TEST_P(QueriesAndSources, APointThatIsOnlyASourceStillHasAVolume)
{
  Scene scene;
  scene.points = jittered(lattice({ 9, 9, 9 }, 1), 0.2);
  scene.masses = Random(1).logUniforms(scene.points.size(), 1, 2);
  scene.search.radius = 2;
  std::vector<double> field;
  field.reserve(scene.points.size());
  for (const Point& point : scene.points)
  {
    field.push_back(std::sin(point[0]) + point[2] * point[2]);
  }
  const auto gradientsOf = [&](const Scene& some)
  {
    std::vector<double> gradients(3 * field.size());
    GradientOutputs outputs;
    outputs.gradient = hostSpan(gradients);
    SceneSearch(some, execution())->gradient({ sphOf(some), {} }, { hostSpan(field), 1 }, outputs);
    return gradients;
  };
  for (const double wallTop : { 2.5, 6.5 })
  {
    Scene withWall = scene;
    std::vector<double> expected = gradientsOf(scene);
    for (std::size_t id = 0; id < field.size(); ++id)
    {
      withWall.roles.push_back(scene.points[id][2] < wallTop ? Role::Source : Role::Particle);
      std::fill_n(&expected[3 * id], withWall.roles.back() == Role::Source ? 3 : 0, kNaN);
    }
    expectSame({ {}, gradientsOf(withWall) }, { {}, expected });
  }
}

TEST_P(QueriesAndSources, SeparateQueryPoints)
{
  constexpr std::size_t sources = 500;
  constexpr std::size_t queries = 70;
  Scene scene;
  scene.points = Random(1).box(sources + queries);
  scene.points[sources] = scene.points[0];
  scene.roles.resize(sources, Role::Source);
  scene.roles.resize(sources + queries, Role::Query);
  scene.masses = Random(2).logUniforms(sources, 1, 2);
  scene.search.radius = 0.2;
  scene.makePeriodic(0, 0, 1);
  const std::vector<double> xyz = flatten<double>(scene.points);
  const RealInput ofSources = hostSpan(xyz.data(), 3 * sources);
  const RealInput ofQueries = hostSpan(xyz.data() + 3 * sources, 3 * queries);

  QuerySearch search(ofSources, ofQueries, scene.search, execution());
  std::vector<PointId> counts(queries);
  Lists lists;
  lists.ids.resize(search.count(hostSpan(counts)));
  lists.offsets.resize(queries + 1);
  search.table(hostSpan(lists.offsets), hostSpan(lists.ids));
  std::vector<double> densities(queries);
  Density density;
  density.density.bind(hostSpan(densities));
  search.run({ density, { sphOf(scene), {} } });

  SearchParameters nearest = scene.search;
  nearest.criterion = Criterion::Nearest;
  nearest.neighbors = 5;
  std::vector<double> distances(queries);
  QuerySearch(ofSources, ofQueries, nearest, execution()).nearestDistances(hostSpan(distances));
  for (std::size_t query = 0; query < queries; ++query)
  {
    const std::size_t id = sources + query;
    EXPECT_EQ(lists.sortedRow(query), oracle::neighborsOf(scene, id));
    EXPECT_EQ(counts[query], lists.sortedRow(query).size());
    EXPECT_NEAR(densities[query], oracle::densityOf(scene, id, 3), 1e-12 * densities[query]);
    EXPECT_EQ(distances[query], oracle::nearestDistance(scene, id, 5));
  }

  counts.resize(sources);
  EXPECT_THAT([&] { search.count(hostSpan(counts)); }, refusesWith("counts has 500", "70"));
  EXPECT_THAT([&] { QuerySearch(deviceSpan(xyz.data(), 3), ofQueries, nearest); },
    refusesWith("sources is in device memory", "roles"));
}

SPINDRIFT_ON_EACH_BACKEND(QueriesAndSources);

} // namespace
} // namespace spindrift::test
