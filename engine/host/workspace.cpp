#include "spindrift/workspace.h"

#include "cuda/backend.h"

namespace spindrift
{

std::string Workspace::whyNoGpu()
{
  return whyNoGpu(-1);
}

std::string Workspace::whyNoGpu(int device)
{
  try
  {
    cuda::selectDevice(device);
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
