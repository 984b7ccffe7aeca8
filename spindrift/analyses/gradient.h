// The SPH gradient with the first-order correction (Randles and Libersky 1996). With r = x_i - x_j
// and w = V_j |grad W| / |r|, it solves
//
//   (sum_j w r r^T) grad f = sum_j w (f_i - f_j) r,
//
// which is a weighted least-squares fit, and so exact for a linear field on any neighborhood.
#pragma once

#include "core/analyses/volumes.h"
#include "core/base/tuning.h"
#include "spindrift/detail/atomics.h"
#include "spindrift/symmetric_matrix.h"

namespace spindrift
{

/// A direction with less than this part of the largest moment is left out of the fit. The neighbors
/// spread under 1 % as far in it, and rounding would pass for a slope.
constexpr double kLeastMoment = 1e-4;

struct GradientTarget
{
  PairRule rule;
  RealReader field;
  int components;
  int firstComponent;
  RealWriter gradient;
  std::uint8_t* rank;
  RealWriter divergence;
  RealWriter vorticity;
  RealWriter qCriterion;
  std::uint8_t* overflows;

  /// 0 past the last component.
  SPINDRIFT_HD double valueOf(std::size_t id, int component) const
  {
    return firstComponent + component < components
      ? field[id * components + firstComponent + component]
      : 0;
  }

  /// slopes[a][b] is the derivative of component a along axis b.
  SPINDRIFT_HD void store(std::size_t id,
    const std::array<Position, tuning::kComponentsPerFit>& slopes, int directions) const
  {
    const auto& [u, v, w] = slopes;
    storeVector(gradient, firstComponent < components, id * components + firstComponent, u);
    storeVector(gradient, firstComponent + 1 < components, id * components + firstComponent + 1, v);
    storeVector(gradient, firstComponent + 2 < components, id * components + firstComponent + 2, w);
    storeVector(vorticity, true, id, { w[1] - v[2], u[2] - w[0], v[0] - u[1] });
    storeValue(divergence, id, u[0] + v[1] + w[2]);
    storeValue(qCriterion, id,
      -(u[0] * u[0] + v[1] * v[1] + w[2] * w[2]) / 2 - (u[1] * v[0] + u[2] * w[0] + v[2] * w[1]));
    if (rank != nullptr)
    {
      rank[id] = static_cast<std::uint8_t>(directions);
    }
  }

  SPINDRIFT_HD void storeNaN(std::size_t id) const
  {
    const Position none{ kNaN, kNaN, kNaN };
    store(id, { none, none, none }, 0);
  }

private:
  SPINDRIFT_HD void storeValue(const RealWriter& array, std::size_t index, double value) const
  {
    if (array)
    {
      array.set(index, value);
      if (array.floats != nullptr && std::isfinite(value) && std::isinf(static_cast<float>(value)))
      {
        storeRelaxed(overflows, std::uint8_t{ 1 });
      }
    }
  }

  SPINDRIFT_HD void storeVector(
    const RealWriter& array, bool wanted, std::size_t index, const Position& vector) const
  {
    if (wanted)
    {
      storeValue(array, 3 * index, vector[0]);
      storeValue(array, 3 * index + 1, vector[1]);
      storeValue(array, 3 * index + 2, vector[2]);
    }
  }
};

template <class Real>
struct alignas(16) GradientSource
{
  std::array<Real, tuning::kComponentsPerFit> values;
  Real volume;
};

template <class Points>
struct GradientSourceOfSlot
{
  using Real = typename Points::Real;

  GradientTarget target;
  Points points;
  const double* volumes;
  /// Only ratios of volumes matter, and in this unit they fit a float at any scale.
  double unitVolume;

  SPINDRIFT_HD GradientSource<Real> operator()(std::size_t slot) const
  {
    const PointId id = points.load(static_cast<Slot>(slot)).id;
    return { { static_cast<Real>(target.valueOf(id, 0)), static_cast<Real>(target.valueOf(id, 1)),
               static_cast<Real>(target.valueOf(id, 2)) },
      static_cast<Real>(volumes[id] / unitVolume) };
  }
};

template <class Real>
struct FitGradient
{
  /// Lengths are in supports. The sums are doubles, since the fit magnifies their rounding.
  struct State
  {
    SymmetricMatrix moments;
    std::array<Position, tuning::kComponentsPerFit> changes;
    std::array<Real, tuning::kComponentsPerFit> own;
    double inverseSupport;
  };

