// A fragment is a cluster that one rank finds among its owned points and its halo. The first rank
// joins the fragments. It receives only those that touch another rank or are large enough for the
// table, and never single particles.
#include "filters/parallel/global_clusters.h"

#include "core/analyses/forest.h"
#include "engine/argument_checks.h"
#include "filters/data/global_ids.h"
#include "filters/data/particle_types.h"

#include <algorithm>
#include <numeric>

namespace spindrift::filters
{
namespace
{

struct Fragment
{
  /// Counts only the particles that the rank owns, and not its halo.
  std::int64_t size = 0;
  std::int64_t lowestId = std::numeric_limits<std::int64_t>::max();
};

struct Label
{
  PointId id = -1;
  PointId size = 0;
};

/// Two fragments that share a particle, as indices into the first rank's list of fragments.
using Link = std::array<PointId, 2>;

std::vector<Label> joinFragments(std::vector<Fragment> fragments, const std::vector<Link>& links,
  PointId minimumSize, PointId& count)
{
  const auto size = static_cast<PointId>(fragments.size());
  std::vector<PointId> parents(size);
  std::iota(parents.begin(), parents.end(), 0);
  const Forest forest{ parents.data() };
  for (const auto& [first, second] : links)
  {
    forest.join(first, second);
  }
  std::vector<PointId> roots;
  // A root has the lowest index in its tree. So, going backward, its totals are complete by the
  // time the loop reaches it.
  for (PointId fragment = size - 1; fragment >= 0; --fragment)
  {
    Fragment& root = fragments[forest.rootOf(fragment)];
    if (&root != &fragments[fragment])
    {
      root = { root.size + fragments[fragment].size,
        std::min(root.lowestId, fragments[fragment].lowestId) };
      continue;
    }
    require(root.size <= static_cast<std::int64_t>(kMaximumPoints), "The size of a cluster",
      static_cast<double>(root.size), "below 2^31: use a smaller radius");
    if (root.size >= minimumSize)
    {
      roots.push_back(fragment);
    }
  }
  sortAbortably(roots,
    [&](PointId a, PointId b)
    {
      return std::pair(-fragments[a].size, fragments[a].lowestId) <
        std::pair(-fragments[b].size, fragments[b].lowestId);
    });

  std::vector<Label> labels(size);
  for (const PointId root : roots)
  {
    labels[root].id = count++;
  }
  for (PointId fragment = 0; fragment < size; ++fragment)
  {
    const PointId root = forest.rootOf(fragment);
    labels[fragment] = { labels[root].id, static_cast<PointId>(fragments[root].size) };
  }
  return labels;
}

std::vector<Fragment> measureFragments(
  const ParticleSet& particles, const RankSearch& search, const PointId* fragmentOf, PointId count)
{
  const DataArray numbers = search.toOwners(globalIdsOf(particles));
  const vtkTypeInt64* globalIds = spanOf<vtkTypeInt64>(numbers).data;
  const CloudView cloud = viewOf(search.cloud());
  std::vector<Fragment> fragments(count);
  for (std::size_t id = 0; id < search.owned(); ++id)
  {
    if (cloud.is(id, kCounted))
    {
      Fragment& fragment = fragments[fragmentOf[id]];
      fragment = { fragment.size + 1, std::min<std::int64_t>(fragment.lowestId, globalIds[id]) };
    }
  }
  return fragments;
}

/// Returns each fragment's label, and sets the number of clusters.
std::vector<Label> labelFragments(const RankSearch& search, const PointId* fragmentOf,
  const std::vector<Fragment>& fragments, PointId minimumSize, PointId& count)
{
  const Communicator& comm = search.comm();
  std::vector<bool> isShared(fragments.size(), false);
  const auto share = [&](PointId fragment) { isShared[fragment] = true; };
  std::for_each(fragmentOf + search.owned(), fragmentOf + search.size(), share);
  for (const PointId id : search.haloRoute().sentIds())
  {
    share(fragmentOf[id]);
  }

  Route::IdsByRank told(comm.size());
  std::vector<Label> labels(fragments.size());
  for (PointId fragment = 0; fragment < static_cast<PointId>(fragments.size()); ++fragment)
  {
    labels[fragment].size = static_cast<PointId>(fragments[fragment].size);
    if (isShared[fragment] || fragments[fragment].size >= minimumSize)
    {
      told[0].push_back(fragment);
    }
  }
  const Route toRoot(comm, told);
  const auto firstPlace =
    static_cast<PointId>(comm.totalBefore(static_cast<std::int64_t>(told[0].size())));
  std::vector<PointId> placeOfFragment(fragments.size(), -1);
  for (std::size_t index = 0; index < told[0].size(); ++index)
  {
    placeOfFragment[told[0][index]] = firstPlace + static_cast<PointId>(index);
  }

  std::vector<PointId> places(search.size());
  std::transform(fragmentOf, fragmentOf + search.size(), places.begin(),
    [&](PointId fragment) { return fragment < 0 ? -1 : placeOfFragment[fragment]; });
  const std::vector<PointId> placesAtOwners = search.haloRoute().forward(places);
  std::vector<Link> links;
  links.reserve(placesAtOwners.size());
  for (std::size_t index = 0; index < placesAtOwners.size(); ++index)
  {
    links.push_back({ places[search.owned() + index], placesAtOwners[index] });
  }
  sortAbortably(links);
  links.erase(std::unique(links.begin(), links.end()), links.end());

  links = Route::toRoot(comm, links.size()).forward(links);
  const auto answers =
    toRoot.backward(joinFragments(toRoot.forward(fragments), links, minimumSize, count));
  for (std::size_t index = 0; index < answers.size(); ++index)
  {
    labels[told[0][index]] = answers[index];
  }
  count = static_cast<PointId>(comm.total(count));
  return labels;
}

} // namespace

ClusterLabels labelClusters(const ParticleSet& particles, RankSearch& search, PointId minimumSize,
  const Span<std::uint32_t>& countHistogram)
{
  ClusterLabels result{ newArray(VTK_TYPE_INT32, "ClusterId", search.size()),
    newArray(VTK_TYPE_INT32, "ClusterSize", search.size()) };
  const Span<PointId> ids = spanOf<PointId>(result.ids);
  const Span<PointId> sizes = spanOf<PointId>(result.sizes);
  if (search.comm().isSerial() && !hasRole(search.cloud(), Role::Source))
  {
    result.count = search.engine().clusters({ ids, sizes, false, countHistogram }, minimumSize);
    return result;
  }

  // Ask for every fragment, however small. A MinimumSize below 1 is passed on, so that the engine
  // refuses it.
  const PointId count =
    search.engine().clusters({ ids, {}, true, countHistogram }, std::min(minimumSize, 1));
  const auto labels = labelFragments(search, ids.data,
    measureFragments(particles, search, ids.data, count), minimumSize, result.count);
  for (std::size_t id = 0; id < ids.size; ++id)
  {
    const Label label = ids.data[id] < 0 ? Label() : labels[ids.data[id]];
    ids.data[id] = label.id;
    sizes.data[id] = label.size;
  }
  return result;
}

} // namespace spindrift::filters
