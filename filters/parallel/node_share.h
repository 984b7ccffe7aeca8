// How the ranks on one machine share its cores and other resources.
#pragma once

#include "filters/parallel/communicator.h"

namespace spindrift::filters
{

struct NodeShare
{
  /// This rank's index among the ranks on this machine.
  int localRank = 0;
  int localRanks = 1;
  /// The number of cores that this rank may run on, divided by the number of ranks that compete for
  /// them. 0 in a serial run.
  int threads = 0;
};

/// Collective.
NodeShare shareNode(const Communicator& comm);

} // namespace spindrift::filters
