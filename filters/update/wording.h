// Formats numbers and reports for the Properties panel.
#pragma once

#include <spindrift/spindrift.h>

#include <string>

namespace spindrift::filters
{

/// The count with commas between the thousands.
std::string grouped(std::int64_t count);

/// The count rounded to three digits, in millions or billions where that is shorter.
std::string roughCount(double count);

std::string roughBytes(double bytes);

/// Says where an update ran, how long it took and, if it did not use the GPU, why not.
std::string describeRun(const Placement& placement, double seconds);

} // namespace spindrift::filters
