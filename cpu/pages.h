#pragma once

#include "core/base/progress.h"

#include <cstddef>

namespace spindrift::cpu
{

/// Pre-faults a large array's pages in parallel, without changing any byte. Otherwise a task that
/// writes all over a new array could not be aborted during its page faults.
void mapPages(void* memory, std::size_t bytes, const Progress& progress);

} // namespace spindrift::cpu
