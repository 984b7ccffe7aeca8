// UnwrappedPosition: each particle moved by whole periods, so that its cluster lies in one piece
// around its centroid in the box.
#pragma once

#include "filters/outputs/unwrapped_clusters.h"

namespace spindrift::filters
{

struct ClusterCentre
{
  /// For a cluster that unwrapClusters() has taken, the centre of its positions there.
  Position position{};
  std::array<bool, 3> percolates{};
};

/// For the points that this rank owns. A point of no listed cluster keeps its position.
struct UnwrappedPositions
{
  /// Collective. Only the first rank has `centres`. The clusters that are not among `longOnes` must
  /// lie within half a period of their centres.
  UnwrappedPositions(const RankSearch& search, const PointId* clusterIds,
    const std::vector<ClusterCentre>& centres, const UnwrappedClusters& longOnes);

  /// In the precision of the points.
  DataArray positions;
  /// From the cluster's centre. NaN if the cluster percolates.
  std::vector<double> squaredDistances;
};

} // namespace spindrift::filters
