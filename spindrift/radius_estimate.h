#pragma once

#include "all_gather.h"
#include "parameters.h"
#include "portability.h"

namespace spindrift
{

/// A radius that gives the typical particle about 50 neighbors, or 20 in a plane or on a line: the
/// median, over a sample, of the distance to that neighbor, rounded up to three digits. If a
/// periodic axis is too short for that, it is 0.44 of that axis.
///
/// The result does not depend on the order of the points. Coincident points tell nothing of the
/// spacing and are passed over; a cloud with one position or none gives 1. Host memory only.
SPINDRIFT_EXPORT double estimateRadius(const Cloud& cloud, const PeriodicBox& box = {});

/// The same for a cloud that is spread over processes. Each gives its part. `goesOn` may abort it,
/// as Execution::progress does; its share is always 0.
SPINDRIFT_EXPORT double estimateRadius(const Cloud& part, const PeriodicBox& box,
  const AllGather& gather, const ProgressCallback& goesOn = {});

} // namespace spindrift
