// A row of sums for each cluster, added up in the order of the ids.
#pragma once

#include "filters/global_clusters.h"

class vtkTable;

namespace spindrift::filters
{

/// For a search's own points. Each array may be null.
struct ClusterInputs
{
  PeriodicBox box;

  /// Without `masses`.
  double mass = 1;
  DataArray masses;

  /// Unless the search has radii.
  double volume = 0;

  DataArray velocities;
};

/// From how many particles share the ball of the search's radius. NaN if none has a neighbor.
double estimateParticleVolume(PartSearch& search);

/// Of a team, the first rank gets the rows.
void tabulateClusters(const PartSearch& search, const ClusterInputs& inputs,
  const ClusterLabels& labels, vtkTable* table);

} // namespace spindrift::filters
