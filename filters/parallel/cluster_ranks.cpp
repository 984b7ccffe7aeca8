#include "filters/parallel/cluster_ranks.h"

namespace spindrift::filters
{

ClusterRanks::ClusterRanks(RankSearch& search)
  : search_(search)
  , comm_(search.comm())
{
}

SharedCloud ClusterRanks::cloud() const
{
  return { *this, search_.cloud(), search_.owned(), search_.parameters(), search_.execution(),
    search_.summary(), search_.engine() };
}

std::vector<double> ClusterRanks::totals(const std::vector<double>& own) const
{
  return comm_.totals(own);
}

Span<const PointId> ClusterRanks::idsInOtherHalos() const
{
  return hostSpan(search_.haloRoute().sentIds());
}

std::vector<std::int64_t> ClusterRanks::ofHalo(const std::vector<std::int64_t>& ofOwned) const
{
  return search_.haloRoute().forward(ofOwned);
}

Ranks::Bytes ClusterRanks::bytesToRoot(const Bytes& items, std::size_t itemBytes) const
{
  const Route route = Route::toRoot(comm_, items.size() / itemBytes);
  Bytes arrived(route.received() * itemBytes);
  route.forward(items.data(), arrived.data(), itemBytes);
  return arrived;
}

Ranks::Bytes ClusterRanks::bytesFromRoot(
  const Bytes& answers, std::size_t itemBytes, std::size_t asked) const
{
  Bytes returned(asked * itemBytes);
  Route::toRoot(comm_, asked).backward(answers.data(), returned.data(), itemBytes);
  return returned;
}

} // namespace spindrift::filters
