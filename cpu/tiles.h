// Queries that follow one another in the sorted list have nearly the same candidates. So the cells
// are looked up, and the farthest candidates dropped, once for a whole group of them.
#pragma once

#include "cpu/sift.h"

#include <algorithm>

namespace spindrift::cpu
{

template <bool Contact, class Real>
class Tiler
{
public:
  Tiler(const Pass<Points<Real>>& pass, Tiling tiling)
    : pass_(pass)
    , fill_(bestFillTile<Real>(tiling))
  {
    const CellGrid& grid = pass.sources.grid;
    Position extents{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const Position step = grid.stepAlong(axis, 1);
      const double cells = (axis == 0 ? tuning::kLongestTile : 1) * tuning::kWidestTile;
      accumulate(extents, cells, { std::fabs(step[0]), std::fabs(step[1]), std::fabs(step[2]) });
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      widest_[axis] = static_cast<Real>(
        lesser<double>(extents[axis] * grid.reach(), std::numeric_limits<Real>::max()));
    }
  }

  /// Starts a group with the query in slot `first`. Returns the slot after its last query, which is
  /// at most `end`.
  Slot startGroup(Slot first, Slot end)
  {
    const Points<Real>& queries = pass_.queries.points;
    const std::array<const Real*, 3> coordinates{ queries.x, queries.y, queries.z };
    Slot next = end;
    for (int attempt = 0; attempt < 2; ++attempt)
    {
      const Slot tried = next;
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        const Real* values = coordinates[axis];
        Real lower = values[first];
        Real upper = lower;
        Slot slot = first + 1;
        for (; slot < next &&
             greater(upper, values[slot]) - lesser(lower, values[slot]) <= widest_[axis];
             ++slot)
        {
          lower = lesser(lower, values[slot]);
          upper = greater(upper, values[slot]);
        }
        next = slot;
        box_.lower[axis] = lower;
        box_.upper[axis] = upper;
      }
      // If an axis has cut the group short, the earlier axes' bounds are too wide.
      if (next == tried)
      {
        break;
      }
    }
    box_.size = 0;
    queries_ = { first, next };
    return next;
  }

  /// The group's candidates from slot `firstSource` on. Null if its queries must find their own.
  /// Overwrites the sieve's runs.
  const Tile<Real>* tile(Sieve<Real>& sieve, Slot firstSource)
  {
    if (queries_.end - queries_.begin < tuning::kFewestQueriesInTile)
    {
      return nullptr;
    }
    double reach = 0;
    const bool sizesVary = pass_.rule.criterion != Criterion::Radius;
    for (Slot slot = queries_.begin; slot < (sizesVary ? queries_.end : queries_.begin + 1); ++slot)
    {
      const Query<Points<Real>, Contact> query(pass_, slot);
      reach = greater(reach, query.reach());
      box_.size = greater(box_.size, query.size());
    }
    tile_.size = 0;
    return findRuns(reach, firstSource, sieve) &&
        (sieve.runCount == 0 || fill_(pass_.sources, box_, sieve, tile_))
      ? &tile_
      : nullptr;
  }

private:
  /// The bounds of the group's queries along the grid's axes.
  Bounds alignedBounds() const
  {
    const CellGrid& grid = pass_.sources.grid;
    if (!grid.isTilted())
    {
      return { { box_.lower[0], box_.lower[1], box_.lower[2] },
        { box_.upper[0], box_.upper[1], box_.upper[2] } };
    }
    Bounds bounds;
    for (Slot slot = queries_.begin; slot < queries_.end; ++slot)
    {
      const Position aligned = grid.aligned(pass_.queries.points.load(slot).position());
      bounds = bounds + Bounds{ aligned, aligned };
    }
    return bounds;
  }

  /// False if the runs would not give each query its candidates once, and in its own order.
  bool findRuns(double reach, Slot firstSource, Sieve<Real>& sieve) const
  {
    const CellGrid& grid = pass_.sources.grid;
    const auto [lower, upper] = alignedBounds();
    std::array<CellRange, 3> cells{};
    for (std::size_t index = 0; index < 3; ++index)
    {
      const GridAxis& axis = grid.axis(index);
      const CellRange low = axis.cellsWithin(lower[index], reach);
      const CellRange high = axis.cellsWithin(upper[index], reach);
      if (axis.mayReachImage(lower[index], reach) || axis.mayReachImage(upper[index], reach) ||
        !isUnbroken(axis, low, high, upper[index] - lower[index]))
      {
        return false;
      }
      cells[index] = { low.first, high.first + high.count - low.first };
    }

    std::size_t count = 0;
    std::size_t candidates = 0;
    for (CellRuns runs(grid, cells); !runs.done();)
    {
      const CellRange run = runs.next();
      const Slot* starts = pass_.sources.starts + run.first;
      const SlotRange slots{ greater(starts[0], firstSource), starts[run.count] };
      if (slots.begin >= slots.end)
      {
        continue;
      }
      const auto overlaps = [&](const SlotRange& other)
      { return other.begin < slots.end && slots.begin < other.end; };
      if (count == sieve.runs.size() ||
        (grid.isFolded() && std::any_of(sieve.runs.data(), sieve.runs.data() + count, overlaps)))
      {
        return false;
      }
      sieve.runs[count++] = slots;
      candidates += slots.end - slots.begin;
    }
    sieve.runCount = count;
    return candidates <= tuning::kMostCandidatesForTile;
  }

  /// Whether the cells from those of `low` to those of `high` are few, and have ascending numbers.
  /// The two ranges are around positions that are `distance` apart.
  static bool isUnbroken(
    const GridAxis& axis, const CellRange& low, const CellRange& high, double distance)
  {
    const std::uint32_t period = axis.cellsPerPeriod;
    const auto isInPeriod = [&](const CellRange& range)
    { return range.count < period && range.first + range.count <= period; };
    const std::uint32_t cells = high.first - low.first;
    return low.first <= high.first && cells < kMostCells &&
      (period <= 1 ||
        (isInPeriod(low) && isInPeriod(high) && distance * axis.cellsPerLength < cells + 1));
  }

  static constexpr std::uint32_t kMostCells = 64;

  const Pass<Points<Real>>& pass_;
  FillTile<Real> fill_;
  std::array<Real, 3> widest_{};
  QueryBox<Real> box_{};
  SlotRange queries_{};
  Tile<Real> tile_;
};

} // namespace spindrift::cpu
