#include "spindrift/dam_break.h"

#include "engine/argument_checks.h"
#include "engine/dam_break/layout.h"
#include "engine/flow/time_line.h"

namespace spindrift
{

class SPINDRIFT_HIDDEN DamBreak::Run
{
public:
  Run(DamBreakPlan given, Execution execution)
    : plan(std::move(given))
    , timeLine(std::make_shared<flow::Scene>(flow::sceneOf(plan)),
        { plan.setup.frameInterval, plan.samplesPerFrame, plan.stepsPerSample },
        std::move(execution),
        flow::whyUnstable(
          plan.setup.soundSpeed, flow::frontSpeedOf(plan.setup), plan.setup.smoothingRatio))
  {
  }

  DamBreakPlan plan;
  flow::TimeLine timeLine;
};

DamBreak::DamBreak(const DamBreakParameters& parameters, Execution execution)
  : run_(std::make_unique<Run>(planDamBreak(parameters), std::move(execution)))
{
}

DamBreak::~DamBreak() = default;

const DamBreakPlan& DamBreak::plan() const
{
  return run_->plan;
}

Backend DamBreak::backend() const
{
  return run_->timeLine.choice().backend();
}

const std::string& DamBreak::gpuFailure() const
{
  return run_->timeLine.choice().gpuFailure();
}

const Placement& DamBreak::placement() const
{
  return run_->timeLine.choice().placement();
}

void DamBreak::setCheckpointBudget(std::size_t bytes)
{
  run_->timeLine.checkpoints().setBudget(bytes);
}

std::size_t DamBreak::checkpointBytes() const
{
  return run_->timeLine.checkpoints().bytes();
}

void DamBreak::frame(std::int64_t index, const FluidOutputs& outputs)
{
  checkOptionalArray(outputs.positions, 3 * plan().particles, "positions");
  checkOptionalArray(outputs.velocities, 3 * plan().particles, "velocities");
  checkOptionalArray(outputs.densities, plan().particles, "densities");
  checkOptionalArray(outputs.pressures, plan().particles, "pressures");
  const bool usesDeviceMemory =
    anyOnDevice(outputs.positions, outputs.velocities, outputs.densities, outputs.pressures);
  run_->timeLine.visit(index, usesDeviceMemory,
    [&](flow::Solver& solver, const Progress& progress) { solver.read(outputs, progress); });
}

const std::vector<GaugeSample>& DamBreak::gauges() const
{
  return run_->timeLine.samples();
}

std::int64_t DamBreak::stepsTaken() const
{
  return run_->timeLine.stepsTaken();
}

} // namespace spindrift
