// The limits that Linux's control groups, of version 1 or 2, put on this process. In each function,
// `root` is the folder that holds proc and sys.
#pragma once

#include "spindrift/portability.h"

#include <string>

namespace spindrift::cpu
{

/// The bytes that the process may still take before it is throttled or killed. May be infinite.
double memoryLeftInGroups(const std::string& root);

/// How many cores the process may keep busy, as `docker --cpus` sets it. May be infinite.
SPINDRIFT_EXPORT double coresUnderQuota(const std::string& root = "/");

} // namespace spindrift::cpu
