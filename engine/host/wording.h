// Formats numbers and reports for people to read.
#pragma once

#include "spindrift/execution.h"

#include <string>

namespace spindrift
{

/// The count with commas between the thousands.
SPINDRIFT_EXPORT std::string grouped(std::int64_t count);

/// The count rounded to three digits, in millions or billions where that is shorter.
SPINDRIFT_EXPORT std::string roughCount(double count);

SPINDRIFT_EXPORT std::string roughBytes(double bytes);

/// Says where an update ran, how long it took and, if it did not use the GPU, why not.
SPINDRIFT_EXPORT std::string describeRun(const Placement& placement, double seconds);

} // namespace spindrift
