#include "filters/parallel/mesh_share.h"

#include <algorithm>

namespace spindrift::filters
{

MeshShare::MeshShare(const MeshParameters& parameters, const CloudSummary& cloud)
  : reach_(parameters, cloud)
{
}

std::function<int(const Position&)> MeshShare::owners(const RankSearch& search) const
{
  const Space& space = search.haloMap().space();
  const std::vector<Patch>& patches = search.haloMap().patches();
  const auto own = std::find_if(patches.begin(), patches.end(),
    [&](const Patch& patch) { return patch.rank == search.comm().rank(); });
  std::vector<Patch> near;
  std::copy_if(patches.begin(), patches.end(), std::back_inserter(near),
    [&](const Patch& patch)
    { return own != patches.end() && space.isWithin(patch.box, own->box, 2 * haloWidth()); });

  return
    [&space, near, reach = reach_.nearest, nobody = search.comm().size()](const Position& centre)
  {
    std::pair<double, std::int64_t> best{ reach * reach, nobody };
    for (const Patch& patch : near)
    {
      best = std::min(best, { space.squaredGap(patch.box, boxOf(centre)), patch.rank });
    }
    return static_cast<int>(best.second);
  };
}

} // namespace spindrift::filters
