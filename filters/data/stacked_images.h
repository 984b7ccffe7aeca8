#pragma once

#include "spindrift/parameters.h"

namespace spindrift::filters
{

/// A warning if the cloud is flat across a periodic axis that is so short that the cloud's images
/// are its neighbors. A run in 2-D often has such an axis, and does not mean it.
std::string warningOfStackedImages(const CloudSummary& cloud, const PeriodicBox& box);

} // namespace spindrift::filters
