// The SPH density, rho_i = sum_j m_j W(r_ij, H_i), the point itself included.
#pragma once

#include "spindrift/analysis.h"
#include "spindrift/kernels.h"

namespace spindrift
{

struct Density : Analysis
{
  static constexpr const char* kName = "The SPH density";
  static constexpr Criteria kCriteria = kBallCriteria;
  static constexpr Needs kNeeds = Needs::Masses;
  using TakesImages = void;

  Output<AnyReal> density{ this, "SPHDensity" };
  NeighborCounts counts{ this };

  /// In float, the weights at the edge of the support have few correct digits. That matters only if
  /// such a neighbor is far heavier than the point itself.
  bool allowsFloat(bool arraysAreFloats) const { return arraysAreFloats && context.massRatio <= 8; }

  /// The mass unit divided by H^dimension.
  SPINDRIFT_HD double scaleFor(double support) const
  {
    double scale = context.masses.unit;
    for (int axis = 0; axis < context.dimension; ++axis)
    {
      scale /= support;
    }
    return scale;
  }

  template <class Walk>
  void walk(const Walk& walk) const;
};

/// This is the hottest loop in the library, so it is compiled separately for each SPH kernel.
template <class Real, Kernel Shape, bool MassesVary>
struct SumDensity : Density
{
  static constexpr int kRegisters = 64;

  struct State
  {
    double total;
    Real batch;
    Real inverseSupport;
    PointId count;
  };

  const Real* sortedMasses;
  double normalization = kernelNormalization(Shape, context.dimension);
  /// Computed once, to save the divisions when all points have the same support radius.
  double sharedScale = scaleFor(context.rule.radius);

  SPINDRIFT_HD State begin(PointId query) const
  {
    return { 0, 0, 1 / static_cast<Real>(radiusOf(query)), 0 };
  }

  using HasCheapTerms = void;
  static constexpr Reads kReads = MassesVary ? Reads::Slots : Reads::SquaredDistance;

  SPINDRIFT_HD Real load(Slot source) const { return MassesVary ? sortedMasses[source] : 1; }

  SPINDRIFT_HD static std::array<Real, 1> termsOf(
    const State& state, const Neighbor<Real>& neighbor, Real mass)
  {
    const Real shape = kernelShape<Shape>(neighbor.squaredDistance, state.inverseSupport);
    return { MassesVary ? mass * shape : shape };
  }

  SPINDRIFT_HD static void addTerms(
    State& state, const std::array<Real, 1>& sums, PointId neighbors)
  {
    state.batch += sums[0];
    state.count += neighbors;
  }

  /// It must be inlined, or GCC takes it for a function without effect, and drops the call.
  SPINDRIFT_HD void prefetch(PointId /*soon*/, PointId later) const
  {
    density.prefetch(later);
    counts.prefetch(later);
  }

  SPINDRIFT_HD static void fold(State& state)
  {
    state.total += state.batch;
    state.batch = 0;
  }

  SPINDRIFT_HD static void merge(State& state, const State& other)
  {
    state.total += other.total;
    state.count += other.count;
  }

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    const double ownMass = isSource(query) ? context.masses[query] : 0;
    const double sum = state.total + ownMass * kernelShape<Shape>(0.0, 1.0);
    const double support = radiusOf(query);
    const double scale =
      context.rule.criterion == Criterion::Radius ? sharedScale : scaleFor(support);
    const double value = support == 0 ? kNaN : sum == 0 ? 0 : scale * (normalization * sum);
    // Without its own mass, a query at the edge of a support rightly gets a value close to 0.
    const double magnitude = isSource(query) ? value : greater(value, scale * normalization);
    if (support > 0 && sum > 0 && !density.holds(magnitude))
    {
      density.refuse();
    }
    density.set(query, value);
    counts.set(query, state.count);
  }
};

template <class Walk>
void Density::walk(const Walk& walk) const
{
  using Real = typename Walk::Real;
  const auto masses = walk.gatherMasses(context.masses);
  withKernel(context.kernel,
    [&](auto shape)
    {
      if (context.masses.values)
      {
        walk(SumDensity<Real, decltype(shape)::value, true>{ *this, masses.data() });
      }
      else
      {
        walk(SumDensity<Real, decltype(shape)::value, false>{ *this, nullptr });
      }
    });
}

} // namespace spindrift
