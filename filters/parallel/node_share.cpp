#include "filters/parallel/node_share.h"

#include "cpu/control_groups.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

namespace spindrift::filters
{

NodeShare shareNode(const Communicator& comm)
{
  if (comm.isSerial())
  {
    return {};
  }
  struct Seat
  {
    std::array<char, HOST_NAME_MAX + 1> host;
    cpu_set_t cores;
  };
  Seat own{};
  gethostname(own.host.data(), own.host.size());
  sched_getaffinity(0, sizeof own.cores, &own.cores);

  NodeShare share{ 0, 0, 0 };
  double rivals = 0;
  int rank = 0;
  for (const Seat& seat : comm.each(own))
  {
    if (seat.host == own.host)
    {
      cpu_set_t common;
      CPU_AND(&common, &seat.cores, &own.cores);
      rivals += CPU_COUNT(&common) > 0 ? 1 : 0;
      share.localRank += rank < comm.rank() ? 1 : 0;
      ++share.localRanks;
    }
    ++rank;
  }
  const double cores = std::min<double>(
    CPU_COUNT(&own.cores) / std::max(rivals, 1.0), cpu::coresUnderQuota() / share.localRanks);
  share.threads = std::max(1, static_cast<int>(cores));
  return share;
}

} // namespace spindrift::filters
