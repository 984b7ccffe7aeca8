#include "engine/neighbor_search.h"

#include "cpu/backend.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"

#include <algorithm>

namespace spindrift
{
namespace
{

/// Below this, Auto stays on the CPU: it is done in a few milliseconds, and CUDA is never started.
constexpr std::size_t kFewestPointsForGpu = 50000;

bool areOnDevice(const VolumeParameters& volumes)
{
  return anyOnDevice(volumes.sph.masses, volumes.densities, volumes.volumes);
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
  choice_.start(execution_, inputOnDevice_, cloud_.size() >= kFewestPointsForGpu,
    [&](const auto& gpu)
    {
      searcher_ = cuda::makeSearcher(
        gpu, execution_.stream, cloud_, parameters_, Progress(execution_.progress));
    });
  if (backend() == Backend::CPU)
  {
    refuseDeviceMemory(inputOnDevice_);
    searcher_ = cpu::makeSearcher(cloud_, parameters_, Progress(execution_.progress));
  }
}

NeighborSearch::~NeighborSearch() = default;

template <class Work>
void NeighborSearch::run(bool usesDeviceMemory, const Work& work)
{
  const auto startOnCpu = [&]
  {
    searcher_ = cpu::makeSearcher(cloud_, parameters_, Progress(execution_.progress).at(0));
    totals_.reset();
  };
  choice_.run(usesDeviceMemory, startOnCpu, [&] { work(Progress(execution_.progress)); });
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

void NeighborSearch::nearestDistances(const RealOutput& distances)
{
  if (parameters_.criterion != Criterion::Nearest)
  {
    throw Error("The distances to k-th neighbors exist under Criterion Nearest only.");
  }
  checkArray(distances, cloud_.size(), "distances");
  run(onDevice(distances), [&](const Progress&) { searcher_->nearestDistances(distances); });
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

void NeighborSearch::volumes(const VolumeParameters& parameters, const Span<double>& volumes)
{
  checkVolumes(parameters, parameters_, cloud_.size());
  checkArray(volumes, cloud_.size(), "volumes");
  run(areOnDevice(parameters) || onDevice(volumes),
    [&](const Progress& progress) { searcher_->volumes(parameters, volumes, progress); });
}

void NeighborSearch::gradient(
  const VolumeParameters& parameters, const FieldInput& field, const GradientOutputs& outputs)
{
  checkVolumes(parameters, parameters_, cloud_.size());
  checkGradient(field, outputs, cloud_.size());
  run(areOnDevice(parameters) ||
      anyOnDevice(field.values, outputs.gradient, outputs.rank, outputs.divergence,
        outputs.vorticity, outputs.qCriterion),
    [&](const Progress& progress) { searcher_->gradient(parameters, field, outputs, progress); });
}

void NeighborSearch::freeSurface(const DensityParameters& parameters, const SurfaceOutputs& outputs)
{
  checkDensity(parameters, parameters_, cloud_.size());
  checkArray(outputs.measure, cloud_.size(), "measure");
  checkArray(outputs.normals, 3 * cloud_.size(), "normals");
  run(anyOnDevice(parameters.masses, outputs.measure, outputs.normals),
    [&](const Progress& progress) { searcher_->freeSurface(parameters, outputs, progress); });
}

PointId NeighborSearch::clusters(const ClusterOutputs& outputs, PointId minimumSize)
{
  checkClusters(outputs, minimumSize, parameters_.criterion, cloud_.size());
  PointId count = 0;
  run(anyOnDevice(outputs.ids, outputs.sizes),
    [&](const Progress& progress) { count = searcher_->clusters(minimumSize, outputs, progress); });
  return count;
}

void NeighborSearch::setFields(ResampleParameters parameters)
{
  checkVolumes(parameters.volumes, parameters_, cloud_.size());
  for (const FieldInput& field : parameters.fields)
  {
    checkField(field, cloud_.size());
  }
  searcher_->forgetFields();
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
  run(fieldsAreOnDevice() || anyOnDevice(targets, outputs.weights) ||
      std::any_of(outputs.fields.begin(), outputs.fields.end(),
        [](const RealOutput& field) { return onDevice(field); }),
    [&](const Progress& progress) { searcher_->resample(fields(), cloud, outputs, progress); });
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
  run(fieldsAreOnDevice(),
    [&](const Progress& progress) { searcher_->mesh(fields(), parameters, checked, progress); });
}

} // namespace spindrift
