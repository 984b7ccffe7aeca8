#pragma once

#include "core/search/cell_grid.h"

namespace spindrift::cuda
{

/// The map from a position to a sketch's units, in a tilted box. It takes each periodic edge to
/// whole multiples of 256 units, so that a point's images share its sketch. Otherwise it is as near
/// to a plain scaling as it can be.
struct TiltedScale
{
  TiltedScale(const CellGrid& grid, double unitsPerReach)
  {
    // In a thin box the map is far from a scaling, and may stretch a ball beyond a signed byte.
    constexpr double mostStretch = 1.1;
    double scale = unitsPerReach / grid.reach();
    do
    {
      approximate(grid, scale);
      scale *= 0.9;
    } while (mostUnitsPerLength * grid.reach() > mostStretch * unitsPerReach);

    slack = mostUnitsPerLength * (grid.axis(0).slack + grid.axis(1).slack + grid.axis(2).slack);
    if (slack > 0x1p-8)
    {
      // So far from the origin, unboundedCell() is not linear. All sketches are then the same.
      unitsPerCoordinate = {};
      mostUnitsPerLength = slack = 0;
    }
  }

  /// One row for each byte of the sketch.
  Edges unitsPerCoordinate{};
  /// No vector is stretched by more than this.
  double mostUnitsPerLength = 0;
  /// How many units rounding can put between a point and its image.
  double slack = 0;

private:
  void approximate(const CellGrid& grid, double scale)
  {
    const Edges& normals = grid.normals();
    unitsPerCoordinate = {};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const Position step = grid.stepAlong(axis, scale);
      const double turns = grid.axis(axis).turnsPerLength;
      for (std::size_t row = 0; row < 3; ++row)
      {
        const double units =
          turns > 0 ? 256 * std::round(step[row] / (256 * turns)) * turns : step[row];
        accumulate(unitsPerCoordinate[row], units, normals[axis]);
      }
    }
    SymmetricMatrix stretch{};
    for (const Position& row : unitsPerCoordinate)
    {
      stretch.addOuterProduct(1, scaled(row, 1 / scale));
    }
    mostUnitsPerLength = (1 + 1e-9) * scale * std::sqrt(Eigensystem(stretch).valueInPlace(0));
  }
};

} // namespace spindrift::cuda
