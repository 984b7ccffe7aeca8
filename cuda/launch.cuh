#pragma once

#include "cuda/buffer.h"
#include "cuda/tuning.h"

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

template <class Body>
void forEach(const Queue& queue, std::size_t size, const Body& body)
{
  if (size > 0)
  {
    forEachKernel<<<blocksFor(size, tuning::kLoopThreads), tuning::kLoopThreads, 0, queue.stream>>>(
      size, body);
    check(cudaGetLastError(), "launch a kernel");
  }
}

} // namespace spindrift::cuda
