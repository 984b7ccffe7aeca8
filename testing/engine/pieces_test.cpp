// Jobs that are larger than the device's memory. These also run on
// testing/pressure/pretend_gpu.cpp.
#include "testing/engine/jobs.h"
#include "testing/support/random_scene.h"

#include <atomic>
#include <bitset>
#include <cstdlib>

namespace spindrift::test
{
namespace
{

class Pieces : public SearchTest
{
protected:
  Execution within(double bytes)
  {
    Execution limited = execution();
    limited.deviceMemoryLimit = bytes;
    return limited;
  }

  double peakBytes() { return static_cast<double>(execution().workspace->takePeakDeviceBytes()); }

  static constexpr double kMegabyte = 1e6;
};

TEST_P(Pieces, ATenthOfTheMemoryGivesTheSameResults)
{
  for (const Job& job : allJobs())
  {
    SCOPED_TRACE(job.name);
    // A piece of the mesh has a halo of nine spacings, with a surface of its own.
    const Scene scene = sceneFor(job, &job == &allJobs().back() ? 96 : 44);
    peakBytes();
    const Results expected = [&]
    {
      SceneSearch whole(scene, execution());
      return job.run(scene, whole);
    }();
    const double budget = peakBytes() / 10;
    SceneSearch search(scene, within(budget));
    expectSame(job.run(scene, search), expected);
    EXPECT_EQ(search->backend(), Backend::GPU);
    EXPECT_LE(peakBytes(), budget);
  }
}

TEST_P(Pieces, QueriesAndSourcesGiveTheSameResults)
{
  for (const int seed : { 3, 4 })
  {
    // The mesh, which is last, has no queries.
    for (auto job = allJobs().begin(); job + 1 != allJobs().end(); ++job)
    {
      SCOPED_TRACE(job->name + std::to_string(seed));
      const Scene scene = withOneSidedRoles(sceneFor(*job, 30), seed);
      SceneSearch whole(scene, execution());
      SceneSearch search(scene, within(0.5 * kMegabyte));
      expectSame(job->run(scene, search), job->run(scene, whole));
      EXPECT_GT(search->pieces(), 1);
    }
  }
}

TEST_P(Pieces, AreCountedAndCheckedAsOneCloud)
{
  Scene scene = sceneFor(allJobs()[0], 44);
  SceneSearch search(scene, within(kMegabyte));
  const double mean =
    static_cast<double>(search->count().entries) / static_cast<double>(scene.points.size());
  EXPECT_GT(search->pieces(), 4);
  EXPECT_EQ(search->summary().nonFinitePoints, 1);

  scene.masses[70000] = -1;
  EXPECT_THAT([&] { search.densities(); }, refusesWith("-1 at point 70000"));
  scene.search.maximumMeanNeighbors = 1.01 * mean;
  EXPECT_NO_THROW(SceneSearch(scene, within(kMegabyte))->count());
  scene.search.maximumMeanNeighbors = 0.99 * mean;
  EXPECT_THAT(
    [&] { SceneSearch(scene, within(kMegabyte))->count(); }, refusesWith("MaximumMeanNeighbors"));
}

TEST_P(Pieces, OutliersWhoseSupportsHoldTheCloud)
{
  const Job& nearest = allJobs()[4];
  Scene stray = sceneFor(nearest, 44);
  stray.search.box = {};
  stray.points[0] = { 200, 200, 200 };
  Scene cluster;
  cluster.points = plummerSphere(80000, 1);
  cluster.search = stray.search;
  for (const Scene& scene : { stray, cluster })
  {
    SCOPED_TRACE(scene.points.size());
    SceneSearch whole(scene, execution());
    SceneSearch search(scene, within(2 * kMegabyte));
    expectSame(nearest.run(scene, search), nearest.run(scene, whole));
    EXPECT_LT(search->pieces(), 2000);
  }
}

TEST_P(Pieces, NoRoomAtAllIsRefusedOrGoesToTheCpu)
{
  const Scene scene = sceneFor(allJobs()[0], 44);
  Execution cramped = within(100);
  EXPECT_THAT([&] { SceneSearch(scene, cramped)->count(); },
    refusesWith("DeviceMemoryLimit", "even for a piece", "CPU"));
  cramped.backend = Backend::Auto;
  SceneSearch search(scene, cramped);
  EXPECT_EQ(search->count().pairs, SceneSearch(scene, execution())->count().pairs);
  EXPECT_EQ(search->backend(), Backend::CPU);
}

TEST_P(Pieces, AnAbortHarmsNoLaterCall)
{
  const Job& job = allJobs()[0];
  const Scene scene = sceneFor(job, 44);
  double last = 0.3;
  Execution watched = within(kMegabyte);
  watched.progress = [&](double share) { return share <= last; };
  SceneSearch search(scene, watched);
  EXPECT_THROW(search->count(), Aborted);
  last = kInfinity;
  SceneSearch whole(scene, execution());
  expectSame(job.run(scene, search), job.run(scene, whole));
}

/// A periodic lattice, on which each point has the 202 neighbors with x² + y² + z² <= 13.
TEST_P(Pieces, ATableBeyondTheDeviceAndTwoToTheThirtySecond)
{
  if (std::getenv("SPINDRIFT_HUGE_TESTS") == nullptr)
  {
    GTEST_SKIP() << "It needs 100 GB of host memory. Set SPINDRIFT_HUGE_TESTS to run it.";
  }
  constexpr int side = 512;
  constexpr int layers = 416;
  constexpr std::size_t size = std::size_t{ side } * side * layers;
  constexpr std::size_t row = 202;
  const auto siteOf = [](std::size_t id)
  {
    return std::array{ static_cast<int>(id % side), static_cast<int>(id / side % side),
      static_cast<int>(id / side / side) };
  };
  std::vector<float> coordinates;
  coordinates.reserve(3 * size);
  for (std::size_t id = 0; id < size; ++id)
  {
    const auto site = siteOf(id);
    coordinates.insert(coordinates.end(), site.begin(), site.end());
  }
  SearchParameters parameters;
  parameters.radius = 3.7;
  parameters.box = { { true, true, true }, { 0, side, 0, side, 0, layers } };
  // The table is 88 GB. The limit is for the GPUs that hold more.
  NeighborSearch search({ hostSpan(coordinates), {} }, parameters, within(87e9));
  ASSERT_EQ(search.count().entries, row * size);
  std::vector<std::int64_t> offsets(size + 1);
  const std::unique_ptr<PointId, decltype(&std::free)> ids(
    static_cast<PointId*>(std::malloc(row * size * sizeof(PointId))), std::free);
  preferHugePages(ids.get(), row * size * sizeof(PointId));
  search.table(hostSpan(offsets), hostSpan(ids.get(), row * size));
  EXPECT_EQ(search.backend(), Backend::GPU);

  std::atomic<std::size_t> wrongRows = 0;
  parallelFor(size,
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t id = begin; id < end; ++id)
      {
        // 202 different sites within reach are all that there are.
        std::bitset<512> seen;
        const auto own = siteOf(id);
        for (std::size_t entry = row * id; entry < row * (id + 1); ++entry)
        {
          const auto other = siteOf(static_cast<std::uint32_t>(ids.get()[entry]));
          const int x = (other[0] - own[0] + side + 4) % side - 4;
          const int y = (other[1] - own[1] + side + 4) % side - 4;
          const int z = (other[2] - own[2] + layers + 4) % layers - 4;
          if (const int squared = x * x + y * y + z * z; squared > 0 && squared <= 13)
          {
            seen[(x + 4) + 8 * (y + 4) + 64 * (z + 4)] = true;
          }
        }
        if (seen.count() != row || offsets[id + 1] != static_cast<std::int64_t>(row * (id + 1)))
        {
          ++wrongRows;
        }
      }
    });
  EXPECT_EQ(wrongRows, 0);
}

INSTANTIATE_TEST_SUITE_P(
  , Pieces, ::testing::Values(Backend::GPU), ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test
