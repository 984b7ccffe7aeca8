#include "engine/flow/time_line.h"

#include "cpu/backend.h"
#include "cuda/backend.h"
#include "engine/tuning.h"
#include "spindrift/dam_break.h"
#include "spindrift/require.h"

namespace spindrift::flow
{
namespace
{

double timeOfSample(const Timing& timing, std::size_t sample)
{
  // Dividing first makes the time of a frame's sample exactly equal to the frame's time.
  return static_cast<double>(sample) / static_cast<double>(timing.samplesPerFrame) *
    timing.frameInterval;
}

} // namespace

TimeLine::TimeLine(std::shared_ptr<const Scene> scene, const Timing& timing, Execution execution,
  std::string whyUnstable)
  : scene_(std::move(scene))
  , timing_(timing)
  , execution_(std::move(execution))
  , whyUnstable_(std::move(whyUnstable))
  , checkpoints_(Checkpoint::bytesFor(*scene_))
{
  const std::size_t particles = scene_->positions.size();
  checkpoints_.setBudget(DamBreak::kDefaultCheckpointBytes);
  execution_.progress = choice_.stayingOnDevice(std::move(execution_.progress));
  choice_.start(execution_, false, particles >= tuning::kFewestParticlesForGpu,
    [&](const auto& gpu)
    {
      try
      {
        solver_ = cuda::makeSolver(gpu, execution_.stream, *scene_);
      }
      catch (const DeviceError& error)
      {
        throw DeviceError(text(error.what(), " Spacing is ", scene_->spacing, ", which gives ",
          particles, " particles."));
      }
    });
  if (choice_.backend() == Backend::CPU)
  {
    solver_ = cpu::makeSolver(*scene_);
  }
}

TimeLine::~TimeLine()
{
  choice_.finish([this] { solver_.reset(); });
}

void TimeLine::visit(std::int64_t frame, bool usesDeviceMemory, const Read& read)
{
  require(frame >= 0 && frame <= std::numeric_limits<std::int32_t>::max(), "The frame",
    static_cast<double>(frame), "from 0 to 2147483647");
  const auto startOnCpu = [&]
  {
    // The back ends round differently, so nothing of the GPU's run is kept.
    solver_ = cpu::makeSolver(*scene_);
    checkpoints_.clear();
    settled_.reset();
    resumed_.reset();
    samples_.clear();
    breakdown_.reset();
  };
  choice_.run(usesDeviceMemory, startOnCpu,
    [&]
    {
      const Progress progress(execution_.progress);
      seek(frame, progress);
      read(*solver_, progress.at(1));
    });
}

SavedRun TimeLine::present() const
{
  return { choice_.backend(), solver_->save(),
    { samples_.begin(), samples_.begin() + solver_->step() / timing_.stepsPerSample + 1 } };
}

SavedRun TimeLine::savedAt(std::int64_t frame)
{
  SavedRun run;
  visit(frame, false, [&](Solver&, const Progress&) { run = present(); });
  return run;
}

void TimeLine::resume(SavedRun run)
{
  if (run.samples.size() > samples_.size())
  {
    samples_ = std::move(run.samples);
  }
  resumed_ = std::move(run.state);
}

void TimeLine::seek(std::int64_t frame, const Progress& progress)
{
  const std::int64_t last = frame * timing_.samplesPerFrame;
  if (breakdown_ && last >= static_cast<std::int64_t>(samples_.size()))
  {
    refuse(*breakdown_);
  }
  rewindFor(frame);
  const std::int64_t start = solver_->step();
  const auto shareAt = [&](std::int64_t step)
  {
    const std::int64_t steps = last * timing_.stepsPerSample - start;
    return steps > 0 ? static_cast<double>(step - start) / static_cast<double>(steps) : 0;
  };
  // An abort may have left the solver between two samples, or at one that is not recorded yet.
  const std::int64_t first =
    (std::max<std::int64_t>(start, 0) + timing_.stepsPerSample - 1) / timing_.stepsPerSample;
  for (std::int64_t sample = first; sample <= last; ++sample)
  {
    const std::int64_t step = sample * timing_.stepsPerSample;
    const Progress part = progress.between(shareAt(solver_->step()), shareAt(step));
    stepsTaken_ += step - solver_->step();
    solver_->advanceTo(step, part);
    record(sample, part.at(1));
  }
}

void TimeLine::rewindFor(std::int64_t frame)
{
  const std::int64_t step = frame * timing_.stepsPerFrame();
  const Checkpoint* latest = checkpoints_.latestUpTo(frame);
  for (const std::optional<Checkpoint>* kept : { &settled_, &resumed_ })
  {
    if (*kept && (*kept)->step <= step && (latest == nullptr || (*kept)->step > latest->step))
    {
      latest = &**kept;
    }
  }
  const bool isPast = solver_->step() > step;
  if (latest != nullptr && (isPast || latest->step > solver_->step()))
  {
    solver_->restore(*latest);
  }
  else if (isPast)
  {
    solver_->restart();
  }
}

void TimeLine::record(std::int64_t sample, const Progress& progress)
{
  if (sample == static_cast<std::int64_t>(samples_.size()))
  {
    std::variant<GaugeSample, Breakdown> measured = solver_->measure(progress);
    if (const auto* breakdown = std::get_if<Breakdown>(&measured))
    {
      refuse(breakdown_.emplace(*breakdown));
    }
    auto& values = std::get<GaugeSample>(measured);
    values.time = timeOfSample(timing_, samples_.size());
    samples_.push_back(std::move(values));
    if (atNewFrame && sample % timing_.samplesPerFrame == 0)
    {
      atNewFrame(sample / timing_.samplesPerFrame);
    }
  }
  if (sample == 0 && scene_->settling.steps > 0 && !settled_)
  {
    settled_ = solver_->save();
  }
  if (sample > 0 && sample % timing_.samplesPerFrame == 0)
  {
    checkpoints_.offer(sample / timing_.samplesPerFrame, *solver_);
  }
}

void TimeLine::refuse(const Breakdown& breakdown) const
{
  if (samples_.empty())
  {
    throw Error("The water went unstable while it settled, before time 0. " + whyUnstable_);
  }
  const auto lastFrame = static_cast<std::int64_t>(samples_.size() - 1) / timing_.samplesPerFrame;
  const double time = timeOfSample(timing_, samples_.size());
  const std::string cause = breakdown.crushedBody
    ? text("Body ", *breakdown.crushedBody + 1,
        " of FloatingBodies is crushed between solids at t = ", time,
        " s. Give it room to get away.")
    : text("The run went unstable at t = ", time, " s. ", whyUnstable_);
  throw Error(text(cause, " The frames up to t = ",
    static_cast<double>(lastFrame) * timing_.frameInterval, " s are still available."));
}

} // namespace spindrift::flow
