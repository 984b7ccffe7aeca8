#include "engine/clusters/table.h"

#include "core/analyses/cluster_table.h"
#include "cpu/device.h"
#include "engine/clusters/unwrapped_positions.h"
#include "engine/host/abortable.h"
#include "engine/host/memory.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace spindrift
{
namespace
{

/// The particles of some clusters at their unwrapped positions, as members for sumByCluster().
struct UnwrappedParticles
{
  const ClusterParticles& particles;
  const UnwrappedClusters& unwrapped;

  std::size_t size() const { return unwrapped.ids.size(); }
  void prefetch(std::size_t /*index*/) const {}

  PointId clusterOf(std::size_t index) const
  {
    const auto id = static_cast<std::size_t>(unwrapped.ids[index]);
    return id < particles.size() ? particles.clusterOf(id) : -1;
  }

  ClusterSums sumsOf(std::size_t index) const
  {
    ClusterSums sums = particles.sumsOf(unwrapped.ids[index]);
    sums.anchor = unwrapped.positions[index];
    return sums;
  }
};

/// One rank's share of a cluster.
struct Part
{
  std::int64_t cluster;
  ClusterSums sums;
};

struct Parts
{
  const std::vector<Part>& parts;

  std::size_t size() const { return parts.size(); }
  void prefetch(std::size_t /*index*/) const {}
  PointId clusterOf(std::size_t index) const { return static_cast<PointId>(parts[index].cluster); }
  const ClusterSums& sumsOf(std::size_t index) const { return parts[index].sums; }
};

/// The particles' moments of inertia about their clusters' centres, as members for sumByCluster().
/// They take the place of the volumes, which are summed plainly.
struct Inertias
{
  const ClusterParticles& particles;
  const std::vector<double>& squaredDistances;

  std::size_t size() const { return particles.size(); }
  void prefetch(std::size_t id) const { __builtin_prefetch(&squaredDistances[id]); }
  PointId clusterOf(std::size_t id) const { return particles.clusterOf(id); }

  ClusterSums sumsOf(std::size_t id) const
  {
    const double mass = particles.masses ? particles.masses[id] : particles.mass;
    return { 1, mass, mass * squaredDistances[id] };
  }
};

/// sumByCluster() on the host, over all ranks. Only the first rank has `rowCount` above 0.
template <class Members, class Rows>
void sumOverRanks(const Ranks& ranks, const Members& members, const Periods& periods,
  std::size_t rowCount, const Rows& rows)
{
  cpu::Device host(currentProgress().paused());
  const auto clusters = static_cast<PointId>(rowCount);
  if (ranks.isSerial())
  {
    sumByCluster(host, members, clusters, periods, rows);
    return;
  }
  // A rank has only some of the clusters, so it keeps no table of them all.
  std::unordered_map<PointId, std::size_t> places;
  std::vector<Part> parts;
  for (std::size_t index = 0; index < members.size(); ++index)
  {
    checkAbort(index);
    if (const PointId cluster = members.clusterOf(index); cluster >= 0)
    {
      const std::size_t place = places.try_emplace(cluster, parts.size()).first->second;
      parts.resize(places.size(), { cluster, {} });
      parts[place].sums.add(members.sumsOf(index), periods);
    }
  }
  parts = ranks.toRoot(parts);
  sumByCluster(host, Parts{ parts }, clusters, periods, rows);
}

ClusterTableOutputs addColumns(const ClusterColumns& table, std::size_t rows, bool hasVelocities)
{
  constexpr double mostBytesPerRow = 88;
  requireMemory(static_cast<double>(rows) * mostBytesPerRow, "the table of clusters");
  PointId* ids = table.addWholeNumbers("ClusterId", rows, 1).data;
  inParallel(rows,
    [&](std::size_t begin, std::size_t end)
    { std::iota(ids + begin, ids + end, static_cast<PointId>(begin)); });
  ClusterTableOutputs columns;
  columns.counts = table.addWholeNumbers("Count", rows, 1);
  columns.masses = table.addReals("Mass", rows, 1);
  columns.centroids = table.addReals("Centroid", rows, 3);
  columns.diameters = table.addReals("EquivalentDiameter", rows, 1);
  if (hasVelocities)
  {
    columns.velocities = table.addReals("MeanVelocity", rows, 3);
  }
  return columns;
}

/// Sums the long clusters again from unwrapped positions, and adds the column Percolates. Unless
/// `centres` is empty, those clusters get their centres among the unwrapped positions.
UnwrappedClusters unwrapLongClusters(const SharedCloud& shared, const ClusterParticles& particles,
  const ClusterRows& rows, Roles roles, std::vector<ClusterCentre>& centres,
  const ClusterColumns& table)
{
  const Span<std::uint8_t> isLong = rows.outputs.isLong;
  const Span<int> percolates = table.addWholeNumbers("Percolates", isLong.size, 3);
  std::fill_n(percolates.data, percolates.size, 0);
  const auto own =
    cpu::Device().select(isLong.size, [&](std::size_t row) { return isLong.data[row] != 0; });
  const auto longOnes = shared.ranks.gatherer()(std::vector(own.data(), own.data() + own.size()));
  if (longOnes.empty())
  {
    return {};
  }
  UnwrappedClusters unwrapped = unwrapClusters(shared, particles.clusterIds, longOnes, roles);
  sumOverRanks(shared.ranks, UnwrappedParticles{ particles, unwrapped }, Periods(), isLong.size,
    [&](std::size_t row, const ClusterSums& sums)
    {
      rows(row, sums);
      if (!centres.empty())
      {
        centres[row].position = sums.anchor;
        accumulate(centres[row].position, sums.mass > 0 ? 1 / sums.mass : 0, sums.moment);
      }
    });
  // A cluster that is linked to its own periodic image along an axis has no centre along it.
  for (const auto& [cluster, axis] : unwrapped.percolating)
  {
    const std::size_t place = 3 * static_cast<std::size_t>(cluster) + axis;
    percolates.data[place] = 1;
    rows.outputs.centroids.data[place] = kNaN;
    if (!centres.empty())
    {
      centres[cluster].percolates[axis] = true;
    }
  }
  return unwrapped;
}

/// The rows' centroids. A cluster without mass has none, so it is marked to be unwrapped along its
/// links, as a long one is.
std::vector<ClusterCentre> centresOf(const ClusterTableOutputs& columns)
{
  auto centres = newVector<ClusterCentre>(columns.counts.size);
  for (std::size_t row = 0; row < centres.size(); ++row)
  {
    checkAbort(row);
    std::copy_n(columns.centroids.data + 3 * row, 3, centres[row].position.begin());
    if (columns.isLong.size > 0 && !isFinite(centres[row].position))
    {
      columns.isLong.data[row] = 1;
    }
  }
  return centres;
}

} // namespace

void tabulateClusters(
  const SharedCloud& shared, const ClusterTableInputs& inputs, const ClusterColumns& table)
{
  const Ranks& ranks = shared.ranks;
  const PeriodicBox& box = shared.parameters.box;
  const bool unwraps = static_cast<bool>(table.addPositions);
  ClusterTableOutputs columns =
    addColumns(table, ranks.isRoot() ? inputs.clusters : 0, table.hasVelocities);
  std::vector<std::uint8_t> isLong(isPeriodic(box) ? columns.counts.size : 0);
  columns.isLong = hostSpan(isLong);

  CloudView owned = viewOf(shared.cloud);
  owned.size = shared.owned;
  const ClusterParticles particles{ owned, inputs.ids.data, inputs.dimension, inputs.mass,
    inputs.volume, readerOf(inputs.masses), readerOf(inputs.volumes), readerOf(inputs.radii),
    readerOf(inputs.velocities) };
  const ClusterRows rows(columns, inputs.dimension, box);
  if (ranks.isSerial())
  {
    shared.search.clusterTable(inputs, columns);
  }
  else
  {
    sumOverRanks(ranks, particles, Periods(box), columns.counts.size, rows);
  }
  auto centres = unwraps ? centresOf(columns) : std::vector<ClusterCentre>();
  const UnwrappedClusters longOnes = isPeriodic(box)
    ? unwrapLongClusters(
        shared, particles, rows, unwraps ? kTakingPart : kOriginals, centres, table)
    : UnwrappedClusters();
  if (!unwraps)
  {
    return;
  }

  constexpr double mostBytesPerPoint = 48;
  requireMemory(static_cast<double>(shared.owned) * mostBytesPerPoint, "UnwrappedPosition");
  const std::vector<double> squaredDistances =
    unwrapPositions(shared, particles.clusterIds, centres, longOnes, table.addPositions());
  double* radii = table.addReals("RadiusOfGyration", centres.size(), 1).data;
  sumOverRanks(ranks, Inertias{ particles, squaredDistances }, Periods(), centres.size(),
    [&](std::size_t row, const ClusterSums& sums)
    { radii[row] = std::sqrt(sums.volume / sums.mass); });
}

} // namespace spindrift
