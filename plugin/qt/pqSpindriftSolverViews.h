#pragma once

#include <QPointer>

#include <array>

class pqPipelineSource;

/// Sets up the views of a dam break or a water simulation. By default ParaView would frame only the
/// water's initial shape, from above, and would chart the gauges together with energies thousands
/// of times larger.
class pqSpindriftSolverViews
{
public:
  /// Records the state of the source's outputs. Construct this before an Apply.
  explicit pqSpindriftSolverViews(pqPipelineSource* source);

  /// Call this after the Apply. It changes only what a new tank, spacing or end time has outdated.
  void adapt() const;

private:
  QPointer<pqPipelineSource> Source;
  std::array<double, 6> TankBefore;
  double SpacingBefore;
  double EndBefore;
};
