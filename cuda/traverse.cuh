// The GPU traversal. A thread walks one query; since queries are sorted by cell, the threads of a
// warp read nearly the same candidates. A large sphere among small ones has too many candidates for
// one thread, and gets a whole thread block.
#pragma once

#include "cuda/heavy_queries.cuh"

#include <cub/block/block_scan.cuh>

namespace spindrift::cuda
{

/// Counts the neighbors in one thread's share of a query that a thread block walks together.
struct Tally
{
  PointId query;

  template <class Real>
  __device__ void add(RowLengths& found, const Neighbor<Real>& neighbor) const
  {
    found.count(neighbor.id, query);
  }

  __device__ static void fold(RowLengths& /*found*/) {}
};

/// The most thread blocks per multiprocessor that still leave an operation its kRegisters.
template <class Operation, class = void>
constexpr int kBlocksWithRoomFor = std::numeric_limits<int>::max();

template <class Operation>
constexpr int kBlocksWithRoomFor<Operation, std::void_t<decltype(Operation::kRegisters)>> =
  tuning::kRegistersPerMultiprocessor / (tuning::kTraversalThreads * Operation::kRegisters);

template <bool Contact, class Real, class Operation>
constexpr int residentBlocks()
{
  using State = StateOf<Operation>;
  if constexpr (kWritesRow<State>)
  {
    return tuning::kTraversalBlocks<Real, PointId, Contact> - decltype(State::row)::kBlocksGivenUp;
  }
  else
  {
    return std::min(kBlocksWithRoomFor<Operation>, tuning::kTraversalBlocks<Real, State, Contact>);
  }
}

template <bool Contact, class Real, class Operation>
__global__ void __launch_bounds__(
  tuning::kTraversalThreads, residentBlocks<Contact, Real, Operation>())
  threadPerQuery(const __grid_constant__ Pass<Points<Real>> pass,
    const __grid_constant__ Operation operation, Slot firstQuery, Slot endQuery, IsHeavy isDone)
{
  // Under Contact, small spheres share a level with large ones, so a query may have many hits.
  using HitQueue = std::conditional_t<Contact, LongQueue, ShortQueue>;
  HitQueue queue;
  const Slot slot = firstQuery + blockIdx.x * tuning::kTraversalThreads + threadIdx.x;
  // Idle threads help to store the other threads' rows, so they need a valid query too.
  const Walker<false, Contact, Real, HitQueue> walker(pass, lesser(slot, endQuery - 1), queue);
  const bool isIdle =
    slot >= endQuery || walker.isSkipped() || (kMerges<Operation> && isDone(slot));
  if (isIdle && !kWritesRow<StateOf<Operation>>)
  {
    return;
  }
  auto state = beginQuery(operation, walker.queryId(), lesser(slot, endQuery - 1));
  walker.walk(operation, state, isIdle);
  if (!isIdle)
  {
    operation.finish(state, walker.queryId());
  }
}

/// One thread block per query. A counting walk and a prefix sum tell each thread how many neighbors
/// come before its own, and a second walk runs the operation.
template <class Real, class Operation>
__global__ void __launch_bounds__(
  tuning::kTraversalThreads, tuning::kSharedQueryBlocks<StateOf<Operation>>)
  blockPerQuery(const __grid_constant__ Pass<Points<Real>> pass,
    const __grid_constant__ Operation operation, Slot firstQuery)
{
  using Scan = cub::BlockScan<RowLengths, tuning::kTraversalThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  ShortQueue queue;
  __shared__ typename Scan::TempStorage scratch;
  const Walker<true, true, Real> walker(pass, firstQuery + blockIdx.x, queue);
  if (walker.isSkipped())
  {
    return;
  }

  RowLengths found{};
  walker.walk(Tally{ walker.queryId() }, found);
  RowLengths before{};
  Scan(scratch).ExclusiveScan(found, before, RowLengths{}, ::cuda::std::plus<>{});

  auto state = operation.begin(walker.queryId(), before);
  // All threads must be past begin() before finish() overwrites what begin() reads.
  __syncthreads();
  walker.walk(operation, state);
  if (threadIdx.x == tuning::kTraversalThreads - 1)
  {
    operation.finish(state, walker.queryId());
  }
}

template <bool Contact, class Real, class Operation>
void traverse(const Queue& queue, const Pass<Points<Real>>& pass, const Operation& operation,
  const Progress& progress)
{
  constexpr int threads = tuning::kTraversalThreads;
  Buffer<Slot> candidates;
  IsHeavy isDone;
  if constexpr (Contact && kSharesInOrder<Operation>)
  {
    if (pass.sources.size >= tuning::kSourcesPerLargeQuery * pass.queries.size)
    {
      launchInSlices(queue, pass.queries.size, threads, progress,
        [&](Slot first, Slot end)
        { blockPerQuery<<<end - first, threads, 0, queue.stream>>>(pass, operation, first); });
      return;
    }
  }
  else if constexpr (!Contact && kMerges<Operation>)
  {
    if (pass.rule.criterion == Criterion::Support)
    {
      candidates = { queue, pass.queries.size };
      isDone = traverseHeavy(queue, pass, operation, candidates, progress.at(0));
    }
  }
  launchInSlices(queue, pass.queries.size, 1, progress,
    [&](Slot first, Slot end)
    {
      threadPerQuery<Contact><<<blocksFor(end - first, threads), threads, 0, queue.stream>>>(
        pass, operation, first, end, isDone);
    });
}

} // namespace spindrift::cuda
