#include "cpu/chunks.h"

#include "cpu/threads.h"
#include "spindrift/detail/atomics.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace spindrift::cpu
{

__thread unsigned workerIndex = 0;

Chunks Chunks::ofQueries(std::size_t queries, std::size_t sources)
{
  // If the sources far outnumber the queries, each query is costly, so a task gets as few as one.
  const std::size_t byWork = tuning::kQueriesPerTask * queries / (sources + 1);
  const std::size_t byThreads =
    queries / (tuning::kTasksPerThread * tbb::this_task_arena::max_concurrency());
  return Chunks(
    queries, std::clamp<std::size_t>(std::min(byWork, byThreads), 1, tuning::kQueriesPerTask));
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
  const auto run = [&](std::size_t chunk)
  {
    // TBB cancels only the tasks that have not begun, and one task may run many chunks.
    if (stopped.load(std::memory_order_relaxed))
    {
      return;
    }
    const std::size_t begin = chunk * chunkSize_;
    const std::size_t end = std::min(size_, begin + chunkSize_);
    workerIndex = count() > 1 ? tbb::this_task_arena::current_thread_index() : 0;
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
  if (count() == 1)
  {
    run(0);
    return;
  }
  onThreads([&] { tbb::parallel_for(std::size_t{ 0 }, count(), run); });
}

} // namespace spindrift::cpu
