// Runs a scene, and brings its results back into the user's coordinates.
#include "engine/water_simulation/run_file.h"
#include "engine/water_simulation/water_scene.h"
#include "spindrift/require.h"

#include <algorithm>
#include <chrono>

namespace spindrift
{
namespace flow
{
namespace
{

void readWater(
  const WaterScene::Parts& parts, Solver& solver, const Progress& progress, SimulatedFrame& frame)
{
  const std::size_t size = parts.plan.particles;
  std::vector<Vector> positions(size);
  frame = {};
  frame.velocities.resize(size);
  frame.densities.resize(size);
  frame.pressures.resize(size);
  solver.read(
    { hostSpan(positions[0].data(), 3 * size), hostSpan(frame.velocities[0].data(), 3 * size),
      hostSpan(frame.densities), hostSpan(frame.pressures) },
    progress);
  frame.ids.reserve(size);
  frame.positions.reserve(size);
  const RigidMap<double>& toWorld = parts.view.toWorld;
  for (std::size_t id = 0; id < size; ++id)
  {
    if (const std::size_t kept = frame.ids.size(); !std::isnan(positions[id][0]))
    {
      frame.ids.push_back(static_cast<PointId>(id));
      frame.positions.push_back(toWorld.move(widened(positions[id])));
      frame.velocities[kept] = rounded(toWorld.turn(widened(frame.velocities[id])));
      frame.densities[kept] = frame.densities[id];
      frame.pressures[kept] = frame.pressures[id];
    }
  }
  frame.velocities.resize(frame.ids.size());
  frame.densities.resize(frame.ids.size());
  frame.pressures.resize(frame.ids.size());
}

void placeSolids(const WaterScene::Parts& parts, const SolidsNow& now, SimulatedFrame& frame)
{
  const SolidCells& cells = parts.cells;
  frame.solidPoints.reserve(parts.tiles.corners.size());
  for (std::size_t cell = 0; cell < cells.solids.size(); ++cell)
  {
    const Pose& pose = now.poses[parts.scene.solids[cells.solids[cell]].group];
    for (std::int64_t corner = cells.starts[cell]; corner < cells.starts[cell + 1]; ++corner)
    {
      frame.solidPoints.push_back(
        parts.view.toWorld.move(widened(pose.move(parts.tiles.corners[corner]))));
    }
    frame.solidPressures.push_back(now.pressures[parts.tiles.patches[cell]]);
  }
}

GaugeSample inWorld(const WaterScene::Parts& parts, GaugeSample sample)
{
  const RigidMap<double>& toWorld = parts.view.toWorld;
  for (auto* vectors : { &sample.forces, &sample.moments, &sample.rotations })
  {
    for (Position& vector : *vectors)
    {
      vector = toWorld.turn(vector);
    }
  }
  for (Position& position : sample.positions)
  {
    position = toWorld.move(position);
  }
  const Scene& scene = parts.scene;
  const double heightOfOrigin = toWorld.turnBack(toWorld.origin)[scene.up()];
  sample.potentialEnergy +=
    (parts.plan.volume - sample.lostVolume) * scene.density * scene.gravity * heightOfOrigin;
  return sample;
}

} // namespace
} // namespace flow

class SPINDRIFT_HIDDEN WaterSimulation::Run
{
public:
  using Clock = std::chrono::steady_clock;

  Run(WaterScene given, Execution execution)
    : scene(std::move(given))
    , parts(*scene.parts_)
    , timeLine(
        { scene.parts_, &parts.scene }, parts.timing, std::move(execution), parts.whyUnstable)
  {
    timeLine.atNewFrame = [this](std::int64_t frame)
    {
      if (lacks(frame) && (!savedAt || Clock::now() - *savedAt >= saveInterval))
      {
        keep(frame, timeLine.present());
      }
    };
  }

  bool lacks(std::int64_t frame) const { return !path.empty() && frame > savedFrame; }

  void keep(std::int64_t frame, const flow::SavedRun& run)
  {
    flow::writeRun(path, parts.fingerprint, run);
    savedFrame = frame;
    savedAt = Clock::now();
  }

