#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// An SPH filter's properties as engine parameters, with the arrays that the parameters point into.
struct SPHSetup
{
  SearchSetup search;
  DensityParameters density;
  DataArray masses;
};

} // namespace spindrift::filters
