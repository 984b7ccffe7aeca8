// Unwraps clusters in a periodic box: follows their links across the box's faces, and shifts the
// particles by whole periods so that each cluster is contiguous.
#pragma once

#include "engine/clusters/shared_cloud.h"
#include "spindrift/detail/cloud_view.h"

namespace spindrift
{

struct UnwrappedClusters
{
  /// The clusters' particles on this rank, as ascending ids in search order, and their unwrapped
  /// positions.
  std::vector<PointId> ids;
  std::vector<Position> positions;
  /// On the first rank only: a (cluster, axis) entry for each axis along which a cluster is linked
  /// to its own image. The cluster's positions along that axis mean nothing.
  std::vector<std::pair<PointId, int>> percolating;
};

/// Collective. Unwraps the listed `clusters`, which must be sorted. `clusterIds` has an entry for
/// each point of the search. Only the points with these `roles` are taken.
UnwrappedClusters unwrapClusters(const SharedCloud& shared, const PointId* clusterIds,
  const std::vector<PointId>& clusters, Roles roles);

} // namespace spindrift
