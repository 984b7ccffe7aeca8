// Fields at any points: f(x) = sum_j V_j W(|x - x_j|, H_j) f_j.
//
// The targets are the queries of a pass. They have no support radius of their own, so if the
// particles' radii differ, each octave of radii is one list of sources. The sorted particles are
// kept, so further targets cost only their own sort and traversal.
#pragma once

#include "core/analyses/run.h"
#include "core/base/tuning.h"

namespace spindrift
{

/// One component of a field. `values` is a RealReader or a RealWriter, and is empty in the unused
/// channels of the last pass.
template <class Values>
struct Channel
{
  Values values;
  int components;
  int component;

  SPINDRIFT_HD std::size_t indexOf(std::size_t id) const { return id * components + component; }
};

template <class Values>
using Channels = std::array<Channel<Values>, tuning::kChannelsPerPass>;

template <class Real>
struct alignas(16) ChannelValues
{
  std::array<Real, tuning::kChannelsPerPass> values;
};

template <class Real>
struct alignas(2 * sizeof(Real)) SourceKernel
{
  /// V W is this times the kernel's shape.
  Real scale;
  Real inverseSupport;
};

template <class Points>
struct KernelOfSlot
{
  using Real = typename Points::Real;

  Points points;
  PairRule rule;
  const double* volumes;
  double normalization;
  int dimension;

  SPINDRIFT_HD SourceKernel<Real> operator()(std::size_t slot) const
  {
    const PointId id = points.load(static_cast<Slot>(slot)).id;
    const double support = rule.radiusOf(id);
    double scale = normalization * volumes[id];
    for (int axis = 0; axis < dimension; ++axis)
    {
      scale /= support;
    }
    return { static_cast<Real>(scale), static_cast<Real>(1 / support) };
  }
};

template <class Device, class Points>
auto kernelsOf(const Search<Device>& search, const DensityParameters& sph, const double* volumes,
  const CellListView<Points>& list)
{
  const int dimension = search.dimensionFor(sph);
  return tabulate(search.device(), list.size,
    KernelOfSlot<Points>{
      list.points, search.rule(), volumes, kernelNormalization(sph.kernel, dimension), dimension });
}

template <class Points>
struct ValuesOfSlot
{
  using Real = typename Points::Real;

  Points points;
  Channels<RealReader> channels;

  SPINDRIFT_HD ChannelValues<Real> operator()(std::size_t slot) const
  {
    const PointId id = points.load(static_cast<Slot>(slot)).id;
    ChannelValues<Real> result{};
    for (std::size_t index = 0; index < tuning::kChannelsPerPass; ++index)
    {
      const Channel<RealReader>& channel = channels[index];
      result.values[index] =
        channel.values ? static_cast<Real>(channel.values[channel.indexOf(id)]) : 0;
    }
    return result;
  }
};

struct WeightedSums
{
  double weight;
  std::array<double, tuning::kChannelsPerPass> values;
};

template <class Real>
struct SumAtTarget
{
  struct State
  {
    WeightedSums total;
    Real weight;
    std::array<Real, tuning::kChannelsPerPass> values;
  };

  Kernel kernel;
  const SourceKernel<Real>* kernels;
  const ChannelValues<Real>* sources;
  WeightedSums* sums;

  SPINDRIFT_HD State begin(PointId target) const { return { sums[target], 0, {} }; }

  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    const SourceKernel<Real> source = kernels[neighbor.slot];
    // This test also rejects a particle with a support radius of 0.
    if (neighbor.squaredDistance * (source.inverseSupport * source.inverseSupport) < 1)
    {
      const Real weight =
        source.scale * kernelShape(kernel, neighbor.squaredDistance, source.inverseSupport);
      const ChannelValues<Real> channels = sources[neighbor.slot];
      state.weight += weight;
      for (std::size_t index = 0; index < tuning::kChannelsPerPass; ++index)
      {
        state.values[index] += weight * channels.values[index];
      }
    }
  }

  SPINDRIFT_HD static void fold(State& state)
  {
    state.total.weight += state.weight;
    state.weight = 0;
    for (std::size_t index = 0; index < tuning::kChannelsPerPass; ++index)
    {
      state.total.values[index] += state.values[index];
      state.values[index] = 0;
    }
  }

  SPINDRIFT_HD void finish(const State& state, PointId target) const { sums[target] = state.total; }
};

struct StoreResampled
{
  const WeightedSums* sums;
  bool normalize;
  RealWriter weights;
  Channels<RealWriter> channels;

  SPINDRIFT_HD void operator()(std::size_t target) const
  {
    const WeightedSums sum = sums[target];
    weights.set(target, sum.weight);
    const double divisor = normalize && sum.weight > 0 ? sum.weight : 1;
    for (std::size_t index = 0; index < tuning::kChannelsPerPass; ++index)
    {
      if (const Channel<RealWriter>& channel = channels[index]; channel.values)
      {
        channel.values.set(channel.indexOf(target), sum.values[index] / divisor);
      }
    }
  }
};

