#pragma once

#include "all_gather.h"
#include "parameters.h"
#include "portability.h"

namespace spindrift
{

/// A radius that gives the typical particle about 50 neighbors, or 20 in a flat cloud. It is the
/// median distance to the 50th or 20th neighbor over a sample, rounded up to three digits. If a
/// periodic axis is too short for that radius, the result is 0.44 times the length of that axis.
///
/// The result does not depend on the order of the points. Coincident points say nothing about the
/// spacing and are ignored. A cloud with one position or none gives 1. Host memory only.
SPINDRIFT_EXPORT double estimateRadius(const Cloud& cloud, const PeriodicBox& box = {});

/// estimateRadius() for a cloud that is spread over ranks. Each rank passes its partition. `goesOn`
/// can abort the work, as Execution::progress can, and is always called with 0.
SPINDRIFT_EXPORT double estimateRadius(const Cloud& part, const PeriodicBox& box,
  const AllGather& gather, const ProgressCallback& goesOn = {});

} // namespace spindrift
