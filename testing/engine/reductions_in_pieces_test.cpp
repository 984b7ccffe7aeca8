// Totals of a job that is larger than the device's memory. These also run on
// testing/pressure/pretend_gpu.cpp.
#include "testing/engine/neighbor_means.h"

namespace spindrift::test
{
namespace
{

using ReductionsInPieces = SearchTest;

TEST_P(ReductionsInPieces, HalosAddNothing)
{
  for (const Job& job : { allJobs()[0], allJobs()[1], allJobs()[3], allJobs()[4] })
  {
    SCOPED_TRACE(job.name);
    const Scene scene = sceneFor(job, 30);
    limitDeviceMemory(kInfinity);
    SceneSearch whole(scene, execution());
    limitDeviceMemory(1.5e6);
    SceneSearch search(scene, execution());
    expectSame(neighborMeansOf(scene, search), neighborMeansOf(scene, whole));
    EXPECT_GT(search->pieces(), 1);
  }
}

TEST_P(ReductionsInPieces, APieceThatIsTriedAgainAddsOnce)
{
  const Scene scene = sceneFor(allJobs()[0], 30);
  SceneSearch whole(scene, execution());
  const Results expected = neighborMeansOf(scene, whole);
  limitDeviceMemory(1.5e6);
  int retries = 0;
  for (int failingReport = 1; failingReport < 40; failingReport += 3)
  {
    int reports = 0;
    Execution failing = execution();
    failing.progress = [&](double done)
    {
      if (done > 0 && ++reports == failingReport)
      {
        throw OutOfDeviceMemory("Another program has taken the memory.");
      }
      return true;
    };
    SceneSearch search(scene, failing);
    try
    {
      expectSame(neighborMeansOf(scene, search), expected);
      retries += reports >= failingReport ? 1 : 0;
    }
    catch (const DeviceError&)
    {
      // It fell between two pieces, and ended the call. The next must not add to what that left.
      expectSame(neighborMeansOf(scene, search), expected);
    }
  }
  EXPECT_GT(retries, 0);
}

INSTANTIATE_TEST_SUITE_P(
  , ReductionsInPieces, ::testing::Values(Backend::GPU), ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test
