#include "core/flow/solver_on.h"
#include "cuda/backend.h"
#include "cuda/device.cuh"

namespace spindrift::cuda
{

std::unique_ptr<flow::Solver> makeSolver(
  const std::shared_ptr<Context>& context, Stream stream, const flow::Scene& scene)
{
  return std::make_unique<flow::SolverOn<Device>>(
    Device(context, static_cast<cudaStream_t>(stream.handle)), scene);
}

} // namespace spindrift::cuda
