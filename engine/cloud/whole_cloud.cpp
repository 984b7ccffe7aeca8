#include "engine/cloud/whole_cloud.h"

#include "core/analyses/mesh/lattice.h"
#include "core/search/search.h"
#include "cpu/device.h"
#include "engine/argument_checks.h"
#include "spindrift/neighbor_search.h"

namespace spindrift
{
namespace
{

constexpr double kFirstSample = 2048;
constexpr double kLargestSample = 500000;
/// A sample with this many neighbors gives their mean to about a percent.
constexpr double kEnoughNeighbors = 100000;
constexpr double kFarAbove = 1.5;
/// So many of a sample's highest counts may be chance.
constexpr int kOutliers = 16;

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

/// For each point of the sample, the entries that it and the giants have in each other's rows.
std::vector<PointId> countWithGiants(const std::vector<SampledPoint>& sample,
  const std::vector<SampledPoint>& giants, const PairRule& rule)
{
  std::vector<PointId> counts(sample.size(), 0);
  for (std::size_t index = 0; index < sample.size(); ++index)
  {
    const SampledPoint& point = sample[index];
    for (const SampledPoint& giant : giants)
    {
      const double squared = squaredLength(rule.periods.separation(point.position, giant.position));
      counts[index] += int{ isWithin(squared, rule.pairRadius(point.radius, giant.radius)) } +
        int{ isWithin(squared, rule.pairRadius(giant.radius, point.radius)) };
    }
  }
  return counts;
}

/// `points` is the size of all parts together.
Sampler samplerOfWhole(
  const CloudView& part, const PairRule& rule, std::int64_t points, const AllGather& gather)
{
  return [part, rule, points, &gather](std::size_t wanted)
  {
    const std::size_t size = lesser(part.size, (wanted * part.size + points - 1) / points);
    cpu::Device device;
    return gather(downloaded(device, tabulate(device, size, SamplePoint{ part, rule, size })));
  };
}

double sumOf(const std::vector<PointId>& counts)
{
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

} // namespace

WholeCloud::WholeCloud(
  const Cloud& part, SearchParameters parameters, AllGather gather, ProgressCallback goesOn)
  : parameters_(std::move(parameters))
  , gather_(std::move(gather))
  , goesOn_(std::move(goesOn))
  , part_(viewOf(part))
  , rule_(parameters_, readerOf(parameters_.radii))
{
  checkCloud(part);
  checkSearch(parameters_, part.size());
  double shown = 0;
  const cpu::Device device(Progress(goesOn_, &shown));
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
  classes_ = sizes.classes;
  if (takesRadii(rule_.criterion))
  {
    const auto all = gather_(
      device.histogram(part_.size, ClassOfPoint{ part_, rule_, classes_ }, SizeClasses::kCount));
    for (std::size_t index = 0; index < all.size(); ++index)
    {
      histogram_[index % SizeClasses::kCount] += all[index];
    }
  }
  summary_ = sizes.summarize(gather_.sum(survey.bounds), gather_.sum(survey.nonFinite), histogram_);
  checkBoxFitsRadius(parameters_, summary_.largestRadius);
  if (parameters_.criterion == Criterion::Nearest && points_ > 0)
  {
    checkHasNeighbors(parameters_, particles_);
  }
  crowdingGuard().checkSample();
  findDimensionOfWhole(summary_, particles_, part_, gather_, Progress(goesOn_, &shown));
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
  const double share = wanted / particles;
  // A few giant spheres that happen to be drawn must not speak for the cloud. So they are all
  // looked at, unless they are so many that the sample has its fair share. Each adds at most 2 to
  // the mean.
  const auto giants = largestSpheres(kFarAbove * limit / 2, 2 * kOutliers / share);
  const auto farAbove = [&](std::vector<PointId> counts, double neighborsPerCount)
  {
    const double all = sumOf(counts);
    std::sort(counts.begin(), counts.end(), std::greater<>());
    counts.resize(kOutliers);
    // An outlier's neighbors count it in turn.
    return neighborsPerCount * (all - 2 * sumOf(counts)) > kFarAbove * limit
      ? std::optional(neighborsPerCount * all)
      : std::nullopt;
  };
  if (!giants.empty())
  {
    const std::vector<SampledPoint> sample = thinned(kFirstSample / particles);
    if (const auto mean = farAbove(
          countWithGiants(sample, giants, rule_), 1.0 / static_cast<double>(sample.size())))
    {
      return mean;
    }
  }
  const std::vector<PointId> counts = countNeighbors(thinned(share), parameters_);
  const auto size = static_cast<double>(counts.size());
  return farAbove(counts, (particles - 1) / (size * (size - 1)));
}

std::vector<SampledPoint> WholeCloud::largestSpheres(double tooFew, double most) const
{
  int firstClass = SizeClasses::kCount;
  double spheres = 0;
  while (firstClass > 0 && spheres + histogram_[firstClass - 1] <= most)
  {
    spheres += histogram_[--firstClass];
  }
  if (spheres <= tooFew)
  {
    return {};
  }
  return gatherWhere(IsSelected{ part_, rule_, classes_, { true, false, firstClass } });
}

std::vector<SampledPoint> WholeCloud::thinned(double share) const
{
  // Evenly spaced ids would miss the neighbors that a sorted file keeps side by side.
  return gatherWhere(
    [&](std::size_t id)
    {
      const std::uint64_t hash = scramble(scramble(id) ^ bitsOf(part_.coordinates[3 * id]));
      return static_cast<double>(hash >> 11U) < share * 0x1p53 && part_.role(id) == Role::Particle;
    });
}

template <class Accepts>
std::vector<SampledPoint> WholeCloud::gatherWhere(const Accepts& accepts) const
{
  double shown = 0;
  const auto ids = cpu::Device(Progress(goesOn_, &shown)).select(part_.size, accepts);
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
    samplerOfWhole(part_, rule_, size_, gather_) };
}

void findDimensionOfWhole(CloudSummary& summary, std::int64_t particles, const CloudView& part,
  const AllGather& gather, const Progress& progress)
{
  const std::int64_t size = gather.sum(static_cast<std::int64_t>(part.size));
  findDimension(summary, particles, samplerOfWhole(part, PairRule(), size, gather),
    [&](const Subspace& from) {
      return gather.sum(cpu::Device(progress).sum(part.size, OffsetOfPoint{ part, from }));
    });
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
