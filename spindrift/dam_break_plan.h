// Turns a user's parameters into the plan of a run, without simulating anything.
#pragma once

#include "dam_break_setup.h"
#include "portability.h"

namespace spindrift
{

enum class DamBreakCase
{
  /// Martin and Moyce (1952)
  Column2D = 0,
  /// Lobovsky et al. (2014)
  Lobovsky2D = 1,
  /// Kleefsman et al. (2005)
  Kleefsman3D = 2,
  Custom = 3
};

/// SI units. Up is y in 2-D, where z is ignored, and z in 3-D.
struct DamBreakParameters
{
  DamBreakCase testCase = DamBreakCase::Column2D;

  // For each of these five, 0 selects the case's default.
  double spacing = 0;
  double endTime = 0;
  double frameInterval = 0;
  /// The smoothing length h, half the support radius, in spacings.
  double smoothingRatio = 0;
  double soundSpeed = 0;

  // Only the Custom case uses the remaining members. Its tank and water both start at the origin.
  int dimension = 2;
  std::array<double, 3> tankSize{ 3, 1, 1 };
  std::array<double, 3> waterSize{ 1, 0.5, 0.5 };
  std::vector<Box> obstacles;
  /// The x and y of each gauge. In 2-D, y is ignored.
  std::vector<std::array<double, 2>> heightGauges;
  std::vector<std::array<double, 3>> pressureGauges;
};

struct DamBreakPlan
{
  DamBreakSetup setup;
  /// The number of frames, from time 0 through the first frame at or past the end time. No other
  /// member depends on the end time.
  std::int64_t frames = 0;

  /// The number of fluid particles.
  std::size_t particles = 0;
  double particleMass = 0;
  /// The approximate memory use of the solver and one frame's arrays.
  std::size_t bytes = 0;

  std::int64_t samplesPerFrame = 0;
  std::int64_t stepsPerSample = 0;

  std::int64_t stepsPerFrame() const { return samplesPerFrame * stepsPerSample; }
  double timeStep() const { return setup.frameInterval / static_cast<double>(stepsPerFrame()); }
  double timeOf(std::int64_t frame) const
  {
    return static_cast<double>(frame) * setup.frameInterval;
  }
};

/// Throws an Error that names a bad parameter. It is quick at any spacing.
SPINDRIFT_EXPORT DamBreakPlan planDamBreak(const DamBreakParameters& parameters);

} // namespace spindrift
