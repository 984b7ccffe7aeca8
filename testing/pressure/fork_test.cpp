// A forked process has none of TBB's workers, and keeps every lock that they held.
#include "spindrift/host_tools.h"
#include "testing/engine/jobs.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <thread>

namespace spindrift::test
{
namespace
{

/// Takes TBB's locks all the time. Workers do so only for a moment, on their way to sleep.
class BusyScheduler
{
public:
  ~BusyScheduler()
  {
    isEnding_ = true;
    thread_.join();
  }

private:
  std::atomic<bool> isEnding_{ false };
  std::thread thread_{ [this]
    {
      while (!isEnding_)
      {
        tbb::task_arena(2).execute([] { tbb::parallel_for(0, 2, [](int /*index*/) {}); });
      }
    } };
};

/// The status that waitpid() gives. A child that hangs is ended by SIGALRM.
int statusOfChild(const std::function<void()>& work)
{
  const pid_t child = fork();
  if (child == 0)
  {
    alarm(60);
    EXPECT_NO_THROW(work());
    _exit(::testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

TEST(Forks, AChildGetsItsParentsResultsWhateverTheWorkersWereDoing)
{
  Execution onCpu;
  onCpu.backend = Backend::CPU;
  const BusyScheduler scheduler;
  for (const Job& job : allJobs())
  {
    SCOPED_TRACE(job.name);
    const Scene scene = sceneFor(job, 12);
    const auto results = [&]
    {
      SceneSearch search(scene, onCpu);
      return job.run(scene, search);
    };
    const Results expected = results();
    for (const int threads : { 0, 1, 2, 0, 1, 2 })
    {
      const auto check = [&] { expectSame(results(), expected); };
      ASSERT_EQ(statusOfChild([&] { withThreads(threads, check); }), 0);
    }
  }
}

} // namespace
} // namespace spindrift::test
