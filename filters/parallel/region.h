// Describes where a rank's points are, by bounding boxes in a space that may be periodic.
#pragma once

#include "core/base/space.h"

#include <vector>

namespace spindrift::filters
{

/// A length for each point: a constant, plus a factor times the point's value in an array.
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

/// The bounding box of some of a rank's points, and their largest reach: the distance within which
/// a point needs other points.
struct Patch
{
  Bounds box;
  double reach = 0;
  std::int64_t rank = 0;
};

/// Covers a rank's points with patches: a single one if all points have the same reach. Otherwise
/// each size class of reaches gets its own patches, small enough that an outlier's long reach does
/// not pull the rest of the cloud into the halo.
std::vector<Patch> coverWithPatches(
  const Space& space, const CloudView& cloud, const Lengths& reaches, int rank);

} // namespace spindrift::filters
