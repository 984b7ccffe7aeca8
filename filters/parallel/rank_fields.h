// The particles' volumes and fields on one rank's part. All of this is collective.
#pragma once

#include "filters/data/field_setup.h"
#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// The masses of the part, and the dimension of the whole cloud.
SPHSetup bringSetup(const PartSearch& search, const SPHSetup& atHome);

/// Every particle of the part counts, so sums near the own points are whole.
FieldSetup bringFields(PartSearch& search, const FieldSetup& atHome);

/// Only the own particles count, so the sums of all ranks add up.
FieldSetup bringOwnFields(PartSearch& search, const FieldSetup& atHome);

/// FieldSetup::resample for this rank's targets, after bringOwnFields(). The targets go to the
/// particles, which stay sorted where they are.
std::vector<DataArray> resampleAcrossRanks(
  PartSearch& search, const FieldSetup& setup, vtkDataArray* targets, bool normalize);

} // namespace spindrift::filters
