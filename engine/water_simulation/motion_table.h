#pragma once

#include "engine/water_simulation/geometry.h"

namespace spindrift::flow
{

/// The motion of the moving walls. Their group's coordinates are the solver's, less the pivot.
class MotionTable
{
public:
  /// Checks the rows.
  MotionTable(const WaterSimulationParameters& parameters, const View& view);

  /// Between rows the values change at a steady rate. Before the first and after the last they
  /// stay.
  RigidMap<double> operator()(double time) const;

  /// A bound on the speed of walls that are within `radius` of the pivot.
  double fastest(double radius) const;

  /// All places that a box in the group's coordinates takes.
  Bounds sweptBy(const Bounds& box) const;

private:
  std::vector<WallPose> rows_;
  Position pivot_;
  RigidMap<double> toWorld_;
};

} // namespace spindrift::flow
