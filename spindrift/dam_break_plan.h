// From what a user chooses to what will be computed, without computing any of it.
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

  // 0 is the case's own.
  double spacing = 0;
  double endTime = 0;
  double frameInterval = 0;
  /// The smoothing length h, half the support radius, in spacings.
  double smoothingRatio = 0;
  double soundSpeed = 0;

  // Only Custom looks at these. Its tank and its water both start at the origin.
  int dimension = 2;
  std::array<double, 3> tankSize{ 3, 1, 1 };
  std::array<double, 3> waterSize{ 1, 0.5, 0.5 };
  std::vector<Box> obstacles;
  /// x and y. In 2-D, y is ignored.
  std::vector<std::array<double, 2>> heightGauges;
  std::vector<std::array<double, 3>> pressureGauges;
};

struct DamBreakPlan
{
  DamBreakSetup setup;
  /// From time 0 through the first frame at or past the end time. Nothing else here depends on
  /// that.
  std::int64_t frames = 0;

  /// Of the fluid.
  std::size_t particles = 0;
  double particleMass = 0;
  /// About what the solver and one frame's arrays take.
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
