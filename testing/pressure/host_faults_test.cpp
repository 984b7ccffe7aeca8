// Each of the engine's allocations on the host fails in turn, and so does each progress report.
#include "testing/engine/jobs.h"
#include "testing/pressure/host_allocator.h"
#include "testing/support/frames.h"

namespace spindrift::test
{
namespace
{

using HostFaults = SearchTest;

TEST_P(HostFaults, ASearchThrowsLeaksNothingAndThenWorks)
{
  for (const Job& job : allJobs())
  {
    SCOPED_TRACE(job.name);
    const Scene scene = sceneFor(job, 6);
    std::optional<SceneSearch> search(std::in_place, scene, execution());
    const Results expected = job.run(scene, *search);
    search.reset();
    const auto attempt = [&]
    {
      const std::int64_t before = liveAllocations();
      try
      {
        anyNew.during([&] { job.run(scene, search.emplace(scene, execution())); });
      }
      catch (const std::bad_alloc&)
      {
        EXPECT_TRUE(anyNew.struck());
      }
      expectSame(job.run(scene, search ? *search : search.emplace(scene, execution())), expected);
      search.reset();
      EXPECT_LE(liveAllocations(), before);
    };
    EXPECT_GT(anyNew.strikeEachCallOf(attempt), 10);
  }
}

TEST_P(HostFaults, AnAbortAtAnyChanceHarmsNoLaterCall)
{
  for (const Job& job : allJobs())
  {
    SCOPED_TRACE(job.name);
    const Scene scene = sceneFor(job, 6);
    Fault abort;
    Execution watched = execution();
    watched.progress = [&](double /*share*/) { return !abort.strikes(); };
    std::optional<SceneSearch> search(std::in_place, scene, watched);
    const Results expected = job.run(scene, *search);
    const auto attempt = [&]
    {
      try
      {
        abort.during([&] { job.run(scene, search.emplace(scene, watched)); });
        EXPECT_FALSE(abort.struck());
      }
      catch (const Aborted&)
      {
        expectSame(job.run(scene, search ? *search : search.emplace(scene, watched)), expected);
      }
    };
    EXPECT_GT(abort.strikeEachCallOf(attempt), 0);
  }
}

TEST_P(HostFaults, ADamBreakThrowsLeaksNothingAndThenPlaysOn)
{
  DamBreakParameters parameters = caseAt(DamBreakCase::Column2D, 0.2);
  parameters.frameInterval = 0.004;
  std::optional<DamBreak> damBreak(std::in_place, parameters, execution());
  const Frame expected(*damBreak, 2);
  const std::size_t samples = damBreak->gauges().size();
  damBreak.reset();
  const auto attempt = [&]
  {
    const std::int64_t before = liveAllocations();
    try
    {
      anyNew.during([&] { damBreak.emplace(parameters, execution()).frame(2); });
    }
    catch (const std::bad_alloc&)
    {
      EXPECT_TRUE(anyNew.struck());
    }
    EXPECT_TRUE(Frame(damBreak ? *damBreak : damBreak.emplace(parameters, execution()), 2)
                  .hasBytesOf(expected));
    EXPECT_EQ(damBreak->gauges().size(), samples);
    damBreak.reset();
    EXPECT_LE(liveAllocations(), before);
  };
  EXPECT_GT(anyNew.strikeEachCallOf(attempt), 10);
}

SPINDRIFT_ON_EACH_BACKEND(HostFaults);

} // namespace
} // namespace spindrift::test
