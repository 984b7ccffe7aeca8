#include "spindrift/neighbor_search.h"

#include "core/base/value_checks.h"
#include "cpu/backend.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"
#include "engine/gpu_search.h"
#include "engine/host/backend_choice.h"
#include "engine/host/page_faults.h"
#include "engine/host/shared_points.h"
#include "engine/tuning.h"
#include "spindrift/analyses/density.h"
#include "spindrift/analyses/free_surface.h"
#include "spindrift/analyses/gradient.h"

#include <algorithm>
#include <utility>

namespace spindrift
{
namespace
{

constexpr std::size_t kMostHistogramEntries = 4096;

bool areOnDevice(const VolumeParameters& volumes)
{
  return anyOnDevice(volumes.sph.masses, volumes.densities, volumes.volumes);
}

Outputs arraysOf(const PairOutputs& outputs)
{
  return outputsOf(
    outputs.pairs, outputs.distances, outputs.overlaps, outputs.crossesBoundary, outputs.shifts);
}

/// Returns the totals, and the range of the progress bar that is left for filling.
std::pair<NeighborTotals, Progress> countBeforeFilling(
  Searcher& searcher, bool counted, const Progress& progress)
{
  const double counting = counted ? 0 : 0.5;
  return { searcher.count({}, progress.between(0, counting)), progress.between(counting, 1) };
}

MakeSearcher makerOn(const std::shared_ptr<cuda::Context>& gpu, const Execution& execution)
{
  // A shared copy would escape the limit.
  const auto shared = execution.deviceMemoryLimit == kInfinity ? execution.sharedPoints : nullptr;
  return [gpu, shared, stream = execution.stream, limit = execution.deviceMemoryLimit](
           Cloud cloud, const SearchParameters& parameters, const Progress& progress)
  {
    std::shared_ptr<const RealInput> copy;
    if (shared && shared->areThoseOf(cloud))
    {
      copy = shared->on(gpu, stream);
      cloud.coordinates = *copy;
    }
    else if (shared)
    {
      // This is a piece, which needs all the room there is.
      shared->release();
    }
    auto searcher = cuda::makeSearcher(gpu, stream, limit, cloud, parameters, progress);
    searcher->keepAlive(std::move(copy));
    return searcher;
  };
}

} // namespace

/// What a search holds, and the choice of its back end.
class SPINDRIFT_HIDDEN NeighborSearch::State
{
public:
  State(Cloud givenCloud, SearchParameters givenParameters, Execution execution);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  /// Calls work() with the back end's searcher, and again with another if the GPU fails.
  void run(const Outputs& outputs, bool readsDeviceMemory,
    const std::function<void(Searcher&, const Progress&)>& work);

  /// Throws if setFields() has not been called.
  const ResampleParameters& fields() const;
  bool fieldsAreOnDevice() const;

  void checkShifts(const PairOutputs& outputs) const
  {
    if (outputs.shifts.size > 0)
    {
      checkTurns(parameters.box, summary);
    }
  }

  /// For the jobs that take only a point's nearest image.
  void refuseShortBox() const { checkBoxFitsRadius(parameters, summary.largestRadius); }

private:
  friend NeighborSearch;

