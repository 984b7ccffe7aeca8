// An outlier's support may reach the whole cloud, and one thread would still be walking it when all
// others are done. If the operation has merge(), such "heavy" queries are handled separately, each
// by one or more whole thread blocks.
#pragma once

#include "cuda/launch.cuh"
#include "cuda/walker.cuh"

#include <cub/block/block_reduce.cuh>

#include <algorithm>

namespace spindrift::cuda
{

/// Writes one state for each thread block. The states of one query are adjacent.
template <class Real, class Operation>
__global__ void __launch_bounds__(
  tuning::kTraversalThreads, tuning::kSharedQueryBlocks<StateOf<Operation>>)
  blocksPerQuery(const __grid_constant__ Pass<Points<Real>> pass,
    const __grid_constant__ Operation operation, const PointId* slots, StateOf<Operation>* states)
{
  using State = StateOf<Operation>;
  using Reduce = cub::BlockReduce<State, tuning::kTraversalThreads>;
  ShortQueue queue;
  __shared__ typename Reduce::TempStorage scratch;
  const Walker<true, false, Real> walker(pass, slots[blockIdx.x], queue);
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
  const PointId* slots;
  const StateOf<Operation>* states;
  unsigned blocks;

  __device__ void operator()(std::size_t query) const
  {
    auto state = states[query * blocks];
    for (unsigned block = 1; block < blocks; ++block)
    {
      Operation::merge(state, states[query * blocks + block]);
    }
    operation.finish(state, queries.load(slots[query]).id);
  }
};

template <class Real>
struct CountCandidates
{
  Pass<Points<Real>> pass;
  Slot* counts;

  __device__ void operator()(std::size_t slot) const
  {
    const Query<Points<Real>, false> query(pass, static_cast<Slot>(slot));
    Slot count = 0;
    for (CellRuns runs = query.runs(); !runs.done() && !query.isSkipped();)
    {
      const SlotRange run = query.candidatesIn(runs.next());
      count += run.end - run.begin;
    }
    counts[slot] = count;
  }
};

struct Workload
{
  std::size_t total = 0;
  std::size_t most = 0;

  __host__ __device__ Workload operator+(const Workload& other) const
  {
    return { total + other.total, greater(most, other.most) };
  }
};

struct WorkloadOf
{
  const Slot* counts;

  __host__ __device__ Workload operator()(std::size_t slot) const
  {
    return { counts[slot], counts[slot] };
  }
};

/// Whether a query is heavy. A default-constructed IsHeavy accepts no query.
struct IsHeavy
{
  const Slot* counts = nullptr;
  std::size_t fewest = 0;

  __host__ __device__ bool operator()(std::size_t slot) const
  {
    return counts != nullptr && counts[slot] >= fewest;
  }
};

/// Runs the heavy queries to completion. Returns a test for them, which points into `counts`.
template <class Real, class Operation>
IsHeavy traverseHeavy(const Queue& queue, const Pass<Points<Real>>& pass,
  const Operation& operation, const Buffer<Slot>& counts, const Progress& progress)
{
  forEach(queue, counts.size(), CountCandidates<Real>{ pass, counts.data() });
  const Workload work = sum(queue, counts.size(), WorkloadOf{ counts.data() });
  const IsHeavy isHeavy{ counts.data(),
    greater(tuning::kFewestHeavyCandidates, work.total / tuning::kMostHeavyQueries) };
  if (work.most < isHeavy.fewest)
  {
    return {};
  }
  constexpr int threads = tuning::kTraversalThreads;
  const Buffer<PointId> slots = select(queue, counts.size(), isHeavy);
  const auto blocks = static_cast<unsigned>(std::clamp<std::size_t>(
    lesser(work.most / tuning::kCandidatesPerBlock, tuning::kMostHeavyBlocks / slots.size()), 1,
    tuning::kMostBlocksPerQuery));
  launchInSlices(queue, static_cast<Slot>(slots.size()), threads * blocks, progress,
    [&](Slot first, Slot end)
    {
      const Buffer<StateOf<Operation>> states(queue, std::size_t{ end - first } * blocks);
      blocksPerQuery<<<dim3(end - first, blocks), threads, 0, queue.stream>>>(
        pass, operation, slots.data() + first, states.data());
      forEach(queue, end - first,
        FinishShared<Real, Operation>{
          pass.queries.points, operation, slots.data() + first, states.data(), blocks });
    });
  return isHeavy;
}

} // namespace spindrift::cuda
