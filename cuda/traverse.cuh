// The GPU traversal. A thread walks one query; since queries are sorted by cell, the threads of a
// warp read nearly the same candidates. A large sphere among small ones, or an outlier whose
// support reaches the whole cloud, has too many candidates for one thread, and gets whole blocks.
#pragma once

#include "core/progress.h"
#include "cuda/launch.cuh"
#include "cuda/walker.cuh"

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <nvtx3/nvtx3.hpp>

namespace spindrift::cuda
{

/// Counts one thread's stretch of a shared query.
struct Tally
{
  PointId query;

  template <class Real>
  __device__ void add(RowLengths& found, const Neighbor<Real>& neighbor) const
  {
    found = found + RowLengths{ 1, neighbor.id > query ? 1 : 0 };
  }

  __device__ static void fold(RowLengths& /*found*/) {}
};

template <bool Contact, class Real, class Operation>
__global__ void __launch_bounds__(
  tuning::kTraversalThreads, tuning::kTraversalBlocks<Real, StateOf<Operation>>)
  threadPerQuery(const __grid_constant__ Pass<Points<Real>> pass,
    const __grid_constant__ Operation operation, Slot firstQuery, Slot endQuery)
{
  __shared__ HitQueue queue;
  const Slot slot = firstQuery + blockIdx.x * tuning::kTraversalThreads + threadIdx.x;
  if (slot < endQuery)
  {
    const Walker<false, Contact, Real> walker(pass, slot, queue);
    auto state = operation.begin(walker.queryId());
    walker.walk(operation, state);
    operation.finish(state, walker.queryId());
  }
}

/// A first walk and a scan tell each thread how many neighbors come before its own.
template <class Real, class Operation>
__global__ void __launch_bounds__(
  tuning::kTraversalThreads, tuning::kSharedQueryBlocks<StateOf<Operation>>)
  blockPerQuery(const __grid_constant__ Pass<Points<Real>> pass,
    const __grid_constant__ Operation operation, Slot firstQuery)
{
  using Scan = cub::BlockScan<RowLengths, tuning::kTraversalThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ HitQueue queue;
  __shared__ typename Scan::TempStorage scratch;
  const Walker<true, true, Real> walker(pass, firstQuery + blockIdx.x, queue);

  RowLengths found{};
  walker.walk(Tally{ walker.queryId() }, found);
  RowLengths before{};
  Scan(scratch).ExclusiveScan(found, before, RowLengths{}, ::cuda::std::plus<>{});

  auto state = operation.begin(walker.queryId(), before);
  // finish() overwrites what begin() reads.
  __syncthreads();
  walker.walk(operation, state);
  if (threadIdx.x == tuning::kTraversalThreads - 1)
  {
    operation.finish(state, walker.queryId());
  }
  else
  {
    operation.suspend(state);
  }
}

/// Leaves one state for each block, with those of a query side by side.
template <class Real, class Operation>
__global__ void __launch_bounds__(
  tuning::kTraversalThreads, tuning::kSharedQueryBlocks<StateOf<Operation>>)
  blocksPerQuery(const __grid_constant__ Pass<Points<Real>> pass,
    const __grid_constant__ Operation operation, Slot firstQuery, StateOf<Operation>* states)
{
  using State = StateOf<Operation>;
  using Reduce = cub::BlockReduce<State, tuning::kTraversalThreads>;
  __shared__ HitQueue queue;
  __shared__ typename Reduce::TempStorage scratch;
  const Walker<true, false, Real> walker(pass, firstQuery + blockIdx.x, queue);
  State state = operation.begin(walker.queryId());
  walker.walk(operation, state);
  state = Reduce(scratch).Reduce(state,
    [](State first, const State& second)
    {
      Operation::merge(first, second);
      return first;
    });
  if (threadIdx.x == 0)
  {
    states[blockIdx.x * gridDim.y + blockIdx.y] = state;
  }
}

template <class Real, class Operation>
struct FinishShared
{
  Points<Real> queries;
  Operation operation;
  Slot firstQuery;
  const StateOf<Operation>* states;
  unsigned blocks;

