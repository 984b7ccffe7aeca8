#include "cpu/chunks.h"

#include "cpu/threads.h"
#include "spindrift/detail/atomics.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace spindrift::cpu
{
namespace
{

/// Lets the calling thread wait for the last chunks without TBB, which waits by yielding its core.
/// On a busy machine, each yield would give a whole time slice to another program.
class RunningChunks
{
public:
  explicit RunningChunks(std::size_t chunks)
    : unstarted_(chunks)
    , unfinished_(chunks)
  {
  }

  template <class Work>
  void run(const Work& work)
  {
    --unstarted_;
    const auto finish = [](RunningChunks* self)
    {
      if (--self->unfinished_ == 0)
      {
        const std::lock_guard lock(self->mutex_);
        self->finished_.notify_one();
      }
    };
    const std::unique_ptr<RunningChunks, decltype(finish)> finishes(this, finish);
    work();
  }

  void waitIfAllHaveStarted()
  {
    const auto areFinished = [this] { return unfinished_ == 0; };
    if (unstarted_ > 0 || areFinished())
    {
      return;
    }
    const auto end =
      std::chrono::steady_clock::now() + std::chrono::microseconds(tuning::kSpinMicroseconds);
    while (!areFinished() && std::chrono::steady_clock::now() < end)
    {
    }
    std::unique_lock lock(mutex_);
    finished_.wait(lock, areFinished);
  }

private:
  std::atomic<std::size_t> unstarted_;
  std::atomic<std::size_t> unfinished_;
  std::mutex mutex_;
  std::condition_variable finished_;
};

} // namespace

__thread unsigned workerIndex = 0;

Chunks Chunks::ofQueries(std::size_t queries, std::size_t sources)
{
  // If the sources far outnumber the queries, each query is costly, so a task gets as few as one.
  const std::size_t byWork = tuning::kQueriesPerTask * queries / (sources + 1);
  const std::size_t byThreads =
    queries / (tuning::kTasksPerThread * tbb::this_task_arena::max_concurrency());
  const auto size =
    std::clamp<std::size_t>(std::min(byWork, byThreads), 1, tuning::kQueriesPerTask);
  // A group of queries that two tasks share would be tiled twice.
  constexpr std::size_t group = tuning::kMostQueriesInTile;
  return Chunks(queries, size > group ? size - size % group : size);
}

std::size_t Chunks::mostWorkers()
{
  // A TBB arena for one thread still has two slots.
  return std::max(tbb::this_task_arena::max_concurrency(), 2);
}

void Chunks::forEach(const Body& body, const Progress& progress) const
{
  const auto caller = std::this_thread::get_id();
  std::atomic<std::size_t> done{ 0 };
  std::atomic<bool> stopped{ false };
  const auto run = [&](std::size_t chunk, unsigned worker)
  {
    // TBB cancels the other tasks only once the exception has reached it.
    if (stopped.load(std::memory_order_relaxed))
    {
      return;
    }
    const std::size_t begin = chunk * chunkSize_;
    const std::size_t end = std::min(size_, begin + chunkSize_);
    workerIndex = worker;
    body(chunk, begin, end);
    if (!progress.watched())
    {
      return;
    }
    const std::size_t total = done += end - begin;
    if (std::this_thread::get_id() == caller)
    {
      try
      {
        // The report may reach the user's observer, which may update other filters.
        const double share = static_cast<double>(total) / static_cast<double>(size_);
        apartFromCaller([&] { progress.report(share); });
      }
      catch (...)
      {
        stopped = true;
        throw;
      }
    }
  };
  const auto runAlone = [&]
  {
    for (std::size_t chunk = 0; chunk < count(); ++chunk)
    {
      run(chunk, 0);
    }
  };
  if (count() == 1)
  {
    runAlone();
    return;
  }
  RunningChunks running(count());
  const auto runAndWait = [&](std::size_t chunk)
  {
    running.run([&] { run(chunk, tbb::this_task_arena::current_thread_index()); });
    if (std::this_thread::get_id() == caller)
    {
      running.waitIfAllHaveStarted();
    }
  };
  // With a task for each chunk, a thread that loses its core holds up no other chunks.
  onThreads([&]
    { tbb::parallel_for(std::size_t{ 0 }, count(), runAndWait, tbb::simple_partitioner()); },
    runAlone);
}

} // namespace spindrift::cpu
