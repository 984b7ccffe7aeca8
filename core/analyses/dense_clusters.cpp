#include "core/analyses/dense_clusters.h"

#include "core/analyses/forest.h"
#include "core/base/space.h"
#include "cpu/device.h"
#include "cpu/threads.h"

#include <algorithm>
#include <numeric>
#include <thread>

namespace spindrift
{
namespace
{

constexpr std::size_t kMostPointsInLeaf = 32;
constexpr std::size_t kLeavesBetweenPolls = 4096;

/// Whether two sets of roles have a query on one side and a source on the other.
bool canLink(Roles a, Roles b)
{
  return ((a & kCounted) != 0 && (b & kSources) != 0) ||
    ((a & kSources) != 0 && (b & kCounted) != 0);
}

class Tree
{
public:
  Tree(const CloudView& cloud, const PeriodicBox& box, const CloudSummary& summary,
    const Progress& progress)
    : cloud_(cloud)
    , space_(box, summary.bounds)
    , periods_(box)
    , isPeriodic_(isPeriodic(box))
    , radius_(summary.largestRadius)
    , progress_(progress)
  {
    cpu::Device host(progress);
    const auto ids =
      host.select(cloud.size, [&](std::size_t id) { return cloud.is(id, kOriginals); });
    items_ = tabulate(host, ids.size(),
      [&](std::size_t index)
      {
        const PointId id = ids.data()[index];
        return Item{ space_.wrapped(cloud.position(id)), id, rolesOf(cloud.givenRole(id)) };
      });
    parents_ = tabulate(host, ids.size(), Identity{});
    while (firstLeaf_ * kMostPointsInLeaf < ids.size())
    {
      firstLeaf_ *= 2;
    }
    nodes_.resize(2 * firstLeaf_);
    nodes_[1].end = static_cast<PointId>(ids.size());
  }

  std::vector<PointId> join()
  {
    // A task has a whole subtree to itself, so no two threads touch the same sets.
    std::size_t tasks = 1;
    for (; tasks < firstLeaf_ && items_.size() / tasks > cpu::tuning::kChunkSize; tasks *= 2)
    {
      forEachInRow(tasks, progress_.at(0), [this](std::size_t node) { split(node); });
    }
    forEachInRow(tasks, progress_, [this](std::size_t node) { buildAndJoin(node); });
    while ((tasks /= 2) > 0)
    {
      forEachInRow(tasks, progress_.at(1), [this](std::size_t node) { joinChildren(node); });
    }

    std::vector<PointId> parents(cloud_.size);
    std::iota(parents.begin(), parents.end(), 0);
    cpu::Device(progress_).forEach(items_.size(),
      [&](std::size_t index)
      { parents[item(index).id] = item(forest().rootOf(static_cast<PointId>(index))).id; });
    return parents;
  }

private:
  struct Item
  {
    /// Within the periodic box.
    Position place;
    PointId id;
    Roles role;
  };

  /// The children of node n are 2n and 2n + 1.
  struct Node
  {
    Bounds box;
    PointId begin = 0;
    PointId end = 0;
    Roles roles = 0;
    /// Whether all its points are known to be in one set.
    bool isJoined = false;
  };

  const Item& item(std::size_t index) const { return items_.data()[index]; }
  Forest forest() const { return { parents_.data() }; }
  bool isLeaf(std::size_t node) const { return node >= firstLeaf_; }

  /// Calls visit() for the row of nodes from `first` to 2 * `first` - 1.
  template <class Visit>
  static void forEachInRow(std::size_t first, const Progress& progress, const Visit& visit)
  {
    cpu::Chunks(first, 1).forEach([&](std::size_t index, std::size_t /*begin*/, std::size_t /*end*/)
      { visit(first + index); },
      progress);
  }

  void split(std::size_t index)
  {
    Node& node = nodes_[index];
    Item* items = items_.data();
    Bounds box;
    Roles roles = 0;
    std::for_each(items + node.begin, items + node.end,
      [&](const Item& point)
      {
        box = box + boxOf(point.place);
        roles |= point.role;
      });
    node.box = box;
    node.roles = roles;
    if (!isLeaf(index))
    {
      const PointId middle = node.begin + (node.end - node.begin) / 2;
      std::nth_element(items + node.begin, items + middle, items + node.end,
        [axis = longestAxis(box)](const Item& a, const Item& b)
        { return a.place[axis] < b.place[axis]; });
      nodes_[2 * index] = { {}, node.begin, middle };
      nodes_[2 * index + 1] = { {}, middle, node.end };
    }
  }

  void buildAndJoin(std::size_t node)
  {
    split(node);
    if (isLeaf(node))
    {
      linkLeaves(node, node);
      return;
    }
    buildAndJoin(2 * node);
    buildAndJoin(2 * node + 1);
    joinChildren(node);
  }

