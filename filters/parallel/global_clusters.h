// Joins the ranks' clusters where they share particles, and numbers them as one process would.
#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// For the points of a RankSearch. A point that is only a source has the labels of the cluster that
/// it links, though it does not count toward its size.
struct ClusterLabels
{
  DataArray ids;
  DataArray sizes;
  /// Of the whole cloud's clusters that are large enough.
  PointId count = 0;
};

/// Collective.
ClusterLabels labelClusters(const ParticleSet& particles, RankSearch& search, PointId minimumSize);

} // namespace spindrift::filters
