#pragma once

#include "core/base/progress.h"
#include "core/search/cell_list.h"
#include "cpu/buffer.h"

namespace spindrift::cpu
{

/// Sorts `ids` stably by key. Fills `starts` with each cell's offset, followed by the total size.
SPINDRIFT_EXPORT void sortIntoCells(Buffer<std::uint32_t> keys, Buffer<PointId>& ids,
  const Buffer<Slot>& starts, const Progress& progress);

} // namespace spindrift::cpu
