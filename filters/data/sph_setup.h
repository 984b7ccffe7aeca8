#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// An SPH filter's properties in the engine's terms, with the arrays that they point into.
struct SPHSetup
{
  SearchSetup search;
  DensityParameters density;
  DataArray masses;
};

} // namespace spindrift::filters
