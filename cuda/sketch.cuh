// A sketch is a position in three bytes: each coordinate in units of 1/85 of the grid's reach,
// modulo 256. Three integer instructions on two sketches rule out most candidates and never a
// neighbor, at a quarter of the memory traffic of the coordinates.
#pragma once

#include "core/cell_grid.h"

namespace spindrift::cuda
{

using Sketch = std::uint32_t;

constexpr unsigned kSketchesPerLoad = sizeof(uint4) / sizeof(Sketch);

/// Tests candidates against one query.
struct SketchTest
{
  Sketch centre;
  /// Minus the least squared distance that rules a candidate out.
  int bias;

  /// Shifts a 1 into the mask for a candidate that may be a neighbor, and otherwise a 0.
  __device__ unsigned append(unsigned mask, Sketch candidate) const
  {
    const auto differences = static_cast<int>(centre - candidate);
    return __funnelshift_l(__dp4a(differences, differences, bias), mask, 1);
  }

  __device__ unsigned append(unsigned mask, const uint4& four) const
  {
    return append(append(append(append(mask, four.x), four.y), four.z), four.w);
  }
};

class Sketcher
{
public:
  Sketcher() = default;

  explicit Sketcher(const CellGrid& grid)
    : unitsPerLength_(kUnitsPerReach / grid.reach())
  {
    for (std::size_t index = 0; index < 3; ++index)
    {
      const GridAxis& axis = grid.axis(index);
      axes_[index] = axis;
      if (axis.cellsPerPeriod > 1)
      {
        // A period is a whole number of times 256 units, so a point's images share its sketch.
        const double most = kUnitsPerReach / ((grid.reach() + axis.slack) * axis.turnsPerLength);
        unitsPerPeriod_[index] = 256 * std::floor(most / 256);
        allowance_ += axis.slack * axis.turnsPerLength * unitsPerPeriod_[index];
      }
    }
  }

  __device__ Sketch sketchOf(const Position& position) const
  {
    return byteOf(0, position[0]) | byteOf(1, position[1]) << 8U | byteOf(2, position[2]) << 16U;
  }

  __device__ SketchTest testFor(const Position& centre, double reach) const
  {
    const double units = reach * unitsPerLength_ + allowance_;
    // One for a borrow from the spare byte, and one to make the bound exclusive.
    return { sketchOf(centre), -static_cast<int>(units * units) - 2 };
  }

private:
  /// A neighbor's differences fit a signed byte, and few other candidates' wrap around to pass.
  static constexpr double kUnitsPerReach = 85;

  __device__ Sketch byteOf(std::size_t index, double x) const
  {
    if (axes_[index].cellsPerPeriod == 0)
    {
      return unboundedCell(x * unitsPerLength_) & 0xffU;
    }
    const double units = unitsPerPeriod_[index];
    return units == 0 ? 0 : static_cast<std::int64_t>(axes_[index].phaseOf(x) * units) & 0xffU;
  }

  std::array<GridAxis, 3> axes_;
  double unitsPerLength_ = 0;
  /// 0 on an axis too short for 256 units, which then rules nothing out.
  Position unitsPerPeriod_{};
  /// Truncation moves each difference by up to one unit, and a borrow those in y and z by one more.
  /// The length of (1, 2, 2) is 3.
  double allowance_ = 3.01;
};

} // namespace spindrift::cuda
