#include "core/flow/facet_tree.h"

#include "core/base/space.h"

#include <algorithm>
#include <numeric>

namespace spindrift::flow
{
namespace
{

constexpr std::ptrdiff_t kMostFacetsInLeaf = 2;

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

bool meets(const FacetNode& node, const Position& origin, const Position& direction, double least,
  double most)
{
  const auto clip = [&](double middle, double half, double rate)
  {
    if (rate == 0)
    {
      most = std::fabs(middle) <= half ? most : -kInfinity;
      return;
    }
    least = std::max(least, middle / rate - half / std::fabs(rate));
    most = std::min(most, middle / rate + half / std::fabs(rate));
  };
  const Position toCentre = widened(node.centre) - origin;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    clip(toCentre[axis], node.halfSize[axis] * (1 + 1e-6), direction[axis]);
  }
  if (least <= most)
  {
    const Position across = widened(node.across);
    clip(dot(toCentre, across) + (double{ node.high } + node.low) / 2,
      (double{ node.high } - node.low) / 2 + 1e-5 * node.halfDiagonal, dot(direction, across));
  }
  return least <= most && most > -kInfinity;
}

/// Where along a ray it crosses the facet, or NaN. Facets that share an edge leave no gap.
double crossingOf(
  const Facet& facet, bool isLine, const Position& origin, const Position& direction)
{
  const Position a = widened(facet.a) - origin;
  const Position b = widened(facet.b) - origin;
  const Position c = widened(facet.c) - origin;
  const Position weights = isLine ? Position{ cross(direction, b)[2], cross(a, direction)[2], 0 }
                                  : Position{ dot(direction, cross(b, c)),
                                      dot(direction, cross(c, a)), dot(direction, cross(a, b)) };
  const auto [lowest, highest] = std::minmax({ weights[0], weights[1], weights[2] });
  return lowest < 0 && highest > 0
    ? kNaN
    : dot(weights[0] * a + weights[1] * b + weights[2] * c, direction) /
      (weights[0] + weights[1] + weights[2]);
}

} // namespace

Bounds boundsOf(const Facet& facet)
{
  return boxOf(widened(facet.a)) + boxOf(widened(facet.b)) + boxOf(widened(facet.c));
}

std::optional<Facet> FacetForest::facetOf(const std::array<Position, 3>& corners, int dimension)
{
  const Vector a = rounded(corners[0]);
  const Vector b = rounded(corners[1]);
  const Vector c = dimension == 2 ? b : rounded(corners[2]);
  const Position normal =
    cross(widened(b) - widened(a), dimension == 2 ? Position{ 0, 0, 1 } : widened(c) - widened(a));
  return lengthOf(normal) > 0 ? std::optional(Facet{ a, b, c, rounded(unitOf(normal)) })
                              : std::nullopt;
}

std::vector<std::int32_t> FacetForest::addGroup(const std::vector<Facet>& facets)
{
  std::vector<std::int32_t> order(facets.size());
  std::iota(order.begin(), order.end(), 0);
  roots_.push_back(facets.empty() ? FacetTrees::kEmpty : static_cast<std::int32_t>(nodes_.size()));
  if (!facets.empty())
  {
    nodes_.emplace_back();
    divide(roots_.back(), facets, order.data(), order.data() + order.size(),
      static_cast<std::int32_t>(facets_.size()));
  }
  for (const std::int32_t index : order)
  {
    facets_.push_back(facets[index]);
  }
  return order;
}

void FacetForest::divide(std::int32_t node, const std::vector<Facet>& facets, std::int32_t* begin,
  std::int32_t* end, std::int32_t firstFacet)
{
  nodes_[node] = nodeAround(facets, begin, end);
  const auto count = static_cast<std::int32_t>(end - begin);
  if (count <= kMostFacetsInLeaf)
  {
    nodes_[node].first = firstFacet;
    nodes_[node].facets = count;
    return;
  }
  // The two halves of a rectangle have the same box, and so stay together.
  const auto middleOf = [&](std::int32_t index, std::size_t axis)
  {
    const Facet& facet = facets[index];
    const auto [low, high] = std::minmax({ facet.a[axis], facet.b[axis], facet.c[axis] });
    return low + high;
  };
  Bounds middles;
  std::for_each(begin, end,
    [&](std::int32_t index) {
      middles = middles + boxOf({ middleOf(index, 0), middleOf(index, 1), middleOf(index, 2) });
    });
  const std::size_t axis = longestAxis(middles);
  const std::int32_t half = (count + 2) / 4 * 2;
  std::nth_element(begin, begin + half, end,
    [&](std::int32_t a, std::int32_t b)
    { return std::pair(middleOf(a, axis), a) < std::pair(middleOf(b, axis), b); });
  const std::int32_t children = nodes_[node].first = static_cast<std::int32_t>(nodes_.size());
  nodes_.resize(nodes_.size() + 2);
  divide(children, facets, begin, begin + half, firstFacet);
  divide(children + 1, facets, begin + half, end, firstFacet + half);
}

void FacetForest::markIfConvex(int group, float flatness)
{
  const FacetTrees trees = view();
  // It becomes 0 at the first hollow, which ends both walks.
  float reach = std::numeric_limits<float>::infinity();
  trees.forEachNear(group, {}, reach,
    [&](const Facet& base)
    {
      trees.forEachNear(
        group, base.a, reach,
        [&](const FacetNode& node) { return node.mayReach(base.normal, base.a, flatness); },
        [&](const Facet& other)
        {
          for (const Vector& corner : { other.a, other.b, other.c })
          {
            reach = dot(corner - base.a, base.normal) > flatness ? 0 : reach;
          }
        });
    });
  nodes_[roots_[group]].isConvex = reach > 0;
}

FacetTrees FacetForest::view() const
{
  return { nodes_.data(), facets_.data(), roots_.data(), static_cast<int>(roots_.size()),
    areLines_ };
}

void FacetForest::forEachCrossing(int group, const Position& origin, const Position& direction,
  double least, double most, const std::function<void(std::int32_t, double)>& visit) const
{
  std::array<std::int32_t, 34> waiting{ roots_[group] };
  for (int count = waiting[0] != FacetTrees::kEmpty ? 1 : 0; count > 0;)
  {
    const FacetNode& node = nodes_[waiting[--count]];
    if (!meets(node, origin, direction, least, most))
    {
      continue;
    }
    if (node.facets == 0)
    {
      waiting[count++] = node.first;
      waiting[count++] = node.first + 1;
    }
    for (std::int32_t index = node.first; index < node.first + node.facets; ++index)
    {
      if (const double t = crossingOf(facets_[index], areLines_, origin, direction);
          t >= least && t <= most)
      {
        visit(index, t);
      }
    }
  }
}

} // namespace spindrift::flow
