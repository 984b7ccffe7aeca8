// Adds up the particles of each cluster on all threads, in an order that does not depend on their
// number.
#pragma once

#include "cpu/device.h"
#include "filters/update/abortable.h"
#include "spindrift/detail/pair_rule.h"

#include <algorithm>
#include <vector>

namespace spindrift::filters
{

struct ClusterSums
{
  PointId cluster = 0;
  PointId count = 0;
  double mass = 0;
  double volume = 0;
  /// The first particle's position. Summing offsets from it keeps the precision far from the
  /// origin.
  Position anchor{};
  Position moment{};
  Position momentum{};
  /// For each axis, an upper bound on the particles' offsets from the anchor.
  Position reach{};

  void add(const ClusterSums& part, const Periods& periods)
  {
    if (count == 0)
    {
      *this = part;
      return;
    }
    count += part.count;
    mass += part.mass;
    volume += part.volume;
    const Position offset = periods.separation(part.anchor, anchor);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      moment[axis] += part.moment[axis] + part.mass * offset[axis];
      reach[axis] = std::max(reach[axis], std::fabs(offset[axis]) + part.reach[axis]);
      momentum[axis] += part.momentum[axis];
    }
  }
};

/// Clusters are numbered by decreasing size. The first few may hold most of the cloud, so all
/// threads share each of them. Every other cluster is summed by one thread.
constexpr PointId kLargeClusters = 64;
constexpr std::size_t kMembersAhead = 16;

/// Calls store(sums) on any thread, once for each cluster that has members. `members` has size(),
/// clusterOf(index), which is -1 for one that counts in no cluster, sumsOf(index) and
/// prefetch(index).
template <class Members, class Store>
void sumByCluster(
  const Members& members, PointId clusters, const Periods& periods, const Store& store)
{
  using LargeSums = std::array<ClusterSums, kLargeClusters>;
  const cpu::Chunks chunks(members.size(), kStepsBetweenChecks);
  std::vector<LargeSums> parts(chunks.count());
  chunks.forEach(
    [&](std::size_t chunk, std::size_t begin, std::size_t end)
    {
      LargeSums own{};
      for (std::size_t index = begin; index < end; ++index)
      {
        if (const PointId cluster = members.clusterOf(index);
            cluster >= 0 && cluster < kLargeClusters)
        {
          own[cluster].add(members.sumsOf(index), periods);
        }
      }
      parts[chunk] = own;
    },
    currentProgress().paused());
  for (PointId cluster = 0; cluster < kLargeClusters; ++cluster)
  {
    ClusterSums sums;
    for (const LargeSums& part : parts)
    {
      if (part[cluster].count > 0)
      {
        sums.add(part[cluster], periods);
      }
    }
    if (sums.count > 0)
    {
      store(sums);
    }
  }
  if (clusters <= kLargeClusters)
  {
    return;
  }

  cpu::Device host(currentProgress().paused());
  auto rest = host.select(
    members.size(), [&](std::size_t index) { return members.clusterOf(index) >= kLargeClusters; });
  const cpu::Buffer<Slot> starts(static_cast<std::size_t>(clusters) + 1);
  host.sortIntoCells(tabulate(host, rest.size(),
                       [&](std::size_t place) {
                         return static_cast<std::uint32_t>(members.clusterOf(rest.data()[place]));
                       }),
    rest, starts);
  // Each task takes the clusters that begin in its range of the members.
  inParallel(
    rest.size(),
    [&](std::size_t begin, std::size_t end)
    {
      for (const Slot* start = std::lower_bound(starts.data(), starts.data() + clusters, begin);
           *start < end; ++start)
      {
        ClusterSums sums;
        for (std::size_t place = start[0]; place < start[1]; ++place)
        {
          members.prefetch(rest.data()[std::min(place + kMembersAhead, rest.size() - 1)]);
          sums.add(members.sumsOf(rest.data()[place]), periods);
        }
        if (sums.count > 0)
        {
          store(sums);
        }
      }
    },
    cpu::tuning::kChunkSize);
}

} // namespace spindrift::filters
