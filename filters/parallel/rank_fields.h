// The particles' volumes and fields on one rank's part. All of this is collective.
#pragma once

#include "filters/data/field_setup.h"
#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// The masses of the part, and the dimension of the whole cloud.
SPHSetup setupForRank(const RankSearch& search, const SPHSetup& asInput);

/// Every particle of the part counts, so sums near the own points are whole.
FieldSetup fieldsForRank(RankSearch& search, const FieldSetup& asInput);

/// Only the own particles count, so the sums of all ranks add up.
FieldSetup ownedFieldsForRank(RankSearch& search, const FieldSetup& asInput);

/// FieldSetup::resample for this rank's targets, after ownedFieldsForRank(). The targets go to the
/// particles, which stay sorted where they are.
std::vector<DataArray> resampleAcrossRanks(
  RankSearch& search, const FieldSetup& setup, vtkDataArray* targets, bool normalize);

} // namespace spindrift::filters
