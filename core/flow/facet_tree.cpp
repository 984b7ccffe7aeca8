#include "core/flow/facet_tree.h"

#include "core/base/space.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

/// The points `origin + t * direction` for a t from `least` to `most`.
class Ray
{
public:
  Ray(const Position& origin, const Position& direction, double least, double most)
    : origin_(origin)
    , direction_(direction)
    , inverse_{ 1 / direction[0], 1 / direction[1], 1 / direction[2] }
    , least_(least)
    , most_(most)
  {
  }

  bool mayMeet(const FacetNode& node) const
  {
    double least = least_;
    double most = most_;
    const auto clip = [&](double middle, double half, double inverse)
    {
      if (std::isinf(inverse))
      {
        most = std::fabs(middle) <= half ? most : -kInfinity;
        return;
      }
      least = std::max(least, middle * inverse - half * std::fabs(inverse));
      most = std::min(most, middle * inverse + half * std::fabs(inverse));
    };
    const Position toCentre = widened(node.centre) - origin_;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      clip(toCentre[axis], node.halfSize[axis] * (1 + 1e-6), inverse_[axis]);
    }
    if (least <= most)
    {
      const Position across = widened(node.across);
      clip(dot(toCentre, across) + (double{ node.high } + node.low) / 2,
        (double{ node.high } - node.low) / 2 + 1e-5 * node.halfDiagonal,
        1 / dot(direction_, across));
    }
    return least <= most && most > -kInfinity;
  }

private:
  Position origin_;
  Position direction_;
  Position inverse_;
  double least_;
  double most_;
};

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

void FacetForest::addTree(std::vector<FacetNode> nodes, const std::vector<Facet>& facets)
{
  const auto root = static_cast<std::int32_t>(nodes_.size());
  roots_.push_back(nodes.empty() ? FacetTrees::kEmpty : root);
  for (FacetNode& node : nodes)
  {
    node.first += node.facets > 0 ? static_cast<std::int32_t>(facets_.size()) : root;
  }
  nodes_.insert(nodes_.end(), nodes.begin(), nodes.end());
  facets_.insert(facets_.end(), facets.begin(), facets.end());
}

FacetTrees FacetForest::view() const
{
  return { nodes_.data(), facets_.data(), roots_.data(), static_cast<int>(roots_.size()),
    areLines_ };
}

void FacetForest::forEachCrossing(int group, const Position& origin, const Position& direction,
  double least, double most, const std::function<void(std::int32_t, double)>& visit) const
{
  const Ray ray(origin, direction, least, most);
  std::array<std::int32_t, 34> waiting{ roots_[group] };
  for (int count = waiting[0] != FacetTrees::kEmpty ? 1 : 0; count > 0;)
  {
    const FacetNode& node = nodes_[waiting[--count]];
    if (!ray.mayMeet(node))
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

bool FacetForest::blocks(
  int group, const Position& origin, const Position& direction, double least, double most) const
{
  bool isCrossed = false;
  forEachCrossing(group, origin, direction, least, most,
    [&](std::int32_t /*facet*/, double /*t*/) { isCrossed = true; });
  return isCrossed;
}

} // namespace spindrift::flow
