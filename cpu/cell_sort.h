#pragma once

#include "core/cell_list.h"
#include "cpu/buffer.h"

namespace spindrift::cpu
{

/// Sorts `ids` stably by key, and returns where each cell starts, and after them the size.
Buffer<Slot> sortIntoCells(
  Buffer<std::uint32_t> keys, Buffer<PointId>& ids, std::uint32_t cellCount);

} // namespace spindrift::cpu
