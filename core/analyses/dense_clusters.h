// Friends of friends for points that have very many neighbors, in time that hardly depends on how
// many.
//
// The points go into a k-d tree, whose nodes are linked bottom up. Two nodes are passed over if
// they are too far apart, or if all their points are in one set already. In a dense region, the
// first pair that is found between two nodes therefore ends the search.
#pragma once

#include "core/base/progress.h"
#include "spindrift/detail/cloud_view.h"

#include <vector>

namespace spindrift
{

/// The parents of a Forest whose nodes are the point ids, for a cloud in host memory. The pair
/// rule's r is the summary's `largestRadius`.
std::vector<PointId> joinInTree(const CloudView& cloud, const PeriodicBox& box,
  const CloudSummary& summary, const Progress& progress);

} // namespace spindrift
