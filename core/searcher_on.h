// Every analysis, on one Device. Each back end compiles this once.
#pragma once

#include "core/density.h"
#include "core/neighbor_lists.h"
#include "core/searcher.h"

namespace spindrift
{

template <class Device>
class SearcherOn final : public Searcher
{
public:
  SearcherOn(Device device, const Cloud& cloud, const SearchParameters& parameters)
    : device_(std::move(device))
    , search_(device_, cloud, parameters)
    , lists_(search_)
  {
  }

  CloudSummary summary() const override { return search_.summary(); }

  NeighborTotals count(const Span<PointId>& counts, const Progress& progress) override
  {
    const NeighborTotals totals = lists_.totals(progress);
    lists_.copyCounts(counts);
    device_.synchronize();
    return totals;
  }

  void fillTable(
    const Span<std::int64_t>& offsets, const Span<PointId>& ids, const Progress& progress) override
  {
    lists_.fillTable(offsets, ids, progress);
    device_.synchronize();
  }

  void fillPairs(const PairOutputs& outputs, const Progress& progress) override
  {
    lists_.fillPairs(outputs, progress);
    device_.synchronize();
  }

  void density(const DensityParameters& parameters, const RealOutput& density,
    const Span<PointId>& counts, const Progress& progress) override
  {
    computeDensity(search_, parameters, density, counts, progress);
    device_.synchronize();
  }

private:
  Device device_;
  Search<Device> search_;
  NeighborLists<Device> lists_;
};

} // namespace spindrift
