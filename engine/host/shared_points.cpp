#include "engine/host/shared_points.h"

#include "cuda/backend.h"
#include "engine/host/backend_choice.h"
#include "spindrift/detail/cloud_view.h"

namespace spindrift
{

SharedPoints::SharedPoints(const RealInput& coordinates)
  : onHost_(coordinates)
{
}

SharedPoints::~SharedPoints()
{
  release();
}

bool SharedPoints::areThoseOf(const Cloud& cloud) const
{
  const RealReader own = readerOf(onHost_);
  const RealReader other = readerOf(cloud.coordinates);
  return own.floats == other.floats && own.doubles == other.doubles &&
    sizeOf(onHost_) == sizeOf(cloud.coordinates);
}

std::shared_ptr<const RealInput> SharedPoints::on(
  const std::shared_ptr<cuda::Context>& gpu, Stream stream)
{
  if (gpu != gpu_ || stream.handle != stream_.handle)
  {
    release();
    onGpu_ = cuda::upload(gpu, stream, onHost_);
    gpu_ = gpu;
    device_ = cuda::currentDevice();
    stream_ = stream;
  }
  return onGpu_;
}

void SharedPoints::release() noexcept
{
  if (gpu_)
  {
    const int callersDevice = cuda::currentDevice();
    trySelectingDevice(device_);
    onGpu_.reset();
    cuda::trimMemory(*gpu_, stream_);
    gpu_.reset();
    trySelectingDevice(callersDevice);
  }
}

} // namespace spindrift
