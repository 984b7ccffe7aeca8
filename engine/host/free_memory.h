#pragma once

#include "spindrift/portability.h"

#include <string>

namespace spindrift
{

/// The bytes that this process could still take and use: the least that the machine, its control
/// groups and its address space leave. The first two are shared with `processes` - 1 others.
/// `root` is the folder that holds proc and sys.
SPINDRIFT_EXPORT double freeHostBytes(int processes = 1, const std::string& root = "/");

} // namespace spindrift
