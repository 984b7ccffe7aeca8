// The compressed points of a LAZ file, through LASzip.
#pragma once

#include "io/binary/las_layout.h"

namespace spindrift::io::binary
{

/// Throws if the build lacks LASzip, or if the file has too few chunks for its points.
void checkLaz(InputFile& file, const LasLayout& layout);

/// Gives `share` of the records that it would have as LAS. Throws unless it holds its last point.
FetchRecords lazRecords(InputFile& file, const LasLayout& layout, PointRange share);

} // namespace spindrift::io::binary
