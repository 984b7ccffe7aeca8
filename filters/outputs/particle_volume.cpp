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

} // namespace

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

double estimateParticleVolume(const RankSearch& search, vtkDataArray* counts)
{
  const Communicator& comm = search.comm();
  const std::vector<PointId> sample =
    counts == nullptr ? countsOfSample(search) : std::vector<PointId>();
  std::vector<double> points = histogramOf(counts == nullptr
      ? hostSpan(sample.data(), comm.isRoot() ? sample.size() : 0)
      : Span<const PointId>(hostSpan(spanOf<PointId>(counts).data, search.owned())));
  const std::vector<std::size_t> sizes = comm.each(points.size());
  points.resize(*std::max_element(sizes.begin(), sizes.end()) + 1, 0);
  points[0] = 0;
  points = comm.totals(points);
  std::partial_sum(points.begin(), points.end(), points.begin());
  if (points.back() == 0)
  {
    return kNaN;
  }
  // Take the upper quartile of the counts, since in small drops most particles are at a surface.
  const auto typical =
    std::upper_bound(points.begin(), points.end(), 0.75 * points.back()) - points.begin();
  const CloudSummary& cloud = search.summary();
  return unitBall(cloud.dimension) * std::pow(cloud.largestRadius, cloud.dimension) /
    static_cast<double>(typical + 1);
}

} // namespace spindrift::filters