template <class Device>
class Resampler
{
public:
  Resampler(Search<Device>& search, const ResampleParameters& parameters, const Progress& progress)
    : search_(search)
    , device_(search.device())
    , parameters_(parameters)
    , volumes_(computeVolumes(search, parameters.volumes, progress))
  {
    for (const FieldInput& field : parameters.fields)
    {
      fields_.emplace_back(device_, field.values);
    }
  }

  const double* volumes() const { return volumes_.data(); }

  void run(const Cloud& targets, const ResampleOutputs& outputs, const Progress& progress)
  {
    const auto holdsFloats = [](const RealInput& values) { return values.index() == 0; };
    bool inFloat = search_.fitsFloat() && holdsFloats(targets.coordinates);
    for (const FieldInput& field : parameters_.fields)
    {
      inFloat = inFloat && holdsFloats(field.values);
    }
    if (inFloat)
    {
      runIn<float>(targets, outputs, progress);
    }
    else
    {
      runIn<double>(targets, outputs, progress);
    }
  }

private:
  template <class Real>
  struct Octave
  {
    CellList<Device, Real> list;
    BufferOf<Device, SourceKernel<Real>> kernels;
    /// The sources' field values, with one buffer for each pass.
    std::vector<BufferOf<Device, ChannelValues<Real>>> values;
  };

  /// Groups the fields' components into passes. valuesOf(field) gives a field's reader or writer.
  /// Without any field there is still one pass, which computes the weights.
  template <class ValuesOf>
  auto channelsByPass(const ValuesOf& valuesOf) const
  {
    std::vector<Channels<decltype(valuesOf(0))>> passes(1);
    std::size_t used = 0;
    for (std::size_t field = 0; field < fields_.size(); ++field)
    {
      const int components = parameters_.fields[field].components;
      for (int component = 0; component < components; ++component, ++used)
      {
        passes.resize(used / tuning::kChannelsPerPass + 1);
        passes.back()[used % tuning::kChannelsPerPass] = { valuesOf(field), components, component };
      }
    }
    return passes;
  }

  template <class Real>
  const std::vector<Octave<Real>>& sortedSources()
  {
    using Points = typename CellList<Device, Real>::Points;
    auto& kept = std::get<std::vector<Octave<Real>>>(octaves_);
    if (!kept.empty())
    {
      return kept;
    }
    std::vector<Octave<Real>> octaves;
    for (auto& list : search_.template sortByOctave<Real>())
    {
      const CellListView<Points> view = list.view();
      octaves.push_back({ std::move(list),
        kernelsOf(search_, parameters_.volumes.sph, volumes_.data(), view), {} });
      for (const auto& channels :
        channelsByPass([&](std::size_t field) { return fields_[field].reader(); }))
      {
        octaves.back().values.push_back(
          tabulate(device_, view.size, ValuesOfSlot<Points>{ view.points, channels }));
      }
    }
    return kept = std::move(octaves);
  }

  template <class Real>
  void runIn(const Cloud& targets, const ResampleOutputs& outputs, const Progress& progress)
  {
    const std::vector<Octave<Real>>& octaves = sortedSources<Real>();
    const StagedInput<Device> coordinates(device_, targets.coordinates);
    const CloudView cloud{ coordinates.reader(), nullptr, targets.size() };
    PairRule rule;
    rule.periods = search_.rule().periods;
    // Any grid will do: the targets are sorted only so that adjacent threads read nearby memory.
    const CellList<Device, Real> queries(device_, cloud, rule,
      octaves.empty() ? CellGrid() : octaves.back().list.view().grid,
      device_.select(octaves.empty() ? 0 : cloud.size, IsSelected{ cloud, rule, {}, {} }));

    const StagedOutput<Device> weights(device_, outputs.weights);
    std::vector<StagedOutput<Device>> fields;
    fields.reserve(outputs.fields.size());
    for (const RealOutput& field : outputs.fields)
    {
      fields.emplace_back(device_, field);
    }
    const auto passes = channelsByPass([&](std::size_t field) { return fields[field].writer(); });
    for (std::size_t pass = 0; pass < passes.size(); ++pass)
    {
      const auto sums = tabulate(device_, cloud.size, Constant<WeightedSums>{});
      for (std::size_t index = 0; index < octaves.size(); ++index)
      {
        const Octave<Real>& octave = octaves[index];
        rule.radius = octave.list.view().grid.reach();
        device_.template traverse<false>(
          typename Search<Device>::template PassIn<Real>{
            queries.view(), octave.list.view(), rule, 0, nullptr, false },
          SumAtTarget<Real>{ parameters_.volumes.sph.kernel, octave.kernels.data(),
            octave.values[pass].data(), sums.data() },
          progress.part(pass, passes.size()).part(index, octaves.size()));
      }
      device_.forEach(cloud.size,
        StoreResampled{ sums.data(), outputs.normalize, weights.writer(), passes[pass] });
    }
    weights.deliver(device_);
    for (const auto& field : fields)
    {
      field.deliver(device_);
    }
  }

  Search<Device>& search_;
  Device& device_;
  ResampleParameters parameters_;
  BufferOf<Device, double> volumes_;
  std::vector<StagedInput<Device>> fields_;
  std::tuple<std::vector<Octave<float>>, std::vector<Octave<double>>> octaves_;
};

} // namespace spindrift
