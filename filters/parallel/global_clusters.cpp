// A piece is a cluster of one rank's part. The first rank hears of the pieces that touch another
// rank or are large enough for the table, and of no single particle.
#include "filters/parallel/global_clusters.h"

#include "core/analyses/clusters.h"
#include "engine/argument_checks.h"
#include "filters/data/global_ids.h"

#include <algorithm>
#include <numeric>

namespace spindrift::filters
{
namespace
{

struct Piece
{
  /// Of the rank's own particles.
  std::int64_t size = 0;
  std::int64_t lowestId = std::numeric_limits<std::int64_t>::max();
};

struct Label
{
  PointId id = -1;
  PointId size = 0;
};

/// Two pieces, by their places in the first rank's list.
using Link = std::array<PointId, 2>;

std::vector<Label> joinPieces(
  std::vector<Piece> pieces, const std::vector<Link>& links, PointId minimumSize, PointId& count)
{
  const auto size = static_cast<PointId>(pieces.size());
  std::vector<PointId> parents(size);
  std::iota(parents.begin(), parents.end(), 0);
  const Forest forest{ parents.data() };
  for (const auto& [first, second] : links)
  {
    forest.join(first, second);
  }
  std::vector<PointId> roots;
  // A root comes before the rest of its tree.
  for (PointId piece = size - 1; piece >= 0; --piece)
  {
    Piece& root = pieces[forest.rootOf(piece)];
    if (&root != &pieces[piece])
    {
      root = { root.size + pieces[piece].size, std::min(root.lowestId, pieces[piece].lowestId) };
      continue;
    }
    require(root.size <= static_cast<std::int64_t>(kMaximumPoints), "The size of a cluster",
      static_cast<double>(root.size), "below 2^31: use a smaller radius");
    if (root.size >= minimumSize)
    {
      roots.push_back(piece);
    }
  }
  sortAbortably(roots,
    [&](PointId a, PointId b)
    {
      return std::pair(-pieces[a].size, pieces[a].lowestId) <
        std::pair(-pieces[b].size, pieces[b].lowestId);
    });

  std::vector<Label> labels(size);
  for (const PointId root : roots)
  {
    labels[root].id = count++;
  }
  for (PointId piece = 0; piece < size; ++piece)
  {
    const PointId root = forest.rootOf(piece);
    labels[piece] = { labels[root].id, static_cast<PointId>(pieces[root].size) };
  }
  return labels;
}

std::vector<Piece> measurePieces(
  const ParticleSet& particles, const PartSearch& search, const PointId* pieceOf, PointId count)
{
  const DataArray numbers = search.bringOwned(globalIdsOf(particles));
  const vtkTypeInt64* globalIds = spanOf<vtkTypeInt64>(numbers).data;
  const CloudView cloud = viewOf(search.cloud());
  std::vector<Piece> pieces(count);
  for (std::size_t id = 0; id < search.owned(); ++id)
  {
    if (cloud.role(id) == Role::Particle)
    {
      Piece& piece = pieces[pieceOf[id]];
      piece = { piece.size + 1, std::min<std::int64_t>(piece.lowestId, globalIds[id]) };
    }
  }
  return pieces;
}

/// Returns each piece's label, and sets the number of clusters.
std::vector<Label> labelPieces(const PartSearch& search, const PointId* pieceOf,
  const std::vector<Piece>& pieces, PointId minimumSize, PointId& count)
{
  const Team& team = search.team();
  std::vector<bool> isShared(pieces.size(), false);
  const auto share = [&](PointId piece) { isShared[piece] = true; };
  std::for_each(pieceOf + search.owned(), pieceOf + search.size(), share);
  for (const PointId id : search.haloRoute().sentIds())
  {
    share(pieceOf[id]);
  }

  Route::IdsByRank told(team.size());
  std::vector<Label> labels(pieces.size());
  for (PointId piece = 0; piece < static_cast<PointId>(pieces.size()); ++piece)
  {
    labels[piece].size = static_cast<PointId>(pieces[piece].size);
    if (isShared[piece] || pieces[piece].size >= minimumSize)
    {
      told[0].push_back(piece);
    }
  }
  const Route toFirst(team, told);
  const auto firstPlace =
    static_cast<PointId>(team.totalBefore(static_cast<std::int64_t>(told[0].size())));
  std::vector<PointId> placeOfPiece(pieces.size(), -1);
  for (std::size_t index = 0; index < told[0].size(); ++index)
  {
    placeOfPiece[told[0][index]] = firstPlace + static_cast<PointId>(index);
  }

  std::vector<PointId> places(search.size());
  std::transform(pieceOf, pieceOf + search.size(), places.begin(),
    [&](PointId piece) { return piece < 0 ? -1 : placeOfPiece[piece]; });
  const std::vector<PointId> placesAtOwners = search.haloRoute().forward(places);
  std::vector<Link> links;
  for (std::size_t index = 0; index < placesAtOwners.size(); ++index)
  {
    links.push_back({ places[search.owned() + index], placesAtOwners[index] });
  }
  sortAbortably(links);
  links.erase(std::unique(links.begin(), links.end()), links.end());

  links = Route::toFirst(team, links.size()).forward(links);
  const auto answers =
    toFirst.backward(joinPieces(toFirst.forward(pieces), links, minimumSize, count));
  for (std::size_t index = 0; index < answers.size(); ++index)
  {
    labels[told[0][index]] = answers[index];
  }
  count = static_cast<PointId>(team.total(count));
  return labels;
}

} // namespace

ClusterLabels labelClusters(const ParticleSet& particles, PartSearch& search, PointId minimumSize)
{
  ClusterLabels result{ newArray(VTK_TYPE_INT32, "ClusterId", search.size()),
    newArray(VTK_TYPE_INT32, "ClusterSize", search.size()) };
  const Span<PointId> ids = spanOf<PointId>(result.ids);
  const Span<PointId> sizes = spanOf<PointId>(result.sizes);
  if (search.team().isAlone())
  {
    result.count = search.engine().clusters({ ids, sizes }, minimumSize);
    return result;
  }

  // Every piece is wanted, however small. A MinimumSize below 1 goes through, to be refused.
  const PointId count = search.engine().clusters({ ids, {} }, std::min(minimumSize, 1));
  const auto labels = labelPieces(
    search, ids.data, measurePieces(particles, search, ids.data, count), minimumSize, result.count);
  for (std::size_t id = 0; id < ids.size; ++id)
  {
    const Label label = ids.data[id] < 0 ? Label() : labels[ids.data[id]];
    ids.data[id] = label.id;
    sizes.data[id] = label.size;
  }
  return result;
}

} // namespace spindrift::filters
