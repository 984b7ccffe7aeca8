// Finds points that the input holds twice. Coincident points count as neighbors, but often they are
// copies of one point.
#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// Collective. Marks as a duplicate each point that is certainly a copy: a node on the border
/// between two parts of a mesh, or a coincident point with the same global id. Returns a warning if
/// other points are probably copies, and otherwise an empty string.
std::string markRepeatedPoints(ParticleSet& particles, const PeriodicBox& box);

} // namespace spindrift::filters
