// The engine's table of clusters, as VTK's arrays.
#pragma once

#include "filters/data/description.h"
#include "filters/parallel/global_clusters.h"

class vtkTable;

namespace spindrift::filters
{

/// The table's inputs. The arrays cover the points that this rank owns (see rank_search.h).
struct ClusterInputs
{
  PointValues masses;
  /// If absent, each particle has the volume of a sphere with its own radius in the search.
  std::optional<PointValues> volumes;
  /// May be null.
  DataArray velocities;
  /// Whether UnwrappedPosition and RadiusOfGyration are wanted.
  bool unwraps = false;
};

/// Collective. Fills the table. Under MPI, the first rank gets all the rows. Returns
/// UnwrappedPosition for the owned points, or null if it is not wanted.
DataArray fillClusterTable(
  RankSearch& search, const ClusterInputs& inputs, const ClusterLabels& labels, vtkTable* table);

} // namespace spindrift::filters
