#include "engine/water_simulation/forecast.h"

#include "engine/host/memory.h"
#include "engine/host/wording.h"
#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <tbb/task_arena.h>

#include <cmath>
#include <iomanip>
#include <utility>

namespace spindrift::flow
{
namespace
{

/// More would keep the panel waiting.
constexpr double kMostParticlesFilled = 5e5;

/// The seconds of a step for one particle, in 2-D and in 3-D, at the usual smoothing ratio.
constexpr std::array kSecondsOnOneCore{ 3e-7, 7e-7 };
constexpr std::array kSecondsOnGpu{ 0.9e-9, 1e-9 };
constexpr double kShortestStepOnGpu = 1.5e-4;

std::string roughTime(double seconds)
{
  return seconds < 100 ? text(std::ceil(seconds), " s")
    : seconds < 6000   ? text(std::round(seconds / 60), " min")
                       : text(roughCount(std::round(seconds / 3600)), " h");
}

std::optional<WaterSimulationPlan> scaledPlan(WaterSimulationParameters given)
{
  const double spacing = std::exchange(given.spacing, 0);
  try
  {
    WaterSimulationPlan plan = WaterScene(given).plan();
    const double finer = plan.spacing / spacing;
    const double particles = static_cast<double>(plan.particles) * std::pow(finer, plan.dimension);
    const double bytes = static_cast<double>(plan.bytes) + particles * plan.kBytesPerParticle;
    if (particles < kMostParticlesFilled || !(bytes < freeMemoryGiB() * kBytesPerGiB))
    {
      return std::nullopt;
    }
    plan.spacing = spacing;
    plan.supportRadius /= finer;
    plan.particles = static_cast<std::size_t>(particles);
    plan.bytes = static_cast<std::size_t>(bytes);
    plan.samplesPerFrame = std::llround(static_cast<double>(plan.samplesPerFrame) * finer);
    return plan;
  }
  catch (const Aborted&)
  {
    throw;
  }
  catch (const Error&)
  {
    return std::nullopt;
  }
}

} // namespace

std::string forecastOf(const WaterSimulationParameters& parameters, double endTime, Backend backend,
  std::vector<std::string>& warnings)
{
  std::optional<WaterSimulationPlan> plan =
    parameters.spacing > 0 ? scaledPlan(parameters) : std::nullopt;
  const auto countOf = [&] { return static_cast<double>(plan->particles); };
  std::string count = plan ? "about " + roughCount(countOf()) : "";
  if (!plan)
  {
    const WaterScene scene(parameters);
    plan = scene.plan();
    count = grouped(static_cast<std::int64_t>(plan->particles));
    warnings.insert(warnings.end(), scene.warnings().begin(), scene.warnings().end());
  }
  const std::int64_t frames = plan->framesUpTo(endTime);
  const auto steps =
    static_cast<double>(plan->settlingSteps + (frames - 1) * plan->stepsPerFrame());
  const std::size_t kind = plan->dimension - 2;
  const double usualSupport = (kind == 0 ? 4 : 3) * plan->spacing;
  const double work = countOf() * std::pow(plan->supportRadius / usualSupport, plan->dimension - 1);
  const int cores = tbb::this_task_arena::max_concurrency();
  const std::string onCpu = text(roughTime(steps * work * kSecondsOnOneCore[kind] / cores), " on ",
    cores, cores == 1 ? " core" : " cores");
  const std::string onGpu =
    roughTime(steps * (kShortestStepOnGpu + work * kSecondsOnGpu[kind])) + " on a fast GPU";
  return text(std::setprecision(4), plan->volume, kind == 0 ? " m²" : " m³", " of water in ", count,
    " particles, ", plan->spacing, " m apart, in ", roughBytes(static_cast<double>(plan->bytes)),
    ". ", grouped(frames), " frames, to ", plan->timeOf(frames - 1), " s, take about ",
    backend == Backend::CPU     ? onCpu
      : backend == Backend::GPU ? onGpu
                                : onCpu + ", or " + onGpu,
    ".");
}

} // namespace spindrift::flow
