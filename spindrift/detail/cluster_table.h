// The arguments of NeighborSearch::clusterTable(), which Particle Clusters uses.
#pragma once

#include "spindrift/parameters.h"

namespace spindrift
{

struct ClusterTableInputs
{
  /// The ids that NeighborSearch::clusters() has given, and the number that it has returned.
  Span<const PointId> ids;
  PointId clusters = 0;
  int dimension = 3;
  /// `mass` and `volume` apply if the arrays are empty. `radii` gives the volumes of spheres.
  double mass = 1;
  RealInput masses;
  double volume = 0;
  RealInput volumes;
  RealInput radii;
  /// May be empty.
  RealInput velocities;
};

/// One row for each cluster.
struct ClusterTableOutputs
{
  Span<PointId> counts;
  Span<double> masses;
  Span<double> centroids;
  Span<double> diameters;
  /// Empty if the input has no velocities.
  Span<double> velocities;
  /// In a periodic box: 1 for a cluster that may reach more than a quarter of a period from its
  /// first particle. Its centroid must be found again, from unwrapped positions.
  Span<std::uint8_t> isLong;
};

} // namespace spindrift
