#include "filters/mesh_share.h"

#include <algorithm>

namespace spindrift::filters
{

MeshShare::MeshShare(const MeshParameters& parameters, const CloudSummary& cloud)
{
  // An edge is no longer than a cell's diagonal. A round of smoothing looks two edges far, and a
  // normal one more. Smoothing moves a vertex by far less than four.
  const double edge = std::sqrt(3.0) * meshCellSize(parameters, cloud);
  const double moved = parameters.smoothingIterations > 0 ? 4 * edge : 0;
  cellReach_ = cloud.largestRadius + edge + moved;
  haloWidth_ =
    cellReach_ + moved + (2 * parameters.smoothingIterations + 3) * edge + cloud.largestRadius;
}

std::function<bool(const Position&)> MeshShare::ownership(const PartSearch& search) const
{
  const Space& space = search.haloMap().space();
  const std::vector<Patch>& patches = search.haloMap().patches();
  const auto own = std::find_if(patches.begin(), patches.end(),
    [&](const Patch& patch) { return patch.rank == search.team().rank(); });
  std::vector<Patch> rivals;
  std::copy_if(patches.begin(), patches.end(), std::back_inserter(rivals),
    [&](const Patch& patch)
    { return own != patches.end() && space.isWithin(patch.box, own->box, 2 * cellReach_); });

  return [&space, own, rivals, reach = cellReach_](const Position& centre)
  {
    const auto claimOf = [&](const Patch& patch)
    { return std::pair(space.squaredGap(patch.box, boxOf(centre)), patch.rank); };
    const auto claim = claimOf(*own);
    return isWithin(claim.first, reach) &&
      std::none_of(
        rivals.begin(), rivals.end(), [&](const Patch& rival) { return claimOf(rival) < claim; });
  };
}

} // namespace spindrift::filters
