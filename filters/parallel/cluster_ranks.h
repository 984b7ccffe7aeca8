#pragma once

#include "engine/clusters/shared_cloud.h"
#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

/// A filter's search, for the engine's measures of clusters.
class ClusterRanks final : public Ranks
{
public:
  explicit ClusterRanks(RankSearch& search);

  SharedCloud cloud() const;

  bool isSerial() const override { return comm_.isSerial(); }
  bool isRoot() const override { return comm_.isRoot(); }
  AllGather gatherer() const override { return comm_.gatherer(); }
  std::int64_t totalBefore(std::int64_t own) const override { return comm_.totalBefore(own); }
  std::vector<double> totals(const std::vector<double>& own) const override;
  Span<const PointId> idsInOtherHalos() const override;
  std::vector<std::int64_t> ofHalo(const std::vector<std::int64_t>& ofOwned) const override;

private:
  Bytes bytesToRoot(const Bytes& items, std::size_t itemBytes) const override;
  Bytes bytesFromRoot(
    const Bytes& answers, std::size_t itemBytes, std::size_t asked) const override;

  RankSearch& search_;
  const Communicator& comm_;
};

} // namespace spindrift::filters
