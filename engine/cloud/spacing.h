#pragma once

#include "core/base/progress.h"
#include "spindrift/all_gather.h"
#include "spindrift/detail/cloud_view.h"
#include "spindrift/execution.h"
#include "spindrift/kernels.h"

namespace spindrift
{

/// How far apart a cloud's particles are: the distances from up to 127 of them, the probes, to
/// their 50 nearest neighbors. The result depends neither on the order of the points nor on the
/// partitions. Coincident points are ignored.
class SPINDRIFT_EXPORT Spacing
{
public:
  /// Each rank passes its partition, in host memory. distanceTo() is valid for quantiles up to
  /// `highestQuantile`. In a serial run, an `execution` that shares these points lets the GPU do
  /// the work.
  Spacing(const Cloud& part, const PeriodicBox& box, const AllGather& gather,
    const Progress& progress, double highestQuantile = 0.5, const Execution* execution = nullptr);

  /// The number of probes. It is 0 for a cloud with one position or none.
  std::size_t probes() const { return distances_.size(); }

  /// A quantile, over the probes, of the distance to the k-th neighbor. If a probe has fewer than k
  /// neighbors, its farthest one counts.
  double distanceTo(std::size_t k, double quantile = 0.5) const;

  /// CloudSummary::dimension, judged at about the automatic radius.
  int dimension() const { return dimension_; }

  /// The radius of estimateRadius(), for a periodic box that must be over `radiiInBox` radii long.
  double automaticRadius(double radiiInBox = 2) const;

  /// Whether the periodic box makes automaticRadius() too small for a useful number of neighbors.
  bool isCramped(double radiiInBox) const;

private:
  double radiusWithoutBox() const;

  /// Each probe's neighbor distances, in ascending order.
  std::vector<std::vector<double>> distances_;
  bool hasAllDistances_ = false;
  int dimension_ = 3;
  double shortestPeriod_;
};

/// Up to `count` distinct positions of sources. They depend neither on the order of the points nor
/// on the partitions.
SPINDRIFT_EXPORT std::vector<Position> samplePositions(
  const Cloud& part, std::size_t count, const AllGather& gather, const Progress& progress);

} // namespace spindrift
