#pragma once

#include "errors.h"

#include <memory>
#include <string>

namespace spindrift
{

namespace cuda
{
class Context;
}

/// Keeps device memory and transfer buffers allocated from one search to the next. It holds nothing
/// until a search uses the GPU. All workspaces on a device share the same memory, which is freed
/// when the last workspace and the last search are gone. Use a workspace from one thread at a time.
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
};

} // namespace spindrift
