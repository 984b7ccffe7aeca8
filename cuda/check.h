#pragma once

#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <cuda_runtime_api.h>

#include <memory>

namespace spindrift::cuda
{

/// Throws a DeviceError that says what could not be done, why, and what helps.
[[noreturn]] SPINDRIFT_EXPORT void fail(cudaError_t status, const char* action);

inline void check(cudaError_t status, const char* action)
{
  if (status != cudaSuccess)
  {
    // Clears the error, so that the next search is not blamed for it. That must happen here: an
    // analysis that is compiled outside the library has a CUDA runtime of its own.
    cudaGetLastError();
    fail(status, action);
  }
}

/// Clears an error without throwing, for destructors. The next checked call will meet its cause.
inline void ignore(cudaError_t status) noexcept
{
  if (status != cudaSuccess)
  {
    cudaGetLastError();
  }
}

template <auto Destroy>
struct Destroyer
{
  template <class Handle>
  void operator()(Handle handle) const
  {
    ignore(Destroy(handle));
  }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Destroy>>;

} // namespace spindrift::cuda
