// The Projector for any Device.
#pragma once

#include "core/analyses/projection/deposit.h"
#include "core/analyses/projection/particles.h"
#include "core/analyses/projection/projector.h"
#include "core/search/cell_list.h"
#include "spindrift/detail/text.h"

namespace spindrift::projection
{

/// Whether a host's Device compiles its costly loops for a processor with fused multiply-add.
template <class Device>
inline constexpr bool kFuses = false;

template <int Axes>
struct CountImages
{
  Images<Axes> images;
  std::size_t particles;
  std::int64_t* counts;

  /// The entry after the last particle is 0.
  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    std::int64_t count = 0;
    if (id < particles)
    {
      images.forEach(id, [&](const Footprint<Axes>& /*footprint*/) { ++count; });
    }
    counts[id] = count;
  }
};

template <int Axes>
struct StoreImages
{
  Images<Axes> images;
  Bins<Axes> bins;
  const std::int64_t* firstImages;
  Footprint<Axes>* footprints;
  PointId* ids;
  std::uint32_t* keys;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    std::int64_t next = firstImages[id];
    images.forEach(id,
      [&](const Footprint<Axes>& footprint)
      {
        footprints[next] = footprint;
        ids[next] = static_cast<PointId>(id);
        keys[next++] = bins.keyOf(footprint);
      });
  }
};

template <class T>
struct InOrder
{
  const T* values;
  const PointId* order;

  SPINDRIFT_HD T operator()(std::size_t slot) const { return values[order[slot]]; }
};

template <int Axes, bool Fused>
struct StoreUnitWeight
{
  AddSampled<Axes, Fused> sampler;
  const Footprint<Axes>* footprints;
  float* weights;

  SPINDRIFT_HD void operator()(std::size_t slot) const
  {
    const Footprint<Axes> footprint = footprints[slot];
    weights[slot] = footprint.isSampled() ? sampler.unitWeight(footprint) : 1;
  }
};

/// A particle's mass times its factor.
struct Load
{
  Particles particles;
  RealReader field;
  int components;
  int component;

  SPINDRIFT_HD double operator()(std::size_t id) const
  {
    return particles.massOf(id) * (field ? field[id * components + component] : 1);
  }
};

struct LoadSurvey
{
  double largest = 0;
  PointId firstBadId = ValueSurvey::kNone;

  SPINDRIFT_HD LoadSurvey operator+(const LoadSurvey& other) const
  {
    return { greater(largest, other.largest), lesser(firstBadId, other.firstBadId) };
  }
};

struct SurveyLoad
{
  Load load;

  SPINDRIFT_HD LoadSurvey operator()(std::size_t id) const
  {
    const double size = load.particles.cloud.is(id, kSources) ? std::fabs(load(id)) : 0;
    return size < kInfinity ? LoadSurvey{ size } : LoadSurvey{ 0, static_cast<PointId>(id) };
  }
};

struct WeightOfSlot
{
  Load load;
  double unit;
  const PointId* ids;
  const float* unitWeights;

  SPINDRIFT_HD float operator()(std::size_t slot) const
  {
    return static_cast<float>(load(ids[slot]) / unit) * unitWeights[slot];
  }
};

/// The footprints of a piece's particles on one grid, sorted into bins.
template <class Device, int Axes>
class SortedFootprints
{
public:
  SortedFootprints(Device& device, const Particles& particles, const Frame& frame,
    const Profile& profile, double memoryLimit)
    : blocks_{ frame.grid.cells }
    , bins_(frame.grid.cells)
    , sampler_{ profile.fitted }
    , table_(uploaded(device, profile.cumulative))
    , starts_(device.template allocate<Slot>(bins_.keys() + 1))
  {
    const std::size_t size = particles.cloud.size;
    const Images<Axes> images(particles, frame, profile.fitted);
    const auto firstImages = device.template allocate<std::int64_t>(size + 1);
    {
      const auto counts = device.template allocate<std::int64_t>(size + 1);
      device.forEachCostly(size + 1, CountImages<Axes>{ images, size, counts.data() });
      device.exclusiveSum(size + 1, CopyOf<std::int64_t>{ counts.data() }, firstImages.data());
    }
    std::int64_t total = 0;
    device.download(firstImages.data() + size, 1, &total);
    checkRoomFor(total, memoryLimit);
    if (total == 0)
    {
      return;
    }

    const auto footprints = device.template allocate<Footprint<Axes>>(total);
    const auto ids = device.template allocate<PointId>(total);
    auto keys = device.template allocate<std::uint32_t>(total);
    device.forEachCostly(size,
      StoreImages<Axes>{
        images, bins_, firstImages.data(), footprints.data(), ids.data(), keys.data() });
    auto order = tabulate(device, total, Identity{});
    device.sortIntoCells(std::move(keys), order, starts_);
    footprints_ =
      tabulate(device, total, InOrder<Footprint<Axes>>{ footprints.data(), order.data() });
    ids_ = tabulate(device, total, InOrder<PointId>{ ids.data(), order.data() });
    unitWeights_ = device.template allocate<float>(total);
    device.forEachCostly(total,
      StoreUnitWeight<Axes, kFuses<Device>>{ sampler_, footprints_.data(), unitWeights_.data() });
  }

