// Brings masses, volumes and fields from input order into search order (see rank_search.h). All of
// these functions are collective.
#pragma once

#include "filters/data/field_setup.h"
#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// The setup with its masses in search order, and with the dimension of the whole cloud.
SPHSetup setupForRank(const RankSearch& search, const SPHSetup& asInput);

/// A setup in which the halo contributes too, so that sums near the owned points are complete.
FieldSetup fieldsForRank(RankSearch& search, const FieldSetup& asInput);

/// A setup in which only the owned particles contribute, so that the ranks' sums can be added up.
FieldSetup ownedFieldsForRank(RankSearch& search, const FieldSetup& asInput);

/// FieldSetup::resample for this rank's targets, with a setup from ownedFieldsForRank(). The
/// targets are sent to the ranks that own the nearby particles, so the sorted particles need not
/// move.
std::vector<DataArray> resampleAcrossRanks(
  RankSearch& search, const FieldSetup& setup, vtkDataArray* targets, bool normalize);

} // namespace spindrift::filters
