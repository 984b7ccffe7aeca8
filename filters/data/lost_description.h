#pragma once

#include "filters/data/particle_set.h"

class vtkAlgorithm;

namespace spindrift::filters
{

/// A warning if `filter`'s input has no description, though an algorithm upstream gave one. Some of
/// ParaView's filters drop the field data, such as Temporal Interpolator.
std::string warningOfLostDescription(vtkAlgorithm* filter, const ParticleSet& particles);

} // namespace spindrift::filters