  GradientTarget target;
  Kernel kernel;
  const GradientSource<Real>* sources;

  SPINDRIFT_HD State begin(PointId query) const
  {
    return { {}, {},
      { static_cast<Real>(target.valueOf(query, 0)), static_cast<Real>(target.valueOf(query, 1)),
        static_cast<Real>(target.valueOf(query, 2)) },
      1 / target.rule.radiusOf(query) };
  }

  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    const Real u = quickRoot(neighbor.squaredDistance) * static_cast<Real>(state.inverseSupport);
    if (u > Real(0) && u < Real(1))
    {
      const GradientSource<Real> source = sources[neighbor.slot];
      const double weight = source.volume * kernelSlope(kernel, u) * quickInverse(u);
      const Position r = scaled(neighbor.offset, state.inverseSupport);
      state.moments.addOuterProduct(weight, r);
      accumulate(state.changes[0], weight * (state.own[0] - source.values[0]), r);
      accumulate(state.changes[1], weight * (state.own[1] - source.values[1]), r);
      accumulate(state.changes[2], weight * (state.own[2] - source.values[2]), r);
    }
  }

  SPINDRIFT_HD static void fold(State& /*state*/) {}

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    if (std::isinf(state.inverseSupport))
    {
      target.storeNaN(query);
      return;
    }
    const Eigensystem moments(state.moments);
    std::array<Position, tuning::kComponentsPerFit> slopes{};
    const int directions = addDirection<0>(state, moments, slopes) +
      addDirection<1>(state, moments, slopes) + addDirection<2>(state, moments, slopes);
    target.store(query, slopes, directions);
  }

private:
  template <std::size_t Index>
  SPINDRIFT_HD static int addDirection(const State& state, const Eigensystem& moments,
    std::array<Position, tuning::kComponentsPerFit>& slopes)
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

struct ClearGradient
{
  GradientTarget target;

  SPINDRIFT_HD void operator()(std::size_t id) const { target.storeNaN(id); }
};

template <class Device>
void computeGradient(Search<Device>& search, const VolumeParameters& parameters,
  const FieldInput& field, const GradientOutputs& outputs, const Progress& progress)
{
  Device& device = search.device();
  const int fits = (field.components + tuning::kComponentsPerFit - 1) / tuning::kComponentsPerFit;
  const auto volumes = computeVolumes(search, parameters, progress.part(0, fits + 1));
  const double unitVolume = greater(std::numeric_limits<double>::min(),
    device.sum(volumes.size(), SurveyValue{ search.cloud(), { nullptr, volumes.data() } }).largest);

  const StagedInput<Device> values(device, field.values);
  const std::array<StagedOutput<Device>, 4> reals{ { { device, outputs.gradient },
    { device, outputs.divergence }, { device, outputs.vorticity },
    { device, outputs.qCriterion } } };
  const Staged<Device, std::uint8_t> rank(device, outputs.rank);
  const auto overflows = tabulate(device, 1, Constant<std::uint8_t>{});
  for (int fit = 0; fit < fits; ++fit)
  {
    const GradientTarget target{ search.rule(), values.reader(), field.components,
      fit * tuning::kComponentsPerFit, reals[0].writer(), rank.data(), reals[1].writer(),
      reals[2].writer(), reals[3].writer(), overflows.data() };
    if (!search.visitsEveryPoint())
    {
      device.forEach(search.cloud().size, ClearGradient{ target });
    }
    search.sweepIn(values.reader().floats != nullptr, Lists::Drop, progress.part(fit + 1, fits + 1),
      [&](const auto& pass, const Progress& passProgress)
      {
        using Points = decltype(pass.sources.points);
        const auto sources = tabulate(device, pass.sources.size,
          GradientSourceOfSlot<Points>{ target, pass.sources.points, volumes.data(), unitVolume });
        device.template traverse<false>(pass,
          FitGradient<typename Points::Real>{ target, parameters.sph.kernel, sources.data() },
          passProgress);
      });
  }
  if (downloaded(device, overflows)[0] != 0)
  {
    refuseOutOfRange("derivative", true);
  }
  for (const auto& array : reals)
  {
    array.deliver(device);
  }
  rank.deliver(device);
}

} // namespace spindrift
