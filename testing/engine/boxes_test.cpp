// Tilted boxes, short boxes and cutoffs by type.
#include "testing/engine/boxed_scene.h"
#include "testing/support/random_scene.h"

#include <numeric>

namespace spindrift::test
{
namespace
{

using Boxes = BoxTest;

TEST_P(Boxes, TiltedOnesGiveTheNearestImages)
{
  for (const int seed : seedsToTry())
  {
    SCOPED_TRACE(seed);
    ASSERT_NO_FATAL_FAILURE(expectEveryImage(randomBox(seed, 3 + seed % 6, 400), 57));
  }
}

TEST_P(Boxes, WideTiltedOnesGiveTheNearestImages)
{
  for (int seed = 0; seed < 12; ++seed)
  {
    SCOPED_TRACE(seed);
    // Only a rim of the box is filled, so that many neighbors lie across its faces.
    BoxedScene scene = randomBox(seed, 1, 0);
    const PeriodicBox box = scene.search.box;
    Edges edges = edgesOf(box);
    const double side = 20 << seed % 4;
    for (Point& edge : edges)
    {
      edge = { side * edge[0], side * edge[1], side * edge[2] };
    }
    Random random(seed);
    scene.points =
      random.box(4000, { -4 / side, -4 / side, -4 / side }, { 4 / side, 4 / side, 4 / side });
    for (Point& point : scene.points)
    {
      point = { point[0] - std::floor(point[0]), point[1] - std::floor(point[1]),
        point[2] - std::floor(point[2]) };
    }
    scene.place(box.periodic, originOf(box), edges);
    scene.radii = random.logUniforms(scene.points.size(), 0.3, 0.6);
    scene.mostTurns = 1;
    ASSERT_NO_FATAL_FAILURE(expectEveryImage(scene, 23));
  }
}

TEST_P(Boxes, ShortOnesGiveEveryImage)
{
  for (int seed = 0; seed < 150; ++seed)
  {
    SCOPED_TRACE(seed);
    BoxedScene scene = randomBox(seed, 0.5 + 0.25 * (seed % 8), 1 + seed % 12);
    if (seed % 5 == 0)
    {
      scene.search.box = { { true, seed % 2 == 0, true }, { 0, 1, 0, 2, 0, 0.5 } };
      scene.points = Random(seed).box(scene.points.size());
      scene.mostTurns = 4;
    }
    ASSERT_NO_FATAL_FAILURE(expectEveryImage(scene));
  }
}

TEST_P(Boxes, TypesHaveCutoffsOfTheirOwn)
{
  for (int seed = 0; seed < 40; ++seed)
  {
    SCOPED_TRACE(seed);
    BoxedScene scene = randomBox(seed, seed % 4 == 0 ? 1.5 : 6, seed % 4 == 0 ? 20 : 600);
    scene.search.criterion = Criterion::Radius;
    scene.search.typeCutoffs = { { 8, 8, 1 }, { 8, -1, 0.75 }, { 1, 8, 0.5 }, { 8, 1, 0.5 } };
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      scene.types.push_back(std::array{ 8, 1, -1, 8, 3 }[id % 5]);
    }
    ASSERT_NO_FATAL_FAILURE(expectEveryImage(scene, 13));
  }
}

TEST_P(Boxes, ClustersFollowThePairs)
{
  for (int seed = 0; seed < 30; ++seed)
  {
    SCOPED_TRACE(seed);
    BoxedScene scene = randomBox(seed, 8, 300);
    scene.search.criterion = Criterion::Radius;
    scene.types.assign(scene.points.size(), 1);
    std::fill_n(scene.types.begin(), 100, 2);
    scene.search.types = hostSpan(scene.types);
    scene.search.typeCutoffs.assign(seed % 2, { 1, 2, 1 });
    SceneSearch search(scene, execution());
    std::vector<PointId> roots(scene.points.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const Link& link : pairsOf(search))
    {
      std::replace(
        roots.begin(), roots.end(), PointId{ roots[link.first] }, PointId{ roots[link.second] });
    }
    std::vector<PointId> sizes(roots.size());
    search->clusters({ {}, hostSpan(sizes) });
    for (std::size_t id = 0; id < roots.size(); ++id)
    {
      ASSERT_EQ(sizes[id], std::count(roots.begin(), roots.end(), roots[id]));
    }
  }
}

TEST_P(Boxes, TheKthNeighborIsFoundInATiltedOne)
{
  BoxedScene scene = randomBox(1, 6, 0);
  scene.points = Random(1).box(1500);
  scene.place({ true, true, true }, {}, { { { 6, 0, 0 }, { 3, 6, 0 }, { -3, 2, 6 } } });
  scene.search.criterion = Criterion::Nearest;
  scene.search.neighbors = 5;
  std::vector<double> distances(scene.points.size());
  SceneSearch(scene, execution())->nearestDistances(hostSpan(distances));
  scene.search.criterion = Criterion::Radius;
  scene.search.radius = 2;
  for (PointId id = 0; id < 1500; id += 11)
  {
    std::vector<Link> links = scene.linksOf(id);
    std::sort(links.begin(), links.end(),
      [](const Link& a, const Link& b) { return a.distance < b.distance; });
    ASSERT_EQ(distances[id], links.at(4).distance);
  }
}

TEST_P(Boxes, WhatCannotBeServedIsRefused)
{
  BoxedScene scene;
  scene.points = Random(1).box(50);
  scene.search.radius = 0.6;
  scene.search.box = { { true, true, true }, { 0, 1, 0, 1, 0, 1 } };
  const auto count = [&] { SceneSearch(scene, execution())->count(); };
  const ResampleParameters fields;
  std::vector<double> values(3 * scene.points.size());
  EXPECT_THAT([&] { SceneSearch(scene, execution())->clusters({}); }, refusesWith("twice"));
  EXPECT_THAT([&] { SceneSearch(scene, execution())->setFields(fields); }, refusesWith("twice"));
  EXPECT_THAT(
    [&]
    {
      SceneSearch(scene, execution())
        ->freeSurface({}, { hostSpan(values.data(), scene.points.size()), hostSpan(values) });
    },
    refusesWith("twice"));
  scene.search.radius = 10;
  EXPECT_THAT(count, refusesWith("MaximumMeanNeighbors", "many times over"));
  scene.search.radius = 1000;
  EXPECT_THAT(count, refusesWith("images", "unit"));

  scene.search.radius = 0.1;
  scene.search.box.edges = Edges{ { { 1, 0, 0 }, { 2, 0, 0 }, { 0, 0, 1 } } };
  EXPECT_THAT(count, refusesWith("edge", "PeriodicTilt"));
  (*scene.search.box.edges)[1] = { 0.5, 1, 0 };
  scene.points[0][2] = 1e30;
  EXPECT_THAT(count, refusesWith("1e+30", "too far"));

  scene.search.box = {};
  scene.types.resize(scene.points.size());
  scene.search.types = hostSpan(scene.types);
  scene.search.typeCutoffs = { { 1, 2, 0.1 }, { 2, 1, 0.05 } };
  EXPECT_THAT(count, refusesWith("TypeCutoffs", "once"));
  scene.search.typeCutoffs = { { 1, 2, -1 } };
  EXPECT_THAT(count, refusesWith("TypeCutoffs", "-1"));
  scene.search.typeCutoffs = { { 1, 2, 0.1 } };
  EXPECT_THAT([&] { SceneSearch(scene, execution()).densities(); }, refusesWith("TypeCutoffs"));
}

INSTANTIATE_TEST_SUITE_P(
  , Boxes, ::testing::Values(Backend::CPU, Backend::GPU), ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test
