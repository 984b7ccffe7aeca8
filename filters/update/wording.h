// Numbers as the panel shows them.
#pragma once

#include <spindrift/spindrift.h>

#include <string>

namespace spindrift::filters
{

/// With commas between the thousands.
std::string grouped(std::int64_t count);

/// To three digits, in millions or billions where that is shorter.
std::string roughCount(double count);

std::string roughBytes(double bytes);

/// Where an update ran, how long it took, and why not on the GPU.
std::string describeRun(const Placement& placement, double seconds);

} // namespace spindrift::filters
