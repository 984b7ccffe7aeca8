// How deep a point lies, judged by how lopsided and how flat its neighborhood is.
//
// Below a flat surface, the neighbors' centre of mass lies inward of the point, by a distance that
// falls with the depth in a known way. In a thin sheet it does not, but there the neighbors spread
// little across the sheet. Each gives a depth, and the lesser counts. The weight is 1 - u^2
// whatever the kernel: a kernel's peak would let the nearest few neighbors decide, jitter and all.
#pragma once

#include "spindrift/analysis.h"
#include "spindrift/kernels.h"
#include "spindrift/symmetric_matrix.h"

namespace spindrift
{

/// The measure is 1/2 at this many spacings down, between the first layer and the second.
constexpr double kLayerDepth = 1.15;
/// In supports: a centre of mass that is off by less may be the jitter of a small neighborhood.
constexpr double kLeastOffset = 0.07;
/// The depth that the spread of a full neighborhood reads as.
constexpr double kDeepestSeen = 0.64;

/// In supports squared. A root would blow the rounding in a flat neighborhood up to 1e-8.
constexpr double kVarianceNoise = 1e-14;

/// The neighborhood of a point below a flat surface, at evenly spaced depths from 0 to 1 support.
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
  /// Where the offset is kLeastOffset, and short of kDeepestSeen.
  double deepestLayer = 0;
  /// Of the centre of mass from the point.
  std::array<float, kSteps + 1> offsets{};
  /// The weight's integral.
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
  Output<AnyReal> measure{ "SurfaceMeasure" };
  /// Outward and of unit length; 0 where the measure is 0 or no direction is outward.
  Output<AnyReal> normals{ "SurfaceNormal", 3 };

  Arrays arrays() { return { &measure, &normals }; }

  template <class Walk>
  void walk(const Walk& walk) const;
};

template <class Real>
struct MeasureSurface : FreeSurface
{
  /// Lengths are in supports.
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
    // Where the two sides of a sheet cancel, what is left is rounding.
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
    // A slab's half thickness, from its variance.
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
