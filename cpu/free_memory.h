#pragma once

#include "spindrift/portability.h"

#include <string>

namespace spindrift
{

/// The bytes that this process could still allocate and use: the smallest of the machine's
/// available memory and the room under its control groups and its `ulimit`. The first two are
/// divided equally among `processes` processes. `root` is the folder that holds proc and sys.
SPINDRIFT_EXPORT double freeHostBytes(int processes = 1, const std::string& root = "/");

} // namespace spindrift
