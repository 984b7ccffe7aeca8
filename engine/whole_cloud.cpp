#include "engine/whole_cloud.h"

#include "core/mesh/lattice.h"
#include "core/search.h"
#include "cpu/device.h"
#include "engine/argument_checks.h"
#include "engine/neighbor_search.h"

namespace spindrift
{
namespace
{

constexpr double kFirstSample = 2048;
constexpr double kLargestSample = 500000;
/// A sample with this many neighbors gives their mean to about a percent.
constexpr double kEnoughNeighbors = 100000;
constexpr double kFarAbove = 1.5;

std::vector<PointId> countNeighbors(
  const std::vector<SampledPoint>& sample, SearchParameters parameters)
{
  std::vector<double> coordinates;
  std::vector<double> radii;
  for (const SampledPoint& point : sample)
  {
    coordinates.insert(coordinates.end(), point.position.begin(), point.position.end());
    radii.push_back(point.radius);
  }
  parameters.radii = takesRadii(parameters.criterion) ? hostSpan(radii) : RealInput();
  parameters.radiusScale = 1;
  parameters.maximumMeanNeighbors = kInfinity;
  Execution execution;
  execution.backend = Backend::CPU;
  NeighborSearch search({ hostSpan(coordinates), {} }, parameters, execution);
  std::vector<PointId> counts(sample.size());
  search.count(hostSpan(counts));
  return counts;
}

double sumOf(const std::vector<PointId>& counts)
{
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

} // namespace

WholeCloud::WholeCloud(const Cloud& part, SearchParameters parameters, AllGather gather)
  : parameters_(std::move(parameters))
  , gather_(std::move(gather))
  , part_(viewOf(part))
  , rule_(parameters_, readerOf(parameters_.radii))
{
  checkCloud(part);
  checkSearch(parameters_, part.size());
  const cpu::Device device;
  const CloudSurvey survey = device.sum(part_.size, SurveyPoint{ part_ });
  size_ = gather_.sum(static_cast<std::int64_t>(part_.size));
  particles_ = gather_.sum<std::int64_t>(survey.particles);
  points_ = gather_.sum(static_cast<std::int64_t>(survey.queries()));

  ValueSurvey radii;
  if (takesRadii(rule_.criterion))
  {
    radii = device.sum(part_.size, SurveyValue{ part_, rule_.radii });
    checkRadii(radii, parameters_);
    radii = gather_.sum(radii);
  }
  const Sizes sizes(rule_, radii);
  SizeClasses::Histogram histogram(SizeClasses::kCount, 0);
  if (rule_.criterion == Criterion::Support)
  {
    const auto all = gather_(device.histogram(
      part_.size, ClassOfPoint{ part_, rule_, sizes.classes }, SizeClasses::kCount));
    for (std::size_t index = 0; index < all.size(); ++index)
    {
      histogram[index % SizeClasses::kCount] += all[index];
    }
  }
  summary_ = sizes.summarize(gather_.sum(survey.bounds), gather_.sum(survey.nonFinite), histogram);
  checkBoxFitsRadius(parameters_, summary_.largestRadius);
  if (parameters_.criterion == Criterion::Nearest && points_ > 0)
  {
    checkHasNeighbors(parameters_, particles_);
  }
  crowdingGuard().checkSample();
}

double WholeCloud::estimateMeanNeighbors() const
{
  if (particles_ < 2 || parameters_.criterion == Criterion::Nearest)
  {
    return particles_ < 2 ? 0 : parameters_.neighbors;
  }
  const auto particles = static_cast<double>(particles_);
  // The sample grows, so that a hopeless radius is met by a small one.
  for (double wanted = kFirstSample;; wanted *= 4)
  {
    const std::vector<SampledPoint> sample = thinned(wanted / particles);
    const double neighbors = sumOf(countNeighbors(sample, parameters_));
    if (neighbors >= kEnoughNeighbors || wanted >= std::min(particles, kLargestSample))
    {
      const auto size = static_cast<double>(sample.size());
      return neighbors / size * ((particles - 1) / (size - 1));
    }
  }
}

std::optional<double> WholeCloud::meanNeighborsIfFarAbove(double limit) const
{
  const auto particles = static_cast<double>(particles_);
  const double wanted =
    std::clamp(std::sqrt(kEnoughNeighbors * particles / limit), kFirstSample, kLargestSample);
  // No cloud can be so crowded, or the sample would cost what the search does.
  if (limit >= particles || wanted > particles / 8)
  {
    return {};
  }
  std::vector<PointId> counts = countNeighbors(thinned(wanted / particles), parameters_);
  const auto size = static_cast<double>(counts.size());
  const double scale = (particles - 1) / (size * (size - 1));
  const double neighbors = sumOf(counts);
  // A few giant spheres that happen to be drawn must not speak for the cloud.
  std::sort(counts.begin(), counts.end(), std::greater<>());
  counts.resize(counts.size() / 100);
  const double ofOthers = neighbors - 2 * sumOf(counts);
  return scale * ofOthers > kFarAbove * limit ? std::optional(scale * neighbors) : std::nullopt;
}

std::vector<SampledPoint> WholeCloud::thinned(double share) const
{
  // Evenly spaced ids would miss the neighbors that a sorted file keeps side by side.
  cpu::Device device;
  const auto ids = device.select(part_.size,
    [&](std::size_t id)
    {
      const std::uint64_t hash = scramble(scramble(id) ^ bitsOf(part_.coordinates[3 * id]));
      return static_cast<double>(hash >> 11U) < share * 0x1p53 && part_.role(id) == Role::Particle;
    });
  std::vector<SampledPoint> sample(ids.size());
  std::transform(ids.data(), ids.data() + ids.size(), sample.begin(),
    [&](PointId id) {
      return SampledPoint{ part_.position(id), rule_.radiusOf(id) };
    });
  return gather_(std::move(sample));
}

void WholeCloud::checkTotal(std::int64_t entries) const
{
  if (entries > 0)
  {
    crowdingGuard().checkMean(static_cast<double>(entries) / static_cast<double>(points_));
  }
}

CrowdingGuard WholeCloud::crowdingGuard() const
{
  return { parameters_, rule_, static_cast<std::size_t>(particles_),
    [this](std::size_t wanted)
    {
      const std::size_t size = lesser(part_.size, (wanted * part_.size + size_ - 1) / size_);
      cpu::Device device;
      return gather_(downloaded(device, tabulate(device, size, SamplePoint{ part_, rule_, size })));
    } };
}

void checkHostValues(const Cloud& cloud, const RealInput& values, const std::string& name)
{
  checkValues(
    cpu::Device().sum(cloud.size(), SurveyValue{ viewOf(cloud), readerOf(values) }), name);
}

MeshReach::MeshReach(const MeshParameters& parameters, const CloudSummary& cloud)
{
  checkMesh(parameters);
  const double cell =
    cloud.largestRadius > 0 ? mesh::chooseCellSize(parameters.cellSize, cloud) : 0;
  // An edge is no longer than a cell's diagonal. A round of smoothing looks two edges far, and a
  // normal one more. Smoothing moves a vertex by far less than four.
  const double edge = std::sqrt(3.0) * cell;
  const double moved = parameters.smoothingIterations > 0 ? 4 * edge : 0;
  nearest = cloud.largestRadius + edge + moved;
  farthest = cloud.largestRadius + (2 * parameters.smoothingIterations + 3) * edge + moved;
}

} // namespace spindrift
