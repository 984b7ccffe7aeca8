#pragma once

#include "filters/data/particle_set.h"
#include "spindrift/detail/cloud_view.h"

namespace spindrift::filters
{

/// Collective. Moves `origin` along the unit vector `normal` to the layer that holds the most
/// sources, by a sample. It stays if its own layer holds a good share of that. A plane through the
/// middle of a scan's bounds, say, meets little but air.
Position originInFullLayer(const ParticleSet& particles, const CloudSummary& cloud,
  const Position& origin, const Position& normal);

} // namespace spindrift::filters
