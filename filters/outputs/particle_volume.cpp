#include "filters/outputs/particle_volume.h"

#include "core/search/occupancy.h"
#include "cpu/device.h"
#include "engine/cloud/spacing.h"
#include "spindrift/kernels.h"

#include <algorithm>
#include <mutex>
#include <numeric>

namespace spindrift::filters
{
namespace
{

/// Cells that hold this many points give about 2,000 neighbors in a solid.
constexpr double kMostOccupancyToCount = 128;
constexpr std::size_t kSampledPositions = 256;
constexpr std::size_t kHistogramEntries = 256;

/// The neighbor counts of a sample of the whole cloud. Every rank gets all of them.
std::vector<PointId> countsOfSample(const RankSearch& search)
{
  const CloudView cloud = viewOf(search.cloud());
  const std::size_t owned = search.owned();
  cpu::Device host(currentProgress().paused());
  const auto rolesWhere = [&](std::size_t size, Roles wanted)
  {
    return tabulate(host, size,
      [&](std::size_t id)
      { return id < owned && cloud.is(id, wanted) ? Role::Source : Role::Hidden; });
  };
  const auto counted = rolesWhere(cloud.size, kCounted);
  const std::vector<Position> sample =
    samplePositions({ search.cloud().coordinates, hostSpan(counted) }, kSampledPositions,
      search.comm().gatherer(), currentProgress().paused());

  // Each rank counts among the particles that it owns.
  const auto positions = tabulate(host, owned + sample.size(),
    [&](std::size_t id) { return id < owned ? cloud.position(id) : sample[id - owned]; });
  const auto roles = rolesWhere(positions.size(), kSources);
  std::fill_n(roles.data() + owned, sample.size(), Role::Query);
  const cpu::Buffer<PointId> counts(positions.size());
  NeighborSearch(
    { hostSpan(reinterpret_cast<const double*>(positions.data()), 3 * positions.size()),
      hostSpan(roles) },
    search.parameters(), { Backend::CPU, {}, nullptr, search.execution().progress })
    .count(hostSpan(counts));
  const std::vector<double> totals =
    search.comm().totals(std::vector<double>(counts.data() + owned, counts.data() + counts.size()));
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

bool isTooDenseToCount(const RankSearch& search)
{
  const CloudSummary& summary = search.summary();
  cpu::Device host;
  return search.comm().any(search.size() > 0 && summary.sources > 0 &&
    !hasOccupancyUpTo(host, viewOf(search.cloud()),
      CellGrid(Bounds::from(summary.bounds), search.parameters().box,
        reachOf(summary.largestRadius), static_cast<std::size_t>(summary.sources)),
      kMostOccupancyToCount));
}

/// The upper quartile of the counts that are not 0, since in small drops most particles are at a
/// surface. It is 0 if there are none.
std::size_t typicalCountIn(const Communicator& comm, std::vector<double> points)
{
  const std::vector<std::size_t> sizes = comm.each(points.size());
  points.resize(*std::max_element(sizes.begin(), sizes.end()) + 1, 0);
  points[0] = 0;
  points = comm.totals(points);
  std::partial_sum(points.begin(), points.end(), points.begin());
  return points.back() == 0
    ? 0
    : std::upper_bound(points.begin(), points.end(), 0.75 * points.back()) - points.begin();
}

} // namespace

ParticleVolume::ParticleVolume(RankSearch& search)
  : search_(search)
  , isDense_(isTooDenseToCount(search))
  // Under MPI, the histogram would include the halo.
  , histogram_(search.comm().isSerial() && !isDense_ ? kHistogramEntries : 0)
{
}

double ParticleVolume::estimate()
{
  const Communicator& comm = search_.comm();
  std::size_t typical = typicalCountIn(comm, { histogram_.begin(), histogram_.end() });
  if (isDense_)
  {
    const std::vector<PointId> sample = countsOfSample(search_);
    typical =
      typicalCountIn(comm, histogramOf(hostSpan(sample.data(), comm.isRoot() ? sample.size() : 0)));
  }
  else if (typical + 1 >= histogram_.size())
  {
    const cpu::Buffer<PointId> counts(search_.size());
    search_.engine().count(hostSpan(counts));
    typical = typicalCountIn(comm, histogramOf(hostSpan(counts.data(), search_.owned())));
  }
  const CloudSummary& cloud = search_.summary();
  return typical == 0 ? kNaN
                      : unitBall(cloud.dimension) * std::pow(cloud.largestRadius, cloud.dimension) /
      static_cast<double>(typical + 1);
}

} // namespace spindrift::filters
