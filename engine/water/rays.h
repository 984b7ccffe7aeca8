#pragma once

#include "engine/water/facets.h"
#include "engine/water/shadow_grid.h"

namespace spindrift::water
{

/// Finds where lines along one direction meet a surface. Its coordinates are along `axes`.
class Rays
{
public:
  /// Lines may start up to `margin` beside the position that forEachFacet() is given.
  Rays(const WaterView& water, const Facets& facets, const Position& direction, double margin)
    : axes(water.axesAlong(direction))
    , isFlat_(water.dimension() == 2)
  {
    axes[2] = isFlat_ ? Position{} : axes[2];
    const Position border{ 0, margin, isFlat_ ? 0 : margin };
    for (const Facet& facet : facets.all)
    {
      if (std::fabs(dot(facet.area, direction)) > 1e-12 * lengthOf(facet.area))
      {
        Facet& seen = facets_.emplace_back(Facet{ {}, coordinatesIn(axes, facet.area) });
        Bounds& box = boxes_.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner)
        {
          const Position at = seen.corners[corner] = coordinatesIn(axes, facet.corners[corner]);
          box = box + Bounds{ along(at, -1, border), along(at, 1, border) };
        }
      }
    }
    grid_.emplace(boxes_);
  }

  const Bounds& bounds() const { return grid_->bounds(); }

  /// Calls visit(facet) for at least the facets that the line meets within `reach` of `at`.
  template <class Visit>
  void forEachFacet(const Position& at, double reach, const Visit& visit) const
  {
    const auto isNear = [&](const Bounds& box)
    { return at[0] > box.lower[0] - reach && at[0] < box.upper[0] + reach; };
    if (isNear(bounds()))
    {
      grid_->forEachAt(at,
        [&](std::size_t index)
        {
          if (isNear(boxes_[index]))
          {
            visit(facets_[index]);
          }
        });
    }
  }

  /// Whether the line through `at` meets the facet. On an edge, it meets one of the two facets.
  bool meets(const Facet& facet, const Position& at) const
  {
    const auto& [a, b, c] = facet.corners;
    return isFlat_ ? (a[1] > at[1]) != (b[1] > at[1])
                   : (passesAbove(a, b, at) != passesAbove(b, c, at)) != passesAbove(c, a, at);
  }

  /// How far `at` lies past the facet's plane, along the line.
  static double distancePast(const Facet& facet, const Position& at)
  {
    return dot(facet.area, difference(at, facet.corners[0])) / facet.area[0];
  }

  Edges axes;

private:
  static bool passesAbove(const Position& a, const Position& b, const Position& at)
  {
    const Position& left = a[1] < b[1] ? a : b;
    const Position& right = a[1] < b[1] ? b : a;
    return left[1] <= at[1] && at[1] < right[1] &&
      (right[2] - left[2]) * (at[1] - left[1]) > (at[2] - left[2]) * (right[1] - left[1]);
  }

  bool isFlat_;
  std::vector<Facet> facets_;
  std::vector<Bounds> boxes_;
  std::optional<ShadowGrid> grid_;
};

/// Rays along it cross a pipe, and never run through its open ends.
inline Position mostFacedDirection(const Facets& facets)
{
  SymmetricMatrix normals{};
  for (const Facet& facet : facets.all)
  {
    normals.addOuterProduct(lengthOf(facet.area), unit(facet.area));
  }
  const Eigensystem system(normals);
  const auto* largest = std::max_element(system.values.begin(), system.values.end());
  return system.vectors[largest - system.values.begin()];
}

/// Whether closed parts of the surface lie within each other, as far as a sample of its area shows.
inline bool overlapsItself(const WaterView& water, const Facets& facets)
{
  if (!facets.isClosed)
  {
    return false;
  }
  constexpr int samples = 1024;
  const Rays rays(water, facets, mostFacedDirection(facets), 0);
  const auto partsAround = [&](const Position& position)
  {
    const Position at = coordinatesIn(rays.axes, position);
    double parts = 0;
    rays.forEachFacet(at, kInfinity,
      [&](const Facet& facet)
      {
        const bool isPassed = rays.meets(facet, at) && Rays::distancePast(facet, at) > 0;
        parts += isPassed ? std::copysign(1, -facets.outward * facet.area[0]) : 0;
      });
    return parts;
  };
  const double depth = 1e-4 * facets.bounds.largestExtent();
  double passed = 0;
  int sample = 0;
  int doubled = 0;
  for (const Facet& facet : facets.all)
  {
    passed += lengthOf(facet.area);
    for (; sample + 0.5 < samples * passed / facets.size; ++sample)
    {
      // The plastic number's powers spread points evenly over a square.
      const double u = std::fmod(0.5 + 0.7548776662466927 * sample, 1);
      const double v = std::fmod(0.5 + 0.5698402909980532 * sample, 1);
      const auto& [a, b, c] = facet.corners;
      const Position place = along(
        along(a, u + v > 1 ? 1 - u : u, difference(b, a)), u + v > 1 ? 1 - v : v, difference(c, a));
      doubled += partsAround(along(place, -facets.outward * depth, unit(facet.area))) > 1 ? 1 : 0;
    }
  }
  return doubled > samples / 200;
}

} // namespace spindrift::water
