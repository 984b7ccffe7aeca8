#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// Collective. A 64-bit name for each point: the input's global ids if every leaf has them and no
/// two particles share one. Otherwise it is the point's place, counted through the ranks in order.
DataArray globalIdsOf(const ParticleSet& particles);

/// A leaf's global ids. Null unless they are one number for each point.
vtkDataArray* givenGlobalIds(const ParticleSet::Leaf& leaf);

} // namespace spindrift::filters
