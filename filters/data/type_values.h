// The numbers that can stand for a particle's type.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace spindrift::filters
{

inline bool isWhole(double value)
{
  return std::isfinite(value) && value == std::trunc(value);
}

/// Lists of types hold 32-bit integers.
inline bool isListableType(double value)
{
  return isWhole(value) && std::fabs(value) <= std::numeric_limits<std::int32_t>::max();
}

} // namespace spindrift::filters
