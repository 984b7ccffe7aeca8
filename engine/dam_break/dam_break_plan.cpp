#include "spindrift/dam_break_plan.h"

#include "engine/argument_checks.h"
#include "engine/dam_break/dam_break_cases.h"
#include "engine/dam_break/layout.h"
#include "engine/flow/timing.h"

#include <algorithm>
#include <iomanip>

namespace spindrift
{
namespace
{

/// In a longer tank, float positions are less accurate than 1 % of a spacing.
constexpr double kMostSpacingsAlongTank = 1e5;

constexpr double kBytesPerFluidParticle = 200;
constexpr double kBytesPerFixedPoint = 90;

void takeUnlessZero(double given, const char* name, double& value)
{
  require(
    given >= 0 && given < kInfinity, name, given, "positive and finite, or 0 for the case's own");
  value = given > 0 ? given : value;
}

void sizeLayout(DamBreakPlan& plan)
{
  const DamBreakSetup& setup = plan.setup;
  for (std::size_t axis = 0; axis <= setup.up(); ++axis)
  {
    const double water = setup.water[2 * axis + 1] - setup.water[2 * axis];
    require(setup.spacing <= water, "Spacing", setup.spacing,
      text("no larger than the water, which is ", water, " m in ", "xyz"[axis]));
  }
  const flow::LayoutSize size = flow::boundLayoutSize(setup);
  if (!(size.fluid + size.fixed <= kMaximumPoints))
  {
    throw Error(text("Spacing is ", setup.spacing, ", which gives ", std::setprecision(15),
      size.fluid, " particles of water and ", size.fixed,
      " of gauges and obstacles. That is more than memory can hold: the "
      "limit is ",
      kMaximumPoints, " in all. Use a larger Spacing."));
  }
  const double longest =
    std::max({ setup.tank[1], setup.dimension == 3 ? setup.tank[3] : 0, setup.depth() });
  require(longest <= kMostSpacingsAlongTank * setup.spacing, "Spacing", setup.spacing,
    text("at least ", longest / kMostSpacingsAlongTank,
      " in a tank of this size, for float positions to resolve it"));

  plan.particles = flow::countFluid(setup);
  if (plan.particles == 0)
  {
    throw Error("The Obstacles leave no room for water. Move them, or use a larger WaterSize.");
  }
  plan.particleMass = flow::particleMassOf(setup);
  plan.bytes = static_cast<std::size_t>(
    kBytesPerFluidParticle * size.fluid + kBytesPerFixedPoint * size.fixed);
}

} // namespace

DamBreakPlan planDamBreak(const DamBreakParameters& parameters)
{
  auto [setup, endTime] = defaultsOf(parameters);
  takeUnlessZero(parameters.spacing, "Spacing", setup.spacing);
  takeUnlessZero(parameters.endTime, "EndTime", endTime);
  takeUnlessZero(parameters.frameInterval, "FrameInterval", setup.frameInterval);
  takeUnlessZero(parameters.smoothingRatio, "SmoothingRatio", setup.smoothingRatio);
  takeUnlessZero(parameters.soundSpeed, "SoundSpeed", setup.soundSpeed);
  require(setup.smoothingRatio >= 1 && setup.smoothingRatio <= 4, "SmoothingRatio",
    setup.smoothingRatio, "from 1 to 4, or 0 for the case's own");
  require(setup.soundSpeed >= 1e-6 && setup.soundSpeed <= 1e6, "SoundSpeed", setup.soundSpeed,
    "from 1e-06 to 1e+06 m/s, or 0 for the case's own");

  DamBreakPlan plan;
  plan.setup = std::move(setup);
  sizeLayout(plan);
  const DamBreakSetup& chosen = plan.setup;
  const flow::Timing timing = flow::divideTime(chosen.frameInterval,
    flow::longestStepFor(chosen.smoothingLength(), chosen.soundSpeed, flow::frontSpeedOf(chosen)),
    chosen.soundSpeed);
  plan.samplesPerFrame = timing.samplesPerFrame;
  plan.stepsPerSample = timing.stepsPerSample;
  plan.frames = flow::countFrames(endTime, chosen.frameInterval);
  return plan;
}

} // namespace spindrift
