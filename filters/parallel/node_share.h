// How the ranks on one machine divide it.
#pragma once

#include "filters/parallel/communicator.h"

namespace spindrift::filters
{

struct NodeShare
{
  /// Among the ranks on this machine.
  int localRank = 0;
  int localRanks = 1;
  /// The cores that this rank may run on, divided among the ranks that may too. 0 for a lone rank.
  int threads = 0;
};

/// Collective.
NodeShare shareNode(const Communicator& comm);

} // namespace spindrift::filters
