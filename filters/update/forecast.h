#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// What an update would find and need, from a sample of the whole cloud. Making one is collective.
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
  /// Of all ranks. It starts as the search's own memory and one result.
  double bytes = 0;
  double allowedBytes = 0;
  /// Below this mean, the result says little.
  double fewestNeighbors = 0.1;
  bool radiusIsAutomatic = false;
};

} // namespace spindrift::filters
