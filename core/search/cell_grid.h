// Maps positions to cells, and a ball to the runs of cells that it can touch.
//
// A cell's key is (x + y * strideY + z * strideZ) & mask, so the cells of a row along x are
// consecutive, and a ball touches at most nine runs. If the bounding box has too many cells for a
// table, the grid is "folded": other strides and a mask hash it into a table whose size is
// proportional to the number of points. Distant cells then share keys, which only adds candidates
// that fail the distance test.
//
// In a tilted box, the grid's axes are the normals of the faces. Along them the box is orthogonal,
// and a ball still reaches exactly its radius.
#pragma once

#include "core/base/survey.h"

namespace spindrift
{

struct CellRange
{
  std::uint32_t first;
  std::uint32_t count;
};

/// floor(t) near zero. Beyond 2^40 the cells widen in proportion to t, so no coordinate overflows.
/// The function is monotonic, so the cells of a ball's two ends enclose all the cells between them.
SPINDRIFT_HD std::int64_t unboundedCell(double t)
{
  constexpr double linearRange = 0x1p40;
  constexpr int fractionBits = 12;
  const std::int64_t cell =
    (bitsOf(std::fabs(t) + linearRange) - bitsOf(linearRange)) >> fractionBits;
  return t < 0 ? -1 - cell : cell;
}

/// The number of low key bits that the sort must look at. It is at least 1.
inline int keyBits(std::size_t cellCount)
{
  int bits = 1;
  while ((std::uint64_t{ 1 } << bits) < cellCount)
  {
    ++bits;
  }
  return bits;
}

/// The y and z strides of a folded grid. The inverse powers of the plastic number spread the rows
/// of any box of cells evenly over the table.
inline std::array<std::uint32_t, 2> foldingStrides(std::uint32_t tableSize)
{
  return { static_cast<std::uint32_t>(0.7548776662466927 * tableSize) | 1U,
    static_cast<std::uint32_t>(0.5698402909980532 * tableSize) | 1U };
}

struct GridAxis
{
  double cellsPerLength = 0;
  std::uint32_t stride = 0;
  /// How far rounding can move a point when it is aligned and wrapped.
  double slack = 0;

  // Members for an open axis. Cells are counted from coordinate 0 and not from the bounds, which a
  // stray point may put anywhere.
  std::int64_t firstCell = 0;
  std::int64_t lastCell = 0;
  /// If the bounds are so near zero that unboundedCell() widens no cell, a cheaper formula is used.
  /// It takes the first cell as `linearStart`, and the last, relative to the first, as
  /// `linearLast`.
  bool isLinear = false;
  double linearStart = 0;
  std::int32_t linearLast = 0;

  // Members for a periodic axis.
  /// 0 on an open axis, where cell numbers wrap at 2^32.
  std::uint32_t cellsPerPeriod = 0;
  double boxStart = 0;
  double turnsPerLength = 0;
  /// A ball strictly between these two coordinates touches no periodic image of any point.
  double imageFreeLower = -kInfinity;
  double imageFreeUpper = kInfinity;

  SPINDRIFT_HD std::uint32_t cellOf(double x) const
  {
    if (isLinear)
    {
      return linearCellOf(x);
    }
    if (cellsPerPeriod == 0)
    {
      return openCellOf(x);
    }
    return cellsPerPeriod == 1 ? 0
                               : lesser(static_cast<std::uint32_t>(wrapped(x)), cellsPerPeriod - 1);
  }

