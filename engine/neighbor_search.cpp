#include "engine/neighbor_search.h"

#include "cpu/backend.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"

namespace spindrift
{
namespace
{

/// Below this, Auto stays on the CPU: it is done in a few milliseconds, and CUDA is never started.
constexpr std::size_t kFewestPointsForGpu = 50000;

} // namespace

NeighborSearch::NeighborSearch(Cloud cloud, SearchParameters parameters, Execution execution)
  : cloud_(cloud)
  , parameters_(std::move(parameters))
  , execution_(std::move(execution))
  , inputOnDevice_(anyOnDevice(cloud_.coordinates, cloud_.roles, parameters_.radii))
{
  checkCloud(cloud_);
  checkSearch(parameters_, cloud_.size());
  choice_.start(execution_, inputOnDevice_, cloud_.size() >= kFewestPointsForGpu,
    [&](const auto& gpu)
    { searcher_ = cuda::makeSearcher(gpu, execution_.stream, cloud_, parameters_); });
  if (backend() == Backend::CPU)
  {
    refuseDeviceMemory(inputOnDevice_);
    searcher_ = cpu::makeSearcher(cloud_, parameters_);
  }
}

NeighborSearch::~NeighborSearch() = default;

template <class Work>
void NeighborSearch::run(bool usesDeviceMemory, const Work& work)
{
  const Progress progress(execution_.progress);
  if (backend() == Backend::GPU)
  {
    try
    {
      work(progress);
      return;
    }
    catch (const DeviceError& error)
    {
      choice_.leaveGpu(
        error, usesDeviceMemory, [&] { searcher_ = cpu::makeSearcher(cloud_, parameters_); });
      totals_.reset();
    }
  }
  refuseDeviceMemory(usesDeviceMemory);
  work(progress);
}

Progress NeighborSearch::countBeforeFilling(const Progress& progress)
{
  if (totals_)
  {
    return progress;
  }
  totals_ = searcher_->count({}, progress.part(0, 2));
  return progress.part(1, 2);
}

CloudSummary NeighborSearch::summary() const
{
  return searcher_->summary();
}

NeighborTotals NeighborSearch::count(const Span<PointId>& counts)
{
  checkOptionalArray(counts, cloud_.size(), "counts");
  run(onDevice(counts),
    [&](const Progress& progress) { totals_ = searcher_->count(counts, progress); });
  return *totals_;
}

void NeighborSearch::table(const Span<std::int64_t>& offsets, const Span<PointId>& ids)
{
  checkArray(offsets, cloud_.size() + 1, "offsets");
  run(anyOnDevice(offsets, ids),
    [&](const Progress& progress)
    {
      const Progress rest = countBeforeFilling(progress);
      checkArray(ids, totals_->entries, "ids");
      searcher_->fillTable(offsets, ids, rest);
    });
}

void NeighborSearch::pairs(const PairOutputs& outputs)
{
  run(anyOnDevice(outputs.pairs, outputs.distances, outputs.overlaps, outputs.crossesBoundary),
    [&](const Progress& progress)
    {
      const Progress rest = countBeforeFilling(progress);
      checkPairOutputs(outputs, parameters_.criterion, totals_->pairs);
      searcher_->fillPairs(outputs, rest);
    });
}

void NeighborSearch::density(
  const DensityParameters& parameters, const RealOutput& density, const Span<PointId>& counts)
{
  checkDensity(parameters, parameters_, cloud_.size());
  checkArray(density, cloud_.size(), "density");
  checkOptionalArray(counts, cloud_.size(), "counts");
  run(anyOnDevice(parameters.masses, density, counts),
    [&](const Progress& progress) { searcher_->density(parameters, density, counts, progress); });
}

} // namespace spindrift
