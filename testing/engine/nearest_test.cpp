// Criterion::Nearest: each point's support is the distance to its k-th neighbor.
#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

#include <algorithm>

namespace spindrift::test
{
namespace
{

using ::testing::Each;
using ::testing::IsNan;

class Nearest : public SearchTest
{
protected:
  static Scene sceneOf(std::vector<Point> points, PointId k)
  {
    Scene scene;
    scene.points = std::move(points);
    scene.search.criterion = Criterion::Nearest;
    scene.search.neighbors = k;
    scene.search.radiusName = "TargetNeighbors";
    return scene;
  }

  std::vector<double> distancesOf(const Scene& scene)
  {
    std::vector<double> distances(scene.points.size(), -1);
    SceneSearch(scene, execution())->nearestDistances(hostSpan(distances));
    return distances;
  }

  /// The distances must be the oracle's to the last bit, and the densities those of such supports.
  void expectRight(const Scene& scene, std::size_t stride = 1)
  {
    const std::vector<double> distances = distancesOf(scene);
    const Densities densities = SceneSearch(scene, execution()).densities();
    Scene given = scene;
    given.search.criterion = Criterion::Support;
    given.search.radiusScale = 1;
    given.radii = distances;
    for (std::size_t id = 0; id < distances.size(); id += stride)
    {
      const double expected = oracle::nearestDistance(scene, id, scene.search.neighbors);
      ASSERT_THAT(distances[id], ::testing::NanSensitiveDoubleNear(expected, 0)) << id;
      if (!(expected > 0))
      {
        ASSERT_THAT(densities.values[id], IsNan()) << id;
        continue;
      }
      const std::size_t within = oracle::neighborsOf(given, id).size();
      given.radii[id] = std::nextafter(expected, kInfinity);
      ASSERT_GE(densities.counts[id], std::max<std::size_t>(scene.search.neighbors, within)) << id;
      ASSERT_LE(densities.counts[id], oracle::neighborsOf(given, id).size()) << id;
      const double density =
        oracle::densityOf(given, id, scene.density.dimension != 0 ? scene.density.dimension : 3);
      ASSERT_NEAR(densities.values[id], density, (scene.inFloat ? 2e-5 : 1e-12) * density) << id;
    }
  }
};

TEST_P(Nearest, SupportsOfRandomCloudsAreTheOracles)
{
  int checked = 0;
  for (int seed = 0; seed < 150; ++seed)
  {
    SCOPED_TRACE(seed);
    Scene scene = randomScene(seed);
    scene.search.criterion = Criterion::Nearest;
    scene.search.neighbors = static_cast<PointId>(Random(seed).logUniform(1, 120));
    scene.density.dimension = scene.inFloat ? 1 : scene.density.dimension;
    double farthest = 0;
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      farthest = std::fmax(farthest, oracle::nearestDistance(scene, id, scene.search.neighbors));
    }
    bool fits = farthest < kInfinity;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const auto& [periodic, bounds] = scene.search.box;
      fits = fits && !(periodic[axis] && 2 * farthest >= bounds[2 * axis + 1] - bounds[2 * axis]);
    }
    if (fits)
    {
      ASSERT_NO_FATAL_FAILURE(expectRight(scene));
      ++checked;
    }
    else
    {
      EXPECT_THAT([&] { distancesOf(scene); }, ::testing::Throws<Error>());
    }
  }
  EXPECT_GT(checked, 90);
}

TEST_P(Nearest, OutliersOfAPlummerSphereReachItsCore)
{
  for (const PointId k : { 1, 50, 700 })
  {
    Scene scene = sceneOf(plummerSphere(k < 100 ? 40000 : 8000, 1), k);
    scene.inFloat = k == 50;
    // The stride then meets outliers in plenty.
    scene.points.insert(scene.points.begin(), { 1e9, 0, 0 });
    for (std::size_t id = 200; id < 4000; id += 200)
    {
      scene.points[id] = { 0, 0.1 * static_cast<double>(id), -3 };
    }
    expectRight(scene, 200);
  }
}

TEST_P(Nearest, TiesOfALatticeAllCount)
{
  const Scene scene = sceneOf(lattice({ 9, 9, 9 }, 1), 60);
  expectRight(scene);
  constexpr std::size_t centre = 364;
  EXPECT_EQ(distancesOf(scene)[centre], std::sqrt(6.0));
  // In doubles, the square of that root is less than 6.
  EXPECT_EQ(SceneSearch(scene, execution()).densities().counts[centre], 80);
}

TEST_P(Nearest, ASurfaceOrACurveMayHaveSolidParts)
{
  Random random(4);
  for (const double width : { 0.0, 2.0 })
  {
    Scene scene = sceneOf(random.box(1000), 30);
    for (int index = 0; index < 5000; ++index)
    {
      const double angle = 6 * random.uniform();
      scene.points.push_back(
        { std::cos(angle), std::sin(angle), angle / 6 + width * random.uniform() });
    }
    expectRight(scene, 7);
  }
}

TEST_P(Nearest, ClumpsFarDenserThanTheRestAreResolved)
{
  Random random(3);
  Scene scene = sceneOf(random.box(3000), 32);
  for (const double size : { 1e-3, 1e-7, 1e-12 })
  {
    const auto clump = random.box(900, { 0.5, 0.5, 0.5 }, { 0.5 + size, 0.5 + size, 0.5 + size });
    scene.points.insert(scene.points.end(), clump.begin(), clump.end());
  }
  expectRight(scene, 7);
}

TEST_P(Nearest, CoincidentPointsHaveNoSupportAndNoDensity)
{
  Scene scene = sceneOf(Random(4).box(500), 20);
  scene.points.insert(scene.points.end(), 300, Point{ 0, 0, 0 });
  expectRight(scene, 3);
  EXPECT_EQ(SceneSearch(scene, execution())->summary().zeroRadii, 300);

  scene.points.assign(100, Point{ 1, 2, 3 });
  EXPECT_THAT(distancesOf(scene), Each(0));
}

TEST_P(Nearest, NoParticlesAreNoError)
{
  Scene scene = sceneOf({}, 5);
  EXPECT_THAT(distancesOf(scene), ::testing::IsEmpty());
  scene.points = { { kNaN, 0, 0 }, { 0, kInfinity, 0 } };
  EXPECT_THAT(distancesOf(scene), Each(IsNan()));
}

TEST_P(Nearest, WhatCannotBeFoundIsRefused)
{
  Scene scene = sceneOf(Random(5).box(50), 50);
  const auto search = [&] { distancesOf(scene); };
  EXPECT_THAT(search, refusesWith("TargetNeighbors is 50", "only 50 particles"));
  scene.search.neighbors = -3;
  EXPECT_THAT(search, refusesWith("TargetNeighbors is -3"));
  scene.search.neighbors = 30000;
  EXPECT_THAT(search, refusesWith("TargetNeighbors is 30000", "MaximumMeanNeighbors"));
  scene.search.neighbors = 45;
  scene.makePeriodic(1, 0, 1);
  EXPECT_THAT(search, refusesWith("TargetNeighbors is 45", "half of PeriodicBox"));
  scene = sceneOf(std::vector<Point>(200000, Point{ 1, 1, 1 }), 50);
  EXPECT_THAT(search, refusesWith("TargetNeighbors", "coincide"));
}

SPINDRIFT_ON_EACH_BACKEND(Nearest);

} // namespace
} // namespace spindrift::test
