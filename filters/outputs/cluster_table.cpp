#include "filters/outputs/cluster_table.h"

#include "filters/outputs/cluster_sums.h"
#include "filters/outputs/unwrapped_clusters.h"
#include "filters/update/memory.h"

#include <vtkTable.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace spindrift::filters
{
namespace
{

using Sums = ClusterSums;

/// This rank's particles, as members for sumByCluster().
class Particles
{
public:
  Particles(const RankSearch& search, const ClusterInputs& inputs, const ClusterLabels& labels)
    : cloud_(viewOf(search.cloud()))
    , owned_(search.owned())
    , dimension_(search.summary().dimension)
    , mass_(inputs.masses.value)
    , volume_(inputs.volumes ? inputs.volumes->value : 0)
    , masses_(readerOf(realInput(inputs.masses.perPoint)))
    , radii_(readerOf(realInput(inputs.volumes ? nullptr : search.radii())))
    , volumes_(readerOf(realInput(inputs.volumes ? inputs.volumes->perPoint : nullptr)))
    , velocities_(readerOf(realInput(inputs.velocities)))
    , clusterIds_(spanOf<PointId>(labels.ids).data)
  {
  }

  std::size_t size() const { return owned_; }

  PointId clusterOf(std::size_t id) const
  {
    return id < owned_ && isAmong(cloud_.givenRole(id), kCounted) ? clusterIds_[id] : -1;
  }

  Sums sumsOf(std::size_t id) const
  {
    const double volume = volumes_ ? volumes_[id]
      : radii_                     ? unitBall(dimension_) * std::pow(radii_[id], dimension_)
                                   : volume_;
    Sums sums{ clusterIds_[id], 1, masses_ ? masses_[id] : mass_, volume, cloud_.position(id) };
    for (std::size_t axis = 0; velocities_ && axis < 3; ++axis)
    {
      sums.momentum[axis] = sums.mass * velocities_[3 * id + axis];
    }
    return sums;
  }

  void prefetch(std::size_t id) const
  {
    __builtin_prefetch(clusterIds_ + id);
    cloud_.coordinates.prefetch(3 * id);
    velocities_.prefetch(3 * id);
    masses_.prefetch(id);
  }

private:
  CloudView cloud_;
  std::size_t owned_;
  int dimension_;
  double mass_;
  double volume_;
  RealReader masses_;
  RealReader radii_;
  RealReader volumes_;
  RealReader velocities_;
  const PointId* clusterIds_;
};

/// The particles of some clusters, at their unwrapped positions.
struct UnwrappedParticles
{
  const Particles& particles;
  const UnwrappedClusters& unwrapped;

  std::size_t size() const { return unwrapped.ids.size(); }
  PointId clusterOf(std::size_t index) const { return particles.clusterOf(unwrapped.ids[index]); }
  void prefetch(std::size_t /*index*/) const {}

  Sums sumsOf(std::size_t index) const
  {
    Sums sums = particles.sumsOf(unwrapped.ids[index]);
    sums.anchor = unwrapped.positions[index];
    return sums;
  }
};

/// The ranks' parts of the clusters.
struct Parts
{
  std::vector<Sums> sums;

  std::size_t size() const { return sums.size(); }
  PointId clusterOf(std::size_t index) const { return sums[index].cluster; }
  const Sums& sumsOf(std::size_t index) const { return sums[index]; }
  void prefetch(std::size_t /*index*/) const {}
};

/// sumByCluster() over all ranks. Only the first rank calls store().
template <class Members, class Store>
void sumOverRanks(const Communicator& comm, const Members& members, PointId clusters,
  const Periods& periods, const Store& store)
{
  if (comm.isSerial())
  {
    sumByCluster(members, clusters, periods, store);
    return;
  }
  // A rank has only some of the clusters, so it keeps no table of them all.
  std::unordered_map<PointId, std::size_t> places;
  std::vector<Sums> own;
  for (std::size_t index = 0; index < members.size(); ++index)
  {
    checkAbort(index);
    if (const PointId cluster = members.clusterOf(index); cluster >= 0)
    {
      const std::size_t place = places.try_emplace(cluster, own.size()).first->second;
      own.resize(places.size());
      own[place].add(members.sumsOf(index), periods);
    }
  }
  const Parts parts{ Route::toRoot(comm, own.size()).forward(own) };
  sumByCluster(parts, comm.isRoot() ? clusters : 0, periods, store);
}

/// The table's columns.
class Rows
{
public:
  Rows(vtkTable* table, std::size_t rows, const ClusterInputs& inputs, int dimension)
    : box_(inputs.box)
    , periods_(inputs.box)
    , dimension_(dimension)
  {
    constexpr double mostBytesPerRow = 88;
    requireMemory(static_cast<double>(rows) * mostBytesPerRow, "the table of clusters");
    const auto add = [&](auto*& values, const char* name, int components)
    {
      using Value = std::remove_reference_t<decltype(*values)>;
      const DataArray column = newArray(vtkTypeTraits<Value>::VTK_TYPE_ID, name, rows, components);
      table->AddColumn(column);
      values = spanOf<Value>(column).data;
    };
    add(ids_, "ClusterId", 1);
    add(counts_, "Count", 1);
    add(masses_, "Mass", 1);
    add(centroids_, "Centroid", 3);
    add(diameters_, "EquivalentDiameter", 1);
    if (inputs.velocities)
    {
      add(velocities_, "MeanVelocity", 3);
    }
    if (box_.periodic != std::array<bool, 3>{})
    {
      add(percolates_, "Percolates", 3);
      isLong_.resize(rows);
    }
  }

  void store(const Sums& sums)
  {
    const auto row = static_cast<std::size_t>(sums.cluster);
    ids_[row] = sums.cluster;
    counts_[row] = sums.count;
    masses_[row] = sums.mass;
    const double volume = sums.volume / unitBall(dimension_);
    diameters_[row] = 2 *
      (dimension_ == 3      ? std::cbrt(volume)
          : dimension_ == 2 ? std::sqrt(volume)
                            : volume);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      centroids_[3 * row + axis] = wrapped(sums.anchor[axis] + sums.moment[axis] / sums.mass, axis);
      if (velocities_ != nullptr)
      {
        velocities_[3 * row + axis] = sums.momentum[axis] / sums.mass;
      }
      if (percolates_ != nullptr)
      {
        percolates_[3 * row + axis] = 0;
        isLong_[row] |= sums.reach[axis] > periods_.length[axis] / 4 ? 1 : 0;
      }
    }
  }

  /// The clusters that reach more than a quarter of a period from their anchor. For the others,
  /// each particle's nearest image is the right one.
  std::vector<PointId> longClusters() const
  {
    std::vector<PointId> clusters;
    for (std::size_t row = 0; row < isLong_.size(); ++row)
    {
      if (isLong_[row] != 0)
      {
        clusters.push_back(static_cast<PointId>(row));
      }
    }
    return clusters;
  }

  /// A cluster that is linked to its own periodic image along an axis has no centre along it.
  void markPercolating(std::size_t row, int axis)
  {
    percolates_[3 * row + axis] = 1;
    centroids_[3 * row + axis] = kNaN;
  }

private:
  double wrapped(double x, std::size_t axis) const
  {
    const double period = periods_.length[axis];
    return box_.periodic[axis] ? x - period * std::floor((x - box_.bounds[2 * axis]) / period) : x;
  }

  PeriodicBox box_;
  Periods periods_;
  int dimension_;
  PointId* ids_ = nullptr;
  PointId* counts_ = nullptr;
  double* masses_ = nullptr;
  double* centroids_ = nullptr;
  double* diameters_ = nullptr;
  double* velocities_ = nullptr;
  int* percolates_ = nullptr;
  std::vector<std::uint8_t> isLong_;
};

} // namespace

void tabulateClusters(const RankSearch& search, const ClusterInputs& inputs,
  const ClusterLabels& labels, vtkTable* table)
{
  const Communicator& comm = search.comm();
  Rows rows(table, comm.isRoot() ? labels.count : 0, inputs, search.summary().dimension);
  const auto store = [&](const Sums& sums) { rows.store(sums); };
  const Particles particles(search, inputs, labels);
  sumOverRanks(comm, particles, labels.count, Periods(inputs.box), store);

  if (const std::vector<PointId> longOnes = comm.all(rows.longClusters()); !longOnes.empty())
  {
    const UnwrappedClusters unwrapped =
      unwrapClusters(search, spanOf<PointId>(labels.ids).data, longOnes);
    sumOverRanks(comm, UnwrappedParticles{ particles, unwrapped }, labels.count, Periods(), store);
    for (const auto& [cluster, axis] : unwrapped.percolating)
    {
      rows.markPercolating(cluster, axis);
    }
  }
}

} // namespace spindrift::filters
