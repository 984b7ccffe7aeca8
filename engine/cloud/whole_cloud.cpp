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
constexpr double kFewestInSample = 32;
constexpr double kLargestSample = 500000;
/// A sample with this many neighbors in total gives the mean count to about one percent.
constexpr double kEnoughNeighbors = 100000;
constexpr double kFarAbove = 1.5;
/// This many of a sample's highest counts are discounted, since they may be due to chance.
constexpr int kOutliers = 16;

NeighborTotals countNeighbors(const std::vector<SampledPoint>& sample,
  const std::vector<Role>& roles, const std::vector<std::int32_t>& types,
  SearchParameters parameters, const Span<PointId>& counts = {})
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
  parameters.types = hostSpan(types);
  Execution execution;
  execution.backend = Backend::CPU;
  return NeighborSearch({ hostSpan(coordinates), hostSpan(roles) }, parameters, execution)
    .count(counts);
}

/// For each sampled point, how many giants are its neighbors plus how many have it as a neighbor.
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

/// `points` is the total number of points in all partitions.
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
  const Cloud& part, SearchParameters parameters, AllGather gather, Progress progress)
  : parameters_(std::move(parameters))
  , gather_(std::move(gather))
  , progress_(std::move(progress))
  , part_(viewOf(part))
  , rule_(parameters_, readerOf(parameters_.radii))
{
  checkCloud(part);
  checkSearch(parameters_, part.size());
  const cpu::Device device(progress_);
  const CloudSurvey survey = device.sum(part_.size, SurveyPoint{ part_ });
  size_ = gather_.sum(static_cast<std::int64_t>(part_.size));
  queries_ = gather_.sum<std::int64_t>(survey.queries);
  isOneSided_ = gather_.sum(int{ survey.hasAny(kOneSided) }) > 0;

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
  summary_ = sizes.summarize(
    gather_.sum(survey.bounds), gather_.sum<std::int64_t>(survey.nonFinite), histogram_);
  summary_.sources = gather_.sum<std::int64_t>(survey.sources);
  checkBoxFitsCloud(parameters_, summary_);
  if (parameters_.criterion == Criterion::Nearest && queries_ + summary_.sources > 0)
  {
    checkHasNeighbors(parameters_, summary_.sources);
  }
  crowdingGuard().checkSample();
  findDimensionOfWhole(summary_, rule_.periods, summary_.sources, part_, gather_, progress_);
}

WholeCloud::Estimate WholeCloud::estimateNeighbors() const
{
  const auto points = static_cast<double>(std::max(particles(), summary_.sources));
  if (particles() == 0 || summary_.sources == 0 || parameters_.criterion == Criterion::Nearest)
  {
    return { particles() == 0 || summary_.sources < 2 ? 0.0 : parameters_.neighbors };
  }
  // A point's own images do not grow in number with the cloud.
  double ownImages = -1;
  forEachImage(rule_.periods, {}, {}, summary_.typicalRadius, [&](const Image&) { ++ownImages; });
  // The sample starts small and grows, so that a far too large radius is found out cheaply.
  for (double wanted = std::max(kFewestInSample, kFirstSample / std::sqrt(1 + ownImages));;
       wanted *= 4)
  {
    const auto [sample, roles, types] = thinned(wanted / points);
    const NeighborTotals totals = countNeighbors(sample, roles, types, parameters_);
    const auto entries = static_cast<double>(totals.entries);
    const double ofOthers = entries - ownImages * static_cast<double>(sample.size());
    if (ofOthers < kEnoughNeighbors && wanted < std::min(points, kLargestSample))
    {
      continue;
    }
    const auto countOf = [&all = roles](Roles some)
    {
      return static_cast<double>(
        std::count_if(all.begin(), all.end(), [&](Role role) { return isAmong(role, some); }));
    };
    // A particle is not among its own neighbors.
    const double own = isOneSided_ ? 0 : 1;
    const double thinning =
      (static_cast<double>(summary_.sources) - own) / (countOf(kSources) - own);
    return entries == 0
      ? Estimate()
      : Estimate{ ownImages + (ofOthers > 0 ? ofOthers / countOf(kCounted) * thinning : 0),
          static_cast<double>(totals.pairs) / entries };
  }
}

