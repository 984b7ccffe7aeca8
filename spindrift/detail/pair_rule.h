// The definition of a neighbor. Every faster test defers to this one when in doubt.
#pragma once

#include "spindrift/detail/periods.h"

namespace spindrift
{

SPINDRIFT_HD bool isWithin(double squaredDistance, double radius)
{
  return squaredDistance <= radius * radius;
}

constexpr bool takesRadii(Criterion criterion)
{
  return criterion == Criterion::Contact || criterion == Criterion::Support;
}

/// The cutoffs of pairs of types, as a square table.
struct CutoffTable
{
  /// Each point's row and column. Null if the search has no such cutoffs.
  const std::uint16_t* places = nullptr;
  /// Negative for two types that are never neighbors.
  const double* cutoffs = nullptr;
  std::size_t side = 0;
};

struct PairRule
{
  /// Never Nearest: that criterion becomes Support once its radii are found.
  Criterion criterion = Criterion::Radius;
  double radius = 0;
  RealReader radii;
  double skin = 0;
  double radiusScale = 1;
  Periods periods;
  // A search sets these two. Only core/search/plain_walk.h serves them.
  bool isBoxShort = false;
  CutoffTable types;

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

  /// pairRadius() for two points, with the cutoff of their types. Negative if there is no such r.
  SPINDRIFT_HD double radiusBetween(std::size_t own, std::size_t other) const
  {
    if (types.places != nullptr)
    {
      return types.cutoffs[types.places[own] * types.side + types.places[other]];
    }
    return pairRadius(radiusOf(own), criterion == Criterion::Contact ? radiusOf(other) : 0);
  }

  bool needsPlainWalk() const { return isBoxShort || types.places != nullptr; }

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
