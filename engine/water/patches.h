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
};

/// The part of the surface within `region`, in patches about `size` wide. Larger facets are cut,
/// and much smaller ones are joined, so the number of patches follows the area.
std::vector<Patch> patchesOf(
  const WaterView& water, const Facets& facets, const Bounds& region, double size);

} // namespace spindrift::water
