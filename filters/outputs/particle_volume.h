// Estimates a particle's volume from how many particles lie within the search radius.
#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// Collective. Whether the particles have so many neighbors that counting them all would take many
/// times as long as finding the clusters.
bool isTooDenseToCount(const RankSearch& search);

/// Collective. `counts` has the neighbor counts in search order. If it is null, a sample of the
/// particles is counted. The result is NaN if no particle has a neighbor.
double estimateParticleVolume(const RankSearch& search, vtkDataArray* counts);

} // namespace spindrift::filters
