#pragma once

namespace spindrift::filters
{

constexpr double kBytesPerGiB = 1 << 30;

/// What the host could hand out now.
double freeMemoryGiB();

} // namespace spindrift::filters
