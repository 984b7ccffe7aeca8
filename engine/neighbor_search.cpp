#include "spindrift/neighbor_search.h"

#include "cpu/backend.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"
#include "engine/gpu_search.h"
#include "engine/host/page_faults.h"
#include "engine/tuning.h"

#include <algorithm>
#include <utility>

namespace spindrift
{
namespace
{

bool areOnDevice(const VolumeParameters& volumes)
{
  return anyOnDevice(volumes.sph.masses, volumes.densities, volumes.volumes);
}

/// Returns the totals, and the progress that is left for filling.
std::pair<NeighborTotals, Progress> countBeforeFilling(
  Searcher& searcher, bool counted, const Progress& progress)
{
  const double counting = counted ? 0 : 0.5;
  return { searcher.count({}, progress.between(0, counting)), progress.between(counting, 1) };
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
  execution_.progress = choice_.stayingOnDevice(std::move(execution_.progress));
  const Progress progress(execution_.progress, &shownShare_);
  choice_.start(execution_, inputOnDevice_, cloud_.size() >= tuning::kFewestPointsForGpu,
    [&](const auto& gpu)
    {
      auto search = std::make_unique<GpuSearch>(
        [this, gpu](const auto&... arguments) {
          return cuda::makeSearcher(
            gpu, execution_.stream, execution_.deviceMemoryLimit, arguments...);
        },
        cloud_, parameters_);
      search->run(
        inputOnDevice_, progress, [&](Searcher& searcher) { summary_ = searcher.summary(); });
      onGpu_ = std::move(search);
    });
  if (backend() == Backend::CPU)
  {
    refuseDeviceMemory(inputOnDevice_);
    onCpu_ = cpu::makeSearcher(cloud_, parameters_, progress);
    summary_ = onCpu_->summary();
  }
}

NeighborSearch::~NeighborSearch()
{
  choice_.finish([this] { onGpu_.reset(); });
}

void NeighborSearch::run(const Outputs& outputs, bool readsDeviceMemory,
  const std::function<void(Searcher&, const Progress&)>& work)
{
  const bool usesDeviceMemory = readsDeviceMemory ||
    std::any_of(
      outputs.begin(), outputs.end(), [](const auto& output) { return onDevice(output); });
  shownShare_ = 0;
  const Progress progress(execution_.progress, &shownShare_);
  const auto workWith = [&](Searcher& searcher)
  {
    if (std::exchange(fieldsAreNew_, false))
    {
      searcher.forgetFields();
    }
    work(searcher, progress);
  };
  choice_.run(
    usesDeviceMemory,
    [&]
    {
      onCpu_ = cpu::makeSearcher(cloud_, parameters_, progress.at(0));
      onGpu_.reset();
    },
    [&]
    {
      if (onGpu_)
      {
        onGpu_->run(usesDeviceMemory || inputOnDevice_, progress.at(0), workWith);
      }
      else
      {
        mapOutputs(outputs, progress);
        workWith(*onCpu_);
      }
    });
}

std::size_t NeighborSearch::pieces() const
{
  return onGpu_ ? onGpu_->numberOfPieces() : 1;
}

CloudSummary NeighborSearch::summary() const
{
  return summary_;
}

void NeighborSearch::nearestDistances(const RealOutput& distances)
{
  if (parameters_.criterion != Criterion::Nearest)
  {
    throw Error("The distances to k-th neighbors exist under Criterion Nearest only.");
  }
  checkArray(distances, cloud_.size(), "distances");
  run(outputsOf(distances), false,
    [&](Searcher& searcher, const Progress&) { searcher.nearestDistances(distances); });
}

NeighborTotals NeighborSearch::count(const Span<PointId>& counts)
{
  checkOptionalArray(counts, cloud_.size(), "counts");
  NeighborTotals totals;
  run(outputsOf(counts), false,
    [&](Searcher& searcher, const Progress& progress)
    { totals = searcher.count(counts, progress); });
  counted_ = true;
  return totals;
}

void NeighborSearch::table(const Span<std::int64_t>& offsets, const Span<PointId>& ids)
{
  checkArray(offsets, cloud_.size() + 1, "offsets");
  run(outputsOf(offsets, ids), false,
    [&](Searcher& searcher, const Progress& progress)
    {
      const auto [totals, rest] = countBeforeFilling(searcher, counted_, progress);
      checkArray(ids, totals.entries, "ids");
      searcher.fillTable(offsets, ids, rest);
    });
}

void NeighborSearch::pairs(const PairOutputs& outputs)
{
  run(outputsOf(outputs.pairs, outputs.distances, outputs.overlaps, outputs.crossesBoundary), false,
    [&](Searcher& searcher, const Progress& progress)
    {
      const auto [totals, rest] = countBeforeFilling(searcher, counted_, progress);
      checkPairOutputs(outputs, parameters_.criterion, totals.pairs);
      searcher.fillPairs(outputs, rest);
    });
}

void NeighborSearch::density(
  const DensityParameters& parameters, const RealOutput& density, const Span<PointId>& counts)
{
  checkDensity(parameters, parameters_, cloud_.size());
  checkArray(density, cloud_.size(), "density");
  checkOptionalArray(counts, cloud_.size(), "counts");
  const Outputs outputs = outputsOf(density, counts);
  run(outputs, onDevice(parameters.masses),
    [&](Searcher& searcher, const Progress& progress)
    { whileMapping(outputs, [&] { searcher.density(parameters, density, counts, progress); }); });
}

void NeighborSearch::volumes(const VolumeParameters& parameters, const Span<double>& volumes)
{
  checkVolumes(parameters, parameters_, cloud_.size());
  checkArray(volumes, cloud_.size(), "volumes");
  run(outputsOf(volumes), areOnDevice(parameters),
    [&](Searcher& searcher, const Progress& progress)
    { searcher.volumes(parameters, volumes, progress); });
}

void NeighborSearch::gradient(
  const VolumeParameters& parameters, const FieldInput& field, const GradientOutputs& outputs)
{
  checkVolumes(parameters, parameters_, cloud_.size());
  checkGradient(field, outputs, cloud_.size());
  run(outputsOf(
        outputs.gradient, outputs.rank, outputs.divergence, outputs.vorticity, outputs.qCriterion),
    areOnDevice(parameters) || onDevice(field.values),
    [&](Searcher& searcher, const Progress& progress)
    { searcher.gradient(parameters, field, outputs, progress); });
}

void NeighborSearch::freeSurface(const DensityParameters& parameters, const SurfaceOutputs& outputs)
{
  checkDensity(parameters, parameters_, cloud_.size());
  checkArray(outputs.measure, cloud_.size(), "measure");
  checkArray(outputs.normals, 3 * cloud_.size(), "normals");
  run(outputsOf(outputs.measure, outputs.normals), onDevice(parameters.masses),
    [&](Searcher& searcher, const Progress& progress)
    { searcher.freeSurface(parameters, outputs, progress); });
}

PointId NeighborSearch::clusters(const ClusterOutputs& outputs, PointId minimumSize)
{
  checkClusters(outputs, minimumSize, parameters_.criterion, cloud_.size());
  PointId count = 0;
  run(outputsOf(outputs.ids, outputs.sizes), false,
    [&](Searcher& searcher, const Progress& progress)
    { count = searcher.clusters(minimumSize, outputs, progress); });
  return count;
}

void NeighborSearch::setFields(ResampleParameters parameters)
{
  checkVolumes(parameters.volumes, parameters_, cloud_.size());
  for (const FieldInput& field : parameters.fields)
  {
    checkField(field, cloud_.size());
  }
  fieldsAreNew_ = true;
  fields_ = std::move(parameters);
}

const ResampleParameters& NeighborSearch::fields() const
{
  if (!fields_)
  {
    throw Error("There is nothing to resample or mesh. Call setFields() first.");
  }
  return *fields_;
}

bool NeighborSearch::fieldsAreOnDevice() const
{
  const ResampleParameters& all = fields();
  return areOnDevice(all.volumes) ||
    std::any_of(all.fields.begin(), all.fields.end(),
      [](const FieldInput& field) { return onDevice(field.values); });
}

void NeighborSearch::resample(const RealInput& targets, const ResampleOutputs& outputs)
{
  const Cloud cloud{ targets, {} };
  checkResample(fields(), cloud, outputs);
  Outputs arrays = outputsOf(outputs.weights);
  for (const RealOutput& field : outputs.fields)
  {
    arrays.push_back(bytesOf(field));
  }
  run(arrays, fieldsAreOnDevice() || onDevice(targets),
    [&](Searcher& searcher, const Progress& progress)
    { searcher.resample(fields(), cloud, outputs, progress); });
}

void NeighborSearch::mesh(const MeshParameters& parameters, const MeshAllocator& allocate)
{
  checkMesh(parameters);
  const MeshAllocator checked = [&](const MeshSize& size)
  {
    const MeshOutputs outputs = allocate(size);
    checkMeshOutputs(outputs, size);
    refuseDeviceMemory(
      backend() == Backend::CPU && anyOnDevice(outputs.points, outputs.normals, outputs.cells));
    return outputs;
  };
  run({}, fieldsAreOnDevice(),
    [&](Searcher& searcher, const Progress& progress)
    { searcher.mesh(fields(), parameters, checked, progress); });
}

} // namespace spindrift
