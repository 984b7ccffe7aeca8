// One thread's walk over the candidates of one query, in two alternating phases.
//
// The sifting phase tests sketches, and queues 32-bit masks of the hits. The taking phase then
// loads only the hits' coordinates and hands the neighbors to the operation. One candidate in five
// is a neighbor, and threads meet theirs at different moments. With a queue between the phases, a
// warp runs the costly taking phase with nearly all its threads active.
#pragma once

#include "cuda/row_writer.cuh"
#include "cuda/sift.cuh"

namespace spindrift::cuda
{

/// If Shared, the thread blocks that differ only in blockIdx.y share the query, and each of their
/// threads walks a part of every run of candidates.
template <bool Shared, bool Contact, class Real, class HitQueue = ShortQueue>
class Walker
{
public:
  __device__ Walker(const Pass<Points<Real>>& pass, Slot slot, HitQueue& queue)
    : pass_(pass)
    , query_(pass, slot)
    , queue_(queue)
  {
  }

  __device__ PointId queryId() const { return query_.point().id; }
  __device__ bool isSkipped() const { return query_.isSkipped(); }

  /// If the state has a RowWriter, the whole warp must call this. Idle threads get no neighbors.
  template <class Operation, class State>
  __device__ __forceinline__ void walk(
    const Operation& operation, State& state, bool isIdle = false) const
  {
    const Test test = sketchTest();
    CellRuns runs = query_.runs();
    if constexpr (kTakesLaterSlots<Operation>)
    {
      runs.skipRowsBefore(query_.point().position());
    }
    const auto slotsOf = [&](const CellRange& run)
    { return ownPart(query_.template candidatesIn<kTakesLaterSlots<Operation>>(run)); };
    SlotRange left{ 0, 0 };
    bool hasMore = !isIdle;
    while (forAny<State>(hasMore))
    {
      const int hits = hasMore ? sift(pass_.sources, test, runs, left, queue_, slotsOf) : 0;
      const bool hasDoubts = takeCertain(hits, operation, state);
      takeDoubtful(hasDoubts ? hits : 0, operation, state);
      operation.fold(state);
      hasMore = hasMore && (left.begin < left.end || !runs.done());
    }
    if constexpr (kWritesRow<State>)
    {
      state.row.drain();
    }
  }

private:
  using Test = SketchTest<Contact>;

  __device__ Test sketchTest() const
  {
    const Sketcher& sketcher = pass_.sources.points.sketcher;
    if constexpr (Contact)
    {
      return sketcher.testTouching(query_.point().position(), reachOf(query_.sizeAtMost()));
    }
    else
    {
      return sketcher.testWithin(query_.point().position(), query_.reach());
    }
  }

  /// A loop condition. Threads that store each other's rows must stay in step, so they go on while
  /// any thread of the warp has work.
  template <class State>
  __device__ static bool forAny(bool own)
  {
    return kWritesRow<State> ? __any_sync(kWholeWarp, own) : own;
  }

  template <class State>
  __device__ static void endHit([[maybe_unused]] State& state)
  {
    if constexpr (kWritesRow<State>)
    {
      state.row.endHit();
    }
  }

  /// Calls take(reader) until all hits are consumed. Each call must pop `Steps` hits.
  template <int Steps, class Operation, class State, class Take>
  __device__ __forceinline__ void readQueue(
    int hits, const Operation& operation, State& state, const Take& take) const
  {
    HitReader reader(queue_);
#pragma unroll 1
    for (int left = hits; forAny<State>(left > 0); left -= Steps)
    {
      if (left > 0)
      {
        take(reader);
      }
      if (HitQueue::kMostHits > kBatchSize && left % (kBatchSize / 2) < Steps)
      {
        operation.fold(state);
      }
      if constexpr (kWritesRow<State>)
      {
        static_assert(Steps <= decltype(state.row)::kRoom);
        state.row.makeRoom();
      }
    }
  }