  /// `unit` is the largest load, by which all are divided to fit a float.
  void addTo(
    Device& device, double* grid, const Load& load, double unit, const Progress& progress) const
  {
    if (ids_.size() == 0 || unit == 0)
    {
      return;
    }
    const auto weights =
      tabulate(device, ids_.size(), WeightOfSlot{ load, unit, ids_.data(), unitWeights_.data() });
    Candidates<Axes> candidates{ blocks_, bins_, starts_.data(), footprints_.data(),
      weights.data() };
    deposit(
      device, candidates, AddIntegrated<Axes>{ table_.data() }, unit, grid, progress.part(0, 2));
    candidates.starts += bins_.firstSampledKey();
    deposit(device, candidates, sampler_, unit, grid, progress.part(1, 2));
  }

private:
  static void checkRoomFor(std::int64_t footprints, double memoryLimit)
  {
    constexpr double bytesEach = 2 * sizeof(Footprint<Axes>) + 24;
    if (footprints > static_cast<std::int64_t>(kMaximumPoints) ||
      (Device::kMemory == Memory::Host &&
        bytesEach * static_cast<double>(footprints) > memoryLimit))
    {
      throw Error(text("There is not enough memory for the ", footprints,
        " particles and periodic images on the grid. Use fewer points, or a smaller Region."));
    }
  }

  Blocks<Axes> blocks_;
  Bins<Axes> bins_;
  AddSampled<Axes, kFuses<Device>> sampler_;
  BufferOf<Device, double> table_;
  BufferOf<Device, Slot> starts_;
  BufferOf<Device, Footprint<Axes>> footprints_;
  BufferOf<Device, PointId> ids_;
  BufferOf<Device, float> unitWeights_;
};

template <class Device>
class ProjectorOn : public Projector
{
public:
  ProjectorOn(Device device, const Piece& piece)
    : device_(std::move(device))
    , piece_(piece)
    , coordinates_(device_, piece.cloud.coordinates)
    , roles_(device_, piece.cloud.roles)
    , radii_(device_, piece.radii)
    , masses_(device_, piece.masses)
    , particles_{ { coordinates_.reader(), roles_.data(), piece.cloud.size() }, radii_.reader(),
      masses_.reader(), piece.radius, piece.mass }
  {
  }

  PieceSurvey survey() override
  {
    return { sumOverPoints(SurveyPoint{ particles_.cloud }), surveyOf(particles_.radii),
      surveyOf(particles_.masses) };
  }

  Bounds boundsIn(const View& view, bool withSupports) override
  {
    return sumOverPoints(BoundsInView{ particles_, view, withSupports });
  }

  void project(const Frame& frame, const Profile& profile, const Factor& factor,
    const Span<double>& sums, const Progress& progress) override
  {
    const StagedInput<Device> field(device_, factor.field.values);
    const Load load{ particles_, field.reader(), factor.field.components, factor.component };
    const LoadSurvey loads = sumOverPoints(SurveyLoad{ load });
    if (loads.firstBadId != ValueSurvey::kNone)
    {
      throw Error(text(factor.name, " is not finite at point ", piece_.firstId + loads.firstBadId,
        ". Mend the values, or leave such points out."));
    }
    const Staged<Device, double> grid(device_, sums);
    assign(device_, grid.data(), sums.size, Constant<double>{ 0 });
    addTo(grid.data(), frame, profile, load, loads.largest, progress);
    grid.deliver(device_);
  }

protected:
  const Device& device() const { return device_; }
  double memoryLimit() const { return piece_.memoryLimit; }

  /// `unit` is the largest load.
  virtual void addTo(double* grid, const Frame& frame, const Profile& profile, const Load& load,
    double unit, const Progress& progress)
  {
    const auto addFrom = [&](auto& footprints)
    {
      if (!footprints)
      {
        footprints.emplace(device_, particles_, frame, profile, piece_.memoryLimit);
      }
      footprints->addTo(device_, grid, load, unit, progress);
    };
    frame.view.gridAxes == 2 ? addFrom(onPicture_) : addFrom(inVolume_);
  }

private:
  template <class Value>
  auto sumOverPoints(const Value& value) const
  {
    return device_.sum(particles_.cloud.size, value);
  }

  ValueSurvey surveyOf(const RealReader& values) const
  {
    ValueSurvey survey =
      values ? sumOverPoints(SurveyValue{ particles_.cloud, values, kSources }) : ValueSurvey();
    survey.firstBadId += survey.firstBadId != ValueSurvey::kNone ? piece_.firstId : 0;
    return survey;
  }

  Device device_;
  Piece piece_;
  StagedInput<Device> coordinates_;
  Staged<Device, const Role> roles_;
  StagedInput<Device> radii_;
  StagedInput<Device> masses_;
  Particles particles_;
  std::optional<SortedFootprints<Device, 2>> onPicture_;
  std::optional<SortedFootprints<Device, 3>> inVolume_;
};

} // namespace spindrift::projection
