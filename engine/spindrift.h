// Spindrift::Core: exact neighbors and SPH density, without VTK. See docs/engine.md.
#pragma once

#include "engine/host_tools.h"
#include "engine/neighbor_search.h"
#include "engine/radius_estimate.h"
