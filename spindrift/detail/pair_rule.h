// The definition of a neighbor. Every faster test defers to this one when in doubt.
#pragma once

#include "spindrift/detail/cloud_view.h"

namespace spindrift
{

/// The lengths of the periodic box. An open axis has an infinite period.
struct Periods
{
  Position length{ kInfinity, kInfinity, kInfinity };

  Periods() = default;

  explicit Periods(const PeriodicBox& box)
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (box.periodic[axis])
      {
        length[axis] = box.bounds[2 * axis + 1] - box.bounds[2 * axis];
      }
    }
  }

  /// The minimum-image difference a - b.
  SPINDRIFT_HD Position separation(const Position& a, const Position& b) const
  {
    return { nearestImage(a[0] - b[0], length[0]), nearestImage(a[1] - b[1], length[1]),
      nearestImage(a[2] - b[2], length[2]) };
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

SPINDRIFT_HD double squaredLength(const Position& d)
{
  return (roundedProduct(d[0], d[0]) + roundedProduct(d[1], d[1])) + roundedProduct(d[2], d[2]);
}

SPINDRIFT_HD bool isWithin(double squaredDistance, double radius)
{
  return squaredDistance <= radius * radius;
}

constexpr bool takesRadii(Criterion criterion)
{
  return criterion == Criterion::Contact || criterion == Criterion::Support;
}

struct PairRule
{
  /// Never Nearest: that criterion becomes Support once its radii are found.
  Criterion criterion = Criterion::Radius;
  double radius = 0;
  RealReader radii;
  double skin = 0;
  double radiusScale = 1;
  Periods periods;

  PairRule() = default;

  PairRule(const SearchParameters& parameters, const RealReader& ownRadii)
    : criterion(takesRadii(parameters.criterion) ? parameters.criterion : Criterion::Radius)
    , radius(parameters.criterion == Criterion::Radius ? parameters.radius : 0)
    , radii(ownRadii)
    , skin(criterion == Criterion::Contact ? parameters.skin : 0)
    , radiusScale(criterion == Criterion::Support ? parameters.radiusScale : 1)
    , periods(parameters.box)
  {
  }

  SPINDRIFT_HD double radiusOf(std::size_t id) const
  {
    return criterion == Criterion::Radius ? radius : roundedProduct(radiusScale, radii[id]);
  }

  /// The largest distance r at which a point and a candidate with these radii are neighbors.
  SPINDRIFT_HD double pairRadius(double own, double other) const
  {
    return criterion == Criterion::Contact ? (own + other) + skin : own;
  }

  /// A point's size is its share of r: all of r or, under Contact, its radius plus half the skin.
  SPINDRIFT_HD double sizeFor(double ownRadius) const { return ownRadius + 0.5 * skin; }

  SPINDRIFT_HD double sizeOf(std::size_t id) const { return sizeFor(radiusOf(id)); }
};

/// An upper bound on the distance, along any axis, between two points that the rule accepts at this
/// radius. It allows for rounding and underflow.
SPINDRIFT_HD double reachOf(double radius)
{
  return radius * (1 + 0x1p-40) + kMinimumRadius;
}

} // namespace spindrift
