#include "engine/workspace.h"

#include "cuda/backend.h"

namespace spindrift
{

std::string Workspace::whyNoGpu()
{
  try
  {
    gpu_ = cuda::currentContext();
    return {};
  }
  catch (const DeviceError& error)
  {
    return error.what();
  }
}

std::size_t Workspace::takePeakDeviceBytes()
{
  return gpu_ ? cuda::takePeakBytes(*gpu_) : 0;
}

} // namespace spindrift
