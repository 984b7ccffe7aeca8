#pragma once

#include "core/base/survey.h"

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
      const std::size_t cell = cellAlong(1, position) * cells_[2] + cellAlong(2, position);
      for (std::size_t entry = starts_[cell]; entry < starts_[cell + 1]; ++entry)
      {
        visit(items_[entry]);
      }
    }
  }

private:
  std::size_t cellAlong(std::size_t axis, const Position& position) const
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
