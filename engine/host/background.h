#pragma once

#include "spindrift/portability.h"

#include <cstddef>
#include <functional>

namespace spindrift
{

/// Calls work() on this thread, while the other threads run parallelFor(size, body). If work()
/// throws, the loop stops early.
SPINDRIFT_EXPORT void inBackgroundOf(const std::function<void()>& work, std::size_t size,
  const std::function<void(std::size_t, std::size_t)>& body);

} // namespace spindrift
