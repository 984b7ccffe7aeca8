#pragma once

#include <QPointer>

#include <array>

class pqPipelineSource;

/// Sets up the views of a dam break. ParaView alone would frame only the water's first shape, from
/// above, and chart the gauges under energies that are thousands of times their size.
class pqSpindriftDamBreakViews
{
public:
  /// Notes what the source's outputs are before an Apply.
  explicit pqSpindriftDamBreakViews(pqPipelineSource* source);

  /// After the Apply: touches only what a new tank, spacing or end time has outdated.
  void adapt() const;

private:
  QPointer<pqPipelineSource> Source;
  std::array<double, 6> TankBefore;
  double SpacingBefore;
  double EndBefore;
};
