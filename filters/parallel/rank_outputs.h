// Converts pairs and neighbor tables from one rank's local ids to the global ids of the whole
// cloud. All of these functions are collective.
#pragma once

#include "filters/parallel/rank_search.h"

class vtkPointData;

namespace spindrift::filters
{

/// The global id of each point in search order. The ids have 32 bits if that is enough on all
/// ranks.
DataArray globalIdsOf(const ParticleSet& particles, const RankSearch& search);

/// Copies the point arrays that all blocks have to `target`, in search order, and flags the halo in
/// vtkGhostType. Under MPI only numeric arrays are copied.
void copyPointDataForRank(
  const ParticleSet& particles, const RankSearch& search, vtkPointData* target);

struct NeighborTable
{
  DataArray offsets;
  DataArray ids;
};

/// Converts a neighbor table from search order to input order, with global ids for the neighbors.
NeighborTable tableInInputOrder(const ParticleSet& particles, const RankSearch& search,
  vtkDataArray* counts, const NeighborTable& ofPart);

} // namespace spindrift::filters
