#pragma once

#include "core/error.h"
#include "core/text.h"

#include <cuda_runtime_api.h>

#include <memory>

namespace spindrift::cuda
{

inline void check(cudaError_t status, const char* action)
{
  if (status != cudaSuccess)
  {
    // Clears the error, so that the next search is not blamed for it.
    cudaGetLastError();
    const std::string message =
      text("CUDA could not ", action, ": ", cudaGetErrorString(status), ".");
    if (status == cudaErrorMemoryAllocation)
    {
      throw OutOfDeviceMemory(message);
    }
    throw DeviceError(message);
  }
}

/// A destructor has nobody to tell of a failure, and the next checked call meets its cause again.
template <auto Destroy>
struct Destroyer
{
  template <class Handle>
  void operator()(Handle handle) const
  {
    if (Destroy(handle) != cudaSuccess)
    {
      cudaGetLastError();
    }
  }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Destroy>>;

} // namespace spindrift::cuda
