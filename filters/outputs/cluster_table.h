// A row of sums for each cluster, added up in the order of the ids.
#pragma once

#include "filters/data/description.h"
#include "filters/parallel/global_clusters.h"

class vtkTable;

namespace spindrift::filters
{

/// For a search's own points.
struct ClusterInputs
{
  PeriodicBox box;
  PointValues masses;
  /// None for the spheres of the search's radii.
  std::optional<PointValues> volumes;
  /// May be null.
  DataArray velocities;
};

/// From how many particles share the ball of the search's radius. NaN if none has a neighbor.
double estimateParticleVolume(RankSearch& search);

/// Of a team, the first rank gets the rows.
void tabulateClusters(const RankSearch& search, const ClusterInputs& inputs,
  const ClusterLabels& labels, vtkTable* table);

} // namespace spindrift::filters
