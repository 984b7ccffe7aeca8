// Inputs that break other neighbor searches.
#include "testing/engine/search_test.h"

#include <algorithm>

namespace spindrift::test
{
namespace
{

using ::testing::Each;
using HardInputs = SearchTest;

Scene sceneOf(std::vector<Point> points, double radius)
{
  Scene scene;
  scene.points = std::move(points);
  scene.search.radius = radius;
  return scene;
}

Scene periodicCube(std::vector<Point> points, double radius)
{
  Scene scene = sceneOf(std::move(points), radius);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    scene.makePeriodic(axis, 0, 1);
  }
  return scene;
}

TEST_P(HardInputs, AFarStrayChangesNoPair)
{
  Scene scene = sceneOf(Random(1).box(100000, { 8000, 8000, 8000 }, { 8001, 8001, 8001 }), 0.04);
  for (const bool inFloat : { true, false })
  {
    scene.inFloat = inFloat;
    scene.points.resize(100000);
    const auto without = SceneSearch(scene, execution()).lists().sortedPairs();
    scene.points.push_back({ 0, 0, 0 });
    EXPECT_TRUE(expectExactLists(scene, 500).sortedPairs() == without);
  }
}

TEST_P(HardInputs, StraysAtTheEndsOfTheNumberRange)
{
  Scene scene = sceneOf(Random(2).box(1000), 0.1);
  for (const double far : { 1e10, -1e18, 1e30, 3e38, -3e38 })
  {
    scene.points.insert(scene.points.end(), 2, { far, 0.5, -far });
  }
  expectAllRight(scene);
  scene.points.insert(
    scene.points.end(), { { 1.7e308, 0, 0 }, { 1.7e308, 0.05, 0 }, { -1.7e308, 0, 0 } });
  expectExactLists(scene);
}

TEST_P(HardInputs, PointsOnBothSidesOfZero)
{
  Scene scene = sceneOf(Random(3).box(1500, { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 }), 0.12);
  scene.points.insert(scene.points.end(), { { -0.0, 0.0, -0.0 }, { 0.0, -0.0, 0.0 } });
  expectAllRight(scene);
}

TEST_P(HardInputs, PointsExactlyAtTheRadiusCount)
{
  EXPECT_EQ(expectAllRight(sceneOf(lattice({ 10, 10, 10 }, 1), 1)), 2700U);
  EXPECT_EQ(expectAllRight(sceneOf(lattice({ 10, 10, 10 }, 1), std::nextafter(1.0, 0))), 0U);
}

TEST_P(HardInputs, TiesThatRoundingDecides)
{
  for (const double radius : { 0.1, 0.2, 0.1 * std::sqrt(2.0), 0.1 * std::sqrt(5.0) })
  {
    expectAllRight(sceneOf(lattice({ 8, 8, 8 }, 0.1, { -0.3, 7, 0.01 }), radius));
  }
}

TEST_P(HardInputs, MapCoordinatesKeepTheirDigits)
{
  const Scene scene = sceneOf(lattice({ 15, 15, 6 }, 0.01, { 500000, 5000000, 100 }), 0.02);
  expectExactLists(scene);
  expectRightDensity(scene);
}

TEST_P(HardInputs, CopiesOfOnePoint)
{
  Scene scene = sceneOf(std::vector<Point>(2000, { 0.3, 0.2, 0.1 }), 0.5);
  scene.inFloat = true;
  const Lists lists = expectExactLists(scene);
  EXPECT_EQ(lists.pairs.size(), 1999000U);
  EXPECT_THAT(lists.distances, Each(0.0));
  scene.density.kernel = Kernel::QuinticSpline;
  expectRightDensity(scene, 3, 100);
}

TEST_P(HardInputs, ARadiusOfZeroFindsCoincidentPoints)
{
  Scene scene = sceneOf(Random(4).box(1000), 0);
  scene.points.insert(scene.points.end(), { scene.points[5], scene.points[5], scene.points[77] });
  EXPECT_EQ(expectExactLists(scene).pairs.size(), 4U);
}

TEST_P(HardInputs, ManyPointsInOneCell)
{
  for (const std::size_t count : { 173, 5000 })
  {
    Scene scene = sceneOf(Random(5).box(count, { 0.01, 0.01, 0.01 }, { 0.02, 0.02, 0.02 }), 1);
    scene.inFloat = true;
    EXPECT_EQ(expectExactLists(scene, 50).pairs.size(), count * (count - 1) / 2);
    expectRightDensity(scene, 3, 100);
  }
}

TEST_P(HardInputs, OneLargeSphereTouchesManySmallOnes)
{
  Scene scene;
  scene.search.criterion = Criterion::Contact;
  scene.points = sphere(40000, 1.004);
  scene.radii.assign(40000, 0.005);
  scene.points.insert(scene.points.begin() + 20000, { 0, 0, 0 });
  scene.radii.insert(scene.radii.begin() + 20000, 1);
  for (const bool inFloat : { true, false })
  {
    scene.inFloat = inFloat;
    EXPECT_EQ(expectExactLists(scene, 200).counts[20000], 40000);
  }
}

TEST_P(HardInputs, RadiiThatDifferAHundredfold)
{
  Random random(6);
  Scene scene;
  scene.search.criterion = Criterion::Contact;
  scene.points = random.box(3000);
  scene.radii = random.logUniforms(3000, 0.001, 0.1);
  EXPECT_GT(expectAllRight(scene), 1000U);
  scene.search.skin = 0.004;
  scene.makePeriodic(0, 0, 1);
  scene.makePeriodic(2, 0, 1);
  expectAllRight(scene);
  heapUp(scene.points, 0.05);
  expectAllRight(scene);
}

/// A coarse test before the exact one would lose some of these, if its margin were too small.
TEST_P(HardInputs, CouplesThatBarelyTouchInEveryDirection)
{
  const std::vector<Point> firsts = jittered(lattice({ 40, 40, 40 }, 5, { -99, -99, -99 }), 0.9);
  const std::vector<Point> directions = sphere(firsts.size(), 0.9999);
  for (const Criterion criterion : { Criterion::Radius, Criterion::Contact })
  {
    Scene scene = sceneOf(firsts, 1);
    scene.inFloat = true;
    scene.search.criterion = criterion;
    scene.radii = Random(7).logUniforms(2 * firsts.size(), 0.1, 0.5);
    for (std::size_t id = 0; id < firsts.size(); ++id)
    {
      const double r =
        criterion == Criterion::Radius ? 1 : scene.radii[id] + scene.radii[scene.points.size()];
      const auto [x, y, z] = directions[id];
      scene.points.push_back(
        { firsts[id][0] + r * x, firsts[id][1] + r * y, firsts[id][2] + r * z });
    }
    EXPECT_THAT(SceneSearch(scene, execution()).lists().counts, Each(1));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      scene.makePeriodic(axis, 1, 201);
    }
    EXPECT_THAT(SceneSearch(scene, execution()).lists().counts, Each(1));
  }
}

