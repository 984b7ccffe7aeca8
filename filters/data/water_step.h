#pragma once

#include "filters/data/sph_setup.h"
#include "filters/data/water_roles.h"
#include "spindrift/water.h"

namespace spindrift::filters
{

/// One time step as the engine measures it, with the arrays that `frame` points into.
struct WaterStep
{
  RealInput hold(const DataArray& array) { return realInput(held.emplace_back(array)); }

  WaterRoles roles;
  WaterFrame frame = {};
  double largestSupport = 0;
  std::vector<DataArray> held = {};
};

} // namespace spindrift::filters
