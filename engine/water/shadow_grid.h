#pragma once

#include "core/base/survey.h"

#include <algorithm>
#include <vector>

namespace spindrift::water
{

/// Finds the items that a line along the first axis may meet, from their boxes' shadows on the
/// other two axes.
class ShadowGrid
{
public:
  explicit ShadowGrid(const std::vector<Bounds>& boxes);

  const Bounds& bounds() const { return bounds_; }

  /// Calls visit(item) in ascending order, for at least the items whose shadows hold the position.
  template <class Visit>
  void forEachAt(const Position& position, const Visit& visit) const
  {
    if (position[1] >= bounds_.lower[1] && position[1] <= bounds_.upper[1] &&
      position[2] >= bounds_.lower[2] && position[2] <= bounds_.upper[2])
    {
      const Span<const std::uint32_t> items = itemsIn(cellNearest(position));
      std::for_each_n(items.data, items.size, visit);
    }
  }

  int cellNearest(const Position& position) const
  {
    return cellAlong(1, position) * cells_[2] + cellAlong(2, position);
  }

  /// kSpareItems more may be read.
  Span<const std::uint32_t> itemsIn(int cell) const
  {
    return hostSpan(items_.data() + starts_[cell], starts_[cell + 1] - starts_[cell]);
  }

  static constexpr std::size_t kSpareItems = 4;

private:
  int cellAlong(std::size_t axis, const Position& position) const
  {
    return clampedWhole(
      (position[axis] - bounds_.lower[axis]) * cellsPerLength_[axis], cells_[axis] - 1);
  }

  void divide(int cells);

  template <class Visit>
  void forEachCellOf(const Bounds& box, const Visit& visit) const;

  Bounds bounds_;
  std::array<int, 3> cells_{};
  Position cellsPerLength_{};
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> items_;
};

} // namespace spindrift::water
