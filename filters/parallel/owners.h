// Which rank computes each point's results.
#pragma once

#include "filters/parallel/region.h"
#include "filters/parallel/route.h"

namespace spindrift::filters
{

/// Collective. Cuts space with a k-d tree into one region per rank, and returns the route that
/// takes each point to its region's rank. Returns no route if the partitions are already compact
/// and balanced, and each is empty or has at least `fewest` particles. With `keepsCopiesTogether`,
/// duplicate points always go to the rank of their originals.
std::optional<Route> routeToOwners(const Communicator& comm, const Space& space,
  const CloudView& cloud, std::size_t fewest, bool keepsCopiesTogether);

} // namespace spindrift::filters
