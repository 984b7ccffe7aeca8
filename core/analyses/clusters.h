// Friends of friends, by union-find during the traversal (Jaiganesh and Burtscher 2018).
//
// Threads link trees as they meet pairs, always the higher root under the lower. Races change the
// shape of the trees but never the sets. Two stable sorts then number the sets without atomics.
#pragma once

#include "core/analyses/dense_clusters.h"
#include "core/analyses/forest.h"
#include "core/search/search.h"
#include "spindrift/fields.h"

namespace spindrift
{

/// Maps a particle to its node in the forest. Using slots as nodes keeps neighbors together in
/// memory, but works only if there is a single cell list.
struct Nodes
{
  /// Each point's slot, or null if the point ids are the nodes.
  PointId* slots;

  SPINDRIFT_HD PointId of(PointId id) const { return slots != nullptr ? slots[id] : id; }
};

template <class Points>
struct NoteSlot
{
  Points points;
  PointId* slots;

  SPINDRIFT_HD void operator()(std::size_t slot) const
  {
    slots[points.load(static_cast<Slot>(slot)).id] = static_cast<PointId>(slot);
  }
};

struct JoinNeighbors
{
  struct State
  {
    /// The query's node, or -1 for a duplicate point, which joins nothing. Each pair is joined by
    /// the point with the higher node.
    PointId node;
    PointId root;
    PointId count;
  };

  CloudView cloud;
  Nodes nodes;
  Forest forest;
  /// Null if the neighbor counts are not wanted.
  PointId* counts;

  SPINDRIFT_HD State begin(PointId query, const RowLengths& /*before*/ = {}) const
  {
    const PointId node = isAmong(cloud.givenRole(query), kOriginals) ? nodes.of(query) : -1;
    return { node, node, 0 };
  }

  template <class Real>
  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    const PointId node = nodes.slots != nullptr ? static_cast<PointId>(neighbor.slot) : neighbor.id;
    ++state.count;
    // Sets only grow, so even an outdated parent proves that the two are joined.
    if (node < state.node && loadCached(forest.parents + node) != state.root)
    {
      state.root = forest.join(state.root, node);
    }
  }

  SPINDRIFT_HD static void fold(State& /*state*/) {}

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    if (counts != nullptr)
    {
      counts[query] = state.count;
    }
  }
};

inline Roles membersFor(const ClusterOutputs& outputs)
{
  return outputs.includeSources ? kOriginals : kCounted;
}

/// The sort key of a point: its root, or `cloud.size` if it is not a member of any cluster.
struct RootOfPoint
{
  CloudView cloud;
  Nodes nodes;
  Forest forest;
  Roles members;

  SPINDRIFT_HD std::uint32_t operator()(std::size_t id) const
  {
    return static_cast<std::uint32_t>(
      cloud.is(id, members) ? forest.rootOf(nodes.of(static_cast<PointId>(id))) : cloud.size);
  }
};

/// The members of each root's cluster, in ascending order.
struct Clusters
{
  const std::uint32_t* roots;
  const PointId* members;
  const Slot* starts;
  std::uint32_t noRoot;

  SPINDRIFT_HD PointId sizeAround(std::size_t id) const
  {
    const std::uint32_t root = roots[id];
    return root != noRoot ? static_cast<PointId>(starts[root + 1] - starts[root]) : 0;
  }
};

struct LeadsCluster
{
  Clusters clusters;
  PointId minimumSize;

  SPINDRIFT_HD bool operator()(std::size_t id) const
  {
    return clusters.sizeAround(id) >= minimumSize &&
      clusters.members[clusters.starts[clusters.roots[id]]] == static_cast<PointId>(id);
  }
};

struct LargestFirst
{
  Clusters clusters;
  const PointId* leaders;

  SPINDRIFT_HD std::uint32_t operator()(std::size_t index) const
  {
    return clusters.noRoot - clusters.sizeAround(leaders[index]);
  }
};

struct NumberCluster
{
  Clusters clusters;
  const PointId* leaders;
  PointId* numbers;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    numbers[clusters.roots[leaders[index]]] = static_cast<PointId>(index);
  }
};

struct StoreCluster
{
  Clusters clusters;
  const PointId* numbers;
  const PointId* originals;
  PointId* ids;
  PointId* sizes;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const bool hasOriginal = originals != nullptr && originals[id] != ValueSurvey::kNone;
    const std::size_t particle = hasOriginal ? originals[id] : id;
    if (ids != nullptr)
    {
      ids[id] = numbers[clusters.roots[particle]];
    }
    if (sizes != nullptr)
    {
      sizes[id] = clusters.sizeAround(particle);
    }
  }
};

