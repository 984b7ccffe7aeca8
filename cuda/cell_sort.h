#pragma once

#include "core/search/cell_list.h"
#include "cuda/buffer.h"

namespace spindrift::cuda
{

/// Sorts `ids` stably by key. Fills `starts` with each cell's offset, followed by the total size.
void sortIntoCells(
  const Queue& queue, Buffer<std::uint32_t> keys, Buffer<PointId>& ids, const Buffer<Slot>& starts);

} // namespace spindrift::cuda
