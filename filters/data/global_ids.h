#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// Collective. A 64-bit id for each point. These are the input's global ids if every leaf has them
/// and no two particles share one. Otherwise the points are numbered consecutively, rank by rank.
DataArray globalIdsOf(const ParticleSet& particles);

/// A leaf's global ids. Null unless the leaf has exactly one for each point.
vtkDataArray* givenGlobalIds(const ParticleSet::Leaf& leaf);

} // namespace spindrift::filters
