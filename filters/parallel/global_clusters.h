// Joins the ranks' clusters where they share particles, and numbers them as one process would.
#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// The cluster of each point of a RankSearch, and that cluster's size. A point that is only a
/// source gets the labels of the cluster that it links, but does not count toward its size.
struct ClusterLabels
{
  DataArray ids;
  DataArray sizes;
  /// The number of clusters in the whole cloud that have at least the minimum size.
  PointId count = 0;
};

/// Collective. `countHistogram` is as in ClusterOutputs, and covers this rank's search.
ClusterLabels labelClusters(const ParticleSet& particles, RankSearch& search, PointId minimumSize,
  const Span<std::uint32_t>& countHistogram);

} // namespace spindrift::filters
