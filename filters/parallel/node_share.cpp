#include "filters/parallel/node_share.h"

#include "platform/system.h"

#include <algorithm>

namespace spindrift::filters
{

NodeShare shareNode(const Communicator& comm)
{
  if (comm.isSerial())
  {
    return {};
  }
  const platform::Seat own = platform::ownSeat();
  NodeShare share{ 0, 0, 0 };
  double rivals = 0;
  int rank = 0;
  for (const platform::Seat& seat : comm.each(own))
  {
    if (seat.host == own.host)
    {
      rivals += (seat.cores & own.cores).any() ? 1 : 0;
      share.localRank += rank < comm.rank() ? 1 : 0;
      ++share.localRanks;
    }
    ++rank;
  }
  const double cores = std::min<double>(
    own.cores.count() / std::max(rivals, 1.0), platform::coresUnderQuota() / share.localRanks);
  share.threads = std::max(1, static_cast<int>(cores));
  return share;
}

} // namespace spindrift::filters
