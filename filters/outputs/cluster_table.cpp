#include "filters/outputs/cluster_table.h"

#include "core/analyses/cluster_table.h"
#include "cpu/device.h"
#include "filters/outputs/unwrapped_positions.h"
#include "filters/update/memory.h"

#include <vtkTable.h>

#include <numeric>
#include <unordered_map>

namespace spindrift::filters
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
void sumOverRanks(const Communicator& comm, const Members& members, const Periods& periods,
  std::size_t rowCount, const Rows& rows)
{
  cpu::Device host(currentProgress().paused());
  const auto clusters = static_cast<PointId>(rowCount);
  if (comm.isSerial())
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
  parts = Route::toRoot(comm, parts.size()).forward(parts);
  sumByCluster(host, Parts{ parts }, clusters, periods, rows);
}

template <class Value>
Span<Value> addColumn(vtkTable* table, const char* name, std::size_t rows, int components = 1)
{
  const DataArray column = newArray(vtkTypeTraits<Value>::VTK_TYPE_ID, name, rows, components);
  table->AddColumn(column);
  return spanOf<Value>(column);
}

ClusterTableOutputs addColumns(vtkTable* table, std::size_t rows, bool hasVelocities)
{
  constexpr double mostBytesPerRow = 88;
  requireMemory(static_cast<double>(rows) * mostBytesPerRow, "the table of clusters");
  PointId* ids = addColumn<PointId>(table, "ClusterId", rows).data;
  inParallel(rows,
    [&](std::size_t begin, std::size_t end)
    { std::iota(ids + begin, ids + end, static_cast<PointId>(begin)); });
  ClusterTableOutputs columns;
  columns.counts = addColumn<PointId>(table, "Count", rows);
  columns.masses = addColumn<double>(table, "Mass", rows);
  columns.centroids = addColumn<double>(table, "Centroid", rows, 3);
  columns.diameters = addColumn<double>(table, "EquivalentDiameter", rows);
  if (hasVelocities)
  {
    columns.velocities = addColumn<double>(table, "MeanVelocity", rows, 3);
  }
  return columns;
}

/// Sums the long clusters again from unwrapped positions, and adds the column Percolates. Unless
/// `centres` is empty, those clusters get their centres among the unwrapped positions.
UnwrappedClusters unwrapLongClusters(const RankSearch& search, const ClusterParticles& particles,
  const ClusterRows& rows, Roles roles, std::vector<ClusterCentre>& centres, vtkTable* table)
{
  const Span<std::uint8_t> isLong = rows.outputs.isLong;
  const Span<int> percolates = addColumn<int>(table, "Percolates", isLong.size, 3);
  std::fill_n(percolates.data, percolates.size, 0);
  const auto own =
    cpu::Device().select(isLong.size, [&](std::size_t row) { return isLong.data[row] != 0; });
  const auto longOnes = search.comm().all(std::vector(own.data(), own.data() + own.size()));
  if (longOnes.empty())
  {
    return {};
  }
  UnwrappedClusters unwrapped = unwrapClusters(search, particles.clusterIds, longOnes, roles);
  sumOverRanks(search.comm(), UnwrappedParticles{ particles, unwrapped }, Periods(), isLong.size,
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

DataArray tabulateClusters(
  RankSearch& search, const ClusterInputs& inputs, const ClusterLabels& labels, vtkTable* table)
{
  const Communicator& comm = search.comm();
  const bool isPeriodic = spindrift::isPeriodic(inputs.box);
  ClusterTableOutputs columns =
    addColumns(table, comm.isRoot() ? labels.count : 0, inputs.velocities != nullptr);
  std::vector<std::uint8_t> isLong(isPeriodic ? columns.counts.size : 0);
  columns.isLong = hostSpan(isLong);

  const PointValues volumes = inputs.volumes.value_or(PointValues());
  const ClusterTableInputs given{ spanOf<PointId>(labels.ids), labels.count,
    search.summary().dimension, inputs.masses.value, realInput(inputs.masses.perPoint),
    volumes.value, realInput(volumes.perPoint),
    realInput(inputs.volumes ? nullptr : search.radii()), realInput(inputs.velocities) };
  CloudView owned = viewOf(search.cloud());
  owned.size = search.owned();
  const ClusterParticles particles{ owned, given.ids.data, given.dimension, given.mass,
    given.volume, readerOf(given.masses), readerOf(given.volumes), readerOf(given.radii),
    readerOf(given.velocities) };
  const ClusterRows rows(columns, given.dimension, inputs.box);
  if (comm.isSerial())
  {
    search.engine().clusterTable(given, columns);
  }
  else
  {
    sumOverRanks(comm, particles, Periods(inputs.box), columns.counts.size, rows);
  }
  auto centres = inputs.unwraps ? centresOf(columns) : std::vector<ClusterCentre>();
  const Roles roles = inputs.unwraps ? kTakingPart : kOriginals;
  const UnwrappedClusters longOnes = isPeriodic
    ? unwrapLongClusters(search, particles, rows, roles, centres, table)
    : UnwrappedClusters();
  if (!inputs.unwraps)
  {
    return nullptr;
  }

  const UnwrappedPositions unwrapped(search, particles.clusterIds, centres, longOnes);
  double* radii = addColumn<double>(table, "RadiusOfGyration", centres.size()).data;
  sumOverRanks(comm, Inertias{ particles, unwrapped.squaredDistances }, Periods(), centres.size(),
    [&](std::size_t row, const ClusterSums& sums)
    { radii[row] = std::sqrt(sums.volume / sums.mass); });
  return unwrapped.positions;
}

} // namespace spindrift::filters
