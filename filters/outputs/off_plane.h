#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// Collective. Returns a warning if the cloud is flat and targets that count as fluid lie off its
/// plane. Their weights fade with the distance, so an integral over them means nothing. `isWet` has
/// a char for each target.
std::string warningOfTargetsOffPlane(
  const CloudSummary& cloud, const ParticleSet& targets, vtkDataArray* isWet);

} // namespace spindrift::filters
