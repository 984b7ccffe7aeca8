#pragma once

#include "core/base/progress.h"

#include <cstddef>

namespace spindrift::cpu
{

/// Has the system map a large array's pages, in parallel, and changes no byte. A task that writes
/// all over a fresh array could not be aborted during its page faults.
void mapPages(void* memory, std::size_t bytes, const Progress& progress);

} // namespace spindrift::cpu
