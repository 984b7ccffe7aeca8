// Geometry of boxes in a space that may be periodic, for cutting a cloud into parts.
#pragma once

#include "core/base/survey.h"
#include "spindrift/detail/pair_rule.h"

#include <algorithm>

namespace spindrift
{

/// Computes conservative distances between boxes: they never exceed the pair rule's distances.
class SPINDRIFT_EXPORT Space
{
public:
  /// `bounds` must enclose the points of all parts.
  Space(const PeriodicBox& box, const std::array<double, 6>& bounds);

  /// A copy of this space whose rounding margin also covers the points in the box `more`.
  Space with(const Bounds& more) const;

  /// The image of a position that is nearest to `anchor`.
  Position nearTo(const Position& anchor, const Position& position) const;

  /// The periodic image of a position that lies within the periodic box.
  Position wrapped(const Position& position) const { return nearTo(centre_, position); }

  /// Along each periodic edge, the circular mean of a sample of the points. 0 along open axes.
  Position anchorOf(const CloudView& cloud) const;

  /// Not for a tilted box.
  double squaredGap(const Bounds& a, const Bounds& b) const;

  bool isWithin(const Bounds& a, const Bounds& b, double reach) const
  {
    return periods_.isTilted ? isWithinInTilt(a, b, reachOf(reach))
                             : spindrift::isWithin(squaredGap(a, b), reachOf(reach));
  }

private:
  bool isWithinInTilt(const Bounds& a, const Bounds& b, double reach) const;

  Periods periods_;
  double squaredSkew_ = 1;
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
    if (periods_.isTilted || periods_.length[axis] < kInfinity)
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
    double between = greater(a.lower[axis] - b.upper[axis], b.lower[axis] - a.upper[axis]);
    if (const double period = periods_.length[axis]; period < kInfinity)
    {
      const double inPeriod = between - period * std::floor(between / period);
      between = between > 0
        ? std::min(inPeriod, period - inPeriod - a.extent(axis) - b.extent(axis)) - slack_[axis]
        : 0;
    }
    // This is greater(between, 0), for which GCC would make a branch that is hard to predict.
    gap[axis] = between == -kInfinity ? 0 : (between + std::fabs(between)) / 2;
  }
  return squaredLength(gap);
}

inline Bounds boxOf(const Position& position)
{
  return { position, position };
}

SPINDRIFT_HD std::uint64_t hashOf(const Position& position)
{
  std::uint64_t hash = 0;
  for (const double coordinate : position)
  {
    // Adding zero turns -0 into 0.
    hash = scramble(hash ^ static_cast<std::uint64_t>(bitsOf(coordinate + 0.0)));
  }
  return hash;
}

/// The axis along which a box is longest.
SPINDRIFT_EXPORT std::size_t longestAxis(const Bounds& box);

} // namespace spindrift
