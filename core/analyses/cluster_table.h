// Adds up the particles of each cluster, in an order that depends on nothing but their ids.
//
// The particles are sorted by cluster, and one thread takes each cluster. To keep a large cluster's
// thread short, blocks of 32 consecutive particles are summed beforehand, then blocks of 32 such
// blocks, and so on.
#pragma once

#include "core/search/cell_list.h"
#include "spindrift/detail/cluster_table.h"
#include "spindrift/kernels.h"

namespace spindrift
{

struct ClusterSums
{
  std::int64_t count = 0;
  double mass = 0;
  double volume = 0;
  /// The first particle's position. Summing offsets from it keeps the precision far from the
  /// origin.
  Position anchor{};
  Position moment{};
  Position momentum{};
  /// For each axis, an upper bound on the particles' offsets from the anchor.
  Position reach{};

  SPINDRIFT_HD void add(const ClusterSums& part, const Periods& periods)
  {
    anchor = count == 0 ? part.anchor : anchor;
    count += part.count;
    mass += part.mass;
    volume += part.volume;
    const Position offset = periods.separation(part.anchor, anchor);
    SPINDRIFT_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      moment[axis] += part.moment[axis] + roundedProduct(part.mass, offset[axis]);
      reach[axis] = greater(reach[axis], std::fabs(offset[axis]) + part.reach[axis]);
      momentum[axis] += part.momentum[axis];
    }
  }
};

/// The points of a cloud, as the `members` of sumByCluster().
struct ClusterParticles
{
  CloudView cloud;
  const PointId* clusterIds;
  int dimension;
  double mass;
  double volume;
  RealReader masses;
  RealReader volumes;
  RealReader radii;
  RealReader velocities;

  SPINDRIFT_HD std::size_t size() const { return cloud.size; }

  /// -1 for a point that counts in no cluster.
  SPINDRIFT_HD PointId clusterOf(std::size_t id) const
  {
    return isAmong(cloud.givenRole(id), kCounted) ? clusterIds[id] : -1;
  }

  SPINDRIFT_HD ClusterSums sumsOf(std::size_t id) const
  {
    ClusterSums sums{ 1, masses ? masses[id] : mass, volumes ? volumes[id] : volume,
      cloud.position(id) };
    if (radii)
    {
      const double r = radii[id];
      sums.volume = unitBall(dimension) * (dimension == 3 ? r * r * r : dimension == 2 ? r * r : r);
    }
    if (velocities)
    {
      sums.momentum = { roundedProduct(sums.mass, velocities[3 * id]),
        roundedProduct(sums.mass, velocities[3 * id + 1]),
        roundedProduct(sums.mass, velocities[3 * id + 2]) };
    }
    return sums;
  }

  SPINDRIFT_HD void prefetch(std::size_t id) const
  {
    cloud.coordinates.prefetch(3 * id);
    velocities.prefetch(3 * id);
    masses.prefetch(id);
  }
};

/// Turns a cluster's sums into its row. The outputs are in the back end's memory.
struct ClusterRows
{
  ClusterTableOutputs outputs;
  int dimension;
  Periods periods;
  Position boxStart;

  ClusterRows(const ClusterTableOutputs& columns, int dimensions, const PeriodicBox& box)
    : outputs(columns)
    , dimension(dimensions)
    , periods(box)
    , boxStart(originOf(box))
  {
  }

  SPINDRIFT_HD void operator()(std::size_t row, const ClusterSums& sums) const
  {
    outputs.counts.data[row] = static_cast<PointId>(sums.count);
    outputs.masses.data[row] = sums.mass;
    const double volume = sums.volume / unitBall(dimension);
    outputs.diameters.data[row] = 2 *
      (dimension == 3      ? std::cbrt(volume)
          : dimension == 2 ? std::sqrt(volume)
                           : volume);
    Position centroid = sums.anchor;
    SPINDRIFT_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      centroid[axis] += sums.moment[axis] / sums.mass;
    }
    centroid = periods.wrapped(centroid, boxStart);
    bool isLong = false;
    SPINDRIFT_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      outputs.centroids.data[3 * row + axis] = centroid[axis];
      if (outputs.velocities.size > 0)
      {
        outputs.velocities.data[3 * row + axis] = sums.momentum[axis] / sums.mass;
      }
      isLong = isLong ||
        (periods.isTilted ? std::sqrt(squaredLength(sums.reach)) : sums.reach[axis]) >
          periods.length[axis] / 4;
    }
    if (outputs.isLong.size > 0)
    {
      outputs.isLong.data[row] = isLong ? 1 : 0;
    }
  }
};

/// The members sorted by cluster, and the sums of their blocks.
template <class Members>
struct SortedMembers
{
  static constexpr int kBitsPerLevel = 5;
  static constexpr int kLevels = 6;
  static constexpr std::size_t kBlock = std::size_t{ 1 } << kBitsPerLevel;

