// The probes are the particles whose positions hash lowest, so they depend neither on the order of
// the points nor on the partitions. A thinned cloud gives an upper bound on their neighbor
// distances. One pass over the whole cloud then tests each particle against the few probes within
// that bound.
#include "engine/cloud/spacing.h"

#include "core/search/cell_grid.h"
#include "cpu/device.h"
#include "engine/argument_checks.h"
#include "engine/cloud/space.h"
#include "engine/cloud/whole_cloud.h"
#include "spindrift/detail/pair_rule.h"
#include "spindrift/radius_estimate.h"

#include <tbb/enumerable_thread_specific.h>

namespace spindrift
{
namespace
{

constexpr std::size_t kSolidNeighbors = 50;
constexpr std::size_t kFlatNeighbors = 20;
constexpr std::size_t kProbes = 127;
constexpr std::size_t kThinnedPoints = 32768;
/// Keeps the radius off a lattice's exact distances, where rounding would decide the neighbors.
constexpr double kClearance = 1.01;
/// The radius as a fraction of the period, if the periodic box is too short for the estimate. Every
/// filter can work with this fraction.
constexpr double kRadiusPerPeriod = 0.44;

/// The smallest positive squared distances from one probe, as a max-heap.
class Nearest
{
public:
  void offer(double squared)
  {
    if (!(squared > 0) || (heap_.size() == kSolidNeighbors && squared >= heap_.front()))
    {
      return;
    }
    if (heap_.size() == kSolidNeighbors)
    {
      std::pop_heap(heap_.begin(), heap_.end());
      heap_.pop_back();
    }
    heap_.push_back(squared);
    std::push_heap(heap_.begin(), heap_.end());
  }

  const std::vector<double>& squares() const { return heap_; }

