#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// The plane of a flat cloud: its tilted one, or else that across its thinnest axis.
CloudSummary::Plane planeOf(const CloudSummary& cloud);

/// Collective. Returns a warning if the cloud is flat and targets that count as fluid lie off its
/// plane. Their weights fade with the distance, so an integral over them means nothing. `isWet` has
/// a char for each target.
std::string warningOfTargetsOffPlane(
  const CloudSummary& cloud, const ParticleSet& targets, vtkDataArray* isWet);

} // namespace spindrift::filters
