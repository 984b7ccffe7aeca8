// Sorts footprints by size and place, so that a block finds those that may touch it in a few runs.
//
// Level l holds the footprints that reach at most 4 * 2^l cells, in bins a quarter of that wide.
// The last level also holds all larger ones. Integrated footprints come before sampled ones.
#pragma once

#include "core/analyses/projection/footprint.h"
#include "spindrift/neighbor.h"

namespace spindrift::projection
{

constexpr int kMostLevels = 14;

/// The last level must reach across the grid.
constexpr int kMostCellsAlongAxis = 4 << (kMostLevels - 1);

template <int Axes>
class Bins
{
public:
  using Index = std::array<int, 3>;

  explicit Bins(const Index& cells)
    : cells_(cells)
  {
    const int longest = greater(cells[0], greater(cells[1], cells[2]));
    do
    {
      const Index last = binOf({ cells[0] - 1, cells[1] - 1, cells[2] - 1 }, levels_);
      firstKeys_[levels_ + 1] = keyOf(last, levels_) + 1;
    } while (reachOf(levels_++) < longest);
  }

  std::size_t keys() const { return 2 * std::size_t{ firstKeys_[levels_] }; }

  /// The first key of the sampled footprints.
  SPINDRIFT_HD std::uint32_t firstSampledKey() const { return firstKeys_[levels_]; }

  SPINDRIFT_HD std::uint32_t keyOf(const Footprint<Axes>& footprint) const
  {
    Index cell{};
    float leastInverse = footprint.inverseReach[0];
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < Axes; ++axis)
    {
      cell[axis] = clampedWhole(footprint.centre[axis], cells_[axis] - 1);
      leastInverse = lesser(leastInverse, footprint.inverseReach[axis]);
    }
    int level = 0;
    while (level + 1 < levels_ && leastInverse * static_cast<float>(reachOf(level)) < 1)
    {
      ++level;
    }
    return (footprint.isSampled() ? firstSampledKey() : 0) + keyOf(binOf(cell, level), level);
  }

  /// Calls visit(begin, end) for the runs of slots that may touch the block that starts at the cell
  /// `corner`. `starts` has the first slot of each key of one kind of footprint.
  template <class Visit>
  SPINDRIFT_HD void forEachRun(const Slot* starts, const Index& corner, const Visit& visit) const
  {
    for (int level = 0; level < levels_; ++level)
    {
      if (starts[firstKeys_[level]] == starts[firstKeys_[level + 1]])
      {
        continue;
      }
      const auto binAt = [&](int shift)
      {
        const auto along = [&](int axis)
        { return lesser(greater(corner[axis] + shift, 0), cells_[axis] - 1); };
        return binOf({ along(0), along(1), along(2) }, level);
      };
      const Index first = binAt(-reachOf(level));
      const Index last = binAt(kBlockSide<Axes> - 1 + reachOf(level));
      for (int z = first[2]; z <= last[2]; ++z)
      {
        for (int y = first[1]; y <= last[1]; ++y)
        {
          const Slot* row = starts + keyOf({ 0, y, z }, level);
          visit(row[first[0]], row[last[0] + 1]);
        }
      }
    }
  }

private:
  SPINDRIFT_HD static int reachOf(int level) { return 4 << level; }

  /// No bin is narrower than four cells, which keeps the table smaller than the grid.
  SPINDRIFT_HD static Index binOf(const Index& cell, int level)
  {
    const int shift = greater(level, 2);
    return { cell[0] >> shift, cell[1] >> shift, cell[2] >> shift };
  }

  SPINDRIFT_HD std::uint32_t keyOf(const Index& bin, int level) const
  {
    const Index last = binOf({ cells_[0] - 1, cells_[1] - 1, 0 }, level);
    return firstKeys_[level] + (bin[2] * (last[1] + 1) + bin[1]) * (last[0] + 1) + bin[0];
  }

  Index cells_;
  int levels_ = 0;
  std::array<std::uint32_t, kMostLevels + 1> firstKeys_{};
};

} // namespace spindrift::projection
