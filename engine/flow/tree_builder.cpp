#include "engine/flow/tree_builder.h"

#include "core/base/space.h"
#include "engine/host/abortable.h"

#include <atomic>
#include <numeric>

namespace spindrift::flow
{
namespace
{

constexpr std::int32_t kMostFacetsInLeaf = 2;
constexpr std::int32_t kFacetsPerTask = 16384;

/// Below a node with this many facets. All leaves but the last are full.
std::int32_t descendantsOf(std::int32_t facets)
{
  return 2 * ((facets - 1) / kMostFacetsInLeaf);
}

FacetNode nodeAround(
  const std::vector<Facet>& facets, const std::int32_t* begin, const std::int32_t* end)
{
  Bounds box;
  Vector across{};
  for (const std::int32_t* index = begin; index != end; ++index)
  {
    const Facet& facet = facets[*index];
    box = box + boundsOf(facet);
    across = across + (dot(across, facet.normal) < 0 ? -1.0F : 1.0F) * facet.normal;
  }
  FacetNode node{};
  node.centre = rounded(0.5 * (box.lower + box.upper));
  node.across = unitOf(across);
  for (const std::int32_t* index = begin; index != end; ++index)
  {
    for (const Vector& corner : { facets[*index].a, facets[*index].b, facets[*index].c })
    {
      const Vector offset = corner - node.centre;
      const float height = dot(offset, node.across);
      const bool isFirst = index == begin && corner == facets[*index].a;
      node.low = isFirst ? height : std::min(node.low, height);
      node.high = isFirst ? height : std::max(node.high, height);
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        node.halfSize[axis] = std::max(node.halfSize[axis], std::fabs(offset[axis]));
      }
    }
  }
  node.halfDiagonal = lengthOf(node.halfSize);
  return node;
}

/// Each node's place follows from the numbers of facets, so threads do not change the tree.
class TreeBuilder
{
public:
  explicit TreeBuilder(const std::vector<Facet>& facets)
    : order(facets.size())
    , facets_(facets)
  {
    if (facets.empty())
    {
      return;
    }
    std::iota(order.begin(), order.end(), 0);
    std::vector<Branch> level{ { 0, 1, 0, static_cast<std::int32_t>(facets.size()) } };
    nodes.resize(1 + descendantsOf(level[0].facets));
    const auto forEachOnLevel = [&](const auto& take)
    {
      inParallel(
        level.size(),
        [&](std::size_t begin, std::size_t end)
        {
          for (std::size_t index = begin; index < end; ++index)
          {
            take(index);
          }
        },
        1);
    };
    while (level[0].facets > kFacetsPerTask)
    {
      std::vector<Branch> next(2 * level.size());
      forEachOnLevel([&](std::size_t index)
        { std::tie(next[2 * index], next[2 * index + 1]) = divide(level[index]); });
      level = std::move(next);
    }
    forEachOnLevel([&](std::size_t index) { complete(level[index]); });
  }

  std::vector<FacetNode> nodes;
  std::vector<std::int32_t> order;

private:
  /// A node that is yet to be made, the place for its descendants, and its part of the order.
  struct Branch
  {
    std::int32_t node;
    std::int32_t children;
    std::int32_t firstFacet;
    std::int32_t facets;
  };

  void complete(const Branch& branch)
  {
    if (branch.facets > kMostFacetsInLeaf)
    {
      const auto [first, second] = divide(branch);
      complete(first);
      complete(second);
      return;
    }
    const std::int32_t* begin = order.data() + branch.firstFacet;
    FacetNode& leaf = nodes[branch.node] = nodeAround(facets_, begin, begin + branch.facets);
    leaf.first = branch.firstFacet;
    leaf.facets = branch.facets;
  }

  std::pair<Branch, Branch> divide(const Branch& branch)
  {
    const auto [node, children, firstFacet, count] = branch;
    std::int32_t* begin = order.data() + firstFacet;
    nodes[node] = nodeAround(facets_, begin, begin + count);
    nodes[node].first = children;
    Bounds middles;
    std::for_each(begin, begin + count,
      [&](std::int32_t index) {
        middles = middles + boxOf({ middleOf(index, 0), middleOf(index, 1), middleOf(index, 2) });
      });
    const std::size_t axis = longestAxis(middles);
    const std::int32_t half = (count + 2) / 4 * 2;
    std::nth_element(begin, begin + half, begin + count,
      [&](std::int32_t a, std::int32_t b)
      { return std::pair(middleOf(a, axis), a) < std::pair(middleOf(b, axis), b); });
    return { { children, children + 2, firstFacet, half },
      { children + 1, children + 2 + descendantsOf(half), firstFacet + half, count - half } };
  }

  /// Doubled. The two halves of a rectangle have the same box, and so stay together.
  float middleOf(std::int32_t index, std::size_t axis) const
  {
    const Facet& facet = facets_[index];
    return lesser(facet.a[axis], lesser(facet.b[axis], facet.c[axis])) +
      greater(facet.a[axis], greater(facet.b[axis], facet.c[axis]));
  }

  const std::vector<Facet>& facets_;
};

/// Whether a facet in a node is more than `height` in front of the base's plane.
bool risesAbove(const Facet& base, float height, const FacetTrees& trees, std::int32_t index)
{
  const FacetNode& node = trees.nodes[index];
  if (!node.mayReach(base.normal, base.a, height))
  {
    return false;
  }
  if (node.facets == 0)
  {
    return risesAbove(base, height, trees, node.first) ||
      risesAbove(base, height, trees, node.first + 1);
  }
  const auto rises = [&](const Vector& corner)
  { return dot(corner - base.a, base.normal) > height; };
  return std::any_of(trees.facets + node.first, trees.facets + node.first + node.facets,
    [&](const Facet& facet) { return rises(facet.a) || rises(facet.b) || rises(facet.c); });
}

} // namespace

std::vector<std::int32_t> addGroup(const std::vector<Facet>& facets, FacetForest& forest)
{
  TreeBuilder builder(facets);
  std::vector<Facet> inOrder(facets.size());
  std::transform(builder.order.begin(), builder.order.end(), inOrder.begin(),
    [&](std::int32_t index) { return facets[index]; });
  forest.addTree(std::move(builder.nodes), inOrder);
  return std::move(builder.order);
}

void markIfConvex(int group, float flatness, FacetForest& forest)
{
  const FacetTrees trees = forest.view();
  std::vector<const Facet*> bases;
  trees.forEachIn(group, [&](const Facet& facet) { bases.push_back(&facet); });
  std::atomic<bool> isConvex = true;
  const auto isHollow = [&](const Facet* base)
  { return risesAbove(*base, flatness, trees, trees.roots[group]); };
  inParallel(
    bases.size(),
    [&](std::size_t begin, std::size_t end)
    {
      if (isConvex && std::any_of(bases.data() + begin, bases.data() + end, isHollow))
      {
        isConvex = false;
      }
    },
    kFacetsPerTask);
  if (isConvex)
  {
    forest.markAsConvex(group);
  }
}

} // namespace spindrift::flow
