// Hierarchies of bounding volumes over surfaces. The host and the GPU walk the same nodes.
#pragma once

#include "core/base/survey.h"
#include "core/flow/vectors.h"

#include <functional>
#include <optional>
#include <vector>

namespace spindrift::flow
{

/// The rigid groups of surfaces. Each floating body is a group of its own.
enum Group
{
  kFixedGroup,
  kMovingGroup,
  /// Holds the water in its first shape while it settles, and is then taken away.
  kMouldGroup,
  kFirstBodyGroup
};

/// A triangle or, in 2-D, the line from a to b, with c equal to b. Both of its sides are alike.
struct alignas(16) Facet
{
  Vector a;
  Vector b;
  Vector c;
  /// Of unit length.
  Vector normal;
};

inline Bounds boundsOf(const Facet& facet)
{
  Bounds bounds;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    bounds.lower[axis] = lesser(facet.a[axis], lesser(facet.b[axis], facet.c[axis]));
    bounds.upper[axis] = greater(facet.a[axis], greater(facet.b[axis], facet.c[axis]));
  }
  return bounds;
}

/// Of a line, it is a third of the way from b to a.
inline Position centroidOf(const Facet& facet)
{
  return 1.0 / 3 * (widened(facet.a) + widened(facet.b) + widened(facet.c));
}

/// A box, and within it a slab. The slab stays thin where the surface is flat and oblique.
struct alignas(16) FacetNode
{
  Vector centre;
  /// The first of two adjacent children, or a leaf's first facet.
  std::int32_t first;
  Vector halfSize;
  /// 0 unless it is a leaf.
  std::int32_t facets;
  Vector across;
  float halfDiagonal;
  /// The ends of the slab along `across`, from the centre.
  float low;
  float high;
  /// For a root: whether the whole group is known to lie behind each of its planes.
  bool isConvex;

  SPINDRIFT_HD float squaredDistanceTo(const Vector& place) const
  {
    const Vector offset = place - centre;
    const Vector gap{ greater(std::fabs(offset[0]) - halfSize[0], 0.0F),
      greater(std::fabs(offset[1]) - halfSize[1], 0.0F),
      greater(std::fabs(offset[2]) - halfSize[2], 0.0F) };
    const float height = dot(offset, across);
    const float beyond = greater(greater(low - height, height - high), 0.0F);
    return greater(dot(gap, gap), beyond * beyond);
  }

  /// False if no point of the node is more than `length` from `place` along a unit `direction`.
  SPINDRIFT_HD bool mayReach(const Vector& direction, const Vector& place, float length) const
  {
    const float left = length - dot(direction, centre - place);
    const float ofBox = std::fabs(direction[0]) * halfSize[0] +
      std::fabs(direction[1]) * halfSize[1] + std::fabs(direction[2]) * halfSize[2];
    if (ofBox <= left)
    {
      return false;
    }
    const float cosine = dot(direction, across);
    return greater(cosine * low, cosine * high) +
      halfDiagonal * lengthOf(cross(direction, across)) >
      left;
  }
};

/// From the nearest point of a facet to a place.
struct Separation
{
  Vector offset;
  /// Whether that point is the foot of a perpendicular, and not merely on the rim.
  bool isOverFace;
  /// The side of the facet that it is on. It is 0 on the face and at a corner.
  Vector edge{};

  SPINDRIFT_HD static Separation fromEdge(const Vector& from, const Vector& to, const Vector& place)
  {
    const Vector edge = to - from;
    const float part = clamped(dot(place - from, edge) / dot(edge, edge), 0.0F, 1.0F);
    return { place - from - part * edge, false, part > 0 && part < 1 ? edge : Vector{} };
  }
};

/// One tree for each rigid group of surfaces, in the group's own coordinates.
struct FacetTrees
{
  static constexpr std::int32_t kEmpty = -1;

  const FacetNode* nodes;
  const Facet* facets;
  const std::int32_t* roots;
  int groups;
  bool areLines;

  SPINDRIFT_HD Separation separation(const Facet& facet, const Vector& place) const
  {
    const auto isLeftOf = [&](const Vector& from, const Vector& to)
    { return dot(cross(to - from, place - from), facet.normal) >= 0; };
    if (areLines
        ? dot(place - facet.a, facet.b - facet.a) >= 0 &&
          dot(place - facet.b, facet.a - facet.b) >= 0
        : isLeftOf(facet.a, facet.b) && isLeftOf(facet.b, facet.c) && isLeftOf(facet.c, facet.a))
    {
      return { dot(place - facet.a, facet.normal) * facet.normal, true };
    }
    const auto fromEdge = [&](const Vector& from, const Vector& to)
    { return Separation::fromEdge(from, to, place); };
    const auto shorter = [](const Separation& a, const Separation& b)
    { return dot(b.offset, b.offset) < dot(a.offset, a.offset) ? b : a; };
    const Separation first = fromEdge(facet.a, facet.b);
    return areLines
      ? first
      : shorter(first, shorter(fromEdge(facet.b, facet.c), fromEdge(facet.c, facet.a)));
  }

