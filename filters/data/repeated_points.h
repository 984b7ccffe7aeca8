// Points that lie exactly on each other are neighbors. But often they are one point, given twice.
#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// Collective. Where a point is known to be a copy of another, this makes it a duplicate: the
/// pieces of a mesh share their borders, and a global id names one particle. Returns a warning if
/// other points are likely to be copies, and otherwise nothing.
std::string markRepeatedPoints(ParticleSet& particles, const PeriodicBox& box);

} // namespace spindrift::filters
