// The probes are the particles whose positions hash lowest, so they depend neither on the order of
// the points nor on the partitions. A thinned cloud tells how far to look around each probe, and
// one pass over the whole cloud collects the particles that are that near.
#include "engine/cloud/spacing.h"

#include "core/search/prober.h"
#include "cpu/device.h"
#include "cpu/sift.h"
#include "cpu/vector_width.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"
#include "engine/cloud/whole_cloud.h"
#include "engine/host/backend_choice.h"
#include "engine/host/shared_points.h"
#include "engine/tuning.h"
#include "spindrift/detail/pair_rule.h"
#include "spindrift/radius_estimate.h"

namespace spindrift
{
namespace
{

constexpr std::size_t kSolidNeighbors = 50;
constexpr std::size_t kFlatNeighbors = 20;
constexpr std::size_t kProbes = 127;
/// The thinned cloud has this many times the square root of the number of particles. That balances
/// its size against the number of particles that are collected around the probes.
constexpr double kThinnedPerRoot = 9;
constexpr double kFewestThinned = 2048;
/// The size of the cloud for which the probes' grid is made, which gives it few enough cells.
constexpr std::size_t kPointsOfGrid = 32768;
/// Keeps the radius off a lattice's exact distances, where rounding would decide the neighbors.
constexpr double kClearance = 1.01;
/// The radius as a fraction of the period, if the periodic box is too short for the estimate. Every
/// filter can work with this fraction.
constexpr double kRadiusPerPeriod = 0.44;

/// The smallest positive squared distances from one probe.
class Nearest
{
public:
  /// No larger squared distance can be among the smallest.
  double limit() const { return limit_; }

  void offer(double squared)
  {
    if (squared <= limit_ && squared > 0)
    {
      squares_.push_back(squared);
      if (squares_.size() == 2 * kSolidNeighbors)
      {
        std::nth_element(squares_.begin(), squares_.begin() + kSolidNeighbors - 1, squares_.end());
        squares_.resize(kSolidNeighbors);
        limit_ = squares_.back();
      }
    }
  }

