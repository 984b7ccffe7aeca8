// A dam break as a scene. The water is cut into whole cells, as close to the spacing as its size
// allows, with a particle at each centre. So its volume is exact.
#pragma once

#include "core/flow/scene.h"
#include "spindrift/dam_break_plan.h"

namespace spindrift::flow
{

/// Ritter's, which no real front outruns.
inline double frontSpeedOf(const DamBreakSetup& setup)
{
  return 2 * std::sqrt(kGravity * setup.depth());
}

/// The size of a fluid particle's cell.
Position pitchOf(const DamBreakSetup& setup);

double particleMassOf(const DamBreakSetup& setup);

/// Upper bounds on the numbers of points. The time to compute them does not depend on the spacing.
struct LayoutSize
{
  double fluid = 0;
  /// The gauges' probes and the obstacles' patches.
  double fixed = 0;
};

LayoutSize boundLayoutSize(const DamBreakSetup& setup);

std::size_t countFluid(const DamBreakSetup& setup);

Scene sceneOf(const DamBreakPlan& plan);

} // namespace spindrift::flow
