#pragma once

#include "core/base/progress.h"
#include "core/base/staging.h"

#include <functional>
#include <vector>

namespace spindrift
{

using Outputs = std::vector<Span<std::byte>>;

/// Pre-faults the outputs before a CPU traversal, which writes all over them. See cpu::mapPages().
void mapOutputs(const Outputs& outputs, const Progress& progress);

/// Calls work() on this thread, while other threads pre-fault the outputs in host memory. For a new
/// array, the page faults take as long as the GPU's work, during which the host would be idle.
void whileMapping(const Outputs& outputs, const std::function<void()>& work);

template <class... Arrays>
Outputs outputsOf(const Arrays&... arrays)
{
  return { bytesOf(arrays)... };
}

} // namespace spindrift
