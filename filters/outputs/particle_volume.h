#pragma once

#include "filters/parallel/rank_search.h"

#include <vector>

namespace spindrift::filters
{

/// Estimates a particle's volume from how many particles lie within the search radius. All members
/// are collective.
class ParticleVolume
{
public:
  explicit ParticleVolume(RankSearch& search);

  /// For the search for clusters to fill, which saves counting afterwards. It may be empty.
  Span<std::uint32_t> countHistogram() { return hostSpan(histogram_); }

  /// NaN if no particle has a neighbor.
  double estimate();

private:
  RankSearch& search_;
  /// Whether counting all neighbors would take many times as long as finding the clusters. A sample
  /// of the particles is then counted.
  bool isDense_;
  std::vector<std::uint32_t> histogram_;
};

} // namespace spindrift::filters
