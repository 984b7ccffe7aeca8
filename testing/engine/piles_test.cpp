// Solvers park their unused particles at one position.
#include "testing/engine/search_test.h"

namespace spindrift::test
{
namespace
{

constexpr std::size_t kPoints = 1000000;

Scene withEveryNthParked(std::size_t nth)
{
  Scene scene;
  scene.inFloat = true;
  scene.points = Random(1).box(kPoints);
  scene.search.radius = 0.01;
  for (std::size_t id = 0; id < kPoints; id += nth)
  {
    scene.points[id] = { -5, 0.25, 1000 };
  }
  return scene;
}

using Piles = SearchTest;

TEST_P(Piles, ThatWouldTakeMostOfTheTimeAreRefusedWithTheirPosition)
{
  const Scene scene = withEveryNthParked(20);
  EXPECT_THAT([&] { SceneSearch(scene, execution()); },
    refusesWith("coincide at (-5, 0.25, 1000)", "Clip", "SourceTypes"));
}

TEST_P(Piles, ThatAreSmallAreSearchedEvenUnderALowLimit)
{
  Scene scene = withEveryNthParked(200);
  scene.search.maximumMeanNeighbors = 100;
  EXPECT_EQ(SceneSearch(scene, execution()).densities().counts[0], kPoints / 200 - 1);
}

TEST_P(Piles, OfSourcesAreRefusedOnlyIfTheyMustSearch)
{
  Scene scene = withEveryNthParked(20);
  scene.roles.assign(kPoints, Role::Particle);
  for (std::size_t id = 0; id < kPoints; id += 20)
  {
    scene.roles[id] = Role::Source;
  }
  EXPECT_EQ(SceneSearch(scene, execution()).densities().counts[0], 0);

  // For their volumes, the sources search among themselves.
  std::vector<double> volumes(kPoints);
  EXPECT_THAT([&] { SceneSearch(scene, execution())->volumes({}, hostSpan(volumes)); },
    refusesWith("coincide at (-5, 0.25, 1000)"));
}

TEST_P(Piles, AreOneClusterWithoutALimit)
{
  Scene scene = withEveryNthParked(4);
  scene.search.radius = 0.002;
  scene.search.maximumMeanNeighbors = kInfinity;
  std::vector<PointId> sizes(kPoints);
  SceneSearch(scene, execution())->clusters({ {}, hostSpan(sizes) });
  EXPECT_EQ(sizes[0], kPoints / 4);
}

SPINDRIFT_ON_EACH_BACKEND(Piles);

} // namespace
} // namespace spindrift::test
