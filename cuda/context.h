// What the searches on one GPU share: a memory pool and the transfer buffers.
#pragma once

#include "cuda/memory_pool.h"
#include "cuda/transfer.h"

namespace spindrift::cuda
{

/// Starts CUDA on the calling thread's device, and loads one of this build's kernels there.
cudaError_t loadKernel();

class Context
{
public:
  explicit Context(int device);

  const std::string& deviceName() const { return deviceName_; }
  MemoryPool& pool() { return pool_; }
  Transfers& transfers() { return transfers_; }

private:
  std::string deviceName_;
  MemoryPool pool_;
  Transfers transfers_;
};

} // namespace spindrift::cuda
