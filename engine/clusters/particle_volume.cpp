#include "engine/clusters/particle_volume.h"

#include "core/search/occupancy.h"
#include "cpu/device.h"
#include "engine/cloud/spacing.h"
#include "engine/host/abortable.h"
#include "spindrift/kernels.h"

#include <algorithm>
#include <mutex>
#include <numeric>

namespace spindrift
{
namespace
{

/// Cells that hold this many points give about 2,000 neighbors in a solid.
constexpr double kMostOccupancyToCount = 128;
constexpr std::size_t kSampledPositions = 256;
constexpr std::size_t kHistogramEntries = 256;

/// The neighbor counts of a sample of the whole cloud. Every rank gets all of them.
std::vector<PointId> countsOfSample(const SharedCloud& shared)
{
  const CloudView cloud = viewOf(shared.cloud);
  const std::size_t owned = shared.owned;
  cpu::Device host(currentProgress().paused());
  const auto rolesWhere = [&](std::size_t size, Roles wanted)
  {
    return tabulate(host, size,
      [&](std::size_t id)
      { return id < owned && cloud.is(id, wanted) ? Role::Source : Role::Hidden; });
  };
  const auto counted = rolesWhere(cloud.size, kCounted);
  const std::vector<Position> sample =
    samplePositions({ shared.cloud.coordinates, hostSpan(counted) }, kSampledPositions,
      shared.ranks.gatherer(), currentProgress().paused());

  // Each rank counts among the particles that it owns.
  const auto positions = tabulate(host, owned + sample.size(),
    [&](std::size_t id) { return id < owned ? cloud.position(id) : sample[id - owned]; });
  const auto roles = rolesWhere(positions.size(), kSources);
  std::fill_n(roles.data() + owned, sample.size(), Role::Query);
  const cpu::Buffer<PointId> counts(positions.size());
  NeighborSearch(
    { hostSpan(reinterpret_cast<const double*>(positions.data()), 3 * positions.size()),
      hostSpan(roles) },
    shared.parameters, { Backend::CPU, {}, nullptr, shared.execution.progress })
    .count(hostSpan(counts));
  const std::vector<double> totals =
    shared.ranks.totals(std::vector<double>(counts.data() + owned, counts.data() + counts.size()));
  std::vector<PointId> others(totals.size());
  std::transform(totals.begin(), totals.end(), others.begin(),
    [](double withItself)
    { return static_cast<PointId>(std::min<double>(withItself - 1, kMaximumPoints)); });
  return others;
}

/// How many particles have each count.
std::vector<double> histogramOf(const Span<const PointId>& counts)
{
  std::vector<double> all;
  std::mutex merging;
  inParallel(
    counts.size,
    [&](std::size_t begin, std::size_t end)
    {
      std::vector<PointId> own;
      std::for_each(counts.data + begin, counts.data + end,
        [&](std::size_t count)
        {
          if (count >= own.size())
          {
            own.resize(count + 1, 0);
          }
          ++own[count];
        });
      const std::lock_guard lock(merging);
      all.resize(std::max(all.size(), own.size()), 0);
      std::transform(own.begin(), own.end(), all.begin(), all.begin(), std::plus<>());
    },
    kStepsBetweenChecks);
  return all;
}

bool isTooDenseToCount(const SharedCloud& shared)
{
  const CloudSummary& summary = shared.summary;
  cpu::Device host;
  const bool isDenseHere = shared.cloud.size() > 0 && summary.sources > 0 &&
    !hasOccupancyUpTo(host, viewOf(shared.cloud),
      CellGrid(Bounds::from(summary.bounds), shared.parameters.box, reachOf(summary.largestRadius),
        static_cast<std::size_t>(summary.sources)),
      kMostOccupancyToCount);
  return shared.ranks.gatherer().sum(isDenseHere ? 1 : 0) > 0;
}

/// The upper quartile of the counts that are not 0, since in small drops most particles are at a
/// surface. It is 0 if there are none.
std::size_t typicalCountIn(const Ranks& ranks, std::vector<double> points)
{
  const std::vector<std::size_t> sizes = ranks.gatherer()(std::vector{ points.size() });
  points.resize(*std::max_element(sizes.begin(), sizes.end()) + 1, 0);
  points[0] = 0;
  points = ranks.totals(points);
  std::partial_sum(points.begin(), points.end(), points.begin());
  return points.back() == 0
    ? 0
    : std::upper_bound(points.begin(), points.end(), 0.75 * points.back()) - points.begin();
}

} // namespace

ParticleVolume::ParticleVolume(const SharedCloud& shared)
  : shared_(shared)
  , isDense_(isTooDenseToCount(shared))
  // Under MPI, the histogram would include the halo.
  , histogram_(shared.ranks.isSerial() && !isDense_ ? kHistogramEntries : 0)
{
}

double ParticleVolume::estimate()
{
  const Ranks& ranks = shared_.ranks;
  std::size_t typical = typicalCountIn(ranks, { histogram_.begin(), histogram_.end() });
  if (isDense_)
  {
    const std::vector<PointId> sample = countsOfSample(shared_);
    typical = typicalCountIn(
      ranks, histogramOf(hostSpan(sample.data(), ranks.isRoot() ? sample.size() : 0)));
  }
  else if (typical + 1 >= histogram_.size())
  {
    const cpu::Buffer<PointId> counts(shared_.cloud.size());
    shared_.search.count(hostSpan(counts));
    typical = typicalCountIn(ranks, histogramOf(hostSpan(counts.data(), shared_.owned)));
  }
  const CloudSummary& cloud = shared_.summary;
  return typical == 0 ? kNaN
                      : unitBall(cloud.dimension) * std::pow(cloud.largestRadius, cloud.dimension) /
      static_cast<double>(typical + 1);
}

} // namespace spindrift
