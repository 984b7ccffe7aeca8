#include "spindrift/dam_break_plan.h"

#include "core/flow/layout.h"
#include "engine/argument_checks.h"
#include "engine/dam_break/dam_break_cases.h"

#include <algorithm>
#include <iomanip>

namespace spindrift
{
namespace
{

/// The fraction of a smoothing length that a wave may cross in one step. With one evaluation per
/// step, a wave becomes unstable once its phase advances by 0.58 radians per step, and the waves of
/// water in a corner have high frequencies.
constexpr double kCourant = 0.3;

constexpr double kFewestSamplesPerFrame = 10;
constexpr double kMostStepsPerSample = 8;

constexpr double kMostFrames = 1e6;
constexpr double kMostStepsPerFrame = 1e7;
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
      " of walls. That is more than memory can hold: the "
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

/// The time step is fixed, so it needs no readback from the device, and every frame and sample
/// falls on a step.
void divideTime(DamBreakPlan& plan, double endTime)
{
  const DamBreakSetup& setup = plan.setup;
  const double frontSpeed = 2 * std::sqrt(kGravity * setup.depth());
  const double longestStep = kCourant * setup.smoothingLength() / (setup.soundSpeed + frontSpeed);
  const double steps = std::ceil(setup.frameInterval / longestStep);
  if (!(steps <= kMostStepsPerFrame))
  {
    throw Error(text("A frame would take ", steps, " steps, and the limit is ", kMostStepsPerFrame,
      ". FrameInterval is ", setup.frameInterval, " and SoundSpeed is ", setup.soundSpeed,
      ": lower either."));
  }
  const double perSample =
    std::clamp(std::floor(steps / kFewestSamplesPerFrame), 1.0, kMostStepsPerSample);
  plan.stepsPerSample = static_cast<std::int64_t>(perSample);
  plan.samplesPerFrame =
    static_cast<std::int64_t>(std::max(kFewestSamplesPerFrame, std::ceil(steps / perSample)));

  // The margin keeps rounding from adding a frame if the end time is a whole number of intervals.
  const double lastFrame = std::ceil(endTime / setup.frameInterval * (1 - 1e-12));
  if (!(lastFrame < kMostFrames))
  {
    throw Error(
      text("EndTime is ", endTime, " and FrameInterval is ", setup.frameInterval, ", which gives ",
        lastFrame + 1, " frames. The limit is ", kMostFrames, ": use a longer FrameInterval."));
  }
  plan.frames = static_cast<std::int64_t>(lastFrame) + 1;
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
  divideTime(plan, endTime);
  return plan;
}

} // namespace spindrift
