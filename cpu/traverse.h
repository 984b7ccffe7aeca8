// The CPU traversal. Vector code sifts a query's candidates, then the operation takes the survivors
// one by one. So an operation is plain scalar code, the same that the GPU runs.
#pragma once

#include "core/progress.h"
#include "cpu/blocks.h"
#include "cpu/sift.h"

#include <tbb/task_arena.h>

#include <atomic>
#include <thread>

namespace spindrift::cpu
{

template <bool Contact, class Real, class Operation>
class Walker
{
public:
  Walker(const Pass<Points<Real>>& pass, const Operation& operation)
    : pass_(pass)
    , operation_(operation)
  {
  }

  void visit(Slot slot)
  {
    const ThisQuery query(pass_, slot);
    if (query.isSkipped())
    {
      return;
    }
    State state = operation_.begin(query.point().id);
    for (CellRuns runs = query.runs(); !runs.done();)
    {
      const SlotRange run = query.candidatesIn(runs.next());
      if (query.mayReachImage())
      {
        decideAll(query, run, state);
      }
      else
      {
        enqueue(query, run, state);
      }
    }
    drain(query, state);
    operation_.finish(state, query.point().id);
  }

private:
  using ThisQuery = Query<Points<Real>, Contact>;
  using State = StateOf<Operation>;

  void enqueue(const ThisQuery& query, SlotRange run, State& state)
  {
    while (run.begin < run.end)
    {
      const Slot take =
        lesser<Slot>(run.end - run.begin, tuning::kCandidatesPerSift - sieve_.candidates);
      sieve_.runs[sieve_.runCount++] = { run.begin, run.begin + take };
      sieve_.candidates += take;
      run.begin += take;
      if (sieve_.runCount == sieve_.runs.size() || sieve_.candidates == tuning::kCandidatesPerSift)
      {
        drain(query, state);
      }
    }
  }

  void drain(const ThisQuery& query, State& savedState)
  {
    if (sieve_.runCount == 0)
    {
      return;
    }
    const Points<Real> sources = pass_.sources.points;
    const std::size_t kept = sift(pass_.sources, query.point(), query.size(), sieve_);
    sieve_.runCount = sieve_.candidates = 0;

    // A local copy, which the compiler keeps in registers.
    State state = savedState;
    for (std::size_t batch = 0; batch < kept; batch += kBatchSize)
    {
      const std::size_t batchEnd = lesser(kept, batch + kBatchSize);
      for (std::size_t index = batch; index < batchEnd; ++index)
      {
        const auto slot = static_cast<Slot>(sieve_.slots[index]);
        const SortedPoint<Real> source = sources.load(slot);
        Neighbor<Real> neighbor{ slot, source.id, sieve_.squaredDistances[index],
          offsetBetween(query.point(), source) };
        if (neighbor.squaredDistance >= query.bandFor(slot).lower)
        {
          neighbor = applyExactRule(pass_.rule, query.point(), slot, source);
          if (neighbor.squaredDistance < 0)
          {
            continue;
          }
        }
        if (!query.isSelf(source.id))
        {
          operation_.add(state, neighbor);
        }
      }
      operation_.fold(state);
    }
    savedState = state;
  }

  void decideAll(const ThisQuery& query, SlotRange run, State& state) const
  {
    for (Slot slot = run.begin; slot < run.end; ++slot)
    {
      const SortedPoint<Real> source = pass_.sources.points.load(slot);
      const Neighbor<Real> neighbor = applyExactRule(pass_.rule, query.point(), slot, source);
      if (neighbor.squaredDistance >= 0 && !query.isSelf(source.id))
      {
        operation_.add(state, neighbor);
        operation_.fold(state);
      }
    }
  }

  const Pass<Points<Real>>& pass_;
  const Operation& operation_;
  Sieve<Real> sieve_;
};

template <bool Contact, class Real, class Operation>
void traverse(const Pass<Points<Real>>& pass, const Operation& operation, const Progress& progress)
{
  const std::size_t queries = pass.queries.size;
  // A few queries among many sources are large ones: each is a task.
  const std::size_t byWork = tuning::kQueriesPerTask * queries / (pass.sources.size + 1);
  const std::size_t byThreads =
    queries / (tuning::kTasksPerThread * tbb::this_task_arena::max_concurrency());
  const std::size_t perTask =
    std::clamp<std::size_t>(lesser(byWork, byThreads), 1, tuning::kQueriesPerTask);
  const auto caller = std::this_thread::get_id();
  std::atomic<std::size_t> done{ 0 };
  std::atomic<bool> stopped{ false };
  Blocks(queries, perTask)
    .forEach(
      [&](std::size_t /*block*/, std::size_t begin, std::size_t end)
      {
        // TBB cancels only the tasks that have not begun, and a task may hold many blocks.
        if (stopped.load(std::memory_order_relaxed))
        {
          return;
        }
        Walker<Contact, Real, Operation> walker(pass, operation);
        for (std::size_t slot = begin; slot < end; ++slot)
        {
          walker.visit(static_cast<Slot>(slot));
        }
        const std::size_t total = done += end - begin;
        if (std::this_thread::get_id() == caller)
        {
          try
          {
            progress.report(static_cast<double>(total) / static_cast<double>(queries));
          }
          catch (...)
          {
            stopped = true;
            throw;
          }
        }
      });
}

} // namespace spindrift::cpu