  WaterScene scene;
  const WaterScene::Parts& parts;
  flow::TimeLine timeLine;

  // See keepIn().
  std::string path;
  std::chrono::duration<double> saveInterval{};
  std::int64_t savedFrame = -1;
  std::optional<Clock::time_point> savedAt;
};

WaterSimulation::WaterSimulation(const WaterScene& scene, Execution execution)
  : run_(std::make_unique<Run>(scene, std::move(execution)))
{
}

WaterSimulation::~WaterSimulation() = default;

const WaterScene& WaterSimulation::scene() const
{
  return run_->scene;
}

Backend WaterSimulation::backend() const
{
  return run_->timeLine.choice().backend();
}

const std::string& WaterSimulation::gpuFailure() const
{
  return run_->timeLine.choice().gpuFailure();
}

const Placement& WaterSimulation::placement() const
{
  return run_->timeLine.choice().placement();
}

std::int64_t WaterSimulation::stepsTaken() const
{
  return run_->timeLine.stepsTaken();
}

void WaterSimulation::setCheckpointBudget(std::size_t bytes)
{
  run_->timeLine.checkpoints().setBudget(bytes);
}

SimulatedFrame WaterSimulation::frame(std::int64_t index)
{
  SimulatedFrame frame;
  run_->timeLine.visit(index, false,
    [&](flow::Solver& solver, const Progress& progress)
    {
      flow::readWater(run_->parts, solver, progress, frame);
      flow::placeSolids(run_->parts, solver.readSolids(progress), frame);
    });
  return frame;
}

std::vector<GaugeSample> WaterSimulation::gauges(std::int64_t lastFrame)
{
  const std::vector<GaugeSample>& samples = run_->timeLine.samples();
  const std::int64_t perFrame = run_->parts.plan.samplesPerFrame;
  if (lastFrame < 0 ||
    lastFrame >= (static_cast<std::int64_t>(samples.size()) + perFrame - 1) / perFrame)
  {
    run_->timeLine.visit(lastFrame, false, [](flow::Solver&, const Progress&) {});
  }
  std::vector<GaugeSample> rows;
  std::transform(samples.begin(), samples.begin() + lastFrame * perFrame + 1,
    std::back_inserter(rows),
    [&](const GaugeSample& sample) { return flow::inWorld(run_->parts, sample); });
  return rows;
}

void WaterSimulation::save(const std::string& path, std::int64_t frame)
{
  flow::writeRun(path, run_->parts.fingerprint, run_->timeLine.savedAt(frame));
}

std::optional<std::int64_t> WaterSimulation::resume(const std::string& path)
{
  const WaterScene::Parts& parts = run_->parts;
  std::optional<flow::SavedRun> saved = flow::readRun(path, parts);
  if (!saved)
  {
    return std::nullopt;
  }
  if (saved->backend != backend())
  {
    const char* name = saved->backend == Backend::GPU ? "GPU" : "CPU";
    throw Error(text(path, " is a run on the ", name,
      ", and the two back ends round differently. Set Backend to ", name,
      ", or name another file."));
  }
  const std::int64_t frame = saved->state.step / parts.timing.stepsPerFrame();
  run_->timeLine.resume(std::move(*saved));
  return frame;
}

void WaterSimulation::keepIn(const std::string& path, double seconds)
{
  require(seconds >= 0, "SaveInterval", seconds, "0 or more seconds");
  if (path != run_->path)
  {
    run_->savedFrame = path.empty() ? -1 : resume(path).value_or(-1);
    run_->path = path;
    // The first new frame is saved at once, so that a path that cannot be written is noticed.
    run_->savedAt.reset();
  }
  run_->saveInterval = std::chrono::duration<double>(seconds);
}

void WaterSimulation::keep(std::int64_t frame)
{
  if (run_->lacks(frame))
  {
    run_->keep(frame, run_->timeLine.savedAt(frame));
  }
}

} // namespace spindrift
