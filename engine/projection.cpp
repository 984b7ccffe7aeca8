#include "spindrift/projection.h"

#include "core/analyses/projection/bins.h"
#include "core/analyses/projection/projector.h"
#include "core/base/value_checks.h"
#include "cpu/backend.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"
#include "engine/host/backend_choice.h"
#include "engine/tuning.h"

namespace spindrift
{
namespace
{

using namespace projection;

/// Keeps the numbers of the cells and of their bins within 32 bits.
constexpr double kMostCells = 1 << 30;

/// On a grid with this many cells, even a few particles are worth the GPU.
constexpr std::size_t kFewestCellsForGpu = std::size_t{ 1 } << 24U;

constexpr std::size_t kMostPieces = 1024;

double cellsOf(const std::vector<int>& resolution)
{
  return std::accumulate(resolution.begin(), resolution.end(), 1.0, std::multiplies<>());
}

/// The values of `count` points from `first` on. An empty array stays empty.
template <class T>
Span<T> partOf(const Span<T>& values, std::size_t first, std::size_t count, std::size_t components)
{
  return values.size > 0 ? hostSpan(values.data + first * components, count * components) : values;
}

RealInput partOf(
  const RealInput& values, std::size_t first, std::size_t count, std::size_t components)
{
  return std::visit(
    [&](const auto& span) { return RealInput(partOf(span, first, count, components)); }, values);
}

template <class... Arrays>
void checkOnHost(const Arrays&... arrays)
{
  if (anyOnDevice(arrays...))
  {
    throw Error("An array is in device memory, and a Projection takes host arrays.");
  }
}

void checkProjection(const Cloud& cloud, const ProjectionParameters& parameters)
{
  const SearchParameters& search = parameters.search;
  if (search.criterion != Criterion::Radius && search.criterion != Criterion::Support)
  {
    throw Error("A projection needs support radii. Use the Criterion Radius or Support.");
  }
  checkCloud(cloud);
  checkPointCount(cloud.size() + 1);
  checkSearch(search, cloud.size());
  checkDensity(parameters.sph, search, cloud.size());
  checkOnHost(cloud.coordinates, cloud.roles, search.radii, parameters.sph.masses);
  Projection::checkResolution(parameters.resolution);
  const bool isPicture = parameters.resolution.size() == 2;
  const int dimension = parameters.sph.dimension;
  require(dimension == 0 || dimension == 3 || (dimension == 2 && isPicture), "Dimension", dimension,
    isPicture ? "0 (Auto), 2 or 3" : "0 (Auto) or 3 for a volume");
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    require(
      std::isfinite(parameters.direction[axis]), "Direction", parameters.direction[axis], "finite");
    const auto ends = parameters.region.value_or(std::array<double, 6>{});
    if (const double length = ends[2 * axis + 1] - ends[2 * axis];
        !(length >= 0 && length < kInfinity))
    {
      throw Error(text("Region runs from ", ends[2 * axis], " to ", ends[2 * axis + 1], " in ",
        "xyz"[axis], ". Give finite bounds in ascending order."));
    }
  }
}

} // namespace

class SPINDRIFT_HIDDEN Projection::State
{
public:
  State(const Cloud& cloud, ProjectionParameters parameters, const Execution& execution)
    : cloud_(cloud)
    , parameters_(std::move(parameters))
    , stream_(execution.stream)
    , deviceMemoryLimit_(execution.deviceMemoryLimit)
    , progress_(choice_.stayingOnDevice(execution.progress))
  {
    checkProjection(cloud_, parameters_);
    choice_.start(execution, false,
      cloud_.size() >= tuning::kFewestPointsForGpu ||
        cellsOf(parameters_.resolution) >= kFewestCellsForGpu,
      [this](const std::shared_ptr<cuda::Context>& gpu) { gpu_ = gpu; });
  }

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State()
  {
    choice_.finish([this] { whole_.reset(); });
  }

