// Brings the user's meshes into the solver's coordinates, and sorts them into solids.
#pragma once

#include "engine/flow/tiles.h"
#include "spindrift/water_simulation.h"

namespace spindrift::flow
{

/// The solver's coordinates: centred on the geometry, with the last axis against gravity.
struct View
{
  /// Checks the meshes and gravity too.
  explicit View(const WaterSimulationParameters& parameters);

  /// In 2-D, the place is projected onto the plane.
  Position fromWorld(const Position& place) const;

  /// The world coordinates of a place in the solver's, for a message.
  std::string nameOf(const Position& place) const;

  int dimension = 3;
  double gravity = 0;
  RigidMap<double> toWorld;
  /// The largest magnitude of a world coordinate.
  double farthest = 0;
};

/// The corners of each facet. A line has its second corner twice.
using Part = std::vector<std::array<Position, 3>>;

/// One part for each mesh or, with `splits`, for each connected part of each. Points at the same
/// place connect their cells. Throws for a mesh without a surface. `name` is the meshes' property.
std::vector<Part> partsOf(
  const std::vector<WallMesh>& meshes, bool splits, const View& view, const char* name);

Bounds boundsOf(const Part& part);

/// With the origin moved to `origin`.
void addPart(const Part& part, const Position& origin, int dimension, int solid, Surfaces& group);

} // namespace spindrift::flow