  /// Adds the hits that are neighbors without needing the exact rule. Returns whether any of the
  /// remaining hits may be a neighbor.
  template <class Operation, class State>
  __device__ __forceinline__ bool takeCertain(
    int hits, const Operation& operation, State& state) const
  {
    constexpr int steps = tuning::kHitsPerStep<State>;
    static_assert(steps - 1 <= kPaddingPoints);
    // The smallest squared distance among the hits that were not certain. Under Contact each source
    // has its own band, so the value is relative to the band's upper end.
    Real nearestMiss = std::numeric_limits<Real>::infinity();
    readQueue<steps>(hits, operation, state,
      [&](HitReader<HitQueue>& reader)
      {
        std::array<Slot, steps> slots;
        std::array<SortedPoint<Real>, steps> sources;
        std::array<decltype(loadFor(operation, 0)), steps> loads;
#pragma unroll
        for (int step = 0; step < steps; ++step)
        {
          slots[step] = reader.pop();
          sources[step] = pass_.sources.points.load(slots[step]);
          loads[step] = loadFor(operation, unpadded(slots[step]));
        }
#pragma unroll
        for (int step = 0; step < steps; ++step)
        {
          const Real squared = squaredDistanceTo(sources[step]);
          const DoubtfulBand<Real> band = query_.bandFor(unpadded(slots[step]));
          // The radius is under half a period, so a source within it has no nearer periodic image.
          const bool certain = squared < band.lower;
          nearestMiss =
            certain ? nearestMiss : fmin(nearestMiss, Contact ? squared - band.upper : squared);
          if (certain & !query_.isSelf(sources[step].id))
          {
            addNeighbor(operation, state,
              Neighbor<Real>{ slots[step], sources[step].id, squared,
                offsetBetween(query_.point(), sources[step]) },
              loads[step]);
          }
          endHit(state);
        }
      });
    return nearestMiss <= (Contact ? 0 : query_.bandFor(0).upper) || query_.mayReachImage();
  }

  /// Reads the queue again and applies the exact rule to the doubtful hits. This is rare, and is
  /// kept separate so that takeCertain() stays lean.
  template <class Operation, class State>
  __device__ __forceinline__ void takeDoubtful(
    int hits, const Operation& operation, State& state) const
  {
    readQueue<1>(hits, operation, state,
      [&](HitReader<HitQueue>& reader)
      {
        const Slot slot = reader.pop();
        const SortedPoint<Real> source = pass_.sources.points.load(slot);
        const Real squared = squaredDistanceTo(source);
        const DoubtfulBand<Real> band = query_.bandFor(slot);
        if (squared < band.lower || (squared > band.upper && !query_.mayReachImage()) ||
          query_.isSelf(source.id))
        {
          return;
        }
        const Neighbor<Real> neighbor = applyExactRule(pass_.rule, query_.point(), slot, source);
        if (neighbor.squaredDistance >= 0)
        {
          addNeighbor(operation, state, neighbor);
          endHit(state);
        }
      });
  }

  /// Clamps a padding slot to the last point, since the other per-source arrays have no padding.
  __device__ Slot unpadded(Slot slot) const
  {
    return lesser(slot, pass_.sources.size - 1);
  }

  __device__ __forceinline__ Real squaredDistanceTo(const SortedPoint<Real>& source) const
  {
    const auto [dx, dy, dz] = offsetBetween(query_.point(), source);
    // Explicit fused multiply-adds, so that takeCertain() and takeDoubtful() round the same way.
    return multiplyAdd(dz, dz, multiplyAdd(dy, dy, dx * dx));
  }

  __device__ static SlotRange ownPart(const SlotRange& run)
  {
    if constexpr (!Shared)
    {
      return run;
    }
    else
    {
      const Slot threads = gridDim.y * tuning::kTraversalThreads;
      const Slot part = (run.end - run.begin + threads - 1) / threads;
      const Slot begin = run.begin + (blockIdx.y * tuning::kTraversalThreads + threadIdx.x) * part;
      return { begin, lesser(run.end, begin + part) };
    }
  }

  const Pass<Points<Real>>& pass_;
  Query<Points<Real>, Contact> query_;
  HitQueue& queue_;
};

} // namespace spindrift::cuda
