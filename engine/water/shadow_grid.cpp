#include "engine/water/shadow_grid.h"

#include <numeric>

namespace spindrift::water
{

template <class Visit>
void ShadowGrid::forEachCellOf(const Bounds& box, const Visit& visit) const
{
  const std::size_t first = cellAlong(2, box.lower);
  const std::size_t last = cellAlong(2, box.upper);
  for (std::size_t row = cellAlong(1, box.lower), top = cellAlong(1, box.upper); row <= top; ++row)
  {
    for (std::size_t column = first; column <= last; ++column)
    {
      visit(row * cells_[2] + column);
    }
  }
}

ShadowGrid::ShadowGrid(const std::vector<Bounds>& boxes)
  : bounds_(std::accumulate(boxes.begin(), boxes.end(), Bounds()))
{
  const auto entries = [&]
  {
    std::size_t total = 0;
    for (const auto& [lower, upper] : boxes)
    {
      total += (cellAlong(1, upper) - cellAlong(1, lower) + 1) *
        (cellAlong(2, upper) - cellAlong(2, lower) + 1);
    }
    return total;
  };
  // Large boxes get coarser cells, so that the memory stays in proportion to their number.
  const std::size_t mostEntries = 16 * boxes.size() + 131072;
  int cells = static_cast<int>(std::sqrt(lesser(64 * boxes.size() + 1, mostEntries)));
  for (divide(cells); cells > 1 && entries() > mostEntries;)
  {
    divide(cells /= 2);
  }

  starts_.resize(static_cast<std::size_t>(cells_[1]) * cells_[2] + 2);
  for (const Bounds& box : boxes)
  {
    forEachCellOf(box, [&](std::size_t cell) { ++starts_[cell + 2]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  items_.resize(starts_.back() + kSpareItems);
  for (std::uint32_t item = 0; item < boxes.size(); ++item)
  {
    forEachCellOf(boxes[item], [&](std::size_t cell) { items_[starts_[cell + 1]++] = item; });
  }
}

void ShadowGrid::divide(int cells)
{
  for (const std::size_t axis : { 1, 2 })
  {
    const double extent = bounds_.extent(axis);
    cells_[axis] = extent > 0 ? cells : 1;
    cellsPerLength_[axis] = extent > 0 ? cells / extent : 0;
  }
}

} // namespace spindrift::water