  Cloud cloud;
  SearchParameters parameters;
  bool inputOnDevice;
  BackendChoice choice;
  Progress progress;
  std::unique_ptr<GpuSearch> onGpu;
  std::unique_ptr<Searcher> onCpu;
  CloudSummary summary;
  bool counted = false;
  bool fieldsAreNew = false;
  std::optional<ResampleParameters> givenFields;
};

NeighborSearch::State::State(
  Cloud givenCloud, SearchParameters givenParameters, Execution execution)
  : cloud(givenCloud)
  , parameters(std::move(givenParameters))
  , inputOnDevice(anyOnDevice(cloud.coordinates, cloud.roles, parameters.radii, parameters.types))
  , progress(choice.stayingOnDevice(std::move(execution.progress)))
{
  checkCloud(cloud);
  checkSearch(parameters, cloud.size());
  choice.start(execution, inputOnDevice, cloud.size() >= tuning::kFewestPointsForGpu,
    [&](const auto& gpu)
    {
      auto search = std::make_unique<GpuSearch>(makerOn(gpu, execution), cloud, parameters);
      search->run(
        inputOnDevice, progress, [&](Searcher& searcher) { summary = searcher.summary(); });
      onGpu = std::move(search);
    });
  if (choice.backend() == Backend::CPU)
  {
    refuseDeviceMemory(inputOnDevice);
    onCpu = cpu::makeSearcher(cloud, parameters, progress);
    summary = onCpu->summary();
  }
}

NeighborSearch::State::~State()
{
  choice.finish([this] { onGpu.reset(); });
}

void NeighborSearch::State::run(const Outputs& outputs, bool readsDeviceMemory,
  const std::function<void(Searcher&, const Progress&)>& work)
{
  const bool usesDeviceMemory = readsDeviceMemory ||
    std::any_of(
      outputs.begin(), outputs.end(), [](const auto& output) { return onDevice(output); });
  progress.rewind();
  const auto workWith = [&](Searcher& searcher)
  {
    if (std::exchange(fieldsAreNew, false))
    {
      searcher.forgetFields();
    }
    work(searcher, progress);
  };
  choice.run(
    usesDeviceMemory,
    [&]
    {
      onCpu = cpu::makeSearcher(cloud, parameters, progress.at(0));
      onGpu.reset();
    },
    [&]
    {
      if (onGpu)
      {
        onGpu->run(usesDeviceMemory || inputOnDevice, progress.at(0), workWith);
      }
      else
      {
        mapOutputs(outputs, progress);
        workWith(*onCpu);
      }
    });
}

const ResampleParameters& NeighborSearch::State::fields() const
{
  if (!givenFields)
  {
    throw Error("There is nothing to resample or mesh. Call setFields() first.");
  }
  return *givenFields;
}

bool NeighborSearch::State::fieldsAreOnDevice() const
{
  const ResampleParameters& all = fields();
  return areOnDevice(all.volumes) ||
    std::any_of(all.fields.begin(), all.fields.end(),
      [](const FieldInput& field) { return onDevice(field.values); });
}

NeighborSearch::NeighborSearch(Cloud cloud, SearchParameters parameters, Execution execution)
  : state_(std::make_unique<State>(cloud, std::move(parameters), std::move(execution)))
{
}

NeighborSearch::~NeighborSearch() = default;

Backend NeighborSearch::backend() const
{
  return state_->choice.backend();
}

const std::string& NeighborSearch::gpuFailure() const
{
  return state_->choice.gpuFailure();
}

const Placement& NeighborSearch::placement() const
{
  return state_->choice.placement();
}

std::size_t NeighborSearch::pieces() const
{
  return state_->onGpu ? state_->onGpu->numberOfPieces() : 1;
}

CloudSummary NeighborSearch::summary() const
{
  return state_->summary;
}

void NeighborSearch::nearestDistances(const RealOutput& distances)
{
  if (state_->parameters.criterion != Criterion::Nearest)
  {
    throw Error("The distances to k-th neighbors exist under Criterion Nearest only.");
  }
  checkArray(distances, state_->cloud.size(), "distances");
  state_->run(outputsOf(distances), false,
    [&](Searcher& searcher, const Progress&) { searcher.nearestDistances(distances); });
}

NeighborTotals NeighborSearch::count(const Span<PointId>& counts)
{
  checkOptionalArray(counts, state_->cloud.size(), "counts");
  NeighborTotals totals;
  state_->run(outputsOf(counts), false,
    [&](Searcher& searcher, const Progress& progress)
    { totals = searcher.count(counts, progress); });
  state_->counted = true;
  return totals;
}

void NeighborSearch::table(const Span<std::int64_t>& offsets, const Span<PointId>& ids)
{
  checkArray(offsets, state_->cloud.size() + 1, "offsets");
  state_->run(outputsOf(offsets, ids), false,
    [&](Searcher& searcher, const Progress& progress)
    {
      const auto [totals, rest] = countBeforeFilling(searcher, state_->counted, progress);
      checkArray(ids, totals.entries, "ids");
      searcher.fillTable(offsets, ids, rest);
    });
}

void NeighborSearch::pairs(const PairOutputs& outputs)
{
  state_->checkShifts(outputs);
  state_->run(arraysOf(outputs), false,
    [&](Searcher& searcher, const Progress& progress)
    {
      const auto [totals, rest] = countBeforeFilling(searcher, state_->counted, progress);
      checkPairOutputs(outputs, state_->parameters.criterion, totals.pairs);
      searcher.fillPairs(outputs, rest);
    });
}

std::int64_t NeighborSearch::countPairsInAnyOrder()
{
  std::int64_t pairs = 0;
  state_->run({}, false,
    [&](Searcher& searcher, const Progress& progress)
    { pairs = searcher.countPairsInAnyOrder(progress); });
  return pairs;
}

void NeighborSearch::pairsInAnyOrder(const PairOutputs& outputs)
{
  state_->checkShifts(outputs);
  state_->run(arraysOf(outputs), false,
    [&](Searcher& searcher, const Progress& progress)
    {
      checkPairOutputs(
        outputs, state_->parameters.criterion, searcher.countPairsInAnyOrder(progress.at(0)));
      searcher.fillPairsInAnyOrder(outputs, progress);
    });
}

void NeighborSearch::run(const AnalysisJob& job)
{
  checkAnalysis(job, state_->parameters, state_->cloud.size());
  if (!job.takesImages)
  {
    state_->refuseShortBox();
  }
  Outputs outputs;
  bool readsDeviceMemory = job.needs == Needs::Volumes
    ? areOnDevice(job.weights)
    : job.needs == Needs::Masses && onDevice(job.weights.sph.masses);
  for (const AnalysisArray& array : job.arrays)
  {
    const Span<std::byte> bytes = array.visit([](const auto& span) { return bytesOf(span); });
    if (array.use == AnalysisArray::Use::Input)
    {
      readsDeviceMemory = readsDeviceMemory || onDevice(bytes);
    }
    else
    {
      outputs.push_back(bytes);
    }
  }
  state_->run(outputs, readsDeviceMemory,
    [&](Searcher& searcher, const Progress& progress)
    { whileMapping(state_->onGpu ? outputs : Outputs(), [&] { searcher.run(job, progress); }); });
}

void NeighborSearch::density(
  const DensityParameters& parameters, const RealOutput& density, const Span<PointId>& counts)
{
  checkArray(density, state_->cloud.size(), "density");
  checkOptionalArray(counts, state_->cloud.size(), "counts");
  Density analysis;
  analysis.density.bind(density);
  analysis.counts.bind(counts);
  run({ analysis, { parameters, {} } });
}

void NeighborSearch::volumes(const VolumeParameters& parameters, const Span<double>& volumes)
{
  checkVolumes(parameters, state_->parameters, state_->cloud.size());
  checkArray(volumes, state_->cloud.size(), "volumes");
  state_->refuseShortBox();
  state_->run(outputsOf(volumes), areOnDevice(parameters),
    [&](Searcher& searcher, const Progress& progress)
    { searcher.volumes(parameters, volumes, progress); });
}

void NeighborSearch::gradient(
  const VolumeParameters& parameters, const FieldInput& field, const GradientOutputs& outputs)
{
  checkField(field, state_->cloud.size());
  Gradient analysis(field.components);
  analysis.field.bind(field.values);
  analysis.gradient.bind(outputs.gradient);
  analysis.rank.bind(outputs.rank);
  analysis.divergence.bind(outputs.divergence);
  analysis.vorticity.bind(outputs.vorticity);
  analysis.qCriterion.bind(outputs.qCriterion);
  run({ analysis, parameters });
}

void NeighborSearch::freeSurface(const DensityParameters& parameters, const SurfaceOutputs& outputs)
{
  checkArray(outputs.measure, state_->cloud.size(), "measure");
  checkArray(outputs.normals, 3 * state_->cloud.size(), "normals");
  FreeSurface analysis;
  analysis.measure.bind(outputs.measure);
  analysis.normals.bind(outputs.normals);
  run({ analysis, { parameters, {} } });
}

PointId NeighborSearch::clusters(const ClusterOutputs& outputs, PointId minimumSize)
{
  checkClusters(outputs, minimumSize, state_->parameters.criterion, state_->cloud.size());
  state_->refuseShortBox();
  if (onDevice(outputs.countHistogram) || outputs.countHistogram.size > kMostHistogramEntries)
  {
    throw Error(text(
      "countHistogram must be in host memory, with at most ", kMostHistogramEntries, " entries."));
  }
  PointId count = 0;
  state_->run(outputsOf(outputs.ids, outputs.sizes), false,
    [&](Searcher& searcher, const Progress& progress)
    { count = searcher.clusters(minimumSize, outputs, progress); });
  return count;
}

void NeighborSearch::clusterTable(
  const ClusterTableInputs& inputs, const ClusterTableOutputs& outputs)
{
  state_->run({}, false,
    [&](Searcher& searcher, const Progress&) { searcher.clusterTable(inputs, outputs); });
}

void NeighborSearch::setFields(ResampleParameters parameters)
{
  checkVolumes(parameters.volumes, state_->parameters, state_->cloud.size());
  for (const FieldInput& field : parameters.fields)
  {
    checkField(field, state_->cloud.size());
  }
  state_->refuseShortBox();
  state_->fieldsAreNew = true;
  state_->givenFields = std::move(parameters);
}

void NeighborSearch::resample(const RealInput& targets, const ResampleOutputs& outputs)
{
  const Cloud cloud{ targets, {} };
  checkResample(state_->fields(), cloud, outputs);
  Outputs arrays = outputsOf(outputs.weights);
  for (const RealOutput& field : outputs.fields)
  {
    arrays.push_back(bytesOf(field));
  }
  state_->run(arrays, state_->fieldsAreOnDevice() || onDevice(targets),
    [&](Searcher& searcher, const Progress& progress)
    { searcher.resample(state_->fields(), cloud, outputs, progress); });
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
  state_->run({}, state_->fieldsAreOnDevice(),
    [&](Searcher& searcher, const Progress& progress)
    { searcher.mesh(state_->fields(), parameters, checked, progress); });
}

} // namespace spindrift