  __device__ void operator()(std::size_t query) const
  {
    auto state = states[query * blocks];
    for (unsigned block = 1; block < blocks; ++block)
    {
      Operation::merge(state, states[query * blocks + block]);
    }
    operation.finish(state, queries.load(firstQuery + static_cast<Slot>(query)).id);
  }
};

struct MostCandidates
{
  Slot count = 0;

  __host__ __device__ MostCandidates operator+(const MostCandidates& other) const
  {
    return { greater(count, other.count) };
  }
};

template <class Real>
struct CountCandidates
{
  Pass<Points<Real>> pass;

  __host__ __device__ MostCandidates operator()(std::size_t slot) const
  {
    const Query<Points<Real>, false> query(pass, static_cast<Slot>(slot));
    MostCandidates all;
    for (CellRuns runs = query.runs(); !runs.done();)
    {
      const SlotRange run = query.candidatesIn(runs.next());
      all.count += run.end - run.begin;
    }
    return all;
  }
};

/// Calls launch(first, end) for slices of the queries, with a chance to abort before each.
template <class Launch>
void launchInSlices(const Queue& queue, Slot queries, Slot threadsPerQuery,
  const Progress& progress, const Launch& launch)
{
  const Slot slice = progress.watched() ? tuning::kThreadsPerSlice / threadsPerQuery : queries;
  for (Slot first = 0; first < queries; first += slice)
  {
    if (first > 0)
    {
      check(cudaStreamSynchronize(queue.stream), "search for neighbors");
    }
    progress.report(static_cast<double>(first) / queries);
    launch(first, lesser(queries, first + slice));
    check(cudaGetLastError(), "launch the neighbor search");
  }
}

template <class Real, class Operation>
void traverseSharing(const Queue& queue, const Pass<Points<Real>>& pass, const Operation& operation,
  std::size_t candidates, const Progress& progress)
{
  constexpr int threads = tuning::kTraversalThreads;
  const auto blocks =
    static_cast<unsigned>(std::clamp<std::size_t>(lesser(candidates / tuning::kCandidatesPerBlock,
                                                    tuning::kMostSharingBlocks / pass.queries.size),
      1, tuning::kMostBlocksPerQuery));
  launchInSlices(queue, pass.queries.size, threads * blocks, progress,
    [&](Slot first, Slot end)
    {
      const Buffer<StateOf<Operation>> states(queue, std::size_t{ end - first } * blocks);
      blocksPerQuery<<<dim3(end - first, blocks), threads, 0, queue.stream>>>(
        pass, operation, first, states.data());
      forEach(queue, end - first,
        FinishShared<Real, Operation>{
          pass.queries.points, operation, first, states.data(), blocks });
    });
}

template <bool Contact, class Real, class Operation>
void traverse(const Queue& queue, const Pass<Points<Real>>& pass, const Operation& operation,
  const Progress& progress)
{
  const nvtx3::scoped_range range("traverse");
  constexpr int threads = tuning::kTraversalThreads;
  [[maybe_unused]] const bool fewQueries =
    pass.sources.size >= tuning::kSourcesPerLargeQuery * pass.queries.size;
  if constexpr (Contact)
  {
    if (fewQueries)
    {
      launchInSlices(queue, pass.queries.size, threads, progress,
        [&](Slot first, Slot end)
        { blockPerQuery<<<end - first, threads, 0, queue.stream>>>(pass, operation, first); });
      return;
    }
  }
  else if constexpr (kMerges<Operation>)
  {
    const Slot candidates =
      fewQueries ? sum(queue, pass.queries.size, CountCandidates<Real>{ pass }).count : 0;
    if (candidates >= tuning::kFewestSharedCandidates)
    {
      traverseSharing(queue, pass, operation, candidates, progress);
      return;
    }
  }
  launchInSlices(queue, pass.queries.size, 1, progress,
    [&](Slot first, Slot end)
    {
      threadPerQuery<Contact><<<blocksFor(end - first, threads), threads, 0, queue.stream>>>(
        pass, operation, first, end);
    });
}

} // namespace spindrift::cuda
