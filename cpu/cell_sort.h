#pragma once

#include "core/base/progress.h"
#include "core/search/cell_list.h"
#include "cpu/buffer.h"

namespace spindrift::cpu
{

/// Sorts `ids` stably by key, and fills in where each cell starts, and after them the size.
void sortIntoCells(Buffer<std::uint32_t> keys, Buffer<PointId>& ids, const Buffer<Slot>& starts,
  const Progress& progress);

} // namespace spindrift::cpu
