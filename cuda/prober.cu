#include "core/search/prober.h"
#include "cuda/backend.h"
#include "cuda/device.cuh"

namespace spindrift::cuda
{

std::shared_ptr<const RealInput> upload(
  const std::shared_ptr<Context>& context, Stream stream, const RealInput& values)
{
  struct Copy
  {
    Copy(Device givenDevice, const RealInput& host)
      : device(std::move(givenDevice))
      , owner(device, host)
      , span(owner.staged())
    {
    }

    Device device;
    StagedInput<Device> owner;
    RealInput span;
  };
  const auto copy =
    std::make_shared<Copy>(Device(context, static_cast<cudaStream_t>(stream.handle)), values);
  return { copy, &copy->span };
}

std::unique_ptr<Prober> makeProber(
  const std::shared_ptr<Context>& context, Stream stream, const Cloud& cloud)
{
  return std::make_unique<ProberOn<Device>>(
    Device(context, static_cast<cudaStream_t>(stream.handle)), cloud);
}

} // namespace spindrift::cuda
