#pragma once

#include "errors.h"

#include <memory>
#include <string>

namespace spindrift
{

namespace cpu
{
class Recycling;
}
namespace cuda
{
class Context;
}

/// Keeps device memory, transfer buffers and large blocks of host memory allocated from one search
/// to the next. It holds nothing until a search has run. All workspaces share the same memory,
/// which is freed when the last workspace and the last search are gone. Use a workspace from one
/// thread at a time.
class SPINDRIFT_EXPORT Workspace
{
public:
  /// Why the calling thread's CUDA device cannot be used. Empty if it can.
  std::string whyNoGpu();

  /// The most device memory that searches have held at once since the last call.
  std::size_t takePeakDeviceBytes();

private:
  friend class BackendChoice;

  /// Selects `device` first, unless it is negative.
  std::string whyNoGpu(int device);

  std::shared_ptr<cuda::Context> gpu_;
  std::shared_ptr<cpu::Recycling> host_;
};

} // namespace spindrift
