// Estimates from a sample how full a grid's cells would be, before anything is sorted.
#pragma once

#include "core/base/staging.h"
#include "core/base/tuning.h"
#include "core/search/cell_grid.h"

#include <algorithm>

namespace spindrift
{

/// Points are drawn independently at random, since points that lie together often have consecutive
/// ids, which evenly spaced draws would miss.
struct KeyOfDrawnPoint
{
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  CloudView cloud;
  CellGrid grid;

  SPINDRIFT_HD std::uint32_t operator()(std::size_t draw) const
  {
    const std::size_t id = scramble(draw) % cloud.size;
    return cloud.role(id) == Role::Hidden ? kNone : grid.keyOf(cloud.position(id));
  }
};

/// Whether a point's cell holds about `most` points or fewer, on average over the points.
template <class Device>
bool hasOccupancyUpTo(Device& device, const CloudView& cloud, const CellGrid& grid, double most)
{
  constexpr double pairsAtLimit = tuning::kSampledPairsInCells;
  const auto draws =
    static_cast<std::size_t>(std::sqrt(2 * pairsAtLimit * static_cast<double>(cloud.size) / most));
  auto keys = downloaded(device, tabulate(device, draws, KeyOfDrawnPoint{ cloud, grid }));
  keys.erase(std::remove(keys.begin(), keys.end(), KeyOfDrawnPoint::kNone), keys.end());
  std::sort(keys.begin(), keys.end());

  double pairs = 0;
  double earlierInCell = 0;
  for (std::size_t index = 1; index < keys.size(); ++index)
  {
    earlierInCell = keys[index] == keys[index - 1] ? earlierInCell + 1 : 0;
    pairs += earlierInCell;
  }
  // Hidden points reduce the sampled pairs twice: through emptier cells, which is wanted, and
  // through fewer valid draws, which the ratio of `keys` to `draws` corrects.
  return pairs * static_cast<double>(draws) <= pairsAtLimit * static_cast<double>(keys.size());
}

} // namespace spindrift
