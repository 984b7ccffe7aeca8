// The SPH gradient with the first-order correction (Randles and Libersky 1996). With r = x_i - x_j
// and w = V_j |grad W| / |r|, it solves
//
//   (sum_j w r r^T) grad f = sum_j w (f_i - f_j) r,
//
// which is a weighted least-squares fit, and so exact for a linear field on any neighborhood.
#pragma once

#include "spindrift/analysis.h"
#include "spindrift/kernels.h"
#include "spindrift/symmetric_matrix.h"

namespace spindrift
{

struct Gradient : Analysis
{
  static constexpr const char* kName = "The SPH gradient";
  static constexpr Criteria kCriteria = kBallCriteria;
  static constexpr Needs kNeeds = Needs::Volumes;

  /// A sweep fits this many components of the field.
  static constexpr int kComponentsPerFit = 3;
  /// A direction whose moment is below this fraction of the largest is left out of the fit. The
  /// neighbors spread less than 1 % as far along it, so rounding error would look like a slope.
  static constexpr double kLeastMoment = 1e-4;

  /// For each component of a sweep, its derivatives along x, y and z.
  using Slopes = std::array<Position, kComponentsPerFit>;

  Input<AnyReal> field;
  /// The number of directions in which the neighbors spread. Along the others the gradient is 0.
  Output<std::uint8_t> rank{ this, "GradientRank" };
  Output<AnyReal> gradient;
  Output<AnyReal> divergence{ this, "Divergence" };
  Output<AnyReal> vorticity{ this, "Vorticity", 3 };
  Output<AnyReal> qCriterion{ this, "QCriterion" };

  explicit Gradient(int components)
    : field(this, "A field", components)
    , gradient(this, "Gradient", 3 * components)
  {
  }

  void check(const SearchParameters& /*search*/) const
  {
    if (field.components != 3 && divergence.size + vorticity.size + qCriterion.size > 0)
    {
      throw Error(text("Divergence, vorticity and the Q criterion need an array of 3 components, "
                       "and this one has ",
        field.components, ". Choose a vector, or turn those off."));
    }
  }

  int sweeps() const { return (field.components + kComponentsPerFit - 1) / kComponentsPerFit; }

  bool allowsFloat(bool /*arraysAreFloats*/) const
  {
    return field.type == AnalysisArray::Type::Float;
  }

  template <class Walk>
  void walk(const Walk& walk) const;

protected:
  /// The field components that the current sweep fits, padded with 0 after the last component.
  template <class Real>
  SPINDRIFT_HD std::array<Real, kComponentsPerFit> valuesOf(PointId id) const
  {
    const auto valueOf = [&](int component)
    { return static_cast<Real>(component < field.components ? field.get(id, component) : 0); };
    const int first = context.sweep * kComponentsPerFit;
    return { valueOf(first), valueOf(first + 1), valueOf(first + 2) };
  }

  SPINDRIFT_HD void store(PointId id, const Slopes& slopes, int directions) const
  {
    const int first = context.sweep * kComponentsPerFit;
    SPINDRIFT_UNROLL
    for (int index = 0; index < kComponentsPerFit; ++index)
    {
      if (first + index < field.components)
      {
        gradient.setVector(id, slopes[index], 3 * (first + index));
      }
    }
    const auto& [u, v, w] = slopes;
    vorticity.setVector(id, { w[1] - v[2], u[2] - w[0], v[0] - u[1] });
    divergence.set(id, u[0] + v[1] + w[2]);
    qCriterion.set(id,
      -(u[0] * u[0] + v[1] * v[1] + w[2] * w[2]) / 2 - (u[1] * v[0] + u[2] * w[0] + v[2] * w[1]));
    rank.set(id, static_cast<std::uint8_t>(directions));
  }
};

/// A neighbor's data for the fit, packed so that it is read in one load.
template <class Real>
struct alignas(16) GradientSource
{
  std::array<Real, Gradient::kComponentsPerFit> values;
  Real volume;
};

template <class Real>
struct GradientSourceOf : Gradient
{
  SPINDRIFT_HD GradientSource<Real> operator()(PointId id) const
  {
    // Only ratios of volumes matter. Relative to the largest, they fit a float at any scale.
    const double unit = greater(context.largestVolume, std::numeric_limits<double>::min());
    return { valuesOf<Real>(id), static_cast<Real>(volumeOf(id) / unit) };
  }
};

template <class Real>
struct FitGradient : Gradient
{
  /// Lengths are in support radii. The sums are doubles, since the fit magnifies their rounding.
  struct State
  {
    SymmetricMatrix moments;
    Slopes changes;
    std::array<Real, kComponentsPerFit> own;
    double inverseSupport;
  };

  const GradientSource<Real>* sources;

  SPINDRIFT_HD State begin(PointId query) const
  {
    return { {}, {}, valuesOf<Real>(query), 1 / radiusOf(query) };
  }

  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    const Real u = quickRoot(neighbor.squaredDistance) * static_cast<Real>(state.inverseSupport);
    if (u > Real(0) && u < Real(1))
    {
      const GradientSource<Real> source = sources[neighbor.slot];
      const double weight = source.volume * kernelSlope(context.kernel, u) * quickInverse(u);
      const Position r = scaled(neighbor.offset, state.inverseSupport);
      state.moments.addOuterProduct(weight, r);
      accumulate(state.changes[0], weight * (state.own[0] - source.values[0]), r);
      accumulate(state.changes[1], weight * (state.own[1] - source.values[1]), r);
      accumulate(state.changes[2], weight * (state.own[2] - source.values[2]), r);
    }
  }

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    if (std::isinf(state.inverseSupport))
    {
      const Position none{ kNaN, kNaN, kNaN };
      store(query, { none, none, none }, 0);
      return;
    }
    const Eigensystem moments(state.moments);
    Slopes slopes{};
    const int directions = addDirection<0>(state, moments, slopes) +
      addDirection<1>(state, moments, slopes) + addDirection<2>(state, moments, slopes);
    store(query, slopes, directions);
  }

private:
  template <std::size_t Index>
  SPINDRIFT_HD static int addDirection(
    const State& state, const Eigensystem& moments, Slopes& slopes)
  {
    if (!(moments.values[Index] > kLeastMoment * moments.valueInPlace(0)))
    {
      return 0;
    }
    const Position& direction = moments.vectors[Index];
    const double scale = state.inverseSupport / moments.values[Index];
    accumulate(slopes[0], scale * dot(direction, state.changes[0]), direction);
    accumulate(slopes[1], scale * dot(direction, state.changes[1]), direction);
    accumulate(slopes[2], scale * dot(direction, state.changes[2]), direction);
    return 1;
  }
};

template <class Walk>
void Gradient::walk(const Walk& walk) const
{
  using Real = typename Walk::Real;
  const auto sources = walk.gather(GradientSourceOf<Real>{ *this });
  walk(FitGradient<Real>{ *this, sources.data() });
}

} // namespace spindrift
