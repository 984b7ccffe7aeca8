// The table of clusters: a row of sums for each cluster, added up in a fixed order.
#pragma once

#include "engine/clusters/shared_cloud.h"
#include "spindrift/detail/cluster_table.h"

namespace spindrift
{

/// Provides the host memory for the results.
struct ClusterColumns
{
  template <class T>
  using Add = std::function<Span<T>(const char* name, std::size_t rows, int components)>;

  Add<std::int32_t> addWholeNumbers;
  Add<double> addReals;
  /// Whether there is the column MeanVelocity. A rank without points has no array to tell by.
  bool hasVelocities = false;
  /// For the UnwrappedPosition of the owned points. Without it, there is no RadiusOfGyration.
  std::function<RealOutput()> addPositions = {};
};

/// Collective. The first rank gets all the rows. `inputs.ids` has an entry for each point of the
/// cloud, and the other arrays cover at least the owned points.
SPINDRIFT_EXPORT void tabulateClusters(
  const SharedCloud& shared, const ClusterTableInputs& inputs, const ClusterColumns& table);

} // namespace spindrift
