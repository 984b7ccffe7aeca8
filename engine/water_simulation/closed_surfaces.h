// Closed surfaces, whose facets may face either way, and which may have small holes.
#pragma once

#include "engine/water_simulation/geometry.h"

namespace spindrift::flow
{

/// Of a uniform solid with a density of 1. In 2-D it is one metre wide.
struct Bulk
{
  double volume = 0;
  double area = 0;
  Position centroid{};
  /// About the centroid.
  MatrixOf<double> inertia{};
  /// Whether it is made of closed pieces that lie face to face.
  bool hasPieces = false;
};

/// A part that lies inside another becomes a cavity of it.
std::vector<Part> withCavities(std::vector<Part> parts, const View& view);

/// Makes each facet face outwards, and drops the facets along which two pieces touch. Throws, with
/// `name` and a place, unless the part is closed.
Bulk orient(Part& part, const View& view, const std::string& name);

/// The body that the solver takes.
Body bodyOf(const Bulk& bulk, double density, const Scene& scene);

} // namespace spindrift::flow
