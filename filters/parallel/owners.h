// Which rank computes each point's results.
#pragma once

#include "filters/parallel/region.h"
#include "filters/parallel/route.h"

namespace spindrift::filters
{

/// Collective. None if the ranks already hold compact and even parts, each empty or with at least
/// `fewest` particles. Otherwise space is cut by a k-d tree, and this takes each point to its
/// part's rank.
std::optional<Route> routeToOwners(
  const Communicator& comm, const Space& space, const CloudView& cloud, std::size_t fewest);

} // namespace spindrift::filters
