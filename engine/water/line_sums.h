#pragma once

#include "engine/water/profile.h"
#include "engine/water/water_view.h"

namespace spindrift::water
{

/// Parallel lines with evenly spaced samples. Sample k lies k steps above the origin.
struct SampledLines
{
  /// The lines run along the first. In 2-D the last is zero.
  Edges axes;
  /// A point of each line, within the periodic box.
  std::vector<Position> places;
  double step;
  /// The largest support radius.
  double reach;
};

/// What the kernels of this rank's particles add to each line. The sums are integers, so they
/// depend neither on the threads nor on the ranks.
std::vector<Profile> sumOnLines(const WaterView& water, const SampledLines& lines);

} // namespace spindrift::water
