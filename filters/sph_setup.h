#pragma once

#include "filters/arrays.h"

namespace spindrift::filters
{

/// An SPH filter's properties in the engine's terms, with the arrays that they point into.
struct SPHSetup
{
  SearchParameters search;
  DensityParameters density;
  DataArray supportRadii;
  DataArray masses;
};

} // namespace spindrift::filters
