#include "filters/parallel/halo.h"

#include "filters/parallel/tasks.h"

#include <algorithm>

namespace spindrift::filters
{

HaloMap::HaloMap(
  const Communicator& comm, const Space& space, const CloudView& cloud, const Lengths& reaches)
  : comm_(&comm)
  , space_(space)
  , patches_(comm.all(coverWithPatches(space, cloud, reaches, comm.rank())))
{
  if (!patches_.empty())
  {
    addNodes(patches_.begin(), patches_.end());
  }
}

void HaloMap::addNodes(std::vector<Patch>::iterator first, std::vector<Patch>::iterator last)
{
  Patch all = *first;
  for (auto patch = first; patch != last; ++patch)
  {
    all = { all.box + patch->box, std::max(all.reach, patch->reach),
      all.rank == patch->rank ? all.rank : -1 };
  }
  const std::size_t index = nodes_.size();
  nodes_.push_back({ all, 0 });
  if (last - first > 1)
  {
    // Split by reach if the reaches differ widely. With a far-reaching patch in every branch, a
    // traversal could skip no branch.
    const bool byReach =
      std::any_of(first, last, [&](const Patch& patch) { return patch.reach < all.reach / 4; });
    const auto keyOf = [byReach, axis = longestAxis(all.box)](const Patch& patch)
    { return byReach ? patch.reach : patch.box.lower[axis]; };
    const auto middle = first + (last - first) / 2;
    std::nth_element(
      first, middle, last, [&](const Patch& a, const Patch& b) { return keyOf(a) < keyOf(b); });
    addNodes(first, middle);
    addNodes(middle, last);
  }
  nodes_[index].end = nodes_.size();
}

Route HaloMap::routeFor(
  const CloudView& cloud, const Lengths& sizes, Ranks ranks, Roles roles) const
{
  const std::int64_t leftOut = ranks == Ranks::Others ? comm_->rank() : comm_->size();
  using Deliveries = std::vector<std::pair<std::int64_t, PointId>>;
  const auto found = inStretches<Deliveries>(cloud.size,
    [&](Deliveries& deliveries, std::size_t id)
    {
      if (!cloud.is(id, roles))
      {
        return;
      }
      const Bounds point = boxOf(cloud.position(id));
      const double size = sizes[id];
      for (std::size_t index = 0; index < nodes_.size();)
      {
        const auto& [patch, next] = nodes_[index];
        const bool reaches =
          patch.rank != leftOut && space_.isWithin(patch.box, point, patch.reach + size);
        const bool isLeaf = next == index + 1;
        if (reaches && isLeaf)
        {
          deliveries.emplace_back(patch.rank, id);
        }
        index = reaches ? index + 1 : next;
      }
    });

  Route::IdsByRank ids(comm_->size());
  for (const auto& ofTask : found)
  {
    for (const auto& [rank, id] : ofTask)
    {
      if (ids[rank].empty() || ids[rank].back() != id)
      {
        ids[rank].push_back(id);
      }
    }
  }
  return { *comm_, ids };
}

} // namespace spindrift::filters