  /// In ascending order.
  std::vector<double> take() &&
  {
    std::sort(squares_.begin(), squares_.end());
    squares_.resize(std::min(squares_.size(), kSolidNeighbors));
    return std::move(squares_);
  }

private:
  std::vector<double> squares_;
  double limit_ = kInfinity;
};

using Distances = std::vector<std::vector<double>>;

Distances rootsOf(Distances squares)
{
  for (std::vector<double>& own : squares)
  {
    std::transform(own.begin(), own.end(), own.begin(), [](double x) { return std::sqrt(x); });
  }
  return squares;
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

/// Up to `count` distinct positions with the lowest hashes, from a cloud thinned to `share`.
std::vector<Position> lowestOf(
  const std::vector<Position>& thinned, double share, std::size_t count)
{
  std::vector<std::pair<std::uint64_t, Position>> hashed;
  // Sorting a few times `count` positions is nearly always enough.
  const double few =
    share * 2 * static_cast<double>(count) / static_cast<double>(thinned.size() + 1);
  for (const double lowest : { few, kInfinity })
  {
    hashed.clear();
    for (const Position& position : thinned)
    {
      if (const std::uint64_t hash = hashOf(position); isInLowest(lowest, hash))
      {
        hashed.emplace_back(hash, position);
      }
    }
    std::sort(hashed.begin(), hashed.end());
    hashed.erase(std::unique(hashed.begin(), hashed.end()), hashed.end());
    if (hashed.size() >= count)
    {
      break;
    }
  }
  std::vector<Position> positions(std::min(count, hashed.size()));
  std::transform(hashed.data(), hashed.data() + positions.size(), positions.begin(),
    [](const auto& entry) { return entry.second; });
  return positions;
}

struct Thinned
{
  /// The fraction of the cloud that `positions` holds.
  double share;
  std::vector<Position> positions;
  std::vector<Position> probes;
};

Thinned thin(Prober& prober, double particles, std::size_t probes, const AllGather& gather)
{
  const double wanted = std::max(kFewestThinned, kThinnedPerRoot * std::sqrt(particles));
  // If many points share few positions, thinning leaves too few probes, so it is repeated.
  for (double share = wanted / std::max(particles, 1.0);; share *= 16)
  {
    Thinned thinned{ std::min(share, 1.0), gather(prober.thinned(share)), {} };
    thinned.probes = lowestOf(thinned.positions, thinned.share, probes);
    if (thinned.probes.size() == probes || share >= 1)
    {
      return thinned;
    }
  }
}

Nearest nearestTo(
  const Position& centre, const std::vector<Position>& positions, const Periods& periods)
{
  Nearest nearest;
  constexpr std::size_t block = 32;
  const bool isOpen = periods.length == Periods().length;
  std::size_t next = 0;
  // Few blocks hold a point that is near enough, and a vectorized loop finds those.
  cpu::withVectorsOf(cpu::vectorBytes(),
    [&](auto /*width*/)
    {
      for (; isOpen && next + block <= positions.size(); next += block)
      {
        std::array<double, block> squares;
        const double* values = positions[next].data();
        std::int64_t near = 0;
        for (std::size_t index = 0; index < block; ++index)
        {
          squares[index] = squaredLength({ centre[0] - values[3 * index],
            centre[1] - values[3 * index + 1], centre[2] - values[3 * index + 2] });
          near |= squares[index] <= nearest.limit() ? std::int64_t{ 1 } << index : 0;
        }
        for (; near != 0; near &= near - 1)
        {
          nearest.offer(squares[lowestBit(near)]);
        }
      }
    });
  for (; next < positions.size(); ++next)
  {
    nearest.offer(squaredLength(periods.separation(centre, positions[next])));
  }
  return nearest;
}

/// Each probe's smallest squared distances.
Distances nearestAmong(const std::vector<Position>& positions, const std::vector<Position>& probes,
  const Periods& periods, const Progress& progress)
{
  Distances all(probes.size());
  cpu::Chunks(probes.size(), 1)
    .forEach([&](std::size_t probe, std::size_t /*begin*/, std::size_t /*end*/)
      { all[probe] = nearestTo(probes[probe], positions, periods).take(); },
      progress.paused());
  return all;
}

/// The smallest of all ranks' squared distances.
Distances pooled(const Distances& own, const AllGather& gather)
{
  struct Offer
  {
    std::size_t probe;
    double squared;
  };
  std::vector<Offer> offers;
  for (std::size_t probe = 0; probe < own.size(); ++probe)
  {
    for (const double squared : own[probe])
    {
      offers.push_back({ probe, squared });
    }
  }
  std::vector<Nearest> nearest(own.size());
  for (const auto& [probe, squared] : gather(std::move(offers)))
  {
    nearest[probe].offer(squared);
  }
  Distances all(own.size());
  std::transform(nearest.begin(), nearest.end(), all.begin(),
    [](Nearest& one) { return std::move(one).take(); });
  return all;
}

/// Each probe's distances. They are exact up to the given quantile of the 50th distances.
Distances measure(Prober& prober, const Thinned& thinned, const Bounds& bounds,
  const PeriodicBox& box, double quantile, const AllGather& gather, const Progress& progress)
{
  const Periods periods(box);
  const std::vector<Position>& probes = thinned.probes;
  Distances sparse = rootsOf(nearestAmong(thinned.positions, probes, periods, progress));
  if (thinned.share >= 1)
  {
    return sparse;
  }
  // A probe's 50th thinned neighbor is surely far enough. A much earlier one nearly always is.
  const auto likely = static_cast<std::size_t>(1.5 * kSolidNeighbors * thinned.share) + 1;
  for (std::size_t k = likely;; k *= 3)
  {
    const double bound = quantileOf(sparse, std::min(k, kSolidNeighbors), quantile, false);
    const auto reachWithin = [&](double most) {
      return reachOf(std::min({ most, bound, kMaximumRadius }));
    };
    std::vector<Ball> balls(probes.size());
    std::transform(probes.begin(), probes.end(), sparse.begin(), balls.begin(),
      [&](const Position& probe, const std::vector<double>& own) {
        return Ball{ probe, reachWithin(own.size() == kSolidNeighbors ? own.back() : kInfinity) };
      });
    const auto near =
      prober.within(balls, CellGrid(bounds, box, reachWithin(kInfinity), kPointsOfGrid), periods);
    Distances found = rootsOf(pooled(nearestAmong(near, probes, periods, progress), gather));
    if (k >= kSolidNeighbors || quantileOf(found, kSolidNeighbors, quantile, false) <= bound)
    {
      return found;
    }
  }
}

/// Calls use() on the GPU if the search will need the points there anyway, and otherwise on the
/// CPU.
void withProber(const Cloud& cloud, const Execution* execution, const Progress& progress,
  const std::function<void(Prober&)>& use)
{
  BackendChoice choice;
  if (execution != nullptr && execution->sharedPoints && execution->deviceMemoryLimit == kInfinity)
  {
    // A failure of the GPU is left for the search to report.
    Execution optional = *execution;
    optional.backend = optional.backend == Backend::GPU ? Backend::Auto : optional.backend;
    choice.start(optional, false, cloud.size() >= tuning::kFewestPointsForGpu,
      [&](const auto& gpu)
      {
        const auto copy = optional.sharedPoints->on(gpu, optional.stream);
        use(*cuda::makeProber(gpu, optional.stream, { *copy, cloud.roles }));
      });
  }
  if (choice.backend() == Backend::CPU)
  {
    ProberOn<cpu::Device> prober(cpu::Device(progress), cloud);
    use(prober);
  }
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
  const Progress& progress, double highestQuantile, const Execution* execution)
{
  checkCloud(part);
  checkBox(box);
  if (anyOnDevice(part.coordinates, part.roles))
  {
    throw Error("The radius is estimated from host memory only. Give a radius, or a host copy.");
  }
  const Periods periods(box);
  shortestPeriod_ = *std::min_element(periods.length.begin(), periods.length.end());

  CloudSummary summary;
  withProber(part, execution, progress,
    [&](Prober& prober)
    {
      const CloudSurvey survey = prober.survey();
      const Bounds bounds = gather.sum(survey.bounds);
      summary.bounds = bounds.ends();
      summary.sources = gather.sum<std::int64_t>(survey.sources);
      const Thinned thinned = thin(prober, static_cast<double>(summary.sources), kProbes, gather);
      if (thinned.probes.size() > 1)
      {
        distances_ = measure(prober, thinned, bounds, box, highestQuantile, gather, progress);
      }
    });
  if (probes() > 0)
  {
    hasAllDistances_ = probes() <= kSolidNeighbors ||
      quantileOf(distances_, kSolidNeighbors, highestQuantile, false) == kInfinity;
    summary.typicalRadius = distanceTo(kFlatNeighbors);
    findDimensionOfWhole(summary, periods, summary.sources, viewOf(part), gather, progress);
    dimension_ = summary.dimension;
  }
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

std::vector<Position> samplePositions(
  const Cloud& part, std::size_t count, const AllGather& gather, const Progress& progress)
{
  ProberOn<cpu::Device> prober(cpu::Device(progress), part);
  const auto sources = gather.sum<std::int64_t>(prober.survey().sources);
  return thin(prober, static_cast<double>(sources), count, gather).probes;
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
