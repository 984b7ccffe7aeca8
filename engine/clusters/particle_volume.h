#pragma once

#include "engine/clusters/shared_cloud.h"

#include <vector>

namespace spindrift
{

/// Estimates a particle's volume from how many particles lie within the search radius. All members
/// are collective.
class SPINDRIFT_EXPORT ParticleVolume
{
public:
  explicit ParticleVolume(const SharedCloud& shared);

  /// For the search for clusters to fill, which saves counting afterwards. It may be empty.
  Span<std::uint32_t> countHistogram() { return hostSpan(histogram_); }

  /// NaN if no particle has a neighbor.
  double estimate();

private:
  SharedCloud shared_;
  /// Whether counting all neighbors would take many times as long as finding the clusters. A sample
  /// of the particles is then counted.
  bool isDense_;
  std::vector<std::uint32_t> histogram_;
};

} // namespace spindrift
