#include "spindrift/dam_break.h"

#include "cpu/backend.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"
#include "engine/dam_break/checkpoints.h"
#include "engine/host/backend_choice.h"
#include "engine/tuning.h"

namespace spindrift
{
namespace
{

double timeOfSample(const DamBreakPlan& plan, std::size_t sample)
{
  // Dividing first makes the time of a frame's sample exactly equal to the frame's time.
  return static_cast<double>(sample) / static_cast<double>(plan.samplesPerFrame) *
    plan.setup.frameInterval;
}

} // namespace

class SPINDRIFT_HIDDEN DamBreak::Run
{
public:
  Run(const DamBreakParameters& parameters, Execution execution);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  void frame(std::int64_t index, const FluidOutputs& outputs);

private:
  friend DamBreak;

  void seek(std::int64_t frame, const Progress& progress);
  void rewindFor(std::int64_t frame);
  void record(std::int64_t sample, const Progress& progress);
  [[noreturn]] void refuseUnstable() const;

  DamBreakPlan plan_;
  Execution execution_;
  BackendChoice choice_;
  std::unique_ptr<flow::Solver> solver_;
  std::unique_ptr<Checkpoints> checkpoints_;
  std::vector<GaugeSample> gauges_;
  /// Whether the run went unstable at the sample after the last one in gauges_.
  bool unstable_ = false;
  std::int64_t stepsTaken_ = 0;
};

DamBreak::Run::Run(const DamBreakParameters& parameters, Execution execution)
  : plan_(planDamBreak(parameters))
  , execution_(std::move(execution))
  , checkpoints_(
      std::make_unique<Checkpoints>(plan_.particles * flow::Checkpoint::kBytesPerParticle))
{
  checkpoints_->setBudget(kDefaultCheckpointBytes);
  execution_.progress = choice_.stayingOnDevice(std::move(execution_.progress));
  choice_.start(execution_, false, plan_.particles >= tuning::kFewestParticlesForGpu,
    [&](const auto& gpu)
    {
      try
      {
        solver_ = cuda::makeSolver(gpu, execution_.stream, plan_.setup, plan_.timeStep());
      }
      catch (const DeviceError& error)
      {
        throw DeviceError(text(error.what(), " Spacing is ", plan_.setup.spacing, ", which gives ",
          plan_.particles, " particles."));
      }
    });
  if (choice_.backend() == Backend::CPU)
  {
    solver_ = cpu::makeSolver(plan_.setup, plan_.timeStep());
  }
}

DamBreak::Run::~Run()
{
  choice_.finish([this] { solver_.reset(); });
}

void DamBreak::Run::frame(std::int64_t index, const FluidOutputs& outputs)
{
  require(index >= 0 && index <= std::numeric_limits<std::int32_t>::max(), "The frame",
    static_cast<double>(index), "from 0 to 2147483647");
  checkOptionalArray(outputs.positions, 3 * plan_.particles, "positions");
  checkOptionalArray(outputs.velocities, 3 * plan_.particles, "velocities");
  checkOptionalArray(outputs.densities, plan_.particles, "densities");
  checkOptionalArray(outputs.pressures, plan_.particles, "pressures");
  const bool usesDeviceMemory =
    anyOnDevice(outputs.positions, outputs.velocities, outputs.densities, outputs.pressures);

  const auto startOnCpu = [&]
  {
    // The back ends round differently, so nothing of the GPU's run is kept.
    solver_ = cpu::makeSolver(plan_.setup, plan_.timeStep());
    checkpoints_->clear();
    gauges_.clear();
    unstable_ = false;
  };
  choice_.run(usesDeviceMemory, startOnCpu,
    [&]
    {
      const Progress progress(execution_.progress);
      seek(index, progress);
      solver_->read(outputs, progress.at(1));
    });
}

void DamBreak::Run::seek(std::int64_t frame, const Progress& progress)
{
  const std::int64_t last = frame * plan_.samplesPerFrame;
  if (unstable_ && last >= static_cast<std::int64_t>(gauges_.size()))
  {
    refuseUnstable();
  }
  rewindFor(frame);
  // An abort may have left the solver between two samples, or at one that is not recorded yet.
  const std::int64_t first = (solver_->step() + plan_.stepsPerSample - 1) / plan_.stepsPerSample;
  for (std::int64_t sample = first; sample <= last; ++sample)
  {
    const Progress part = progress.part(sample - first, last - first + 1);
    stepsTaken_ += sample * plan_.stepsPerSample - solver_->step();
    solver_->advanceTo(sample * plan_.stepsPerSample, part);
    record(sample, part.at(1));
  }
}

void DamBreak::Run::rewindFor(std::int64_t frame)
{
  const flow::Checkpoint* checkpoint = checkpoints_->latestUpTo(frame);
  const bool isPast = solver_->step() > frame * plan_.stepsPerFrame();
  if (checkpoint != nullptr && (isPast || checkpoint->step > solver_->step()))
  {
    solver_->restore(*checkpoint);
  }
  else if (isPast)
  {
    solver_->restart();
  }
}

void DamBreak::Run::record(std::int64_t sample, const Progress& progress)
{
  if (sample == static_cast<std::int64_t>(gauges_.size()))
  {
    std::optional<GaugeSample> values = solver_->measure(progress);
    if (!values)
    {
      unstable_ = true;
      refuseUnstable();
    }
    values->time = timeOfSample(plan_, gauges_.size());
    gauges_.push_back(std::move(*values));
  }
  if (sample > 0 && sample % plan_.samplesPerFrame == 0)
  {
    checkpoints_->offer(sample / plan_.samplesPerFrame, *solver_);
  }
}

void DamBreak::Run::refuseUnstable() const
{
  const DamBreakSetup& setup = plan_.setup;
  const double enough = 10 * std::sqrt(kGravity * setup.depth());
  const std::string cause = setup.soundSpeed < enough
    ? text("SoundSpeed is ", setup.soundSpeed, " m/s, too low for this water: give at least ",
        enough, ", or 0 for the case's own.")
    : text(
        "The likely cause is too few neighbors, or a gap narrower than the support radius: raise "
        "SmoothingRatio from ",
        setup.smoothingRatio, ", or use a smaller Spacing.");
  throw Error(text("The run went unstable at t = ", timeOfSample(plan_, gauges_.size()), " s. ",
    cause, " The frames up to t = ",
    plan_.timeOf(static_cast<std::int64_t>(gauges_.size() - 1) / plan_.samplesPerFrame),
    " s are still available."));
}

DamBreak::DamBreak(const DamBreakParameters& parameters, Execution execution)
  : run_(std::make_unique<Run>(parameters, std::move(execution)))
{
}

DamBreak::~DamBreak() = default;

const DamBreakPlan& DamBreak::plan() const
{
  return run_->plan_;
}

Backend DamBreak::backend() const
{
  return run_->choice_.backend();
}

const std::string& DamBreak::gpuFailure() const
{
  return run_->choice_.gpuFailure();
}

const Placement& DamBreak::placement() const
{
  return run_->choice_.placement();
}

void DamBreak::setCheckpointBudget(std::size_t bytes)
{
  run_->checkpoints_->setBudget(bytes);
}

std::size_t DamBreak::checkpointBytes() const
{
  return run_->checkpoints_->bytes();
}

void DamBreak::frame(std::int64_t index, const FluidOutputs& outputs)
{
  run_->frame(index, outputs);
}

const std::vector<GaugeSample>& DamBreak::gauges() const
{
  return run_->gauges_;
}

std::int64_t DamBreak::stepsTaken() const
{
  return run_->stepsTaken_;
}

} // namespace spindrift