  SPINDRIFT_HD CellRange cellsWithin(double x, double radius) const
  {
    const double reach = radius + slack;
    if (isLinear)
    {
      const std::uint32_t first = linearCellOf(x - reach);
      return { first, linearCellOf(x + reach) - first + 1 };
    }
    if (cellsPerPeriod == 0)
    {
      const std::uint32_t first = openCellOf(x - reach);
      return { first, openCellOf(x + reach) - first + 1 };
    }
    if (cellsPerPeriod == 1)
    {
      return { 0, 1 };
    }
    const double centre = wrapped(x);
    const double cells = reach * cellsPerLength;
    const auto first = static_cast<std::int32_t>(std::floor(centre - cells));
    const auto count = static_cast<std::uint32_t>(std::floor(centre + cells) - first + 1);
    if (count >= cellsPerPeriod)
    {
      return { 0, cellsPerPeriod };
    }
    return { first < 0 ? first + cellsPerPeriod : first, count };
  }

  /// The rest of a range after its first `cells` cells.
  SPINDRIFT_HD CellRange after(const CellRange& range, std::uint32_t cells) const
  {
    const std::uint32_t next = range.first + cells;
    return { next == cellsPerPeriod ? 0 : next, range.count - cells };
  }

  SPINDRIFT_HD bool mayReachImage(double x, double reach) const
  {
    return cellsPerPeriod != 0 && !(x - reach > imageFreeLower && x + reach < imageFreeUpper);
  }

  /// The position of x as a fraction of the period, from 0 to 1 inclusive.
  SPINDRIFT_HD double phaseOf(double x) const
  {
    const double turns = (x - boxStart) * turnsPerLength;
    return turns - std::floor(turns);
  }

private:
  /// The two end cells also hold all that lies beyond the bounds.
  SPINDRIFT_HD std::uint32_t openCellOf(double x) const
  {
    return static_cast<std::uint32_t>(
      lesser(greater(unboundedCell(x * cellsPerLength), firstCell), lastCell) - firstCell);
  }

  SPINDRIFT_HD std::uint32_t linearCellOf(double x) const
  {
    return clampedWhole(multiplyAdd(x, cellsPerLength, -linearStart), linearLast);
  }

  SPINDRIFT_HD double wrapped(double x) const { return phaseOf(x) * cellsPerPeriod; }
};

class CellGrid
{
public:
  CellGrid() = default;

  /// A grid for `points` points, to be searched with balls of up to `reach`. Along an open axis,
  /// points beyond `bounds` are found too, only more slowly. In a tilted box, the bounds of the
  /// aligned points spare most queries the search for images.
  SPINDRIFT_EXPORT CellGrid(const Bounds& bounds, const PeriodicBox& box, double reach,
    std::size_t points, const std::optional<Bounds>& alignedBounds = {});

  std::uint32_t cellCount() const { return cellCount_; }
  SPINDRIFT_HD double reach() const { return reach_; }
  SPINDRIFT_HD const GridAxis& axis(std::size_t index) const { return axes_[index]; }

  bool isTilted() const { return isTilted_; }
  const Edges& normals() const { return normals_; }

  /// The step that raises one aligned coordinate by `length`, and leaves the other two.
  Position stepAlong(std::size_t axis, double length) const
  {
    const Position edge = cross(normals_[(axis + 1) % 3], normals_[(axis + 2) % 3]);
    return scaled(edge, length / dot(edge, normals_[axis]));
  }

  /// A position in the coordinates that the axes take.
  SPINDRIFT_HD Position aligned(const Position& position) const
  {
    return isTilted_ ? alignedWith(normals_, position) : position;
  }

  SPINDRIFT_HD std::uint32_t keyOf(const Position& point) const
  {
    const Position position = aligned(point);
    return (axes_[0].cellOf(position[0]) + axes_[1].cellOf(position[1]) * axes_[1].stride +
             axes_[2].cellOf(position[2]) * axes_[2].stride) &
      mask_;
  }

  SPINDRIFT_HD std::array<CellRange, 3> cellsWithin(const Position& point, double reach) const
  {
    const Position centre = aligned(point);
    return { axes_[0].cellsWithin(centre[0], reach), axes_[1].cellsWithin(centre[1], reach),
      axes_[2].cellsWithin(centre[2], reach) };
  }

