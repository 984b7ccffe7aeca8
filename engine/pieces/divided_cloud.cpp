#include "engine/pieces/divided_cloud.h"

#include "cpu/backend.h"
#include "engine/cloud/parts.h"

namespace spindrift::pieces
{
namespace
{

/// Lifts the neighbor limit, which applies to the whole cloud. A single piece may be more crowded.
SearchParameters forPiece(SearchParameters parameters)
{
  parameters.maximumMeanNeighbors = kInfinity;
  return parameters;
}

Ids haloOf(const Piece& piece, const Ids& sources)
{
  const PointId* own = piece.ids.data();
  const PointId* ownEnd = own + piece.ids.size();
  const cpu::Chunks chunks(sources.size());
  Ids halo(sources.size());
  std::vector<const PointId*> ends(chunks.count());
  chunks.forEach(
    [&](std::size_t chunk, std::size_t begin, std::size_t end)
    {
      const PointId* first = sources.data() + begin;
      ends[chunk] = std::set_difference(first, first + (end - begin),
        std::lower_bound(own, ownEnd, *first), ownEnd, halo.data() + begin);
    });
  PointId* next = halo.data();
  for (std::size_t chunk = 0; chunk < ends.size(); ++chunk)
  {
    const PointId* first = halo.data() + chunk * cpu::tuning::kChunkSize;
    next = first == next ? next + (ends[chunk] - first) : std::copy(first, ends[chunk], next);
  }
  halo.shorten(next - halo.data());
  return halo;
}

} // namespace

DividedCloud::DividedCloud(MakeSearcher makeSearcher, const Cloud& cloud,
  SearchParameters parameters, const CloudSummary& summary, const Progress& progress)
  : makeSearcher_(std::move(makeSearcher))
  , cloud_(cloud)
  , parameters_(std::move(parameters))
  , space_(parameters_.box, summary.bounds)
{
  if (parameters_.criterion == Criterion::Nearest)
  {
    findNearest(progress);
    parameters_.criterion = Criterion::Support;
    parameters_.radii = hostSpan(radii_);
    parameters_.radiusScale = 1;
  }
  division_.emplace(
    // The halo may hold pure queries too: a pair is listed by its lower id, which may be a source
    // whose partner is only a query.
    viewOf(cloud), space_, allOf(kOriginals),
    [this](const Piece& piece, const Ids& among)
    {
      return near(
        among, space_, *piece.box, reachOf(piece), parameters_.criterion == Criterion::Contact);
    },
    cloud.size());
}

void DividedCloud::forEach(const Progress& progress, const Work& work, const PointId* rowLengths)
{
  division_->forEach(
    progress,
    [&](const Piece& piece, const Progress& part)
    {
      SubCloud subCloud(piece.ids, haloOf(piece, piece.sources));
      const auto searcher = search(piece, subCloud, part.at(0));
      searcher->skip(subCloud.isHalo());
      work(subCloud, *searcher, part);
      subCloud.scatter();
    },
    rowLengths);
}

Division DividedCloud::divide(const CloudView& targets) const
{
  const Space space = space_.with(cpu::Device().sum(targets.size, SurveyPoint{ targets }).bounds);
  return { targets, space, allOf(kSources),
    [=](const Piece& piece, const Ids& among) { return near(among, space, *piece.box, 0, true); },
    kMaximumPoints };
}

Division DividedCloud::divideSpace(double reach) const
{
  return { viewOf(cloud_), space_, allOf(kSources),
    [=](const Piece& piece, const Ids& among)
    {
      Bounds region = piece.region;
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        if (const PeriodicBox& box = parameters_.box; box.periodic[axis])
        {
          region.lower[axis] = greater(region.lower[axis], box.bounds[2 * axis]);
          region.upper[axis] = lesser(region.upper[axis], box.bounds[2 * axis + 1]);
        }
      }
      return near(among, space_, region, reach);
    },
    cloud_.size() };
}

Ids DividedCloud::allOf(Roles roles) const
{
  const CloudView cloud = viewOf(cloud_);
  return cpu::Device().select(cloud.size, [&](std::size_t id) { return cloud.is(id, roles); });
}

Ids DividedCloud::near(
  const Ids& particles, const Space& space, const Bounds& box, double reach, bool addsRadii) const
{
  const CloudView cloud = viewOf(cloud_);
  const PairRule rule(parameters_, readerOf(parameters_.radii));
  return selectAmong(cloud, particles,
    [&](PointId id)
    {
      return space.isWithin(
        box, boxOf(cloud.position(id)), reach + (addsRadii ? rule.radiusOf(id) : 0));
    });
}

MakeSearcher DividedCloud::makerFor(const Piece& piece) const
{
  return piece.needsCpu ? cpu::makeSearcher : makeSearcher_;
}

double DividedCloud::reachOf(const Piece& piece) const
{
  const PairRule rule(parameters_, readerOf(parameters_.radii));
  const ValueSurvey radii = cpu::Device().sum(piece.ids.size(),
    [&](std::size_t index)
    {
      ValueSurvey one;
      one.largest = rule.radiusOf(piece.ids.data()[index]);
      return one;
    });
  return radii.largest + rule.skin;
}

std::unique_ptr<BackendSearcher> DividedCloud::search(
  const Piece& piece, SubCloud& subCloud, const Progress& progress) const
{
  SearchParameters parameters = forPiece(parameters_);
  parameters.radii =
    subCloud.gather(takesRadii(parameters.criterion) ? parameters.radii : RealInput());
  parameters.types = subCloud.gather(parameters.types);
  return makerFor(piece)(subCloud.gather(cloud_), parameters, progress);
}

void DividedCloud::findNearest(const Progress& progress)
{
  distances_ = cpu::Buffer<double>(cloud_.size());
  radii_ = cpu::Buffer<double>(cloud_.size());
  const Ids particles = allOf(kSources);
  // Finding a piece's reach takes a search, so its sources are not known yet when it is cut.
  Division(
    viewOf(cloud_), space_, {}, [](const Piece& /*piece*/, const Ids& /*among*/) { return Ids(); },
    cloud_.size())
    .forEach(progress,
      [&](const Piece& piece, const Progress& part)
      {
        const Ids sources = piece.box
          ? near(particles, space_, *piece.box, boundOnNearest(piece, part.part(0, 2)))
          : Ids();
        SubCloud subCloud(piece.ids, haloOf(piece, sources), SubCloud::Order::OwnFirst);
        SearchParameters parameters = forPiece(parameters_);
        const PointId* ids = piece.ids.data();
        parameters.queries =
          std::lower_bound(ids, ids + piece.ids.size(), parameters_.queries) - ids;
        const auto searcher = makerFor(piece)(subCloud.gather(cloud_), parameters, part.part(1, 2));
        searcher->nearestDistances(subCloud.outputFor(hostSpan(distances_)));
        searcher->nearestRadii(subCloud.outputFor(hostSpan(radii_)));
        subCloud.scatter();
      });
}

/// An upper bound on the distance from any point of the piece to its k-th neighbor.
double DividedCloud::boundOnNearest(const Piece& piece, const Progress& progress) const
{
  SubCloud subCloud(piece.ids, {});
  const std::vector<double> bounds = boundNearestDistances(
    subCloud.gather(cloud_), parameters_,
    [this](const Position& position) { return space_.wrapped(position); },
    [&](const Cloud& own, const SearchParameters& parameters, const Span<double>& distances)
    { makerFor(piece)(own, parameters, progress)->nearestRadii(distances); });
  return bounds.empty() ? kInfinity : *std::max_element(bounds.begin(), bounds.end());
}

} // namespace spindrift::pieces
