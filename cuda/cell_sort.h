#pragma once

#include "core/cell_list.h"
#include "cuda/buffer.h"

namespace spindrift::cuda
{

/// Sorts `ids` stably by key, and returns where each cell starts, and after them the size.
Buffer<Slot> sortIntoCells(
  const Queue& queue, Buffer<std::uint32_t> keys, Buffer<PointId>& ids, std::uint32_t cellCount);

} // namespace spindrift::cuda
