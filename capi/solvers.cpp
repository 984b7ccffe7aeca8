// The objects "dam_break" and "water_simulation".
#include "capi/functions.h"
#include "cpu/free_memory.h"
#include "engine/flow/gauge_columns.h"
#include "spindrift/dam_break.h"
#include "spindrift/detail/cloud_view.h"
#include "spindrift/water_simulation.h"

#include <algorithm>
#include <utility>

namespace spindrift::capi
{
namespace
{

void giveSamples(const Call& call, const GaugeSample* samples, std::size_t count, bool isDamBreak)
{
  for (const flow::GaugeColumn& column : flow::gaugeColumns(samples[0], isDamBreak))
  {
    const std::size_t columns = column.components > 1 ? column.components : 0;
    column.fill(samples, count, call.make<double>(column.name, count, columns).data);
  }
}

class DamBreakRun final : public spindrift_object
{
public:
  void start(Call& call) override
  {
    DamBreakParameters given;
    given.testCase =
      call.choice("case", { "Column 2D", "Lobovsky 2D", "Kleefsman 3D", "Custom" }, given.testCase);
    given.spacing = call.number("spacing", 0);
    given.endTime = call.number("end_time", 0);
    given.frameInterval = call.number("frame_interval", 0);
    given.smoothingRatio = call.number("smoothing_ratio", 0);
    given.soundSpeed = call.number("sound_speed", 0);
    if (given.testCase == DamBreakCase::Custom)
    {
      given.dimension = call.whole("dimension", given.dimension);
      given.tankSize = call.vector("tank_size", given.tankSize);
      given.waterSize = call.vector("water_size", given.waterSize);
      given.obstacles = call.list<Box>("obstacles");
      given.heightGauges = call.list<std::array<double, 2>>("height_gauges");
      given.pressureGauges = call.list<Position>("pressure_gauges");
    }
    for (const char* name :
      { "dimension", "tank_size", "water_size", "obstacles", "height_gauges", "pressure_gauges" })
    {
      if (given.testCase != DamBreakCase::Custom && call.has(name))
      {
        throw Error(text(name, " goes only with the case \"Custom\"."));
      }
    }
    const SharedExecution execution(call, progress());
    call.checkAllRead();
    const DamBreakPlan plan = planDamBreak(given);
    if (static_cast<double>(plan.bytes) > freeHostBytes())
    {
      throw Error(text("spacing ", plan.setup.spacing, " gives ", plan.particles,
        " particles, which do not fit the free memory. Use a larger spacing."));
    }
    run_.emplace(given, execution);
    call.giveNumber("frames", static_cast<double>(plan.frames));
    call.giveNumber("frame_interval", plan.setup.frameInterval);
    call.giveNumber("dimension", plan.setup.dimension);
    call.giveNumber("spacing", plan.setup.spacing);
    call.giveNumber("support_radius", plan.setup.supportRadius());
    call.giveNumber("mass", plan.particleMass);
  }

  void answer(std::string_view function, Call& call) override
  {
    if (function != "frame" && function != "gauges")
    {
      refuseFunction(function);
    }
    const int index = call.whole("index", 0);
    call.checkAllRead();
    if (function == "frame")
    {
      const std::size_t size = run_->plan().particles;
      run_->frame(index,
        { call.make<float>("points", size, 3), call.make<float>("Velocity", size, 3),
          call.make<float>("Density", size), call.make<float>("Pressure", size) });
    }
    else
    {
      giveGauges(call, index);
    }
    if (!std::exchange(warnedOfGpu_, !run_->gpuFailure().empty()))
    {
      warnOfGpuFailure(call, run_->gpuFailure());
    }
  }

private:
  void giveGauges(const Call& call, int lastFrame)
  {
    const std::int64_t count = lastFrame * run_->plan().samplesPerFrame + 1;
    if (lastFrame < 0 || static_cast<std::int64_t>(run_->gauges().size()) < count)
    {
      run_->frame(lastFrame);
    }
    giveSamples(call, run_->gauges().data(), count, true);
  }

