#pragma once

#include "filters/parallel/route.h"

namespace spindrift::filters
{

/// Collective. A route that takes all items with the same key to the same rank.
Route routeByKey(const Communicator& comm, const std::vector<std::uint64_t>& keys);

/// Collective. For each key, 1 if it occurs more than once on all ranks together, and otherwise 0.
std::vector<std::uint8_t> areShared(
  const Communicator& comm, const std::vector<std::uint64_t>& keys);

/// Collective. Whether any key occurs more than once on all ranks together.
bool isAnyShared(const Communicator& comm, const std::vector<std::uint64_t>& keys);

} // namespace spindrift::filters
