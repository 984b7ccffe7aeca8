// Each point's distance to its k-th nearest particle. Each back end compiles finder_on.h once.
#pragma once

#include "core/search/search.h"

namespace spindrift::nearest
{

template <class Device>
struct Distances
{
  /// NaN for a point that takes no part.
  BufferOf<Device, double> distances;
  /// Each distance, raised to the next double where rounding would make the pair rule reject the
  /// k-th neighbor.
  BufferOf<Device, double> radii;
};

template <class Device>
Distances<Device> findDistances(Search<Device>& search, const Progress& progress);

} // namespace spindrift::nearest
