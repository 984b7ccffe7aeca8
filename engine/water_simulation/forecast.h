#pragma once

#include "spindrift/water_simulation.h"

namespace spindrift::flow
{

/// A few sentences on the water, the memory and the time of a run, for a panel. A very large run is
/// scaled up from a coarse one. Throws as WaterScene does, and adds its warnings.
SPINDRIFT_EXPORT std::string forecastOf(const WaterSimulationParameters& parameters, double endTime,
  Backend backend, std::vector<std::string>& warnings);

} // namespace spindrift::flow