TEST_P(HardInputs, PointsOnTheUpperFace)
{
  expectAllRight(sceneOf(lattice({ 9, 9, 9 }, 0.125), 0.25));
  expectAllRight(periodicCube(lattice({ 9, 9, 9 }, 0.125), 0.25));
}

TEST_P(HardInputs, ABoxBarelyLongerThanTwoRadii)
{
  expectAllRight(periodicCube(Random(7).box(400), 1 / 2.1));
  expectAllRight(periodicCube(lattice({ 6, 6, 6 }, 1.0 / 6), std::nextafter(0.5, 0)));
}

TEST_P(HardInputs, PointsOutsideThePeriodicBox)
{
  Random random(8);
  expectAllRight(
    periodicCube(random.box(1000, { -0.02, -0.02, -0.02 }, { 1.02, 1.02, 1.02 }), 0.1));
  expectAllRight(periodicCube(random.box(1000, { -1000, -7, 50 }, { 1000, 7, 51 }), 0.1));
}

TEST_P(HardInputs, PeriodsThatAFloatCannotHold)
{
  Scene farOut = periodicCube(Random(8).box(1500), 0.1);
  farOut.makePeriodic(0, 0, 0.7);
  Random random(9);
  for (Point& point : farOut.points)
  {
    point[0] += random.uniform(-1e5, 1e5);
  }
  EXPECT_GT(expectAllRight(farOut), 1000U);

  Scene huge = sceneOf({ { -0x1p127, 0, 0 }, { 0x1p127, 0.5, 0 }, { 0, 0, 0 } }, 1);
  huge.makePeriodic(0, -0x1p127, 0x1p127);
  huge.inFloat = true;
  EXPECT_EQ(expectExactLists(huge).pairs.size(), 1U);

  Scene tiny = sceneOf({ { 0, 0, 0 }, { 0x1p-140, 0, 0 }, { 1, 0, 0 }, { 0x1p-141, 0, 0 } }, 0);
  tiny.makePeriodic(0, 0, 0x1p-140);
  tiny.inFloat = true;
  // The last two pair too, since their difference rounds to 1, a whole number of periods.
  EXPECT_EQ(expectExactLists(tiny).pairs.size(), 4U);
}

