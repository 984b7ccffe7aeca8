// One thread's walk over the candidates of one query, in two alternating phases.
//
// Sifting tests sketches, and queues a 32-bit mask of the hits. Taking then loads only the hits'
// coordinates and hands the neighbors to the operation. One candidate in five is a neighbor, and
// threads meet theirs at different moments; with the queue between the phases, a warp runs the
// costly one with nearly all its threads at work.
#pragma once

#include "core/query.h"
#include "cuda/points.cuh"
#include "cuda/tuning.h"

namespace spindrift::cuda
{

constexpr Slot kMaskBits = 32;

/// Bit k stands for slot `last` - k.
struct alignas(8) HitMask
{
  Slot last;
  unsigned bits;
};

/// In shared memory, with a column for each thread.
using HitQueue = std::array<HitMask, tuning::kQueuedMasks * tuning::kTraversalThreads>;

/// Reads a thread's queued hits in order.
class HitReader
{
public:
  __device__ explicit HitReader(const HitQueue& queue)
    : next_(&queue[threadIdx.x])
  {
  }

  __device__ Slot pop()
  {
    if (mask_.bits == 0)
    {
      mask_ = *next_;
      next_ += tuning::kTraversalThreads;
    }
    const int highest = 31 - __clz(static_cast<int>(mask_.bits));
    mask_.bits ^= 1U << highest;
    return mask_.last - highest;
  }

private:
  const HitMask* next_;
  HitMask mask_{ 0, 0 };
};

/// If Shared, the blocks that differ only in y share the query, and each thread walks a part of
/// every run.
template <bool Shared, bool Contact, class Real>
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

  template <class Operation, class State>
  __device__ __forceinline__ void walk(const Operation& operation, State& state) const
  {
    const SketchTest test =
      pass_.sources.points.sketcher.testFor(query_.point().position(), query_.reach());
    CellRuns runs = query_.runs();
    SlotRange left{ 0, 0 };
    while (left.begin < left.end || !runs.done())
    {
      const int hits = sift(test, runs, left);
      if (takeCertain(hits, operation, state))
      {
        takeDoubtful(hits, operation, state);
      }
      operation.fold(state);
    }
  }

private:
  /// Queues masks until there is no candidate or no room left. Returns the number of hits.
  __device__ __forceinline__ int sift(const SketchTest& test, CellRuns& runs, SlotRange& left) const
  {
    unsigned masks = 0;
    Slot hits = 0;
    const auto hasRoom = [&]
    { return masks < tuning::kQueuedMasks && hits + kMaskBits <= kBatchSize; };
    do
    {
      if (left.begin >= left.end)
      {
        left = ownPart(query_.candidatesIn(runs.next()));
      }
      while (left.begin < left.end && hasRoom())
      {
        const HitMask mask = siftSome(test, left);
        left.begin = mask.last + 1;
        queue_[masks * tuning::kTraversalThreads + threadIdx.x] = mask;
        masks += mask.bits != 0 ? 1 : 0;
        hits += __popc(mask.bits);
      }
    } while (!runs.done() && hasRoom());
    return static_cast<int>(hits);
  }

  /// Up to 32 slots, counted from the last 16-byte boundary.
  __device__ __forceinline__ HitMask siftSome(const SketchTest& test, const SlotRange& range) const
  {
    const Slot first = range.begin - range.begin % kSketchesPerLoad;
    const Slot count = lesser(range.end - first, kMaskBits);
    const auto* fours = reinterpret_cast<const uint4*>(pass_.sources.points.sketches + first);
    unsigned bits = 0;
    Slot tested = 0;
#pragma unroll 1
    do
    {
#pragma unroll
      for (Slot load = 0; load < tuning::kSketchesPerStep / kSketchesPerLoad; ++load)
      {
        bits = test.append(bits, __ldg(fours++));
      }
      tested += tuning::kSketchesPerStep;
    } while (tested < count);
    const Slot last = first + count - 1;
    return { last, bits >> (tested - count) & ((2U << (last - range.begin)) - 1) };
  }

  /// Takes the hits that need no exact rule. Returns whether any other may be a neighbor.
  template <class Operation, class State>
  __device__ __forceinline__ bool takeCertain(
    int hits, const Operation& operation, State& state) const
  {
    constexpr int steps = tuning::kHitsPerStep<State>;
    HitReader reader(queue_);
    Real nearestMiss = std::numeric_limits<Real>::infinity();
#pragma unroll 1
    for (int left = hits; left > 0; left -= steps)
    {
      std::array<Slot, steps> slots;
      std::array<SortedPoint<Real>, steps> sources;
#pragma unroll
      for (int step = 0; step < steps; ++step)
      {
        slots[step] = step == 0 || step < left ? reader.pop() : slots[0];
        sources[step] = pass_.sources.points.load(slots[step]);
      }
#pragma unroll
      for (int step = 0; step < steps; ++step)
      {
        const Real squared = squaredDistanceTo(sources[step]);
        const DoubtfulBand<Real> band = query_.bandFor(slots[step]);
        // Within the radius is within half a period, so no image of the source is nearer.
        const bool certain = squared < band.lower;
        nearestMiss = certain ? nearestMiss : fmin(nearestMiss, squared - band.upper);
        if (certain & (step == 0 || step < left) & !query_.isSelf(sources[step].id))
        {
          operation.add(state,
            Neighbor<Real>{ slots[step], sources[step].id, squared,
              offsetBetween(query_.point(), sources[step]) });
        }
      }
    }
    return nearestMiss <= 0 || query_.mayReachImage();
  }

  /// The rare second reading of the queue, kept apart so that the first stays lean.
  template <class Operation, class State>
  __device__ __forceinline__ void takeDoubtful(
    int hits, const Operation& operation, State& state) const
  {
    HitReader reader(queue_);
#pragma unroll 1
    for (int left = hits; left > 0; --left)
    {
      const Slot slot = reader.pop();
      const SortedPoint<Real> source = pass_.sources.points.load(slot);
      const Real squared = squaredDistanceTo(source);
      const DoubtfulBand<Real> band = query_.bandFor(slot);
      if (squared < band.lower || (squared > band.upper && !query_.mayReachImage()) ||
        query_.isSelf(source.id))
      {
        continue;
      }
      const Neighbor<Real> neighbor = applyExactRule(pass_.rule, query_.point(), slot, source);
      if (neighbor.squaredDistance >= 0)
      {
        operation.add(state, neighbor);
      }
    }
  }

  __device__ __forceinline__ Real squaredDistanceTo(const SortedPoint<Real>& source) const
  {
    const auto [dx, dy, dz] = offsetBetween(query_.point(), source);
    // Spelled out, so that both readings round alike.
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
      const Slot team = gridDim.y * tuning::kTraversalThreads;
      const Slot part = (run.end - run.begin + team - 1) / team;
      const Slot begin = run.begin + (blockIdx.y * tuning::kTraversalThreads + threadIdx.x) * part;
      return { begin, lesser(run.end, begin + part) };
    }
  }

  const Pass<Points<Real>>& pass_;
  Query<Points<Real>, Contact> query_;
  HitQueue& queue_;
};

} // namespace spindrift::cuda