  void joinChildren(std::size_t node)
  {
    link(2 * node, 2 * node + 1, gapBetween(2 * node, 2 * node + 1));
    noteIfJoined(node);
  }

  double gapBetween(std::size_t a, std::size_t b) const
  {
    return space_.squaredGap(nodes_[a].box, nodes_[b].box);
  }

  bool areOneSet(std::size_t a, std::size_t b) const
  {
    return nodes_[a].isJoined && nodes_[b].isJoined &&
      forest().rootOf(nodes_[a].begin) == forest().rootOf(nodes_[b].begin);
  }

  void noteIfJoined(std::size_t index)
  {
    Node& node = nodes_[index];
    if (node.isJoined || !isLeaf(index))
    {
      node.isJoined = node.isJoined || areOneSet(2 * index, 2 * index + 1);
      return;
    }
    PointId next = node.begin;
    while (next < node.end && forest().rootOf(next) == forest().rootOf(node.begin))
    {
      ++next;
    }
    node.isJoined = next == node.end;
  }

  /// Joins all the pairs that have one point in each node.
  void link(std::size_t a, std::size_t b, double squaredGap)
  {
    if (!isWithin(squaredGap, radius_) || !canLink(nodes_[a].roles, nodes_[b].roles) ||
      areOneSet(a, b))
    {
      return;
    }
    if (isLeaf(a) && isLeaf(b))
    {
      linkLeaves(a, b);
      return;
    }
    if (isLeaf(a) || (!isLeaf(b) && nodes_[b].box.largestExtent() > nodes_[a].box.largestExtent()))
    {
      std::swap(a, b);
    }
    // A leaf's box may be much nearer than its points are, and `a` may be a whole clump.
    if (isLeaf(b) && nodes_[a].box.largestExtent() < nodes_[b].box.largestExtent() &&
      std::none_of(items_.data() + nodes_[b].begin, items_.data() + nodes_[b].end,
        [&](const Item& point) { return reaches(point, a); }))
    {
      return;
    }
    // The nearer child is likelier to hold the pair that makes the other one needless.
    const std::array gaps{ gapBetween(2 * a, b), gapBetween(2 * a + 1, b) };
    const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
    link(2 * a + nearer, b, gaps[nearer]);
    link(2 * a + 1 - nearer, b, gaps[1 - nearer]);
    noteIfJoined(a);
  }

  bool reaches(const Item& point, std::size_t node) const
  {
    return isWithin(space_.squaredGap(boxOf(point.place), nodes_[node].box), radius_);
  }

  /// Joining the halves of a large node can take long, so the calling thread polls meanwhile.
  void pollNowAndThen()
  {
    if (std::this_thread::get_id() == caller_ && ++leavesLinked_ % kLeavesBetweenPolls == 0)
    {
      cpu::apartFromCaller([this] { progress_.poll(); });
    }
  }

  void linkLeaves(std::size_t a, std::size_t b)
  {
    pollNowAndThen();
    const Node& other = nodes_[b];
    for (PointId first = nodes_[a].begin; first < nodes_[a].end; ++first)
    {
      if (!reaches(item(first), b))
      {
        continue;
      }
      bool hasLinked = false;
      for (PointId second = a == b ? first + 1 : other.begin; second < other.end; ++second)
      {
        if (areNeighbors(item(first), item(second)))
        {
          forest().join(first, second);
          hasLinked = true;
        }
      }
      if (hasLinked)
      {
        noteIfJoined(a);
        noteIfJoined(b);
        if (areOneSet(a, b))
        {
          return;
        }
      }
    }
  }

  bool areNeighbors(const Item& a, const Item& b) const
  {
    // Wrapping rounds, so the rule needs the input's own coordinates.
    const Position offset = isPeriodic_
      ? periods_.separation(cloud_.position(a.id), cloud_.position(b.id))
      : Position{ a.place[0] - b.place[0], a.place[1] - b.place[1], a.place[2] - b.place[2] };
    return isWithin(squaredLength(offset), radius_) && canLink(a.role, b.role);
  }

  CloudView cloud_;
  Space space_;
  Periods periods_;
  bool isPeriodic_;
  double radius_;
  Progress progress_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::size_t leavesLinked_ = 0;
  cpu::Buffer<Item> items_;
  /// The nodes of the forest are the indices of `items_`.
  cpu::Buffer<PointId> parents_;
  std::size_t firstLeaf_ = 1;
  std::vector<Node> nodes_;
};

} // namespace

std::vector<PointId> joinInTree(const CloudView& cloud, const PeriodicBox& box,
  const CloudSummary& summary, const Progress& progress)
{
  return Tree(cloud, box, summary, progress).join();
}

} // namespace spindrift
