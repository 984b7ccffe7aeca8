#pragma once

#include "filters/data/particle_set.h"

class vtkSpindriftFilter;

namespace spindrift::filters
{

/// Collective. A warning if `filter`'s input lacks what an algorithm upstream described. Temporal
/// Interpolator drops the field data, and Merge Blocks keeps only the first block's box.
std::string warningOfLostDescription(vtkSpindriftFilter* filter, const ParticleSet& particles);

/// Whether this is that warning, for field data that was dropped.
bool tellsOfDroppedDescription(const std::string& warning);

/// Collective. A warning if an algorithm upstream joined runs that differ in the field array
/// "Spindrift" + `property`.
std::string warningOfMergedSetting(
  vtkSpindriftFilter* filter, const ParticleSet& particles, const std::string& property);

} // namespace spindrift::filters
