// UnwrappedPosition: each particle moved by whole periods, so that its cluster lies in one piece
// around its centroid in the box.
#pragma once

#include "engine/clusters/unwrapped_clusters.h"

namespace spindrift
{

struct ClusterCentre
{
  /// For a cluster that unwrapClusters() has taken, the centre of its positions there.
  Position position{};
  std::array<bool, 3> percolates{};
};

/// Collective. Fills `positions` for the points that this rank owns, and returns their squared
/// distances from their clusters' centres: NaN if the cluster percolates. A point of no listed
/// cluster keeps its position.
///
/// Only the first rank has `centres`. The clusters that are not among `longOnes` must lie within
/// half a period of their centres.
std::vector<double> unwrapPositions(const SharedCloud& shared, const PointId* clusterIds,
  const std::vector<ClusterCentre>& centres, const UnwrappedClusters& longOnes,
  const RealOutput& positions);

} // namespace spindrift