  void findFrame(const AllGather& gather);
  void project(const Factor& factor, const Span<double>& sums);

private:
  friend Projection;

  using Work = std::function<void(Projector&, const Piece&, std::size_t index)>;

  /// Calls work() for each piece in turn. If the GPU fails, it starts again from the first one,
  /// with smaller pieces or on the CPU.
  void forEachPiece(const Work& work);
  void runOn(std::size_t index, const Work& work);

  /// The sum of valueOf(projector) over the pieces.
  template <class ValueOf>
  auto sumOverPieces(const ValueOf& valueOf)
  {
    std::invoke_result_t<ValueOf, Projector&> sum;
    forEachPiece([&](Projector& projector, const Piece& /*piece*/, std::size_t index)
      { sum = index == 0 ? valueOf(projector) : sum + valueOf(projector); });
    return sum;
  }

  Cloud cloud_;
  ProjectionParameters parameters_;
  Stream stream_;
  double deviceMemoryLimit_;
  BackendChoice choice_;
  Progress progress_;
  /// Null on the CPU.
  std::shared_ptr<cuda::Context> gpu_;
  std::size_t pieces_ = 1;
  /// Kept between calls, if the cloud is one piece.
  std::unique_ptr<Projector> whole_;
  CloudSummary summary_;
  std::unique_ptr<Frame> frame_;
  std::unique_ptr<Profile> profile_;
};

void Projection::State::runOn(std::size_t index, const Work& work)
{
  const SearchParameters& search = parameters_.search;
  const DensityParameters& sph = parameters_.sph;
  const bool hasRadii = search.criterion == Criterion::Support;
  const std::size_t first = cloud_.size() * index / pieces_;
  const std::size_t count = cloud_.size() * (index + 1) / pieces_ - first;
  const Piece piece{ { partOf(cloud_.coordinates, first, count, 3),
                       partOf(cloud_.roles, first, count, 1) },
    first, hasRadii ? partOf(search.radii, first, count, 1) : RealInput(),
    partOf(sph.masses, first, count, 1), hasRadii ? search.radiusScale : search.radius,
    sizeOf(sph.masses) > 0 ? 1 : sph.mass, parameters_.memoryLimit };
  std::unique_ptr<Projector> projector = std::move(whole_);
  if (!projector)
  {
    projector = gpu_ ? cuda::makeProjector(gpu_, stream_, deviceMemoryLimit_, piece)
                     : cpu::makeProjector(piece, progress_);
  }
  work(*projector, piece, index);
  whole_ = pieces_ == 1 ? std::move(projector) : nullptr;
}

void Projection::State::forEachPiece(const Work& work)
{
  const auto startOnCpu = [this]
  {
    whole_.reset();
    gpu_.reset();
    pieces_ = 1;
  };
  choice_.run(false, startOnCpu,
    [&]
    {
      for (std::size_t index = 0; index < pieces_;)
      {
        try
        {
          progress_.poll();
          runOn(index++, work);
        }
        catch (const OutOfDeviceMemory&)
        {
          if (pieces_ >= lesser(kMostPieces, cloud_.size()))
          {
            throw;
          }
          pieces_ *= 2;
          index = 0;
        }
      }
    });
}