  std::optional<DamBreak> run_;
  bool warnedOfGpu_ = false;
};

/// From the arguments "KIND 1 triangles" or "KIND 1 lines", "KIND 2 ..." and so on.
std::vector<WallMesh> readMeshes(Call& call, const char* kind)
{
  std::vector<WallMesh> meshes;
  const auto nameOf = [&](const char* cells)
  { return text(kind, " ", meshes.size() + 1, " ", cells); };
  while (call.has(nameOf("triangles")) || call.has(nameOf("lines")))
  {
    WallMesh mesh;
    const auto add = [&](const Position& point)
    {
      require(mesh.points.size() < kMaximumPoints, text("The number of corners in ", kind),
        static_cast<double>(mesh.points.size()), text("below ", kMaximumPoints));
      mesh.points.push_back(point);
      return static_cast<std::int32_t>(mesh.points.size() - 1);
    };
    for (const auto& [a, b, c] : call.list<std::array<Position, 3>>(nameOf("triangles")))
    {
      mesh.triangles.push_back({ add(a), add(b), add(c) });
    }
    for (const auto& [a, b] : call.list<std::array<Position, 2>>(nameOf("lines")))
    {
      mesh.lines.push_back({ add(a), add(b) });
    }
    meshes.push_back(std::move(mesh));
  }
  return meshes;
}

WaterSimulationParameters readWaterCase(Call& call)
{
  WaterSimulationParameters given;
  given.walls = readMeshes(call, "walls");
  given.water = readMeshes(call, "water");
  given.movingWalls = readMeshes(call, "moving_walls");
  given.floatingBodies = readMeshes(call, "floating_bodies");
  given.splitsWalls = call.flag("split_walls");
  given.motion = call.list<WallPose>("motion");
  given.pivot = call.vector<3>("pivot");
  if (call.has("body_density"))
  {
    given.bodyDensities = call.list<double>("body_density");
  }
  given.waterLevels = call.list<Position>("water_levels");
  given.gravity = call.vector("gravity", given.gravity);
  given.waterDensity = call.number("water_density", given.waterDensity);
  given.viscosity = call.number("viscosity", given.viscosity);
  given.roughness = call.number("roughness", 0);
  given.spacing = call.number("spacing", 0);
  given.frameInterval = call.number("frame_interval", 0);
  given.smoothingRatio = call.number("smoothing_ratio", 0);
  given.soundSpeed = call.number("sound_speed", 0);
  given.heightGauges = call.list<Position>("height_gauges");
  given.pressureGauges = call.list<Position>("pressure_gauges");
  return given;
}

class WaterRun final : public spindrift_object
{
public:
  void start(Call& call) override
  {
    const WaterSimulationParameters given = readWaterCase(call);
    const double endTime = call.number("end_time", 0);
    const std::string runFile = call.has("run_file") ? call.word("run_file") : "";
    const double saveInterval = call.number("save_interval", 60);
    const SharedExecution execution(call, progress());
    call.checkAllRead();
    const WaterScene scene(given, progress());
    const WaterSimulationPlan& plan = scene.plan();
    frames_ = plan.framesUpTo(endTime);
    run_.emplace(scene, execution);
    run_->keepIn(runFile, saveInterval);
    call.giveNumber("frames", static_cast<double>(frames_));
    call.giveNumber("frame_interval", plan.frameInterval);
    call.giveNumber("dimension", plan.dimension);
    call.giveNumber("spacing", plan.spacing);
    call.giveNumber("support_radius", plan.supportRadius);
    call.giveNumber("mass", plan.particleMass);
    call.giveNumber("volume", plan.volume);
    call.giveArray("body_masses", plan.bodyMasses);
    for (const std::string& warning : scene.warnings())
    {
      call.warn(warning);
    }
  }

  void answer(std::string_view function, Call& call) override
  {
    if (function != "frame" && function != "solids" && function != "gauges")
    {
      refuseFunction(function);
    }
    const int index = call.whole("index", 0);
    call.checkAllRead();
    if (function == "gauges")
    {
      const std::vector<GaugeSample> samples = run_->gauges(index);
      giveSamples(call, samples.data(), samples.size(), false);
    }
    else
    {
      function == "frame" ? giveWater(call, run_->frame(index))
                          : giveSolids(call, run_->frame(index));
    }
    if (index + 1 == frames_)
    {
      run_->keep(index);
    }
    if (!std::exchange(warnedOfGpu_, !run_->gpuFailure().empty()))
    {
      warnOfGpuFailure(call, run_->gpuFailure());
    }
  }

private:
  template <class T>
  static void giveRows(
    const Call& call, const char* name, const std::vector<std::array<T, 3>>& rows)
  {
    std::copy(
      rows.begin(), rows.end(), rowsOf<std::array<T, 3>>(call.make<T>(name, rows.size(), 3)).data);
  }

  static void giveWater(const Call& call, const SimulatedFrame& frame)
  {
    giveRows(call, "points", frame.positions);
    call.giveArray("Id", frame.ids);
    giveRows(call, "Velocity", frame.velocities);
    call.giveArray("Density", frame.densities);
    call.giveArray("Pressure", frame.pressures);
  }

  void giveSolids(const Call& call, const SimulatedFrame& frame) const
  {
    SolidCells cells = run_->scene().solidCells();
    std::for_each(cells.solids.begin(), cells.solids.end(), [](std::int32_t& solid) { ++solid; });
    giveRows(call, "points", frame.solidPoints);
    call.giveArray("starts", cells.starts);
    call.giveArray("Solid", cells.solids);
    call.giveArray("Pressure", frame.solidPressures);
  }

  std::optional<WaterSimulation> run_;
  std::int64_t frames_ = 0;
  bool warnedOfGpu_ = false;
};

} // namespace

std::unique_ptr<spindrift_object> newDamBreak()
{
  return std::make_unique<DamBreakRun>();
}

std::unique_ptr<spindrift_object> newWaterSimulation()
{
  return std::make_unique<WaterRun>();
}

} // namespace spindrift::capi
