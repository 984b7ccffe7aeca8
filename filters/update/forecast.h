#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// Estimates an update's neighbors, pairs and memory from a sample of the whole cloud. The
/// constructor is collective.
struct Forecast
{
  Forecast(const ParticleSet& input, const SearchParameters& parameters, double freeGiB);

  double entries() const { return meanNeighbors * particles; }

  std::string describe() const;

  /// Empty if the job is reasonable.
  std::string warning() const;

  CloudSummary cloud;
  Criterion criterion;
  double particles = 0;
  double meanNeighbors = 0;
  double pairs = 0;
  double maximumMeanNeighbors;
  /// The memory needed, over all ranks. The constructor counts the search and one result array, and
  /// a filter may add to that.
  double bytes = 0;
  double allowedBytes = 0;
  /// With fewer neighbors per point than this, warning() says that the result is of little use.
  double fewestNeighbors = 0.1;
  /// If false, the filter takes any number of neighbors.
  bool timeGrowsWithNeighbors = true;
  bool radiusIsAutomatic = false;
};

} // namespace spindrift::filters
