#include "core/search/cell_grid.h"

#include "core/base/tuning.h"
#include "spindrift/detail/pair_rule.h"
#include "spindrift/errors.h"

#include <algorithm>
#include <vector>

namespace spindrift
{
namespace
{

/// Cells are widened by this factor, so that rounding never makes a ball touch an extra row.
constexpr double kCellMargin = 1 + 0x1p-8;
constexpr std::size_t kFewestFoldedCells = std::size_t{ 1 } << 14U;
constexpr std::size_t kMostCells = std::size_t{ 1 } << 30U;
constexpr std::int64_t kFarthestLinearCell = std::int64_t{ 1 } << 30U;
constexpr std::uint32_t kLongPeriod = 256;
constexpr std::uint64_t kMostFoldAttempts = 1000;

GridAxis openAxis(double lower, double upper, double width)
{
  GridAxis axis;
  axis.cellsPerLength = 1 / width;
  axis.firstCell = unboundedCell(lower * axis.cellsPerLength);
  axis.lastCell = unboundedCell(upper * axis.cellsPerLength);
  if (std::max(std::abs(axis.firstCell), std::abs(axis.lastCell)) < kFarthestLinearCell)
  {
    axis.isLinear = true;
    axis.linearStart = static_cast<double>(axis.firstCell);
    axis.linearLast = static_cast<std::int32_t>(axis.lastCell - axis.firstCell);
  }
  return axis;
}

double cellsAlong(const GridAxis& axis)
{
  return axis.cellsPerPeriod != 0 ? axis.cellsPerPeriod
                                  : static_cast<double>(axis.lastCell - axis.firstCell + 1);
}

/// Every difference between the numbers of two cells that are at most `span` cells apart.
std::vector<std::int64_t> cellDifferences(const GridAxis& axis, std::int64_t span)
{
  std::vector<std::int64_t> differences;
  const std::int64_t period = axis.cellsPerPeriod;
  for (std::int64_t step = -span; step <= span; ++step)
  {
    differences.push_back(step);
    if (period != 0 && step != 0)
    {
      differences.push_back(step < 0 ? step + period : step - period);
    }
  }
  return differences;
}

/// Bounds that hold the aligned positions of all that lies within `bounds`.
Bounds alignedCorners(const Bounds& bounds, const Edges& normals)
{
  Bounds aligned;
  for (unsigned corner = 0; corner < 8 && bounds.lower[0] <= bounds.upper[0]; ++corner)
  {
    const auto along = [&](unsigned axis)
    { return ((corner >> axis & 1U) != 0 ? bounds.upper : bounds.lower)[axis]; };
    const Position position = alignedWith(normals, { along(0), along(1), along(2) });
    aligned = aligned + Bounds{ position, position };
  }
  return aligned;
}

/// The error of an aligned coordinate, that of the normals included.
double roundingOfAligning(const Bounds& bounds, const Periods& periods)
{
  double largest = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    largest = std::max({ largest, -bounds.lower[axis], bounds.upper[axis] });
  }
  return 0x1p-46 * periods.skew() * periods.skew() * largest;
}

} // namespace

CellGrid::CellGrid(const Bounds& bounds, const PeriodicBox& box, double reach, std::size_t points,
  const std::optional<Bounds>& alignedBounds)
  : isTilted_(spindrift::isTilted(box))
  , reach_(reach)
  , normals_(normalsOf(box))
{
  const Bounds aligned =
    alignedBounds.value_or(isTilted_ ? alignedCorners(bounds, normals_) : bounds);
  const double rounding = isTilted_ ? roundingOfAligning(bounds, Periods(box)) : 0;
  const std::size_t budget =
    std::clamp(tuning::kCellsPerPoint * points, kFewestFoldedCells, kMostCells);
  for (int cellsPerReach = tuning::kCellsPerReachInX; cellsPerReach >= 1; cellsPerReach /= 2)
  {
    divide(aligned, box, rounding, cellsPerReach);
    const double row = cellsAlong(axes_[0]);
    const double layer = row * cellsAlong(axes_[1]);
    const double all = layer * cellsAlong(axes_[2]);
    if (all <= static_cast<double>(budget))
    {
      axes_[1].stride = static_cast<std::uint32_t>(row);
      axes_[2].stride = static_cast<std::uint32_t>(layer);
      cellCount_ = static_cast<std::uint32_t>(all);
      wraps_ = isPeriodic(box);
      return;
    }
  }
  divide(aligned, box, rounding, tuning::kFoldedCellsPerReachInX);
  fold(budget);
}

