// The GPU traversal. A thread walks the runs of one query; since queries are sorted by cell, the
// threads of a warp read nearly the same candidates. A large sphere among small ones has too many
// candidates for that, and gets a whole warp to test them.
#pragma once

#include "core/progress.h"
#include "core/query.h"
#include "cuda/launch.cuh"
#include "cuda/points.cuh"

#include <nvtx3/nvtx3.hpp>

namespace spindrift::cuda
{

constexpr int kWarpSize = 32;
constexpr unsigned kWholeWarp = 0xffffffffU;

template <class Real>
__device__ __forceinline__ Real quickSquaredDistance(
  const SortedPoint<Real>& a, const SortedPoint<Real>& b)
{
  const Real dx = a.x - b.x;
  const Real dy = a.y - b.y;
  const Real dz = a.z - b.z;
  // Spelled out, so that every call rounds alike.
  return fma(dz, dz, fma(dy, dy, dx * dx));
}

/// Calls scan(begin, end) for each batch of a query's candidates, and folds after it.
template <class ThisQuery, class Operation, class State, class Scan>
__device__ __forceinline__ void forEachBatch(
  const ThisQuery& query, const Operation& operation, State& state, const Scan& scan)
{
  query.forEachRun(
    [&](Slot begin, Slot end)
    {
      for (Slot batch = begin; batch < end; batch += kBatchSize)
      {
        scan(batch, lesser(end, batch + kBatchSize));
        operation.fold(state);
      }
    });
}

/// The hot walk: takes the certain neighbors, and returns whether any candidate may be doubtful.
template <class Real, bool Contact, class Operation, class State>
__device__ __forceinline__ bool takeCertain(const Query<Points<Real>, Contact>& query,
  const Points<Real>& sources, const Operation& operation, State& state)
{
  // Under Contact each candidate has its own band, so misses are measured from the band's end.
  Real nearestMiss = std::numeric_limits<Real>::infinity();
  forEachBatch(query, operation, state,
    [&](Slot begin, Slot end)
    {
#pragma unroll 1
      for (Slot first = begin; first < end; first += kGroupSize)
      {
        const std::array<SortedPoint<Real>, kGroupSize> group = sources.loadGroup(first);
        const Slot left = end - first;
#pragma unroll
        for (Slot index = 0; index < kGroupSize; ++index)
        {
          const Real squared = quickSquaredDistance(query.point(), group[index]);
          const DoubtfulBand<Real> band = query.bandFor(lesser(first + index, end - 1));
          const bool certain = squared < band.lower;
          if (!certain)
          {
            nearestMiss = fmin(nearestMiss, Contact ? squared - band.upper : squared);
          }
          if (certain & (index == 0 || index < left) & !query.isSelf(group[index].id))
          {
            operation.add(state, Neighbor<Real>{ first + index, group[index].id, squared });
          }
        }
      }
    });
  return nearestMiss <= (Contact ? 0 : DoubtfulBand<Real>(query.size()).upper);
}

/// The rare second walk: takes the neighbors that only the exact rule can tell. It is a call, and
/// starts afresh, so that it costs the hot walk no registers.
template <bool Contact, class Real, class Operation, class State>
__device__ __noinline__ State takeDoubtful(
  const Pass<Points<Real>>& pass, Slot querySlot, const Operation& operation, State state)
{
  const Query<Points<Real>, Contact> query(pass, querySlot);
  forEachBatch(query, operation, state,
    [&](Slot begin, Slot end)
    {
#pragma unroll 1
      for (Slot slot = begin; slot < end; ++slot)
      {
        const SortedPoint<Real> source = pass.sources.points.load(slot);
        Real squared = quickSquaredDistance(query.point(), source);
        if ((query.mayReachImage() || query.bandFor(slot).holds(squared)) &&
          query.decide(source, squared) && !query.isSelf(source.id))
        {
          operation.add(state, Neighbor<Real>{ slot, source.id, squared });
        }
      }
    });
  return state;
}

/// Each lane tests a share of one batch, and the first lane takes the neighbors in order.
template <class Real, bool Contact, class Operation, class State>
__device__ __forceinline__ void scanTogether(const Query<Points<Real>, Contact>& query,
  const Points<Real>& sources, Slot begin, Slot end, const Operation& operation, State& state)
{
  constexpr int rounds = kBatchSize / kWarpSize;
  const unsigned lane = threadIdx.x % kWarpSize;
  std::array<SortedPoint<Real>, rounds> loaded;
#pragma unroll
  for (int round = 0; round < rounds; ++round)
  {
    loaded[round] = sources.load(lesser(begin + round * kWarpSize + lane, end - 1));
  }
#pragma unroll
  for (int round = 0; round < rounds; ++round)
  {
    const Slot first = begin + round * kWarpSize;
    const SortedPoint<Real>& source = loaded[round];
    Real squared = quickSquaredDistance(query.point(), source);
    const bool isNeighbor = first + lane < end && !query.isSelf(source.id) &&
      (query.mayReachImage() || squared <= query.bandFor(first + lane).upper) &&
      query.decide(source, squared);
    for (unsigned found = __ballot_sync(kWholeWarp, isNeighbor); found != 0; found &= found - 1)
    {
      const int finder = __ffs(found) - 1;
      const Neighbor<Real> neighbor{ first + finder, __shfl_sync(kWholeWarp, source.id, finder),
        __shfl_sync(kWholeWarp, squared, finder) };
      if (lane == 0)
      {
        operation.add(state, neighbor);
      }
    }
  }
}

template <int Team, class Real>
constexpr int kBlocksFor = tuning::kTraversalBlocks<Real> / (Team == 1 ? 1 : 2);

template <int Team, bool Contact, class Real, class Operation>
__global__ void __launch_bounds__(tuning::kTraversalThreads, kBlocksFor<Team, Real>)
  traverseKernel(const __grid_constant__ Pass<Points<Real>> pass,
    const __grid_constant__ Operation operation, Slot firstQuery, Slot endQuery)
{
  const Slot slot =
    firstQuery + blockIdx.x * (tuning::kTraversalThreads / Team) + threadIdx.x / Team;
  if (slot >= endQuery)
  {
    return;
  }
  const Query<Points<Real>, Contact> query(pass, slot);
  auto state = operation.begin(query.point().id);
  if constexpr (Team == 1)
  {
    if (query.mayReachImage() || takeCertain(query, pass.sources.points, operation, state))
    {
      state = takeDoubtful<Contact>(pass, slot, operation, state);
    }
  }
  else
  {
    forEachBatch(query, operation, state,
      [&](Slot begin, Slot end)
      { scanTogether(query, pass.sources.points, begin, end, operation, state); });
  }
  if (threadIdx.x % Team == 0)
  {
    operation.finish(state, query.point().id);
  }
}

template <int Team, bool Contact, class Real, class Operation>
void launchInSlices(const Queue& queue, const Pass<Points<Real>>& pass, const Operation& operation,
  const Progress& progress)
{
  const Slot queries = pass.queries.size;
  const Slot slice = progress.watched() ? tuning::kThreadsPerSlice / Team : queries;
  for (Slot first = 0; first < queries; first += slice)
  {
    if (first > 0)
    {
      check(cudaStreamSynchronize(queue.stream), "search for neighbors");
    }
    progress.report(static_cast<double>(first) / queries);
    const Slot end = lesser(queries, first + slice);
    const unsigned blocks = blocksFor(end - first, tuning::kTraversalThreads / Team);
    traverseKernel<Team, Contact>
      <<<blocks, tuning::kTraversalThreads, 0, queue.stream>>>(pass, operation, first, end);
    check(cudaGetLastError(), "launch the neighbor search");
  }
}

template <bool Contact, class Real, class Operation>
void traverse(const Queue& queue, const Pass<Points<Real>>& pass, const Operation& operation,
  const Progress& progress)
{
  const nvtx3::scoped_range range("traverse");
  if constexpr (Contact)
  {
    if (pass.sources.size >= tuning::kSourcesPerLargeQuery * pass.queries.size)
    {
      launchInSlices<kWarpSize, Contact>(queue, pass, operation, progress);
      return;
    }
  }
  launchInSlices<1, Contact>(queue, pass, operation, progress);
}

} // namespace spindrift::cuda
