// Pairs and neighbor tables of a team: from the ids of one rank's part to those of the whole cloud.
// All of these are collective.
#pragma once

#include "filters/parallel/rank_search.h"

class vtkPointData;

namespace spindrift::filters
{

/// For each point of the part, its global id: in 32 bits if those of all ranks fit.
DataArray globalIdsOf(const ParticleSet& particles, const RankSearch& search);

/// The point arrays that all blocks have, with the halo marked in vtkGhostType. Only numeric arrays
/// pass between ranks.
void copyPointDataForRank(
  const ParticleSet& particles, const RankSearch& search, vtkPointData* target);

struct NeighborTable
{
  DataArray offsets;
  DataArray ids;
};

/// The rows of this rank's input points, in global ids.
NeighborTable tableInInputOrder(const ParticleSet& particles, const RankSearch& search,
  vtkDataArray* counts, const NeighborTable& ofPart);

} // namespace spindrift::filters
