// Loops over a range of indices, on the GPU.
#pragma once

#include "core/base/progress.h"
#include "core/search/cell_list.h"
#include "cuda/buffer.h"
#include "cuda/tuning.h"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace spindrift::cuda
{

constexpr unsigned blocksFor(std::size_t threads, int threadsPerBlock)
{
  return static_cast<unsigned>((threads + threadsPerBlock - 1) / threadsPerBlock);
}

template <class Body>
__global__ void __launch_bounds__(tuning::kLoopThreads)
  forEachKernel(std::size_t size, const __grid_constant__ Body body)
{
  const std::size_t index = std::size_t{ blockIdx.x } * tuning::kLoopThreads + threadIdx.x;
  if (index < size)
  {
    body(index);
  }
}

/// The items in a warp take turns where their ways part. So a few items get several lanes each, and
/// leave all but one idle.
constexpr unsigned lanesFor(std::size_t items)
{
  unsigned lanes = 1;
  while (lanes < tuning::kMostLanesForItem && 2 * items * lanes <= tuning::kThreadsToFill)
  {
    lanes *= 2;
  }
  return lanes;
}

/// The explicit minimum of two thread blocks lets the compiler take up to 128 registers.
template <class Body>
__global__ void __launch_bounds__(tuning::kLoopThreads, 2)
  costlyKernel(std::size_t size, unsigned lanes, const __grid_constant__ Body body)
{
  const std::size_t index =
    std::size_t{ blockIdx.x } * (tuning::kLoopThreads / lanes) + threadIdx.x / lanes;
  if (threadIdx.x % lanes == 0 && index < size)
  {
    body(index);
  }
}

template <bool Costly = false, class Body>
void forEach(const Queue& queue, std::size_t size, const Body& body)
{
  if (size > 0)
  {
    const unsigned lanes = Costly ? lanesFor(size) : 1;
    const unsigned blocks = blocksFor(size * lanes, tuning::kLoopThreads);
    if constexpr (Costly)
    {
      costlyKernel<<<blocks, tuning::kLoopThreads, 0, queue.stream>>>(size, lanes, body);
    }
    else
    {
      forEachKernel<<<blocks, tuning::kLoopThreads, 0, queue.stream>>>(size, body);
    }
    check(cudaGetLastError(), "launch a kernel");
  }
}

template <class Value>
auto valuesOf(const Value& value)
{
  return thrust::make_transform_iterator(thrust::counting_iterator<std::size_t>(0), value);
}

/// Waits for the stream, whose work has stored a value in the mailbox.
template <class T>
T fetch(const Queue& queue, const MemoryPool::Mailbox& mailbox)
{
  check(cudaStreamSynchronize(queue.stream), "fetch a result");
  return *mailbox.as<T>();
}

template <class Value>
std::invoke_result_t<Value, std::size_t> sum(
  const Queue& queue, std::size_t size, const Value& value)
{
  using Sum = std::invoke_result_t<Value, std::size_t>;
  const MemoryPool::Mailbox result(*queue.pool);
  withScratch(queue, "add up an array",
    [&](void* scratch, std::size_t& bytes)
    {
      return cub::DeviceReduce::Reduce(scratch, bytes, valuesOf(value), result.as<Sum>(), size,
        ::cuda::std::plus<>{}, Sum{}, queue.stream);
    });
  return fetch<Sum>(queue, result);
}

template <class Accepts>
Buffer<PointId> select(const Queue& queue, std::size_t size, const Accepts& accepts)
{
  Buffer<PointId> ids(queue, size);
  const MemoryPool::Mailbox count(*queue.pool);
  withScratch(queue, "select points",
    [&](void* scratch, std::size_t& bytes)
    {
      return cub::DeviceSelect::If(scratch, bytes, thrust::counting_iterator<PointId>(0),
        ids.data(), count.as<int>(), static_cast<int>(size), accepts, queue.stream);
    });
  ids.shorten(fetch<int>(queue, count));
  return ids;
}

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

} // namespace spindrift::cuda
