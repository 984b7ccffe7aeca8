#pragma once

#include "core/base/progress.h"
#include "core/base/staging.h"

#include <functional>
#include <vector>

namespace spindrift
{

using Outputs = std::vector<Span<std::byte>>;

/// Before the CPU walks, since a walk writes all over its outputs. See cpu::mapPages().
void mapOutputs(const Outputs& outputs, const Progress& progress);

/// Calls work() on this thread, while others have the system map the pages of its host outputs.
/// For a fresh array that takes as long as the GPU's work, during which the host would be idle.
void whileMapping(const Outputs& outputs, const std::function<void()>& work);

template <class... Arrays>
Outputs outputsOf(const Arrays&... arrays)
{
  return { bytesOf(arrays)... };
}

} // namespace spindrift
