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
  /// The same, or the next double where the pair rule would round the k-th out.
  BufferOf<Device, double> radii;
};

template <class Device>
Distances<Device> findDistances(Search<Device>& search, const Progress& progress);

} // namespace spindrift::nearest
