// What the searches on one GPU share: a memory pool and the transfer buffers.
#pragma once

#include "cuda/transfer.h"

namespace spindrift::cuda
{

class Context
{
public:
  explicit Context(int device);

  const std::string& deviceName() const { return deviceName_; }
  cudaMemPool_t pool() const { return pool_.get(); }
  Transfers& transfers() { return transfers_; }

private:
  std::string deviceName_;
  Owned<cudaMemPool_t, cudaMemPoolDestroy> pool_;
  Transfers transfers_;
};

} // namespace spindrift::cuda