  Members members;
  Periods periods;
  const PointId* order;
  /// A block of level k has 32^(k + 1) members. Only blocks within one cluster have sums.
  std::array<ClusterSums*, kLevels> blocks{};

  /// The sum over a range of places, which takes whole blocks of the first `levels` levels.
  SPINDRIFT_HD ClusterSums sumOver(std::size_t begin, std::size_t end, int levels) const
  {
    ClusterSums sums;
    while (begin < end)
    {
      int level = 0;
      for (std::size_t size = kBlock;
           level < levels && (begin & (size - 1)) == 0 && size <= end - begin; size *= kBlock)
      {
        ++level;
      }
      const int shift = level * kBitsPerLevel;
      if (level > 0)
      {
        sums.add(blocks[level - 1][begin >> shift], periods);
      }
      else
      {
        members.prefetch(order[lesser(begin + tuning::kReadsAhead, members.size() - 1)]);
        sums.add(members.sumsOf(order[begin]), periods);
      }
      begin += std::size_t{ 1 } << shift;
    }
    return sums;
  }
};

template <class Members>
struct KeyOfMember
{
  Members members;
  PointId clusters;

  SPINDRIFT_HD std::uint32_t operator()(std::size_t index) const
  {
    const PointId cluster = members.clusterOf(index);
    return static_cast<std::uint32_t>(cluster >= 0 ? cluster : clusters);
  }
};

template <class Members>
struct SumBlock
{
  SortedMembers<Members> sorted;
  int level;

  SPINDRIFT_HD void operator()(std::size_t block) const
  {
    const int shift = (level + 1) * sorted.kBitsPerLevel;
    const std::size_t begin = block << shift;
    const std::size_t end = (block + 1) << shift;
    const PointId cluster = sorted.members.clusterOf(sorted.order[begin]);
    if (cluster >= 0 && cluster == sorted.members.clusterOf(sorted.order[end - 1]))
    {
      sorted.blocks[level][block] = sorted.sumOver(begin, end, level);
    }
  }
};

template <class Members, class Store>
struct SumCluster
{
  SortedMembers<Members> sorted;
  const Slot* starts;
  Store store;

  SPINDRIFT_HD void operator()(std::size_t cluster) const
  {
    if (starts[cluster] < starts[cluster + 1])
    {
      store(cluster, sorted.sumOver(starts[cluster], starts[cluster + 1], sorted.kLevels));
    }
  }
};

/// Calls store(cluster, sums) for each cluster that has members.
template <class Device, class Members, class Store>
void sumByCluster(Device& device, const Members& members, PointId clusters, const Periods& periods,
  const Store& store)
{
  using Sorted = SortedMembers<Members>;
  auto order = tabulate(device, members.size(), Identity{});
  const auto starts = device.template allocate<Slot>(static_cast<std::size_t>(clusters) + 2);
  device.sortIntoCells(
    tabulate(device, members.size(), KeyOfMember<Members>{ members, clusters }), order, starts);

  Sorted sorted{ members, periods, order.data() };
  std::array<BufferOf<Device, ClusterSums>, Sorted::kLevels> blocks;
  for (int level = 0; level < Sorted::kLevels; ++level)
  {
    blocks[level] =
      device.template allocate<ClusterSums>(members.size() >> (level + 1) * Sorted::kBitsPerLevel);
    sorted.blocks[level] = blocks[level].data();
    device.forEachCostly(blocks[level].size(), SumBlock<Members>{ sorted, level });
  }
  device.forEachCostly(clusters, SumCluster<Members, Store>{ sorted, starts.data(), store });
}

/// `cloud` is in the device's memory.
template <class Device>
void tabulateClusters(Device& device, const CloudView& cloud, const PeriodicBox& box,
  const ClusterTableInputs& inputs, const ClusterTableOutputs& outputs)
{
  const Staged<Device, const PointId> ids(device, inputs.ids);
  const StagedInput<Device> masses(device, inputs.masses);
  const StagedInput<Device> volumes(device, inputs.volumes);
  const StagedInput<Device> radii(device, inputs.radii);
  const StagedInput<Device> velocities(device, inputs.velocities);
  const Staged<Device, PointId> counts(device, outputs.counts);
  const Staged<Device, std::uint8_t> isLong(device, outputs.isLong);
  const std::array<Staged<Device, double>, 4> reals{ { { device, outputs.masses },
    { device, outputs.centroids }, { device, outputs.diameters },
    { device, outputs.velocities } } };

  sumByCluster(device,
    ClusterParticles{ cloud, ids.data(), inputs.dimension, inputs.mass, inputs.volume,
      masses.reader(), volumes.reader(), radii.reader(), velocities.reader() },
    inputs.clusters, Periods(box),
    ClusterRows({ counts.staged(), reals[0].staged(), reals[1].staged(), reals[2].staged(),
                  reals[3].staged(), isLong.staged() },
      inputs.dimension, box));
  counts.deliver(device);
  isLong.deliver(device);
  for (const auto& column : reals)
  {
    column.deliver(device);
  }
}

} // namespace spindrift
