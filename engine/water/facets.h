#pragma once

#include "engine/water/water_view.h"

namespace spindrift::water
{

/// A triangle or, in a 2-D run, the line between the first two corners.
struct Facet
{
  std::array<Position, 3> corners;
  /// The normal, times the area or the length.
  Position area;
};

/// A surface as a run sees it. A 2-D run sees lines, the cuts of its plane through triangles, and
/// the outline of the triangles within the plane.
struct Facets
{
  /// Throws if the run sees nothing of the surface.
  Facets(const WaterView& water, const WaterSurface& surface);

  std::vector<Facet> all;
  Bounds bounds;
  /// The sum of the facets' areas, as vectors.
  Position area{};
  /// The sum of their magnitudes.
  double size = 0;
  /// The mean of the facets' centres, weighted by area.
  Position centre{};
  /// Whether the areas cancel, as those of a box or a pipe do.
  bool isClosed = false;
  /// 1 if the normals of a closed surface point out of it, and otherwise -1.
  double outward = 1;
};

/// The least and the greatest turns of the surface's points along each edge of the periodic box.
Bounds turnsOf(const WaterSurface& surface, const PeriodicBox& box);

/// The frame, with its periodic box centred on the surface along each edge where the surface
/// neither lies in the box nor covers it. Only what is in the box gets measured.
WaterFrame framedAround(const WaterSurface& surface, WaterFrame frame);

} // namespace spindrift::water
