#include "core/flow/solver_on.h"
#include "cpu/backend.h"
#include "cpu/device.h"

namespace spindrift::cpu
{

std::unique_ptr<flow::Solver> makeSolver(const flow::Scene& scene)
{
  return std::make_unique<flow::SolverOn<Device>>(Device(), scene);
}

} // namespace spindrift::cpu
