// Where a rank's points are, as boxes in a space that may be periodic.
#pragma once

#include "engine/cloud/space.h"

#include <vector>

namespace spindrift::filters
{

/// Each point's length: a constant, plus a factor times its value in an array.
struct Lengths
{
  double constant = 0;
  RealReader values;
  double factor = 1;

  double operator[](std::size_t id) const
  {
    return values ? constant + factor * values[id] : constant;
  }
};

/// Some points of one rank, and the farthest that any of them reaches.
struct Patch
{
  Bounds box;
  double reach = 0;
  std::int64_t rank = 0;
};

/// One patch if all reach equally far. Otherwise each class of reaches has its own, small enough
/// that an outlier's long reach does not draw in the rest of the cloud.
std::vector<Patch> coverWithPatches(
  const Space& space, const CloudView& cloud, const Lengths& reaches, int rank);

} // namespace spindrift::filters
