// The CPU traversal. Vector code sifts a query's candidates, then the operation takes the survivors
// one by one. So an operation is plain scalar code, the same that the GPU runs.
#pragma once

#include "core/base/progress.h"
#include "cpu/chunks.h"
#include "cpu/sift.h"

namespace spindrift::cpu
{

template <class Operation, class = void>
inline constexpr bool kTakesIdsAlone = false;

template <class Operation>
inline constexpr bool kTakesIdsAlone<Operation, std::void_t<decltype(&Operation::idsAbove)>> = true;

template <class Operation, class = void>
inline constexpr bool kPrefetches = false;

template <class Operation>
inline constexpr bool kPrefetches<Operation, std::void_t<decltype(&Operation::prefetch)>> = true;

// Prefetching reads ids past the end of a list, and must stay within the buffer's zero padding.
static_assert(2 * tuning::kQueriesAhead <= kMostLanes);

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
    if constexpr (kPrefetches<Operation>)
    {
      const PointId* ids = pass_.queries.points.ids + slot;
      operation_.prefetch(ids[tuning::kQueriesAhead], ids[2 * tuning::kQueriesAhead]);
    }
    State state = operation_.begin(query.point().id);
    for (CellRuns runs = query.runs(); !runs.done();)
    {
      enqueue(query, query.candidatesIn(runs.next()), state);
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
    const SiftQuery<Real> sifted{ pass_.sources, query.point(), query.size(),
      query.mayReachImage() ? &periods_ : nullptr };
    if constexpr (kTakesIdsAlone<Operation>)
    {
      const IdFilter filter{ Operation::idsAbove(savedState), query.self() };
      const std::size_t kept = query.mayReachImage() ? kInDoubt : sift_(sifted, &filter, sieve_);
      if (kept != kInDoubt)
      {
        takeIds(kept, savedState);
        return;
      }
    }
    const std::size_t kept = sift_(sifted, nullptr, sieve_);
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
          addNeighbor(operation_, state, neighbor);
        }
      }
      operation_.fold(state);
    }
    savedState = state;
  }

  void takeIds(std::size_t kept, State& savedState)
  {
    sieve_.runCount = sieve_.candidates = 0;
    State state = savedState;
    for (std::size_t index = 0; index < kept; ++index)
    {
      operation_.add(state, Neighbor<Real>{ 0, static_cast<PointId>(sieve_.slots[index]), 0, {} });
    }
    savedState = state;
  }

  const Pass<Points<Real>>& pass_;
  const Operation& operation_;
  RoundedPeriods<Real> periods_{ pass_.rule.periods };
  Sift<Real> sift_ = bestSift<Real>();
  Sieve<Real> sieve_;
};

template <bool Contact, class Real, class Operation>
void traverse(const Pass<Points<Real>>& pass, const Operation& operation, const Progress& progress)
{
  Chunks::ofQueries(pass.queries.size, pass.sources.size)
    .forEach(
      [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
      {
        Walker<Contact, Real, Operation> walker(pass, operation);
        for (std::size_t slot = begin; slot < end; ++slot)
        {
          walker.visit(static_cast<Slot>(slot));
        }
      },
      progress);
}

} // namespace spindrift::cpu