void CellGrid::divide(
  const Bounds& bounds, const PeriodicBox& box, double rounding, int cellsPerReachInX)
{
  const Periods periods(box);
  for (std::size_t index = 0; index < 3; ++index)
  {
    const double lower = bounds.lower[index];
    const double upper = bounds.upper[index];
    const double widthPerReach = kCellMargin / (index == 0 ? cellsPerReachInX : 1);
    if (!box.periodic[index])
    {
      axes_[index] = openAxis(lower, upper, (reach_ + rounding) * widthPerReach);
      axes_[index].slack = rounding;
      continue;
    }
    const double period = periods.length[index];
    GridAxis axis;
    axis.boxStart = isTilted_ ? aligned(originOf(box))[index] : box.bounds[2 * index];
    axis.slack = rounding +
      0x1p-48 * std::max({ std::fabs(lower), std::fabs(upper), std::fabs(axis.boxStart), period });
    const double cells = period / ((reach_ + axis.slack) * widthPerReach);
    axis.cellsPerPeriod = static_cast<std::uint32_t>(std::clamp<double>(cells, 1, kMostCells));
    axis.turnsPerLength = 1 / period;
    axis.cellsPerLength = axis.cellsPerPeriod / period;
    axis.imageFreeLower = upper - period + axis.slack;
    axis.imageFreeUpper = lower + period - axis.slack;
    axes_[index] = axis;
  }
}

void CellGrid::fold(std::size_t cellBudget)
{
  cellCount_ = kFewestFoldedCells;
  while (std::size_t{ 2 } * cellCount_ <= cellBudget)
  {
    cellCount_ *= 2;
  }
  mask_ = cellCount_ - 1;

  const auto [strideY, strideZ] = foldingStrides(cellCount_);
  axes_[1].stride = strideY;
  axes_[2].stride = strideZ;
  // Rows from opposite periodic faces may still share keys, which would report a neighbor twice, so
  // other strides are tried. If a period is a multiple of the table size, no strides help, so long
  // periods also lose one cell per attempt. Nine attempts in ten succeed.
  for (std::uint64_t attempt = 0; runsOverlap(); ++attempt)
  {
    if (attempt == kMostFoldAttempts)
    {
      throw Error("No cell grid fits this PeriodicBox and radius. Change the radius slightly.");
    }
    axes_[1].stride = static_cast<std::uint32_t>(scramble(2 * attempt)) | 1U;
    axes_[2].stride = static_cast<std::uint32_t>(scramble(2 * attempt + 1)) | 1U;
    for (GridAxis& axis : axes_)
    {
      if (axis.cellsPerPeriod > kLongPeriod)
      {
        axis.cellsPerLength = --axis.cellsPerPeriod * axis.turnsPerLength;
      }
    }
  }
}

bool CellGrid::runsOverlap() const
{
  constexpr std::int64_t reaches = kCompactReaches;
  const auto xs = cellDifferences(axes_[0], reaches * tuning::kFoldedCellsPerReachInX - 1);
  const auto ys = cellDifferences(axes_[1], reaches - 1);
  for (const std::int64_t z : cellDifferences(axes_[2], reaches - 1))
  {
    for (const std::int64_t y : ys)
    {
      for (const std::int64_t x : xs)
      {
        const auto key = static_cast<std::uint32_t>(x + y * axes_[1].stride + z * axes_[2].stride);
        if ((key & mask_) == 0 && (x != 0 || y != 0 || z != 0))
        {
          return true;
        }
      }
    }
  }
  return false;
}

} // namespace spindrift
