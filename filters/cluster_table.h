// A row of sums for each cluster, added up in the order of the ids.
#pragma once

#include "filters/arrays.h"

#include <string>

class vtkTable;

namespace spindrift::filters
{

/// Each array may be null.
struct ClusterInputs
{
  Cloud cloud;
  PeriodicBox box;
  int dimension = 3;

  /// Without `masses`.
  double mass = 1;
  DataArray masses;
  std::string massName;

  /// Without `radii`.
  double volume = 0;
  DataArray radii;

  DataArray velocities;
};

/// From how many particles share the ball of the search's radius. NaN if none has a neighbor.
double estimateParticleVolume(NeighborSearch& search, std::size_t points);

void tabulateClusters(
  const ClusterInputs& inputs, const PointId* clusterIds, PointId clusters, vtkTable* table);

} // namespace spindrift::filters
