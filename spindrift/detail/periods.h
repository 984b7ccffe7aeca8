// The arithmetic of periodic images. docs/boxes.md states it for users, and it must not change.
#pragma once

#include "spindrift/symmetric_matrix.h"

namespace spindrift
{

SPINDRIFT_HD double roundedDot(const Position& a, const Position& b)
{
  return (roundedProduct(a[0], b[0]) + roundedProduct(a[1], b[1])) + roundedProduct(a[2], b[2]);
}

SPINDRIFT_HD double squaredLength(const Position& d)
{
  return roundedDot(d, d);
}

SPINDRIFT_HD Position difference(const Position& a, const Position& b)
{
  return { a[0] - b[0], a[1] - b[1], a[2] - b[2] };
}

/// For each edge of a box, the unit normal of the faces that it leads across. The normal of an open
/// axis is at right angles to the periodic edges, whatever its own edge is.
SPINDRIFT_EXPORT Edges normalsOf(const PeriodicBox& box);

/// A displacement by whole edges of the box is counted in *turns*.
struct Periods
{
  /// The distance between opposite faces. It is infinite along an open axis.
  Position length{ kInfinity, kInfinity, kInfinity };
  /// An open axis has a zero edge and a zero dual.
  Edges edges{};
  /// The dot product of a vector with a dual is the vector's turns along that edge.
  Edges duals{};
  bool isTilted = false;

  Periods() = default;
  SPINDRIFT_EXPORT explicit Periods(const PeriodicBox& box);

  SPINDRIFT_HD double narrowest() const { return lesser(length[0], lesser(length[1], length[2])); }

  /// Whether a ball may hold several images of one point.
  bool isShortFor(double radius) const { return narrowest() <= fewestRadiiInWidth() * radius; }

  /// In a tilted box, this leaves a margin for the rounding of the turns.
  double fewestRadiiInWidth() const { return isTilted ? 2.01 : 2; }

  /// The largest ratio of an edge to its width. Rounding errors grow with it.
  SPINDRIFT_EXPORT double skew() const;

  SPINDRIFT_HD Position turnsOf(const Position& vector) const
  {
    return { roundedDot(duals[0], vector), roundedDot(duals[1], vector),
      roundedDot(duals[2], vector) };
  }

  SPINDRIFT_HD Position displacementBy(const Position& turns) const
  {
    const auto along = [&](std::size_t axis) {
      return roundedDot(turns, { edges[0][axis], edges[1][axis], edges[2][axis] });
    };
    return { along(0), along(1), along(2) };
  }

  /// The whole turns that separation() takes off a difference.
  SPINDRIFT_HD Position nearestTurns(const Position& offset) const
  {
    const Position turns = isTilted
      ? turnsOf(offset)
      : Position{ offset[0] / length[0], offset[1] / length[1], offset[2] / length[2] };
    return { std::rint(turns[0]), std::rint(turns[1]), std::rint(turns[2]) };
  }

  /// a minus the nearest image of b. In a tilted box, that is certain to be the nearest image only
  /// if one lies within half of narrowest().
  SPINDRIFT_HD Position separation(const Position& a, const Position& b) const
  {
    const Position offset = difference(a, b);
    if (isTilted)
    {
      // Well within half of the narrowest width the formula subtracts zero, so it can be spared.
      const double way = std::fabs(offset[0]) + std::fabs(offset[1]) + std::fabs(offset[2]);
      return way < 0.49 * narrowest() ? offset
                                      : difference(offset, displacementBy(nearestTurns(offset)));
    }
    return { nearestImage(offset[0], length[0]), nearestImage(offset[1], length[1]),
      nearestImage(offset[2], length[2]) };
  }

  /// The image of a position in the box that starts at `origin`.
  SPINDRIFT_HD Position wrapped(const Position& position, const Position& origin) const
  {
    const Position offset = difference(position, origin);
    const Position turns = turnsOf(offset);
    const auto whole = [&](std::size_t axis)
    {
      return length[axis] == kInfinity
        ? 0
        : std::floor(isTilted ? turns[axis] : offset[axis] / length[axis]);
    };
    return difference(position, displacementBy({ whole(0), whole(1), whole(2) }));
  }

private:
  SPINDRIFT_HD static double nearestImage(double offset, double period)
  {
    // Well within half a period the formula subtracts zero, so the division can be spared.
    if (std::fabs(offset) > 0.49 * period)
    {
      offset -= roundedProduct(period, std::rint(offset / period));
    }
    return offset;
  }
};

} // namespace spindrift
