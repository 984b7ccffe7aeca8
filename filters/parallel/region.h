// Where a rank's points are, as boxes in a space that may be periodic.
#pragma once

#include "core/pair_rule.h"
#include "core/survey.h"

#include <algorithm>
#include <vector>

namespace spindrift::filters
{

/// Distances that are never more than the pair rule's.
class Space
{
public:
  /// `bounds` holds every rank's points.
  Space(const PeriodicBox& box, const std::array<double, 6>& bounds);

  /// The image of a position that is nearest to `anchor`.
  Position nearTo(const Position& anchor, const Position& position) const;

  /// The image within the periodic box.
  Position wrapped(const Position& position) const { return nearTo(centre_, position); }

  /// Along periodic axes, the middle of the stretch that these points fill.
  Position anchorOf(const CloudView& cloud) const;

  double squaredGap(const Bounds& a, const Bounds& b) const;

  bool isWithin(const Bounds& a, const Bounds& b, double reach) const
  {
    return spindrift::isWithin(squaredGap(a, b), reachOf(reach));
  }

private:
  Periods periods_;
  Position centre_{};
  /// How far rounding can move an image.
  Position slack_{};
};

inline Position Space::nearTo(const Position& anchor, const Position& position) const
{
  const Position offset = periods_.separation(position, anchor);
  Position image = position;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (periods_.length[axis] < kInfinity)
    {
      image[axis] = anchor[axis] + offset[axis];
    }
  }
  return image;
}

inline double Space::squaredGap(const Bounds& a, const Bounds& b) const
{
  Position gap{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    double between = std::max(a.lower[axis] - b.upper[axis], b.lower[axis] - a.upper[axis]);
    if (const double period = periods_.length[axis]; period < kInfinity && between > 0)
    {
      between -= period * std::floor(between / period);
      between =
        std::min(between, period - between - a.extent(axis) - b.extent(axis)) - slack_[axis];
    }
    gap[axis] = std::max(between, 0.0);
  }
  return squaredLength(gap);
}

inline Bounds boxOf(const Position& position)
{
  return { position, position };
}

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

/// The axis along which a box is longest.
std::size_t longestAxis(const Bounds& box);

} // namespace spindrift::filters
