#include "core/flow/solver_on.h"
#include "cpu/backend.h"
#include "cpu/device.h"

namespace spindrift::cpu
{

std::unique_ptr<flow::Solver> makeSolver(const DamBreakSetup& setup, double timeStep)
{
  return std::make_unique<flow::SolverOn<Device>>(Device(), setup, timeStep);
}

} // namespace spindrift::cpu
