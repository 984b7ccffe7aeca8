// Estimates a point's depth below the surface from how lopsided and how flat its neighborhood is.
//
// Below a flat surface, the neighbors' centre of mass lies inward of the point, by a distance that
// falls with the depth in a known way. A thin sheet has no such offset, but there the neighbors
// spread little across the sheet. Each effect gives a depth, and the smaller depth is used. The
// weight is 1 - u^2 for every kernel, since a kernel's peak would let the jitter of the nearest few
// neighbors decide the result.
#pragma once

#include "spindrift/analysis.h"
#include "spindrift/kernels.h"
#include "spindrift/symmetric_matrix.h"

namespace spindrift
{

/// The depth, in spacings, at which the measure is 1/2: between the first and the second layer.
constexpr double kLayerDepth = 1.15;
/// A smaller offset of the centre of mass, in support radii, may be mere jitter in a small
/// neighborhood.
constexpr double kLeastOffset = 0.07;
/// The depth, in support radii, that the variance of a full neighborhood gives. Greater depths
/// cannot be told apart.
constexpr double kDeepestSeen = 0.64;

/// Subtracted from the variance, in support radii squared. Otherwise the square root would magnify
/// the rounding error of a flat neighborhood to 1e-8.
constexpr double kVarianceNoise = 1e-14;

/// Tabulates the neighborhood of a point below a flat surface, at evenly spaced depths from 0 to 1
/// support radius.
struct HalfSpace
{
  static constexpr int kSteps = 32;

  explicit HalfSpace(int dimensions);

  struct Place
  {
    double depth;
    double weight;
  };

  SPINDRIFT_HD Place placeWithOffset(double offset) const
  {
    int step = 0;
    while (step + 1 < kSteps && offsets[step + 1] > offset)
    {
      ++step;
    }
    const double part =
      greater(0.0, (offsets[step] - offset) / (offsets[step] - offsets[step + 1]));
    return { (step + part) / kSteps, weights[step] + part * (weights[step + 1] - weights[step]) };
  }

  int dimension;
  /// The depth at which the offset falls to kLeastOffset, capped a little below kDeepestSeen.
  double deepestLayer = 0;
  /// For each depth, the distance from the point to the centre of mass.
  std::array<float, kSteps + 1> offsets{};
  /// For each depth, the integral of the weight over the neighborhood.
  std::array<float, kSteps + 1> weights{};
};

inline HalfSpace::HalfSpace(int dimensions)
  : dimension(dimensions)
{
  // The weight's integral over the plane at height z is scale * (1 - z^2)^exponent.
  constexpr std::array<double, 3> scales{ 1, 4.0 / 3, kPi / 2 };
  const double scale = scales.at(dimension - 1);
  const double exponent = (dimension + 1) / 2.0;
  constexpr int slicesPerStep = 16;
  constexpr double thickness = 1.0 / (kSteps * slicesPerStep);
  double weight = 0;
  for (int slice = -kSteps * slicesPerStep; slice <= kSteps * slicesPerStep; ++slice)
  {
    const double z = slice * thickness;
    if (slice >= 0 && slice % slicesPerStep == 0)
    {
      const double moment = scale * std::pow(1 - z * z, exponent + 1) / (2 * (exponent + 1));
      weights.at(slice / slicesPerStep) = static_cast<float>(weight);
      offsets.at(slice / slicesPerStep) = static_cast<float>(moment / weight);
    }
    const double middle = z + thickness / 2;
    weight += thickness * scale * std::pow(greater(1 - middle * middle, 0.0), exponent);
  }
  deepestLayer = lesser(placeWithOffset(kLeastOffset).depth, 0.9 * kDeepestSeen);
}

struct FreeSurface : Analysis
{
  static constexpr const char* kName = "The free surface";
  static constexpr Criteria kCriteria = kBallCriteria;
  static constexpr Needs kNeeds = Needs::Masses;

  /// From 0 within the fluid to 1 at its surface. It is 1/2 about one particle spacing down.
  Output<AnyReal> measure{ this, "SurfaceMeasure" };
  /// Outward unit normals. They are 0 where the measure is 0 or no direction is outward.
  Output<AnyReal> normals{ this, "SurfaceNormal", 3 };

  template <class Walk>
  void walk(const Walk& walk) const;
};

template <class Real>
struct MeasureSurface : FreeSurface
{
  /// Lengths are in support radii.
  struct State
  {
    double particles;
    double mass;
    Position firstMoment;
    SymmetricMatrix secondMoment;
    Position outward;
    double inverseSupport;
  };

  HalfSpace halfSpace;
  /// Null where all masses are equal.
  const Real* sortedMasses;

  SPINDRIFT_HD State begin(PointId query) const
  {
    const bool counts = isSource(query);
    return { counts ? 1.0 : 0.0, counts ? context.masses[query] : 0, {}, {}, {},
      1 / radiusOf(query) };
  }

  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    const Real u = lesser<Real>(
      quickRoot(neighbor.squaredDistance) * static_cast<Real>(state.inverseSupport), 1);
    const Real mass = sortedMasses != nullptr ? sortedMasses[neighbor.slot] : 1;
    const Position r = scaled(neighbor.offset, state.inverseSupport);
    const double weight = 1 - u * u;
    state.particles += weight;
    state.mass += mass * weight;
    accumulate(state.firstMoment, mass * weight, r);
    state.secondMoment.addOuterProduct(mass * weight, r);
    accumulate(
      state.outward, u > 0 ? mass * kernelSlope(context.kernel, u) * quickInverse(u) : 0, r);
  }

  SPINDRIFT_HD void finish(State& state, PointId query) const
  {
    if (std::isinf(state.inverseSupport))
    {
      measure.set(query, kNaN);
      normals.setVector(query, { kNaN, kNaN, kNaN });
      return;
    }
    const double value = state.mass > 0 ? measureOf(state) : 1;
    const double length = std::sqrt(dot(state.outward, state.outward));
    // In a thin sheet the two sides cancel, and the remaining vector is only rounding error.
    const bool hasNormal = value > 0 && length > 1e-4 * state.mass;
    measure.set(query, value);
    normals.setVector(query, scaled(state.outward, hasNormal ? 1 / length : 0));
  }

private:
  SPINDRIFT_HD double measureOf(State& state) const
  {
    const Position centre = scaled(state.firstMoment, 1 / state.mass);
    const HalfSpace::Place place = halfSpace.placeWithOffset(std::sqrt(dot(centre, centre)));
    state.secondMoment.addOuterProduct(-state.mass, centre);
    const double variance =
      Eigensystem(state.secondMoment).valueInPlace(halfSpace.dimension - 1) / state.mass;
    // sqrt(3 * variance) is half the thickness of a uniform slab.
    const double depth =
      lesser(place.depth, std::sqrt(3 * greater(variance - kVarianceNoise, 0.0)));

    const double volume = place.weight / state.particles;
    const double spacing = halfSpace.dimension == 3 ? std::cbrt(volume)
      : halfSpace.dimension == 2                    ? std::sqrt(volume)
                                                    : volume;
    const double layer = lesser(kLayerDepth * spacing, halfSpace.deepestLayer);
    const double bottom = lesser(2 * layer, kDeepestSeen);
    return depth < layer ? 1 - depth / (2 * layer)
                         : greater(0.0, (bottom - depth) / (2 * (bottom - layer)));
  }
};

template <class Walk>
void FreeSurface::walk(const Walk& walk) const
{
  const auto masses = walk.gatherMasses(context.masses);
  walk(MeasureSurface<typename Walk::Real>{ *this, HalfSpace(context.dimension), masses.data() });
}

} // namespace spindrift
