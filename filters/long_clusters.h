// The nearest image is wrong for a particle more than half a period along its cluster. So along a
// periodic axis, a long cluster is cut at its widest gap instead.
#pragma once

#include "filters/parallel/route.h"

#include <map>

namespace spindrift::filters
{

struct ClusterMember
{
  std::int64_t cluster;
  /// From the middle of the period, to the nearest image.
  double offset;
  double mass;
};

/// Collective. On the first rank, each cluster's sum of mass times offset, once it is in one piece.
std::map<std::int64_t, double> unwrappedMoments(
  const Team& team, std::vector<ClusterMember> members, double period);

} // namespace spindrift::filters
