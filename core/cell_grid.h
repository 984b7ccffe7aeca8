// Maps positions to cells, and a ball to the runs of cells that it can touch.
//
// A cell's key is (x + y * strideY + z * strideZ) & mask, so the cells of a row along x are
// consecutive, and a ball touches at most nine runs. Where the bounding box has too many cells for
// a table, other strides and a mask fold it into a table that follows the number of points. Far
// cells then share keys, which only adds candidates that fail the distance test.
#pragma once

#include "core/survey.h"

namespace spindrift
{

struct CellRange
{
  std::uint32_t first;
  std::uint32_t count;
};

/// floor(t) near zero; beyond 2^40 the cells widen in proportion, so no coordinate overflows.
/// It never decreases, so the cells of a ball's two ends enclose all the cells between them.
SPINDRIFT_HD std::int64_t unboundedCell(double t)
{
  constexpr double linearRange = 0x1p40;
  constexpr int fractionBits = 12;
  const std::int64_t cell =
    (bitsOf(std::fabs(t) + linearRange) - bitsOf(linearRange)) >> fractionBits;
  return t < 0 ? -1 - cell : cell;
}

/// The low bits in which keys differ, and so need sorting; at least one.
inline int keyBits(std::uint32_t cellCount)
{
  int bits = 1;
  while ((std::uint64_t{ 1 } << bits) < cellCount)
  {
    ++bits;
  }
  return bits;
}

struct GridAxis
{
  double cellsPerLength = 0;
  std::uint32_t stride = 0;

  // An open axis. Cells count from zero, not from the bounds, which a stray may put anywhere.
  std::int64_t firstCell = 0;
  std::int64_t lastCell = 0;

  // A periodic axis.
  /// 0 on an open axis, where cell numbers wrap at 2^32.
  std::uint32_t cellsPerPeriod = 0;
  double boxStart = 0;
  /// How far rounding can move a point when it is wrapped.
  double slack = 0;
  /// A ball strictly between these touches no periodic image of any point.
  double imageFreeLower = -kInfinity;
  double imageFreeUpper = kInfinity;

  SPINDRIFT_HD std::uint32_t cellOf(double x) const
  {
    if (cellsPerPeriod == 0)
    {
      return static_cast<std::uint32_t>(unboundedCell(x * cellsPerLength) - firstCell);
    }
    return cellsPerPeriod == 1 ? 0
                               : lesser(static_cast<std::uint32_t>(wrapped(x)), cellsPerPeriod - 1);
  }

  SPINDRIFT_HD CellRange cellsWithin(double x, double reach) const
  {
    if (cellsPerPeriod == 0)
    {
      const std::int64_t first = greater(unboundedCell((x - reach) * cellsPerLength), firstCell);
      const std::int64_t last = lesser(unboundedCell((x + reach) * cellsPerLength), lastCell);
      return { static_cast<std::uint32_t>(first - firstCell),
        static_cast<std::uint32_t>(greater<std::int64_t>(last - first + 1, 0)) };
    }
    if (cellsPerPeriod == 1)
    {
      return { 0, 1 };
    }
    const double centre = wrapped(x);
    const double cells = (reach + slack) * cellsPerLength;
    const auto first = static_cast<std::int32_t>(std::floor(centre - cells));
    const auto count = static_cast<std::uint32_t>(std::floor(centre + cells) - first + 1);
    if (count >= cellsPerPeriod)
    {
      return { 0, cellsPerPeriod };
    }
    return { first < 0 ? first + cellsPerPeriod : first, count };
  }

  SPINDRIFT_HD std::uint32_t advance(std::uint32_t cell, std::uint32_t steps) const
  {
    return cell + steps == cellsPerPeriod ? 0 : cell + steps;
  }

  SPINDRIFT_HD bool mayReachImage(double x, double reach) const
  {
    return cellsPerPeriod != 0 && !(x - reach > imageFreeLower && x + reach < imageFreeUpper);
  }

private:
  /// In cells from the start of the box: 0 to cellsPerPeriod, both included.
  SPINDRIFT_HD double wrapped(double x) const
  {
    const double turns = (x - boxStart) * cellsPerLength / cellsPerPeriod;
    return (turns - std::floor(turns)) * cellsPerPeriod;
  }
};

class CellGrid
{
public:
  CellGrid() = default;

  /// A grid for `points` points within `bounds`, to be searched with balls of up to `reach`.
  CellGrid(const Bounds& bounds, const PeriodicBox& box, double reach, std::size_t points);

  std::uint32_t cellCount() const { return cellCount_; }

  SPINDRIFT_HD std::uint32_t keyOf(const Position& position) const
  {
    return (axes_[0].cellOf(position[0]) + axes_[1].cellOf(position[1]) * axes_[1].stride +
             axes_[2].cellOf(position[2]) * axes_[2].stride) &
      mask_;
  }

  SPINDRIFT_HD bool mayReachImage(const Position& centre, double reach) const
  {
    return axes_[0].mayReachImage(centre[0], reach) || axes_[1].mayReachImage(centre[1], reach) ||
      axes_[2].mayReachImage(centre[2], reach);
  }

  /// Calls visit(firstKey, endKey) for runs of keys that cover the ball and do not overlap.
  template <class Visit>
  SPINDRIFT_HD void forEachRun(const Position& centre, double reach, Visit&& visit) const
  {
    const CellRange xs = axes_[0].cellsWithin(centre[0], reach);
    const CellRange ys = axes_[1].cellsWithin(centre[1], reach);
    const CellRange zs = axes_[2].cellsWithin(centre[2], reach);
    for (CellRange z = zs; z.count > 0; z = { axes_[2].advance(z.first, 1), z.count - 1 })
    {
      for (CellRange y = ys; y.count > 0; y = { axes_[1].advance(y.first, 1), y.count - 1 })
      {
        const std::uint32_t row = y.first * axes_[1].stride + z.first * axes_[2].stride;
        for (CellRange x = xs; x.count > 0;)
        {
          // A row is cut where it meets the end of the table or of the period.
          const std::uint32_t key = (row + x.first) & mask_;
          const std::uint32_t cells = 1 +
            lesser(
              x.count - 1, lesser(cellCount_ - 1 - key, axes_[0].cellsPerPeriod - 1 - x.first));
          visit(key, key + cells);
          x = { axes_[0].advance(x.first, cells), x.count - cells };
        }
      }
    }
  }

private:
  void divide(const Bounds& bounds, const PeriodicBox& box, double reach, int cellsPerReachInX);
  void fold(std::size_t cellBudget);
  bool runsOverlap() const;

  std::array<GridAxis, 3> axes_;
  std::uint32_t mask_ = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t cellCount_ = 1;
};

} // namespace spindrift
