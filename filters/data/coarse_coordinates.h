#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// Collective. A warning if the coordinates have been rounded by enough to change the results at
/// this radius, as map coordinates in float have. Otherwise nothing.
std::string warningOfCoarseCoordinates(const ParticleSet& particles, double radius);

} // namespace spindrift::filters