  /// Above a facet's plane, on the side that faces up.
  SPINDRIFT_HD float heightOver(const Facet& facet, const Vector& place) const
  {
    const float height = dot(place - facet.a, facet.normal);
    return (areLines ? facet.normal[1] : facet.normal[2]) < 0 ? -height : height;
  }

  /// Calls take(facet) for a group's facets that may be within `reach`, the nearer ones first, in
  /// the nodes that wants(node) accepts. take() may shorten `reach`.
  template <class Wants, class Take>
  SPINDRIFT_HD void forEachNear(
    int group, const Vector& place, const float& reach, const Wants& wants, const Take& take) const
  {
    // Each level halves the facets.
    std::array<std::int32_t, 32> waiting;
    int count = 0;
    std::int32_t index = roots[group];
    const auto isNear = [&](std::int32_t node)
    { return nodes[node].squaredDistanceTo(place) < reach * reach; };
    index = index != kEmpty && isNear(index) ? index : kEmpty;
    while (index != kEmpty)
    {
      const FacetNode& node = nodes[index];
      index = kEmpty;
      const bool isWanted = wants(node);
      if (isWanted && node.facets == 0)
      {
        const float first = nodes[node.first].squaredDistanceTo(place);
        const float second = nodes[node.first + 1].squaredDistanceTo(place);
        const std::int32_t nearer = second < first ? 1 : 0;
        index = lesser(first, second) < reach * reach ? node.first + nearer : kEmpty;
        if (greater(first, second) < reach * reach)
        {
          waiting[count++] = node.first + 1 - nearer;
        }
      }
      for (std::int32_t next = 0; isWanted && next < node.facets; ++next)
      {
        if (const Facet& facet = facets[node.first + next];
            std::fabs(dot(place - facet.a, facet.normal)) < reach)
        {
          take(facet);
        }
      }
      while (index == kEmpty && count > 0)
      {
        --count;
        index = isNear(waiting[count]) ? waiting[count] : kEmpty;
      }
    }
  }

  template <class Take>
  SPINDRIFT_HD void forEachNear(
    int group, const Vector& place, const float& reach, const Take& take) const
  {
    forEachNear(
      group, place, reach, [](const FacetNode&) { return true; }, take);
  }

  template <class Take>
  void forEachIn(int group, const Take& take) const
  {
    forEachNear(group, {}, std::numeric_limits<float>::infinity(), take);
  }

  /// From a group's nearest point to `place`, if that is shorter than `reach`, which then becomes
  /// its length. Otherwise `offset` is left alone.
  SPINDRIFT_HD void findNearest(int group, const Vector& place, float& reach, Vector& offset) const
  {
    forEachNear(group, place, reach,
      [&](const Facet& facet)
      {
        const Vector own = separation(facet, place).offset;
        if (const float distance = lengthOf(own); distance < reach)
        {
          reach = distance;
          offset = own;
        }
      });
  }

  /// `most` if none of a group's facets is nearer.
  SPINDRIFT_HD float distanceFrom(int group, const Vector& place, float most) const
  {
    Vector offset{};
    findNearest(group, place, most, offset);
    return most;
  }
};

/// Owns the trees, on the host.
class FacetForest
{
public:
  FacetForest() = default;
  explicit FacetForest(int dimension)
    : areLines_(dimension == 2)
  {
  }

  /// Null if the corners span no area or, for a line, no length.
  static std::optional<Facet> facetOf(const std::array<Position, 3>& corners, int dimension);

  /// Adds the next group. Its nodes count from its own root and its own first facet.
  void addTree(std::vector<FacetNode> nodes, const std::vector<Facet>& facets);

  void markAsConvex(int group) { nodes_[roots_[group]].isConvex = true; }

  FacetTrees view() const;
  const std::vector<FacetNode>& nodes() const { return nodes_; }
  const std::vector<Facet>& facets() const { return facets_; }
  const std::vector<std::int32_t>& roots() const { return roots_; }

  /// Calls visit(index, t) for each of a group's facets() that holds `origin + t * direction` for a
  /// t from `least` to `most`.
  void forEachCrossing(int group, const Position& origin, const Position& direction, double least,
    double most, const std::function<void(std::int32_t, double)>& visit) const;

  /// Whether there is such a facet for a t from `least` to `most`.
  bool blocks(
    int group, const Position& origin, const Position& direction, double least, double most) const;

private:
  bool areLines_ = false;
  std::vector<FacetNode> nodes_;
  std::vector<Facet> facets_;
  std::vector<std::int32_t> roots_;
};

} // namespace spindrift::flow