/// For each point, the key of RootOfPoint.
template <class Device>
BufferOf<Device, std::uint32_t> findRoots(
  Search<Device>& search, Roles members, PointId* counts, const Progress& progress)
{
  Device& device = search.device();
  const std::size_t size = search.cloud().size;
  const auto parents = tabulate(device, size, Identity{});
  const auto slots =
    device.template allocate<PointId>(search.hasSingleList(Direction::BothWays) ? size : 0);
  const JoinNeighbors join{ search.cloud(), { slots.data() }, { parents.data() }, counts };
  search.sweep(Direction::BothWays, true, Lists::Drop, progress,
    [&](const auto& pass, const Progress& passProgress)
    {
      device.forEach(slots.size() > 0 ? pass.sources.size : 0,
        NoteSlot<decltype(pass.sources.points)>{ pass.sources.points, slots.data() });
      traverseByRule(device, pass, join, join, passProgress);
    });
  return tabulate(device, size, RootOfPoint{ search.cloud(), join.nodes, join.forest, members });
}

struct BinOfCount
{
  const PointId* counts;
  PointId lastBin;

  SPINDRIFT_HD int operator()(std::size_t id) const { return lesser(counts[id], lastBin); }
};

template <class Device>
void fillCountHistogram(
  Device& device, const BufferOf<Device, PointId>& counts, const Span<std::uint32_t>& histogram)
{
  if (const auto bins = static_cast<int>(histogram.size); bins > 0)
  {
    const auto found = device.histogram(counts.size(), BinOfCount{ counts.data(), bins - 1 }, bins);
    std::copy(found.begin(), found.end(), histogram.data);
  }
}

/// Whether the points have so many neighbors that findDenseRoots() is faster than findRoots().
template <class Device>
bool isTooDenseToWalk(const Search<Device>& search)
{
  const auto sources = static_cast<std::size_t>(search.survey().sources);
  return search.rule().criterion == Criterion::Radius && sources > 0 &&
    !search.rule().needsPlainWalk() && !search.rule().periods.isTilted &&
    !hasOccupancyUpTo(search.device(), search.cloud(),
      search.gridFor(search.rule().radius, sources), Device::kMostOccupancyToJoin);
}

/// The result of findRoots(), from the tree of dense_clusters.h, which is on the host.
template <class Device>
BufferOf<Device, std::uint32_t> findDenseRoots(
  Search<Device>& search, Roles members, const Progress& progress)
{
  Device& device = search.device();
  search.findOriginals(progress.at(0));
  const CloudView& cloud = search.cloud();
  const auto onHost = [&](const auto* values, std::size_t size)
  {
    std::vector<std::remove_const_t<std::remove_pointer_t<decltype(values)>>> copy(
      values != nullptr && Device::kMemory == Memory::Device ? size : 0);
    device.download(values, copy.size(), copy.data());
    return copy;
  };
  const auto floats = onHost(cloud.coordinates.floats, 3 * cloud.size);
  const auto doubles = onHost(cloud.coordinates.doubles, 3 * cloud.size);
  const auto roles = onHost(cloud.roles, cloud.size);
  const auto orNull = [](const auto& copy) { return copy.empty() ? nullptr : copy.data(); };
  const CloudView copied{ { orNull(floats), orNull(doubles) }, orNull(roles), cloud.size };
  const auto parents = uploaded(device,
    joinInTree(Device::kMemory == Memory::Host ? cloud : copied, search.parameters().box,
      search.summary(), progress));
  return tabulate(device, cloud.size, RootOfPoint{ cloud, {}, { parents.data() }, members });
}

/// Returns the number of clusters with at least `minimumSize` particles. For `originals`, see
/// Search::originals().
template <class Device>
PointId numberClusters(Device& device, const BufferOf<Device, std::uint32_t>& roots,
  const PointId* originals, PointId minimumSize, const ClusterOutputs& outputs)
{
  const std::size_t size = roots.size();
  auto members = tabulate(device, size, Identity{});
  const auto starts = device.template allocate<Slot>(size + 2);
  device.sortIntoCells(
    tabulate(device, size, CopyOf<std::uint32_t>{ roots.data() }), members, starts);
  const Clusters clusters{ roots.data(), members.data(), starts.data(),
    static_cast<std::uint32_t>(size) };

  auto leaders = device.select(size, LeadsCluster{ clusters, minimumSize });
  device.sortIntoCells(tabulate(device, leaders.size(), LargestFirst{ clusters, leaders.data() }),
    leaders, device.template allocate<Slot>(size + 1));
  const auto numbers = tabulate(device, size + 1, Constant<PointId>{ -1 });
  device.forEach(leaders.size(), NumberCluster{ clusters, leaders.data(), numbers.data() });

  const Staged<Device, PointId> ids(device, outputs.ids);
  const Staged<Device, PointId> sizes(device, outputs.sizes);
  device.forEach(
    size, StoreCluster{ clusters, numbers.data(), originals, ids.data(), sizes.data() });
  ids.deliver(device);
  sizes.deliver(device);
  return static_cast<PointId>(leaders.size());
}

} // namespace spindrift
