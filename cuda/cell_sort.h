#pragma once

#include "core/search/cell_list.h"
#include "cuda/buffer.h"

namespace spindrift::cuda
{

/// Sorts `ids` stably by key, and fills in where each cell starts, and after them the size.
void sortIntoCells(
  const Queue& queue, Buffer<std::uint32_t> keys, Buffer<PointId>& ids, const Buffer<Slot>& starts);

} // namespace spindrift::cuda
