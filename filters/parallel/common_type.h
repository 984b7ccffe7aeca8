#pragma once

#include "filters/arrays.h"
#include "filters/parallel/team.h"

namespace spindrift::filters
{

/// Collective. A plain array in the one type and number of components that all ranks then have:
/// doubles where they differ. A rank with a null or empty array takes those of the others.
DataArray inCommonType(const Team& team, const DataArray& array, const std::string& label);

} // namespace spindrift::filters
