// Fills basins with particles of one volume, so that each has the right amount of water.
#pragma once

#include "engine/water_simulation/flood.h"

#include <list>

namespace spindrift::flow
{

/// Sets the scene's positions, pressures, particle volume and clearance. Returns whether all walls
/// lie between the cells of the lattices, so that the water is in balance as it is.
bool fill(const std::list<Flood>& basins, const Barriers& barriers, Scene& scene);

} // namespace spindrift::flow
