// Spindrift::Core: neighbors, SPH fields and a dam break, without VTK. See docs/engine.md.
#pragma once

#include "engine/dam_break.h"
#include "engine/host_tools.h"
#include "engine/neighbor_search.h"
#include "engine/radius_estimate.h"