  void merge(const Nearest& other)
  {
    for (const double squared : other.heap_)
    {
      offer(squared);
    }
  }

private:
  std::vector<double> heap_;
};

using Distances = std::vector<std::vector<double>>;

Distances distancesOf(const std::vector<Nearest>& probes)
{
  Distances all;
  for (const Nearest& nearest : probes)
  {
    std::vector<double>& own = all.emplace_back(nearest.squares());
    std::sort_heap(own.begin(), own.end());
    std::transform(own.begin(), own.end(), own.begin(), [](double x) { return std::sqrt(x); });
  }
  return all;
}

/// A quantile of the probes' k-th distances. A probe with fewer than k distances contributes its
/// last one if it has seen all points, and otherwise infinity.
double quantileOf(const Distances& probes, std::size_t k, double quantile, bool sawAll)
{
  std::vector<double> values;
  values.reserve(probes.size());
  for (const std::vector<double>& own : probes)
  {
    values.push_back(own.size() >= k ? own[k - 1]
        : sawAll && !own.empty()     ? own.back()
                                     : kInfinity);
  }
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(quantile * static_cast<double>(values.size() - 1))];
}

/// The distinct positions whose hashes are in the lowest `share`, in the order of their hashes.
std::vector<Position> thin(
  const CloudView& cloud, double share, const AllGather& gather, const Progress& progress)
{
  const auto ids = cpu::Device(progress).select(cloud.size,
    [&](std::size_t id)
    {
      return static_cast<double>(hashOf(cloud.position(id)) >> 11U) < share * 0x1p53 &&
        cloud.is(id, kSources);
    });
  std::vector<Position> positions(ids.size());
  std::transform(ids.data(), ids.data() + ids.size(), positions.begin(),
    [&](PointId id) { return cloud.position(id); });
  positions = gather(std::move(positions));
  std::vector<std::pair<std::uint64_t, Position>> hashed(positions.size());
  std::transform(positions.begin(), positions.end(), hashed.begin(),
    [](const Position& position) { return std::pair(hashOf(position), position); });
  std::sort(hashed.begin(), hashed.end());
  hashed.erase(std::unique(hashed.begin(), hashed.end()), hashed.end());
  positions.resize(hashed.size());
  std::transform(hashed.begin(), hashed.end(), positions.begin(),
    [](const auto& entry) { return entry.second; });
  return positions;
}

double upperBound(const std::vector<Position>& probes, const std::vector<Position>& thinned,
  const Periods& periods, double quantile)
{
  std::vector<Nearest> nearest(probes.size());
  cpu::Chunks(probes.size(), 1)
    .forEach(
      [&](std::size_t probe, std::size_t /*begin*/, std::size_t /*end*/)
      {
        for (const Position& position : thinned)
        {
          nearest[probe].offer(squaredLength(periods.separation(probes[probe], position)));
        }
      });
  return quantileOf(distancesOf(nearest), kSolidNeighbors, quantile, false);
}

std::vector<Nearest> nearestWithin(double bound, const std::vector<Position>& probes,
  const CloudView& cloud, const Bounds& bounds, const PeriodicBox& box, const Progress& progress)
{
  const double reach = reachOf(std::min(bound, kMaximumRadius));
  const CellGrid grid(bounds, box, reach, 0);
  std::vector<std::vector<std::size_t>> probesOfCell(grid.cellCount());
  for (std::size_t probe = 0; probe < probes.size(); ++probe)
  {
    for (CellRuns runs(grid, probes[probe], reach); !runs.done();)
    {
      const CellRange run = runs.next();
      for (std::uint32_t key = run.first; key < run.first + run.count; ++key)
      {
        probesOfCell[key].push_back(probe);
      }
    }
  }

  const Periods periods(box);
  std::vector<Nearest> all(probes.size());
  tbb::enumerable_thread_specific<std::vector<Nearest>> perThread(all);
  cpu::Chunks(cloud.size)
    .forEach(
      [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
      {
        std::vector<Nearest>& nearest = perThread.local();
        for (std::size_t id = begin; id < end; ++id)
        {
          if (!cloud.is(id, kSources))
          {
            continue;
          }
          const Position position = cloud.position(id);
          for (const std::size_t probe : probesOfCell[grid.keyOf(position)])
          {
            nearest[probe].offer(squaredLength(periods.separation(probes[probe], position)));
          }
        }
      },
      progress.paused());
  for (const auto& nearest : perThread)
  {
    for (std::size_t probe = 0; probe < probes.size(); ++probe)
    {
      all[probe].merge(nearest[probe]);
    }
  }
  return all;
}

std::vector<Nearest> pooled(const std::vector<Nearest>& own, const AllGather& gather)
{
  struct Offer
  {
    std::size_t probe;
    double squared;
  };
  std::vector<Offer> offers;
  for (std::size_t probe = 0; probe < own.size(); ++probe)
  {
    for (const double squared : own[probe].squares())
    {
      offers.push_back({ probe, squared });
    }
  }
  std::vector<Nearest> all(own.size());
  for (const auto& [probe, squared] : gather(std::move(offers)))
  {
    all[probe].offer(squared);
  }
  return all;
}

/// Rounds up to three significant digits, giving the same double as typing those digits would.
double threeDigitsAbove(double value)
{
  const double exponent = std::floor(std::log10(value)) - 2;
  const double power = std::pow(10.0, std::fabs(exponent));
  return exponent < 0 ? std::ceil(value * power) / power : std::ceil(value / power) * power;
}

} // namespace

Spacing::Spacing(const Cloud& part, const PeriodicBox& box, const AllGather& gather,
  const Progress& progress, double highestQuantile)
{
  checkCloud(part);
  checkBox(box);
  if (anyOnDevice(part.coordinates, part.roles))
  {
    throw Error("The radius is estimated from host memory only. Give a radius, or a host copy.");
  }
  const CloudView view = viewOf(part);
  const CloudSurvey survey = cpu::Device(progress).sum(view.size, SurveyPoint{ view });
  const Bounds bounds = gather.sum(survey.bounds);
  const auto particles = gather.sum<std::int64_t>(survey.sources);
  const Periods periods(box);
  shortestPeriod_ = *std::min_element(periods.length.begin(), periods.length.end());

  double share = kThinnedPoints / std::max(static_cast<double>(particles), 1.0);
  std::vector<Position> thinned = thin(view, share, gather, progress);
  // If many points share few positions, thinning leaves too few probes, so it is repeated.
  while (thinned.size() < kProbes && share < 1)
  {
    share *= 16;
    thinned = thin(view, share, gather, progress);
  }
  if (thinned.size() < 2)
  {
    return;
  }
  const std::vector<Position> probes(
    thinned.data(), thinned.data() + std::min(kProbes, thinned.size()));
  const double bound = upperBound(probes, thinned, periods, highestQuantile);
  distances_ =
    distancesOf(pooled(nearestWithin(bound, probes, view, bounds, box, progress), gather));
  hasAllDistances_ = bound == kInfinity;

  CloudSummary summary;
  summary.bounds = bounds.ends();
  summary.typicalRadius = distanceTo(kFlatNeighbors);
  findDimensionOfWhole(summary, particles, view, gather, progress);
  dimension_ = summary.dimension;
}

double Spacing::distanceTo(std::size_t k, double quantile) const
{
  return quantileOf(distances_, k, quantile, hasAllDistances_);
}

double Spacing::radiusWithoutBox() const
{
  if (probes() == 0)
  {
    return 1;
  }
  const double radius = distanceTo(dimension_ == 3 ? kSolidNeighbors : kFlatNeighbors);
  if (!(radius >= kMinimumRadius && radius <= kMaximumRadius))
  {
    throw Error("No radius can be estimated from the spacing of these points. Give one.");
  }
  return threeDigitsAbove(kClearance * radius);
}

double Spacing::automaticRadius(double radiiInBox) const
{
  const double radius = radiusWithoutBox();
  if (radiiInBox * radius < shortestPeriod_)
  {
    return radius;
  }
  // A box too short for even one neighbor is a mistake. Keeping the radius lets the search say so.
  const double fitting = threeDigitsAbove(kRadiusPerPeriod * shortestPeriod_);
  return probes() == 0 || fitting >= distanceTo(1) ? fitting : radius;
}

bool Spacing::isCramped(double radiiInBox) const
{
  const double radius = automaticRadius(radiiInBox);
  return probes() > 0 && radius < radiusWithoutBox() && radius < distanceTo(3 * dimension_);
}

double estimateRadius(const Cloud& cloud, const PeriodicBox& box)
{
  return estimateRadius(cloud, box, AllGather());
}

double estimateRadius(const Cloud& part, const PeriodicBox& box, const AllGather& gather,
  const ProgressCallback& goesOn)
{
  return Spacing(part, box, gather, Progress(goesOn)).automaticRadius();
}

} // namespace spindrift