void Projection::State::findFrame(const AllGather& gather)
{
  const SearchParameters& search = parameters_.search;
  PieceSurvey survey = sumOverPieces([](Projector& projector) { return projector.survey(); });
  checkValues(survey.radii, search.radiusName);
  checkValues(survey.masses, parameters_.sph.massName);
  summary_.sources = gather.sum<std::int64_t>(survey.cloud.sources);
  summary_.nonFinitePoints = gather.sum<std::int64_t>(survey.cloud.nonFinite);
  const Bounds cloud = gather.sum(survey.cloud.bounds);
  summary_.bounds = cloud.ends();
  const double radius = summary_.largestRadius = search.criterion == Criterion::Support
    ? search.radiusScale * gather.sum(survey.radii).largest
    : search.radius;
  require(radius <= kMaximumRadius, search.radiusName, radius, text("at most ", kMaximumRadius));

  const View view(parameters_, cloud, radius);
  const auto boundsInView = [&](bool withSupports)
  {
    return gather.sum(
      sumOverPieces([&](Projector& projector) { return projector.boundsIn(view, withSupports); }));
  };
  frame_ = std::make_unique<Frame>(
    view, parameters_, parameters_.region ? Bounds() : boundsInView(true), radius);
  summary_.dimension = parameters_.sph.dimension != 0 ? parameters_.sph.dimension : 3;
  // Only a plane across an axis shows in the cloud's own bounds.
  const Position& sight = view.axes[2];
  const bool isOblique = std::count(sight.begin(), sight.end(), 0.0) < 2;
  if (parameters_.sph.dimension == 0 && view.gridAxes == 2 &&
    (isOblique || cloud.dimension(radius) == 2))
  {
    const Bounds centres = boundsInView(false);
    const bool facesViewer = centres.extent(2) < lesser(centres.extent(0), centres.extent(1));
    summary_.dimension = facesViewer && centres.dimension(radius) == 2 ? 2 : 3;
  }
  profile_ = std::make_unique<Profile>(
    parameters_.sph.kernel, summary_.dimension, static_cast<int>(view.gridAxes));
}

void Projection::State::project(const Factor& factor, const Span<double>& sums)
{
  checkArray(sums, frame_->grid.size(), "sums");
  checkOnHost(factor.field.values, sums);
  progress_.rewind();
  std::vector<double> ofPiece;
  forEachPiece(
    [&](Projector& projector, const Piece& piece, std::size_t index)
    {
      Factor part = factor;
      part.field.values =
        partOf(factor.field.values, piece.firstId, piece.cloud.size(), factor.field.components);
      ofPiece.resize(index > 0 ? sums.size : 0);
      projector.project(*frame_, *profile_, part, index > 0 ? hostSpan(ofPiece) : sums,
        progress_.part(index, pieces_));
      std::transform(ofPiece.begin(), ofPiece.end(), sums.data, sums.data, std::plus<>());
    });
}

Projection::Projection(const Cloud& cloud, ProjectionParameters parameters,
  const Execution& execution, const AllGather& gather)
  : state_(std::make_unique<State>(cloud, std::move(parameters), execution))
{
  state_->findFrame(gather);
}

Projection::~Projection() = default;

void Projection::checkResolution(const std::vector<int>& resolution)
{
  require(resolution.size() == 2 || resolution.size() == 3, "The length of Resolution",
    static_cast<double>(resolution.size()), "2 for a picture, or 3 for a volume");
  for (const int cells : resolution)
  {
    require(cells >= 1 && cells <= kMostCellsAlongAxis, "Resolution", cells,
      text("from 1 to ", kMostCellsAlongAxis));
  }
  require(cellsOf(resolution) <= kMostCells, "The number of cells at this Resolution",
    cellsOf(resolution), "at most 2^30");
}

const ProjectionGrid& Projection::grid() const
{
  return state_->frame_->grid;
}

const CloudSummary& Projection::summary() const
{
  return state_->summary_;
}

Backend Projection::backend() const
{
  return state_->choice_.backend();
}

const std::string& Projection::gpuFailure() const
{
  return state_->choice_.gpuFailure();
}

const Placement& Projection::placement() const
{
  return state_->choice_.placement();
}

std::size_t Projection::pieces() const
{
  return state_->pieces_;
}

void Projection::masses(const Span<double>& sums)
{
  state_->project({ {}, 0, state_->parameters_.sph.massName }, sums);
}

void Projection::weighted(
  const FieldInput& field, int component, const std::string& name, const Span<double>& sums)
{
  checkField(field, state_->cloud_.size());
  require(component >= 0 && component < field.components, "component", component,
    text("from 0 to ", field.components - 1));
  state_->project({ field, component, "The mass times " + name }, sums);
}

} // namespace spindrift
