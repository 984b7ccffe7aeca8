// Finds where the water stands.
#pragma once

#include "engine/water_simulation/flood.h"
#include "engine/water_simulation/geometry.h"
#include "spindrift/errors.h"

#include <list>

namespace spindrift::flow
{

/// The user's water, in the solver's coordinates.
struct WaterPlaces
{
  std::vector<Position> levels;
  /// They face outwards, and are the scene's mould.
  std::vector<Part> volumes;
  /// Of all surfaces.
  Bounds bounds;
};

/// A finer spacing may cure it.
struct NoRoom : Error
{
  using Error::Error;
};

struct TooMuchWater : std::exception
{
};

/// One flood for each connected body of water. Throws if a basin leaks, NoRoom if some water has no
/// room for a particle, and TooMuchWater as soon as there are more than `mostCells`.
std::list<Flood> findBasins(const Barriers& barriers, const WaterPlaces& water, const View& view,
  double spacing, double mostCells);

} // namespace spindrift::flow
