#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// Collective. Returns a warning if rounding has moved the coordinates enough to change the results
/// at this radius, as happens to map coordinates in float. Otherwise returns an empty string.
std::string warningOfCoarseCoordinates(const ParticleSet& particles, double radius);

} // namespace spindrift::filters
