#pragma once

#include "engine/water/facets.h"

namespace spindrift::water
{

/// A small piece of a surface, for integrals by the midpoint rule.
struct Patch
{
  Position centre;
  /// The normal, times the area.
  Position area;
  Bounds bounds;
};

/// The coordinate axis that is nearest to a normal. Patches are cut along the other two.
inline std::size_t steepestAxisOf(const Position& normal)
{
  return std::max_element(normal.begin(), normal.end(),
           [](double a, double b) { return std::fabs(a) < std::fabs(b); }) -
    normal.begin();
}

/// Collective. The part of the surface within `region`, in patches about `size` wide. Larger facets
/// are cut, and much smaller ones are joined, so the number of patches follows the area. Parts that
/// are further than `reach` from all fluid may be left out.
std::vector<Patch> patchesOf(
  const WaterView& water, const Facets& facets, const Bounds& region, double reach, double size);

} // namespace spindrift::water
