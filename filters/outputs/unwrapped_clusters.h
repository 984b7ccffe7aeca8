// Puts clusters in a periodic box in one piece, by following their links across its faces.
#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

struct UnwrappedClusters
{
  /// The clusters' particles in a search's part, in ascending order, and where each then lies.
  std::vector<PointId> ids;
  std::vector<Position> positions;
  /// On the first rank: each cluster that touches its own image, with each axis along which it
  /// does. Along that axis its positions mean nothing.
  std::vector<std::pair<PointId, int>> percolating;
};

/// Collective. `clusterIds` has one for each point of the search, and `clusters` is sorted.
UnwrappedClusters unwrapClusters(
  const RankSearch& search, const PointId* clusterIds, const std::vector<PointId>& clusters);

} // namespace spindrift::filters