std::optional<double> WholeCloud::meanNeighborsIfFarAbove(double limit) const
{
  const auto particles = static_cast<double>(summary_.sources);
  const double wanted =
    std::clamp(std::sqrt(kEnoughNeighbors * particles / limit), kFirstSample, kLargestSample);
  // Gives up if the cloud is one-sided or its box short, if it has too few particles to exceed the
  // limit, or if the sample would cost as much as the search.
  if (isOneSided_ || rule_.periods.isShortFor(summary_.largestRadius) || limit >= particles ||
    wanted > particles / 8)
  {
    return {};
  }
  const double share = wanted / particles;
  // A few giant spheres that happen to be drawn would distort the estimate. So all giants are
  // examined, unless they are so many that the sample represents them fairly. Each giant adds at
  // most 2 to the mean.
  const auto giants = largestSpheres(kFarAbove * limit / 2, 2 * kOutliers / share);
  const auto farAbove = [&](std::vector<PointId> counts, double neighborsPerCount)
  {
    const double all = sumOf(counts);
    std::sort(counts.begin(), counts.end(), std::greater<>());
    counts.resize(kOutliers);
    // An outlier's pairs are subtracted twice, since its neighbors count it too.
    return neighborsPerCount * (all - 2 * sumOf(counts)) > kFarAbove * limit
      ? std::optional(neighborsPerCount * all)
      : std::nullopt;
  };
  if (!giants.empty())
  {
    const std::vector<SampledPoint> sample = thinned(kFirstSample / particles).points;
    if (const auto mean = farAbove(
          countWithGiants(sample, giants, rule_), 1.0 / static_cast<double>(sample.size())))
    {
      return mean;
    }
  }
  const Sample sample = thinned(share);
  std::vector<PointId> counts(sample.points.size());
  countNeighbors(sample.points, sample.roles, sample.types, parameters_, hostSpan(counts));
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
  return gatherWhere(IsSelected{ part_, rule_, classes_, { kSources, firstClass } }).points;
}

WholeCloud::Sample WholeCloud::thinned(double share) const
{
  // Points are chosen by a hash. Evenly spaced ids would miss the neighbors that a spatially sorted
  // file stores side by side.
  return gatherWhere(
    [&](std::size_t id)
    {
      const std::uint64_t hash = scramble(scramble(id) ^ bitsOf(part_.coordinates[3 * id]));
      return static_cast<double>(hash >> 11U) < share * 0x1p53 && part_.is(id, kOriginals);
    });
}

template <class Accepts>
WholeCloud::Sample WholeCloud::gatherWhere(const Accepts& accepts) const
{
  const auto ids = cpu::Device(progress_).select(part_.size, accepts);
  Sample own;
  std::for_each_n(ids.data(), ids.size(),
    [&](PointId id)
    {
      own.points.push_back({ part_.position(id), rule_.radiusOf(id) });
      own.roles.push_back(part_.role(id));
      if (!parameters_.typeCutoffs.empty())
      {
        own.types.push_back(parameters_.types.data[id]);
      }
    });
  return { gather_(std::move(own.points)), gather_(std::move(own.roles)),
    gather_(std::move(own.types)) };
}

void WholeCloud::checkTotal(std::int64_t entries) const
{
  if (entries > 0)
  {
    crowdingGuard().checkMean(static_cast<double>(entries) / static_cast<double>(queries_));
  }
}

CrowdingGuard WholeCloud::crowdingGuard() const
{
  return { parameters_, rule_, summary_, samplerOfWhole(part_, rule_, size_, gather_) };
}

void findDimensionOfWhole(CloudSummary& summary, const Periods& periods, std::int64_t particles,
  const CloudView& part, const AllGather& gather, const Progress& progress)
{
  const std::int64_t size = gather.sum(static_cast<std::int64_t>(part.size));
  findDimension(summary, periods, particles, samplerOfWhole(part, PairRule(), size, gather),
    [&](const Subspace& from) {
      return gather.sum(cpu::Device(progress).sum(part.size, OffsetOfPoint{ part, from }));
    });
}

void checkHostValues(
  const Cloud& cloud, const RealInput& values, const std::string& name, Roles roles)
{
  checkValues(
    cpu::Device().sum(cloud.size(), SurveyValue{ viewOf(cloud), readerOf(values), roles }), name);
}

MeshReach::MeshReach(const MeshParameters& parameters, const CloudSummary& cloud)
{
  checkMesh(parameters);
  const double cell =
    cloud.largestRadius > 0 ? mesh::chooseCellSize(parameters.cellSize, cloud) : 0;
  // A mesh edge is no longer than a lattice cell's diagonal. Each smoothing iteration depends on
  // vertices two edges away, and a normal on one edge more. Smoothing moves a vertex by far less
  // than four edges.
  const double edge = std::sqrt(3.0) * cell;
  const double moved = parameters.smoothingIterations > 0 ? 4 * edge : 0;
  nearest = cloud.largestRadius + edge + moved;
  farthest = cloud.largestRadius + (2 * parameters.smoothingIterations + 3) * edge + moved;
}

} // namespace spindrift