  /// Whether a box of cells is hardly larger than a ball's. No two of its cells then share a key.
  SPINDRIFT_HD bool isCompact(const std::array<CellRange, 3>& cells) const
  {
    return cells[0].count - 1 < kCompactReaches * reach_ * axes_[0].cellsPerLength &&
      cells[1].count <= kCompactReaches && cells[2].count <= kCompactReaches;
  }

  SPINDRIFT_HD bool mayReachImage(const Position& point, double reach) const
  {
    const Position centre = aligned(point);
    return axes_[0].mayReachImage(centre[0], reach) || axes_[1].mayReachImage(centre[1], reach) ||
      axes_[2].mayReachImage(centre[2], reach);
  }

  /// Whether distant cells share keys.
  bool isFolded() const { return mask_ != std::numeric_limits<std::uint32_t>::max(); }

private:
  friend class CellRuns;

  static constexpr std::uint32_t kCompactReaches = 3;

  /// `bounds` are aligned, and rounding may have moved them by `rounding`.
  void divide(const Bounds& bounds, const PeriodicBox& box, double rounding, int cellsPerReachInX);
  void fold(std::size_t cellBudget);
  bool runsOverlap() const;

  std::array<GridAxis, 3> axes_;
  std::uint32_t mask_ = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t cellCount_ = 1;
  /// Whether the grid is folded or periodic.
  bool wraps_ = true;
  bool isTilted_ = false;
  double reach_ = 0;
  Edges normals_{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
};

/// Steps through runs of keys that cover a ball and do not overlap.
class CellRuns
{
public:
  SPINDRIFT_HD CellRuns(const CellGrid& grid, const Position& centre, double reach)
    : CellRuns(grid, grid.cellsWithin(centre, reach))
  {
  }

  /// In a folded grid, the runs may overlap unless the box of cells is compact.
  SPINDRIFT_HD CellRuns(const CellGrid& grid, const std::array<CellRange, 3>& cells)
    : grid_(grid)
    , xs_(cells[0])
    , ys_(cells[1])
    , x_(xs_)
    , y_(ys_)
    , z_(cells[2])
  {
  }

  SPINDRIFT_HD bool done() const { return z_.count == 0; }

  /// Before the first next(), drops the rows whose keys are sure to be below that of `centre`.
  SPINDRIFT_HD void skipRowsBefore(const Position& centre)
  {
    if (const auto& axes = grid_.axes_; !grid_.wraps_)
    {
      y_ = axes[1].after(y_, axes[1].cellOf(centre[1]) - y_.first);
      z_ = axes[2].after(z_, axes[2].cellOf(centre[2]) - z_.first);
    }
  }

  SPINDRIFT_HD CellRange next()
  {
    const auto& axes = grid_.axes_;
    std::uint32_t key = x_.first + y_.first * axes[1].stride + z_.first * axes[2].stride;
    if (!grid_.wraps_)
    {
      y_ = { y_.first + 1, y_.count - 1 };
      if (y_.count == 0)
      {
        y_ = ys_;
        z_ = { z_.first + 1, z_.count - 1 };
      }
      return { key, x_.count };
    }
    key &= grid_.mask_;
    // A row is cut where it meets the end of the table or of the period.
    const std::uint32_t cells = 1 +
      lesser(
        x_.count - 1, lesser(grid_.cellCount_ - 1 - key, axes[0].cellsPerPeriod - 1 - x_.first));
    x_ = axes[0].after(x_, cells);
    if (x_.count == 0)
    {
      x_ = xs_;
      y_ = axes[1].after(y_, 1);
      if (y_.count == 0)
      {
        y_ = ys_;
        z_ = axes[2].after(z_, 1);
      }
    }
    return { key, cells };
  }

private:
  const CellGrid& grid_;
  CellRange xs_;
  CellRange ys_;
  // The cells that remain to be visited along each axis.
  CellRange x_;
  CellRange y_;
  CellRange z_;
};

} // namespace spindrift
