// Spindrift::Core: neighbors, SPH fields and a dam break, without VTK. See docs/engine.md.
#pragma once

#include "dam_break.h"
#include "host_tools.h"
#include "neighbor_search.h"
#include "radius_estimate.h"
#include "water_simulation.h"
