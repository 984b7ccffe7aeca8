#include "engine/pieces/divided_cloud.h"

namespace spindrift::pieces
{
namespace
{

/// The limit is the whole cloud's, and a piece may be more crowded.
SearchParameters forPiece(SearchParameters parameters)
{
  parameters.maximumMeanNeighbors = kInfinity;
  return parameters;
}

} // namespace

DividedCloud::DividedCloud(MakeSearcher makeSearcher, const Cloud& cloud,
  SearchParameters parameters, const CloudSummary& summary, const Progress& progress)
  : makeSearcher_(std::move(makeSearcher))
  , cloud_(cloud)
  , parameters_(std::move(parameters))
  , space_(parameters_.box, summary.bounds)
  , partition_(viewOf(cloud), space_, cloud.size())
{
  if (parameters_.criterion == Criterion::Nearest)
  {
    distances_ = cpu::Buffer<double>(cloud.size());
    radii_ = cpu::Buffer<double>(cloud.size());
    partition_.forEach(
      progress, [&](const Piece& piece, const Progress& part) { findNearest(piece, part); });
    parameters_.criterion = Criterion::Support;
    parameters_.radii = hostSpan(radii_);
    parameters_.radiusScale = 1;
  }
}

void DividedCloud::forEach(const Progress& progress, const Work& work, const PointId* rowLengths)
{
  partition_.forEach(
    progress,
    [&, rule = rule()](const Piece& piece, const Progress& part)
    {
      const ValueSurvey radii = cpu::Device().sum(piece.box ? piece.ids.size() : 0,
        [&](std::size_t index)
        {
          ValueSurvey one;
          one.largest = rule.radiusOf(piece.ids.data()[index]);
          return one;
        });
      Excerpt excerpt(piece.ids, haloOf(piece, radii.largest + rule.skin));
      const auto searcher = search(excerpt, part.at(0));
      searcher->skip(excerpt.isHalo());
      work(excerpt, *searcher, part);
      excerpt.deliver();
    },
    rowLengths);
}

Ids DividedCloud::particlesNear(
  const Space& space, const std::optional<Bounds>& box, double reach) const
{
  const CloudView cloud = viewOf(cloud_);
  const RealReader radii =
    parameters_.criterion == Criterion::Contact ? readerOf(parameters_.radii) : RealReader{};
  return cpu::Device().select(box ? cloud.size : 0,
    [&](std::size_t id)
    {
      return space.isWithin(*box, boxOf(cloud.position(id)), reach + (radii ? radii[id] : 0)) &&
        cloud.role(id) == Role::Particle;
    });
}

Ids DividedCloud::haloOf(const Piece& piece, double reach) const
{
  const Ids halo = particlesNear(space_, piece.box, reach);
  Ids others(halo.size());
  const PointId* end = std::set_difference(halo.data(), halo.data() + halo.size(), piece.ids.data(),
    piece.ids.data() + piece.ids.size(), others.data());
  others.shorten(end - others.data());
  return others;
}

std::unique_ptr<BackendSearcher> DividedCloud::search(
  Excerpt& excerpt, const Progress& progress) const
{
  SearchParameters parameters = forPiece(parameters_);
  parameters.radii =
    excerpt.take(takesRadii(parameters.criterion) ? parameters.radii : RealInput());
  return makeSearcher_(excerpt.take(cloud_), parameters, progress);
}

std::unique_ptr<BackendSearcher> DividedCloud::searchWhole(const Progress& progress) const
{
  return makeSearcher_(cloud_, parameters_, progress);
}

void DividedCloud::findNearest(const Piece& piece, const Progress& progress)
{
  const double reach = boundOnNearest(piece, progress.part(0, 2));
  Excerpt excerpt(piece.ids, haloOf(piece, reach), Excerpt::Order::OwnFirst);
  SearchParameters parameters = forPiece(parameters_);
  const PointId* ids = piece.ids.data();
  parameters.queries = std::lower_bound(ids, ids + piece.ids.size(), parameters_.queries) - ids;
  const auto searcher = makeSearcher_(excerpt.take(cloud_), parameters, progress.part(1, 2));
  searcher->nearestDistances(excerpt.standIn(hostSpan(distances_)));
  searcher->nearestRadii(excerpt.standIn(hostSpan(radii_)));
  excerpt.deliver();
}

/// The k-th neighbor within the piece, and across no periodic face, is no nearer than the true one.
double DividedCloud::boundOnNearest(const Piece& piece, const Progress& progress) const
{
  Excerpt excerpt(piece.ids, {});
  const cpu::Device host;
  const CloudView whole = viewOf(cloud_);
  const auto images = tabulate(host, 3 * excerpt.size(),
    [&](std::size_t index)
    { return space_.wrapped(whole.position(excerpt.idOf(index / 3)))[index % 3]; });
  const Cloud own{ hostSpan(images), excerpt.take(cloud_.roles) };
  SearchParameters open = forPiece(parameters_);
  open.box = {};
  open.queries = kMaximumPoints;
  // Rounding may part a duplicate from its particle, which then counts as a neighbor.
  ++open.neighbors;
  if (host.sum(own.size(), SurveyPoint{ viewOf(own) }).particles <= open.neighbors)
  {
    return kInfinity;
  }
  const cpu::Buffer<double> radii(own.size());
  makeSearcher_(own, open, progress)->nearestRadii(hostSpan(radii));
  return host.sum(own.size(), SurveyValue{ viewOf(own), { nullptr, radii.data() } }).largest;
}

} // namespace spindrift::pieces
