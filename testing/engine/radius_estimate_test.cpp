#include "testing/engine/search_test.h"

#include <algorithm>

namespace spindrift::test
{
namespace
{

double estimate(const Scene& scene)
{
  const auto coordinates = flatten<double>(scene.points);
  return estimateRadius({ hostSpan(coordinates), hostSpan(scene.roles) }, scene.search.box);
}

double estimate(std::vector<Point> points)
{
  Scene scene;
  scene.points = std::move(points);
  return estimate(scene);
}

PointId medianNeighbors(std::vector<Point> points)
{
  Scene scene;
  scene.points = std::move(points);
  scene.search.radius = estimate(scene);
  std::vector<PointId> counts(scene.points.size());
  SceneSearch(scene, { Backend::CPU, {}, nullptr, {} })->count(hostSpan(counts));
  std::sort(counts.begin(), counts.end());
  return counts[counts.size() / 2];
}

TEST(RadiusEstimate, GivesAboutFiftyNeighborsOrTwentyInAPlane)
{
  Random random(1);
  EXPECT_NEAR(medianNeighbors(random.box(2000)), 50, 7);
  EXPECT_NEAR(medianNeighbors(random.box(200000)), 50, 7);
  EXPECT_NEAR(medianNeighbors(sphere(100000, 1e-9)), 50, 7);
  EXPECT_NEAR(medianNeighbors(random.box(100000, { 0, 5, 0 }, { 3, 5, 1 })), 20, 3);
  EXPECT_EQ(medianNeighbors(lattice({ 40, 40, 40 }, 0.1)), 56);
  EXPECT_EQ(medianNeighbors(lattice({ 200, 200, 1 }, 0.1)), 20);
  EXPECT_EQ(medianNeighbors(turned(lattice({ 200, 200, 1 }, 0.1), 0.3, 0.7)), 20);
}

TEST(RadiusEstimate, FitsAShortBoxUnlessThatLeavesNoNeighbor)
{
  Scene scene;
  scene.points = lattice({ 3, 3, 3 }, 1);
  const double open = estimate(scene);
  scene.makePeriodic(1, 0, 3);
  EXPECT_NEAR(estimate(scene), 1.32, 0.011);
  scene.makePeriodic(1, 0, 100);
  EXPECT_EQ(estimate(scene), open);

  scene.points = lattice({ 30, 30, 1 }, 1);
  scene.makePeriodic(2, -0.5, 0.5);
  EXPECT_GT(estimate(scene), 2);
}

TEST(RadiusEstimate, CanBeAborted)
{
  const auto coordinates = flatten<double>(Random(1).box(1000));
  const Cloud cloud{ hostSpan(coordinates), {} };
  EXPECT_THROW(estimateRadius(cloud, {}, AllGather(), [](double) { return false; }), Aborted);
  EXPECT_EQ(
    estimateRadius(cloud, {}, AllGather(), [](double) { return true; }), estimateRadius(cloud));
}

TEST(RadiusEstimate, IgnoresOrderStraysAndGhosts)
{
  Scene scene;
  scene.points = Random(2).box(100000);
  const double radius = estimate(scene);
  std::sort(scene.points.begin(), scene.points.end());
  EXPECT_EQ(estimate(scene), radius);

  scene.roles.assign(100000, Role::Particle);
  for (std::size_t id = 0; id < 50000; ++id)
  {
    scene.points.push_back(scene.points[id]);
    scene.roles.push_back(Role::Duplicate);
  }
  EXPECT_EQ(estimate(scene), radius);

  scene.points.insert(scene.points.end(), { { 1e30, 0, 0 }, { kNaN, 0, 0 } });
  scene.roles.resize(scene.points.size(), Role::Particle);
  EXPECT_NEAR(estimate(scene), radius, 0.02 * radius);
}

TEST(RadiusEstimate, CloudsWithFewPositions)
{
  EXPECT_EQ(estimate(std::vector<Point>{}), 1);
  EXPECT_EQ(estimate(std::vector<Point>(100000, { 1, 2, 3 })), 1);
  EXPECT_NEAR(estimate({ { 0, 0, 0 }, { 3, 4, 0 } }), 5.05, 0.011);
}

TEST(RadiusEstimate, AllowsForPointsThatCoincideAcrossTheBox)
{
  std::vector<double> coordinates;
  for (int id = 0; id < 52; ++id)
  {
    const int layer = id / 4;
    coordinates.insert(coordinates.end(), { id % 2 * 1.0, id % 4 < 2 ? 0.0 : 1.0, layer / 12.0 });
  }
  EXPECT_EQ(
    estimateRadius({ hostSpan(coordinates), {} }, { { true, true, true }, { 0, 1, 0, 1, 0, 1 } }),
    0.44);
}

} // namespace
} // namespace spindrift::test
