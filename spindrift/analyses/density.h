// The SPH density, rho_i = sum_j m_j W(r_ij, H_i), the point itself included.
#pragma once

#include "core/analyses/masses.h"
#include "spindrift/kernels.h"

namespace spindrift
{

/// The weights at the edge of the support have few correct digits in float. That shows only where
/// such a neighbor far outweighs the point itself.
constexpr double kMostMassRatioInFloat = 8;

/// What turns a sum of shapes into a density, and where it goes.
struct DensityTarget
{
  PairRule rule;
  RelativeMasses masses;
  double normalization;
  int dimension;
  RealWriter density;
  PointId* counts;
  /// Spares each point the divisions, if all have the same support.
  double sharedScale = scaleFor(rule.radius);

  SPINDRIFT_HD double scaleFor(double support) const
  {
    double scale = masses.unit;
    for (int axis = 0; axis < dimension; ++axis)
    {
      scale /= support;
    }
    return scale;
  }

  SPINDRIFT_HD void store(PointId id, double sum, PointId count) const
  {
    const double support = rule.radiusOf(id);
    const double value = (rule.criterion == Criterion::Radius ? sharedScale : scaleFor(support)) *
      (normalization * sum);
    // An underflow is marked as an overflow is, to be refused with it.
    const bool underflows = sum > 0 && value < density.smallestNormal();
    density.set(id, support == 0 ? kNaN : sum == 0 ? 0 : underflows ? kInfinity : value);
    counts[id] = count;
  }
};

template <class Real, Kernel Shape, bool MassesVary>
struct SumDensity
{
  struct State
  {
    double total;
    Real batch;
    Real inverseSupport;
    PointId count;
  };

  DensityTarget target;
  const Real* sortedMasses;

  SPINDRIFT_HD State begin(PointId query) const
  {
    return { 0, 0, 1 / static_cast<Real>(target.rule.radiusOf(query)), 0 };
  }

  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    const Real shape = kernelShape<Shape>(neighbor.squaredDistance, state.inverseSupport);
    state.batch += MassesVary ? sortedMasses[neighbor.slot] * shape : shape;
    ++state.count;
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

  SPINDRIFT_HD void finish(State& state, PointId query) const
  {
    target.store(
      query, state.total + target.masses[query] * kernelShape<Shape>(0.0, 1.0), state.count);
  }
};

struct ClearDensity
{
  DensityTarget target;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    target.density.set(id, kNaN);
    target.counts[id] = 0;
  }
};

struct DensityAudit
{
  std::int64_t entries = 0;
  std::int64_t outOfRange = 0;

  SPINDRIFT_HD DensityAudit operator+(const DensityAudit& other) const
  {
    return { entries + other.entries, outOfRange + other.outOfRange };
  }
};

struct AuditDensity
{
  RealReader density;
  const PointId* counts;

  SPINDRIFT_HD DensityAudit operator()(std::size_t id) const
  {
    return { counts[id], std::isinf(density[id]) ? 1 : 0 };
  }
};

template <class Device, class Points>
void sumDensity(Device& device, const Pass<Points>& pass, Kernel kernel,
  const DensityTarget& target, const typename Points::Real* sortedMasses, const Progress& progress)
{
  using Real = typename Points::Real;
  withKernel(kernel,
    [&](auto shape)
    {
      if (target.masses.values)
      {
        const SumDensity<Real, decltype(shape)::value, true> sum{ target, sortedMasses };
        device.template traverse<false>(pass, sum, progress);
      }
      else
      {
        const SumDensity<Real, decltype(shape)::value, false> sum{ target, nullptr };
        device.template traverse<false>(pass, sum, progress);
      }
    });
}

template <class Device>
void computeDensity(Search<Device>& search, const DensityParameters& parameters,
  const RealOutput& density, const Span<PointId>& counts, const Progress& progress)
{
  Device& device = search.device();
  const std::size_t size = search.cloud().size;
  const StagedMasses<Device> masses(search, parameters);
  const StagedOutput<Device> stagedDensity(device, density);
  const Staged<Device, PointId> stagedCounts(device, counts);
  const auto ownCounts = device.template allocate<PointId>(counts.size == 0 ? size : 0);

  const int dimension = search.dimensionFor(parameters);
  const DensityTarget target{ search.rule(), masses.relative(),
    kernelNormalization(parameters.kernel, dimension), dimension, stagedDensity.writer(),
    counts.size == 0 ? ownCounts.data() : stagedCounts.data() };
  if (!search.visitsEveryPoint())
  {
    device.forEach(size, ClearDensity{ target });
  }
  search.sweepIn(target.density.floats != nullptr && masses.differByAtMost(kMostMassRatioInFloat),
    Lists::Drop, progress,
    [&](const auto& pass, const Progress& passProgress)
    {
      sumDensity(device, pass, parameters.kernel, target, masses.sortedAs(pass.sources).data(),
        passProgress);
    });

  const DensityAudit audit =
    device.sum(size, AuditDensity{ target.density.reader(), target.counts });
  search.checkTotal(audit.entries);
  if (audit.outOfRange > 0)
  {
    refuseOutOfRange("density", target.density.floats != nullptr);
  }
  stagedDensity.deliver(device);
  stagedCounts.deliver(device);
}

} // namespace spindrift
