#pragma once

#include "core/base/progress.h"
#include "spindrift/all_gather.h"
#include "spindrift/kernels.h"

namespace spindrift
{

/// How far apart a cloud's particles are: the distances from up to 127 of them, the probes, to
/// their 50 nearest neighbors. Neither the order of the points nor their partition changes it.
/// Coincident points are passed over.
class SPINDRIFT_EXPORT Spacing
{
public:
  /// Each process gives its part, in host memory. Quantiles are known up to `highestQuantile`.
  Spacing(const Cloud& part, const PeriodicBox& box, const AllGather& gather,
    const Progress& progress, double highestQuantile = 0.5);

  /// 0 for a cloud with one position or none.
  std::size_t probes() const { return distances_.size(); }

  /// A quantile, over the probes, of the distance to the k-th neighbor, or to the last of fewer.
  double distanceTo(std::size_t k, double quantile = 0.5) const;

  /// As in CloudSummary, for about the automatic radius.
  int dimension() const { return dimension_; }

  /// The radius of estimateRadius(), for a periodic box that must be at least so many radii long.
  double automaticRadius(double radiiInBox = 2) const;

  /// Whether the box makes that radius too small for a useful number of neighbors.
  bool isCramped(double radiiInBox) const;

private:
  double radiusWithoutBox() const;

  /// For each probe, in ascending order.
  std::vector<std::vector<double>> distances_;
  bool hasAllDistances_ = false;
  int dimension_ = 3;
  double shortestPeriod_;
};

} // namespace spindrift
