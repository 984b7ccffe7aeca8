// The GPU traversal for terms that fade out (see FadesOut in query.h). Fetching a neighbor costs
// more than its terms do, and queries in adjacent slots have most neighbors in common. So two
// threads, the twins, each take half the candidates of both queries, and then exchange their sums.
#pragma once

#include "cuda/launch.cuh"
#include "cuda/row_writer.cuh"
#include "cuda/sift.cuh"

namespace spindrift::cuda
{

/// The whole warp must call this.
template <class Value>
__device__ Value fromTwin(Value own)
{
  return __shfl_xor_sync(kWholeWarp, own, 1);
}

struct TwinTest
{
  SketchTest<false> own;
  Sketch twinsCentre;

  /// Negative for a candidate that may be a neighbor of either query.
  __device__ int excessOf(Sketch candidate) const
  {
    return own.excessOf(candidate) | SketchTest<false>{ twinsCentre, own.bias }.excessOf(candidate);
  }
};

/// The whole warp must make one, and call finish(). Twins that are far apart work alone.
template <class Operation>
class TwinWalker
{
public:
  __device__ TwinWalker(
    const Pass<Points<float>>& pass, const Operation& operation, Slot slot, Slot endQuery)
    : pass_(pass)
    , operation_(operation)
    , query_(pass, lesser(slot, endQuery - 1))
    , isIdle_(slot >= endQuery || query_.isSkipped())
    , cells_(pass.sources.grid.cellsWithin(query_.point().position(), query_.reach()))
  {
    std::array<CellRange, 3> both;
#pragma unroll
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const auto [first, count] = cells_[axis];
      both[axis].first = lesser(first, fromTwin(first));
      both[axis].count = greater(first + count, fromTwin(first + count)) - both[axis].first;
    }
    const bool isTwinIdle = fromTwin(isIdle_);
    shares_ = !isIdle_ && !isTwinIdle && pass.sources.grid.isCompact(both);
    cells_ = shares_ ? both : cells_;

    test_.own = pass.sources.points.sketcher.testWithin(query_.point().position(), query_.reach());
    const Sketch twinsCentre = fromTwin(test_.own.centre);
    test_.twinsCentre = shares_ ? twinsCentre : test_.own.centre;
    own_ = begin(query_.point());
    twins_ = begin(pass.queries.points.load(query_.slot() ^ (shares_ ? 1 : 0)));
  }

  __device__ __forceinline__ void walk()
  {
    LongQueue queue;
    CellRuns runs(pass_.sources.grid, cells_);
    SlotRange left{ 0, 0 };
    // One half of a run has more hits than the other, so the twins take it in turn.
    unsigned turn = threadIdx.x;
    const auto slotsOf = [&](const CellRange& run)
    {
      const SlotRange all = query_.candidatesIn(run);
      const Slot middle = all.end - (all.end - all.begin) / 2;
      const bool takesFirst = turn++ % 2 == 0;
      return SlotRange{ shares_ && !takesFirst ? middle : all.begin,
        shares_ && takesFirst ? middle : all.end };
    };
    for (bool hasMore = !isIdle_; hasMore; hasMore = left.begin < left.end || !runs.done())
    {
      int hits = sift(pass_.sources, test_, runs, left, queue, slotsOf);
      HitReader reader(queue);
#pragma unroll 1
      for (; hits >= 2; hits -= 2)
      {
        // Both loads are in flight together.
        const Source first = load(reader.pop());
        const Source second = load(reader.pop());
        take(first);
        take(second);
      }
      if (hits > 0)
      {
        take(load(reader.pop()));
      }
    }
  }

  __device__ void finish()
  {
#pragma unroll
    for (std::size_t term = 0; term < own_.sums.size(); ++term)
    {
      const float otherHalf = fromTwin(twins_.sums[term]);
      own_.sums[term] += shares_ ? otherHalf : 0;
    }
    if (!isIdle_)
    {
      operation_.addTerms(own_.state, own_.sums, 0);
      operation_.fold(own_.state);
      operation_.finish(own_.state, own_.point.id);
    }
  }

private:
  struct Source
  {
    Slot slot;
    SortedPoint<float> point;
    decltype(loadFor(std::declval<Operation>(), 0)) load;
  };

  /// A query, and the terms that this thread has summed for it.
  struct Share
  {
    SortedPoint<float> point;
    StateOf<Operation> state;
    typename Operation::Terms sums;
  };

  __device__ Share begin(const SortedPoint<float>& point) const
  {
    return { point, operation_.begin(point.id), {} };
  }

  __device__ __forceinline__ Source load(Slot slot) const
  {
    return { slot, pass_.sources.points.load(slot), loadFor(operation_, slot) };
  }

  __device__ __forceinline__ void take(const Source& source)
  {
    add(own_, source);
    add(twins_, source);
  }

  __device__ __forceinline__ void add(Share& share, const Source& source) const
  {
    const std::array<float, 3> offset = offsetBetween(share.point, source.point);
    const auto [dx, dy, dz] = offset;
    const auto terms = termsOf(operation_, share.state,
      Neighbor<float>{ source.slot, source.point.id, dx * dx + dy * dy + dz * dz, offset },
      source.load);
#pragma unroll
    for (std::size_t term = 0; term < terms.size(); ++term)
    {
      share.sums[term] += terms[term];
    }
  }

  const Pass<Points<float>>& pass_;
  const Operation& operation_;
  Query<Points<float>, false> query_;
  bool isIdle_;
  bool shares_;
  std::array<CellRange, 3> cells_;
  TwinTest test_;
  Share own_;
  Share twins_;
};

template <class Operation>
__global__ void __launch_bounds__(tuning::kTraversalThreads, tuning::kTwinBlocks)
  twinsPerTwoQueries(const __grid_constant__ Pass<Points<float>> pass,
    const __grid_constant__ Operation operation, Slot firstQuery, Slot endQuery)
{
  TwinWalker walker(
    pass, operation, firstQuery + blockIdx.x * tuning::kTraversalThreads + threadIdx.x, endQuery);
  walker.walk();
  walker.finish();
}

template <class Operation>
void traverseInTwins(const Queue& queue, const Pass<Points<float>>& pass,
  const Operation& operation, const Progress& progress)
{
  static_assert(tuning::kThreadsPerSlice % 2 == 0, "A slice must not part twins.");
  constexpr int threads = tuning::kTraversalThreads;
  launchInSlices(queue, pass.queries.size, 1, progress,
    [&](Slot first, Slot end)
    {
      twinsPerTwoQueries<<<blocksFor(end - first, threads), threads, 0, queue.stream>>>(
        pass, operation, first, end);
    });
}

} // namespace spindrift::cuda
