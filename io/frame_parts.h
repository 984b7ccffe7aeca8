// Parts of a frame that text and binary formats make alike.
#pragma once

#include "spindrift/particle_file.h"

namespace spindrift::io
{

/// A box that has `edges` only if its bounds cannot stand for them.
PeriodicBox plainestBox(
  const std::array<bool, 3>& periodic, const std::array<double, 3>& origin, const Edges& edges);

/// Half of each diameter, which must be a number. Floats give floats, and all others doubles.
ParticleValues radiiOf(const ParticleValues& diameters);

} // namespace spindrift::io
