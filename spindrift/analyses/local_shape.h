// Whether a point's neighborhood is a line, a plane or a blob, from the eigenvalues of its
// covariance (Demantke and others 2011), and the normal of the plane that fits it best.
#pragma once

#include "spindrift/analysis.h"
#include "spindrift/symmetric_matrix.h"

namespace spindrift
{

struct LocalShape : Analysis
{
  static constexpr const char* kName = "Local Shape";
  static constexpr Criteria kCriteria = kBallCriteria;

  /// The unit normal of the best-fitting plane, oriented upward.
  Output<AnyReal> normal{ this, "Normal", 3 };
  /// The variances along the principal axes, largest first.
  Output<AnyReal> eigenvalues{ this, "Eigenvalues", 3 };
  // These three add up to 1.
  Output<AnyReal> linearity{ this, "Linearity" };
  Output<AnyReal> planarity{ this, "Planarity" };
  Output<AnyReal> sphericity{ this, "Sphericity" };
  NeighborCounts counts{ this };
  /// The numbers of queries with too few neighbors for a shape, and with enough.
  Histogram tally{ this, "Tally", 2 };

  /// Sums over the neighbors' offsets from the query, in units of the query's radius. Unlike
  /// positions, offsets keep their precision far from the origin.
  struct State
  {
    Position sum;
    SymmetricMatrix products;
    double inverseRadius;
    PointId count;
  };

  SPINDRIFT_HD State begin(PointId query) const
  {
    const double radius = radiusOf(query);
    return { {}, {}, radius > 0 ? 1 / radius : 0, 0 };
  }

  template <class Real>
  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    const Position offset = scaled(neighbor.offset, state.inverseRadius);
    accumulate(state.sum, 1, offset);
    state.products.addOuterProduct(1, offset);
    ++state.count;
  }

  SPINDRIFT_HD static void merge(State& state, const State& other)
  {
    accumulate(state.sum, 1, other.sum);
    accumulate(state.products.diagonal, 1, other.products.diagonal);
    accumulate(state.products.opposite, 1, other.products.opposite);
    state.count += other.count;
  }

  SPINDRIFT_HD void finish(State& state, PointId query) const
  {
    counts.set(query, state.count);
    const double points = state.count + (isSource(query) ? 1 : 0);
    tally.add(query, points < 3 ? 0 : 1);
    state.products.addOuterProduct(-1 / greater(points, 1.0), state.sum);
    const Eigensystem axes(state.products);
    // Fewer than three points do not span a plane. Rounding may take a variance below 0.
    const auto valueAt = [&](int place)
    { return points < 3 ? kNaN : greater(axes.valueInPlace(place), 0.0); };
    const Position values{ valueAt(0), valueAt(1), valueAt(2) };
    const Position variances = scaled(values, radiusOf(query) * radiusOf(query) / points);
    if (values[0] > 0 && !eigenvalues.holds(variances[0]))
    {
      eigenvalues.refuse();
    }
    eigenvalues.setVector(query, variances);
    linearity.set(query, (values[0] - values[1]) / values[0]);
    planarity.set(query, (values[1] - values[2]) / values[0]);
    sphericity.set(query, values[2] / values[0]);
    const Position least = leastAxisOf(axes);
    normal.setVector(query, scaled(least, values[0] > 0 ? signOf(least) : kNaN));
  }

private:
  SPINDRIFT_HD static Position leastAxisOf(const Eigensystem& axes)
  {
    const auto [x, y, z] = axes.values;
    const auto along = [&, first = x < y && x < z, second = y < z](int axis) {
      return first ? axes.vectors[0][axis] : second ? axes.vectors[1][axis] : axes.vectors[2][axis];
    };
    return { along(0), along(1), along(2) };
  }

  /// The sign that orients `axis` toward +z or, if it is horizontal, toward +y and then +x. Without
  /// the margin, rounding would flip the normals of a vertical wall at random.
  SPINDRIFT_HD static double signOf(const Position& axis)
  {
    constexpr double level = 1e-3;
    const auto [x, y, z] = axis;
    return (std::fabs(z) > level ? z : std::fabs(y) > level ? y : x) < 0 ? -1 : 1;
  }
};

} // namespace spindrift
