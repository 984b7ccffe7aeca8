#include "core/graph/lister_on.h"
#include "cuda/device.cuh"

namespace spindrift::cuda
{

std::unique_ptr<graph::Lister> makeLister(
  const std::shared_ptr<Context>& context, const graph::Job& job)
{
  return std::make_unique<graph::ListerOn<Device>>(
    Device(context, static_cast<cudaStream_t>(job.execution.stream.handle)), job);
}

} // namespace spindrift::cuda
