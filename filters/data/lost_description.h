#pragma once

#include "filters/data/particle_set.h"

class vtkSpindriftFilter;

namespace spindrift::filters
{

/// Collective. A warning if `filter`'s input lacks what an algorithm upstream described. Temporal
/// Interpolator drops the field data, and Merge Blocks keeps only the first block's box.
std::string warningOfLostDescription(vtkSpindriftFilter* filter, const ParticleSet& particles);

} // namespace spindrift::filters
