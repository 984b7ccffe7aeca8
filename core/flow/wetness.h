// When a place counts as under water, for the dam break's gauges and for those on any run. The fill
// is the fraction of the kernel that water occupies.
#pragma once

#include <algorithm>

namespace spindrift::flow
{

/// A pressure gauge reads 0 below this fill.
constexpr double kSubmergedFill = 0.5;

/// From 0 for a dry place to 1 for a wet one. The ramp is symmetric about a fill of 1/2, so that a
/// level surface gives its true height.
inline double wetnessOf(double fill)
{
  constexpr double dry = 0.25;
  constexpr double wet = 0.75;
  return std::clamp((fill - dry) / (wet - dry), 0.0, 1.0);
}

} // namespace spindrift::flow
