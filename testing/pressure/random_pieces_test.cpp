// The seeded clouds, cut into pieces by the pretend GPU, whose memory is known to the point.
#include "testing/engine/jobs.h"
#include "testing/support/random_scene.h"

namespace spindrift::test
{
namespace
{

using RandomPieces = SearchTest;

TEST_P(RandomPieces, AgreeWithTheOracle)
{
  int divided = 0;
  for (const int seed : seedsToTry())
  {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Scene scene =
      seed % 3 == 2 ? withOneSidedRoles(randomScene(seed), seed) : randomScene(seed);
    Scene adaptive = scene;
    adaptive.search.criterion = Criterion::Nearest;
    adaptive.search.neighbors = 1 + seed % 5;
    const auto distancesOf = [&](const Execution& where)
    {
      std::vector<double> distances(scene.points.size());
      SceneSearch(adaptive, where)->nearestDistances(hostSpan(distances));
      return Results{ distances, {} };
    };
    limitDeviceMemory(70.0 * static_cast<double>(scene.points.size()));
    try
    {
      expectExactLists(scene);
      if (scene.search.criterion != Criterion::Contact)
      {
        expectRightDensity(scene, scene.density.dimension);
      }
      if (isSymmetric(scene.search.criterion))
      {
        SceneSearch inPieces(scene, execution());
        SceneSearch whole(scene, {});
        expectSame(clustersOf(scene, inPieces), clustersOf(scene, whole));
      }
      ++divided;
      if (scene.points.size() > 50)
      {
        expectSame(distancesOf(execution()), distancesOf({}));
      }
    }
    catch (const DeviceError& error)
    {
      // One point's neighbors may be most of the cloud.
      EXPECT_THAT(error.what(), ::testing::HasSubstr("DeviceMemoryLimit"));
    }
    catch (const Error& error)
    {
      EXPECT_THAT([&] { distancesOf({}); }, ::testing::Throws<Error>()) << error.what();
    }
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_GT(divided, seedsToTry().size() * 3 / 4);
}

INSTANTIATE_TEST_SUITE_P(
  , RandomPieces, ::testing::Values(Backend::GPU), ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test
