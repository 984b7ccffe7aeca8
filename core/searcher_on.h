// Every kind of search, on one Device. Each back end compiles this once.
#pragma once

#include "core/analyses/cluster_table.h"
#include "core/analyses/clusters.h"
#include "core/analyses/half_list.h"
#include "core/analyses/mesh/mesher.h"
#include "core/analyses/neighbor_lists.h"
#include "core/analyses/resample.h"
#include "core/search/nearest/finder.h"
#include "core/searcher.h"

#include <optional>
#include <utility>

namespace spindrift
{

template <class Device>
class SearcherOn final : public BackendSearcher
{
public:
  SearcherOn(
    Device device, const Cloud& cloud, const SearchParameters& parameters, const Progress& progress)
    : device_(std::move(device))
    , search_(device_, cloud, parameters)
    , lists_(search_)
    , halfList_(search_)
  {
    if (parameters.criterion == Criterion::Nearest)
    {
      nearest_ = nearest::findDistances(search_, progress);
      search_.useSupports(nearest_.radii.data());
    }
  }

  CloudSummary summary() const override { return search_.summary(); }

  void nearestDistances(const RealOutput& distances) override
  {
    copyReals(device_, nearest_.distances, distances);
    device_.synchronize();
  }

  void nearestRadii(const Span<double>& radii) override
  {
    copyReals(device_, nearest_.radii, radii);
    device_.synchronize();
  }

  NeighborTotals count(const Span<PointId>& counts, const Progress& progress) override
  {
    const NeighborTotals totals = lists_.totals(progress);
    lists_.copyCounts(counts, false);
    device_.synchronize();
    return totals;
  }

  void countPairs(const Span<PointId>& counts) override
  {
    lists_.copyCounts(counts, true);
    device_.synchronize();
  }

  void skip(const Span<const bool>& flags) override { search_.skip(flags); }

  void renumber(const Span<const PointId>& newIds) override { lists_.renumber(newIds); }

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

  std::int64_t countPairsInAnyOrder(const Progress& progress) override
  {
    return halfList_.applies() ? halfList_.count(progress) : lists_.totals(progress).pairs;
  }

  void fillPairsInAnyOrder(const PairOutputs& outputs, const Progress& progress) override
  {
    if (!halfList_.applies())
    {
      fillPairs(outputs, progress);
      return;
    }
    lists_.fillPairsWith(outputs, progress,
      [this](Pair* pairs, const Progress& filling) { halfList_.fill(pairs, filling); });
    device_.synchronize();
  }

  void run(const AnalysisJob& job, const Progress& progress) override
  {
    runAnalysis(search_, Direction::QueriesToSources, job, progress);
    device_.synchronize();
  }

  void volumes(const VolumeParameters& parameters, const Span<double>& volumes,
    const Progress& progress) override
  {
    copyReals(device_, computeVolumes(search_, parameters, progress), volumes);
    device_.synchronize();
  }

  PointId clusters(
    PointId minimumSize, const ClusterOutputs& outputs, const Progress& progress) override
  {
    const bool isDense = isTooDenseToWalk(search_);
    // The walk that joins the clusters can count the neighbors too, if it meets the same ones.
    const bool countsOnTheWay = !isDense && search_.rule().criterion == Criterion::Radius &&
      search_.visitsEveryPoint(Direction::BothWays) && !search_.survey().hasAny(kOneSided);
    auto counts = device_.template allocate<PointId>(
      outputs.countHistogram.size > 0 ? search_.cloud().size : 0);
    if (!countsOnTheWay && counts.size() > 0)
    {
      count({ counts.data(), counts.size(), Device::kMemory }, progress.at(0));
    }
    const Roles members = membersFor(outputs);
    const auto roots = isDense
      ? findDenseRoots(search_, members, progress)
      : findRoots(search_, members, countsOnTheWay ? counts.data() : nullptr, progress);
    fillCountHistogram(device_, std::exchange(counts, {}), outputs.countHistogram);
    const PointId found = numberClusters(device_, roots, search_.originals(), minimumSize, outputs);
    device_.synchronize();
    return found;
  }

  void clusterTable(const ClusterTableInputs& inputs, const ClusterTableOutputs& outputs) override
  {
    tabulateClusters(device_, search_.cloud(), search_.parameters().box, inputs, outputs);
    device_.synchronize();
  }

  void resample(const ResampleParameters& parameters, const Cloud& targets,
    const ResampleOutputs& outputs, const Progress& progress) override
  {
    const Progress rest = prepareFields(parameters, progress);
    resampler_->run(targets, outputs, rest);
    device_.synchronize();
  }

  void mesh(const ResampleParameters& fields, const MeshParameters& parameters,
    const MeshAllocator& allocate, const Progress& progress) override
  {
    const Progress rest = prepareFields(fields, progress);
    mesh::buildMesh(search_, fields.volumes.sph, resampler_->volumes(), parameters, allocate, rest);
    device_.synchronize();
  }

  void forgetFields() override { resampler_.reset(); }

private:
  /// Returns the range of the progress bar that is left for the caller's work.
  Progress prepareFields(const ResampleParameters& parameters, const Progress& progress)
  {
    if (resampler_)
    {
      return progress;
    }
    resampler_.emplace(search_, parameters, progress.part(0, 2));
    return progress.part(1, 2);
  }

  Device device_;
  Search<Device> search_;
  nearest::Distances<Device> nearest_;
  NeighborLists<Device> lists_;
  HalfList<Device> halfList_;
  std::optional<Resampler<Device>> resampler_;
};

} // namespace spindrift
