#include "engine/neighbor_search.h"

#include "core/text.h"
#include "cpu/backend.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"

namespace spindrift
{
namespace
{

/// Below this, Auto stays on the CPU: it is done in a few milliseconds, and CUDA is never started.
constexpr std::size_t kFewestPointsForGpu = 50000;

void refuseDeviceMemory(bool usesDeviceMemory)
{
  if (usesDeviceMemory)
  {
    throw Error("An array is in device memory, and the search runs on the CPU. Set Backend to GPU, "
                "or pass host memory.");
  }
}

} // namespace

NeighborSearch::NeighborSearch(Cloud cloud, SearchParameters parameters, Execution execution)
  : cloud_(cloud)
  , parameters_(std::move(parameters))
  , execution_(std::move(execution))
  , inputOnDevice_(anyOnDevice(cloud_.coordinates, cloud_.roles, parameters_.radii))
{
  checkCloud(cloud_);
  checkSearch(parameters_, cloud_.size());
  const Backend wanted = execution_.backend;
  if (wanted != Backend::Auto && wanted != Backend::GPU && wanted != Backend::CPU)
  {
    throw Error(
      text("Backend is ", static_cast<int>(wanted), ". Use 0 (Auto), 1 (GPU) or 2 (CPU)."));
  }

  const bool needsGpu = wanted == Backend::GPU || (wanted == Backend::Auto && inputOnDevice_);
  const bool gainsFromGpu = wanted == Backend::Auto && cloud_.size() >= kFewestPointsForGpu;
  if (!(needsGpu || gainsFromGpu) || !startGpu(needsGpu))
  {
    refuseDeviceMemory(inputOnDevice_);
    searcher_ = cpu::makeSearcher(cloud_, parameters_);
  }
}

NeighborSearch::~NeighborSearch() = default;

bool NeighborSearch::startGpu(bool required)
{
  Workspace own;
  Workspace& workspace = execution_.workspace != nullptr ? *execution_.workspace : own;
  if (const std::string reason = workspace.whyNoGpu(); !reason.empty())
  {
    if (required)
    {
      throw DeviceError(
        text("Backend is GPU, and no GPU is usable. ", reason, " Set Backend to Auto or CPU."));
    }
    return false;
  }
  try
  {
    searcher_ = cuda::makeSearcher(workspace.gpu_, execution_.stream, cloud_, parameters_);
    backend_ = Backend::GPU;
  }
  catch (const DeviceError& error)
  {
    noteGpuFailure(error, required);
  }
  return backend_ == Backend::GPU;
}

void NeighborSearch::noteGpuFailure(const DeviceError& cause, bool required)
{
  if (required)
  {
    throw DeviceError(text(cause.what(), " With Backend set to CPU the job needs no GPU."));
  }
  gpuFailure_ = cause.what();
}

template <class Work>
void NeighborSearch::run(bool usesDeviceMemory, const Work& work)
{
  const Progress progress(execution_.progress);
  if (backend_ == Backend::GPU)
  {
    try
    {
      work(progress);
      return;
    }
    catch (const DeviceError& error)
    {
      noteGpuFailure(
        error, execution_.backend == Backend::GPU || inputOnDevice_ || usesDeviceMemory);
      searcher_ = cpu::makeSearcher(cloud_, parameters_);
      backend_ = Backend::CPU;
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