TEST_P(HardInputs, ACloudAtTheCornerOfAHugePeriodicBox)
{
  for (const double length : { 16.0, 819.2, 1e5, 1e9 })
  {
    Scene scene = sceneOf(Random(9).box(800, { -0.3, -0.3, -0.3 }, { 0.3, 0.3, 0.3 }), 0.1);
    for (Point& point : scene.points)
    {
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        scene.makePeriodic(axis, 0, length);
        point[axis] += point[axis] < 0 ? length : 0;
      }
    }
    EXPECT_GT(expectExactLists(scene).pairs.size(), 1000U);
  }
}

TEST_P(HardInputs, PeriodsThatResonateWithAFoldedTable)
{
  for (const double cells : { 1024, 2048, 4096, 6144, 8192, 16384, 32768, 1048576 })
  {
    for (int extra = -2; extra <= 4; ++extra)
    {
      // The grid's cells are 1/256 wider than the radius.
      const double radius = 1 / ((cells + extra + 0.5) * (1 + 1.0 / 256));
      Scene scene = periodicCube(
        Random(9).box(150, { -radius, -radius, -radius }, { radius, radius, radius }), radius);
      expectExactLists(scene);
      scene.search.box.periodic = { false, true, false };
      scene.points.push_back({ 1, 1, 1 });
      expectExactLists(scene);
    }
  }
}

TEST_P(HardInputs, NoPointsOnePointALineAndAPlane)
{
  expectAllRight(sceneOf({}, 1));
  expectAllRight(sceneOf({ { 1, 2, 3 } }, 1));
  expectAllRight(sceneOf(Random(10).box(500, { 1, 0, 3 }, { 1, 1, 3 }), 0.02), 1);
  expectAllRight(sceneOf(Random(11).box(1000, { 0, 2, 0 }, { 1, 2, 1 }), 0.08), 2);
  for (const Criterion criterion : { Criterion::Contact, Criterion::Support })
  {
    Scene empty;
    empty.search.criterion = criterion;
    expectAllRight(empty);
  }
}

TEST_P(HardInputs, PointsThatAreNotFiniteTakeNoPart)
{
  Scene scene = sceneOf(Random(12).box(1000), 0.15);
  scene.points[0][0] = kNaN;
  scene.points[500][1] = kInfinity;
  scene.points[999] = { -kInfinity, kNaN, 0 };
  expectAllRight(scene);
  EXPECT_EQ(SceneSearch(scene, execution())->summary().nonFinitePoints, 3);
  expectAllRight(sceneOf(std::vector<Point>(5, { kNaN, 0, 0 }), 1));
}

TEST_P(HardInputs, DuplicatesGetTheResultsOfTheirOriginals)
{
  Scene scene = sceneOf(Random(13).box(800), 0.15);
  scene.roles.assign(800, Role::Particle);
  const Densities plain = expectRightDensity(scene);
  for (std::size_t id = 0; id < 200; ++id)
  {
    scene.points.push_back(scene.points[id]);
    scene.roles.push_back(id < 150 ? Role::Duplicate : Role::Hidden);
  }
  expectAllRight(scene);
  const Densities ghosted = expectRightDensity(scene);
  for (std::size_t id = 0; id < 950; ++id)
  {
    EXPECT_EQ(ghosted.counts[id], plain.counts[id % 800]);
    EXPECT_NEAR(ghosted.values[id], plain.values[id % 800], 1e-12 * plain.values[id % 800]);
  }
}

TEST_P(HardInputs, TotalsPassTwoToTheThirtyFirst)
{
  constexpr std::int64_t size = 65600;
  Scene scene = sceneOf(std::vector<Point>(size, { 1, 2, 3 }), 1);
  scene.inFloat = true;
  scene.search.maximumMeanNeighbors = size;
  const NeighborTotals totals = SceneSearch(scene, execution())->count();
  EXPECT_EQ(totals.pairs, size * (size - 1) / 2);
  EXPECT_EQ(totals.entries, size * (size - 1));
}

SPINDRIFT_ON_EACH_BACKEND(HardInputs);

} // namespace
} // namespace spindrift::test
