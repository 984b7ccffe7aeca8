// A sketch is a position quantized to three bytes: each coordinate in units of 1/85 of the grid's
// reach, modulo 256. Three integer instructions on two sketches rule out most candidates and never
// a neighbor, at a quarter of the memory traffic of the coordinates.
//
// Under Contact, a source's fourth byte is minus its size, and a query's is plus its size. Their
// difference is the pair's r, so the dot product that gives the squared distance also subtracts
// r^2.
#pragma once

#include "cuda/sketch_scale.h"

namespace spindrift::cuda
{

using Sketch = std::uint32_t;

constexpr unsigned kSketchesPerLoad = sizeof(uint4) / sizeof(Sketch);

/// Tests candidates against one query.
template <bool Contact>
struct SketchTest
{
  Sketch centre;
  /// Added to the squared distance.
  int bias;

  /// Negative for a candidate that may be a neighbor.
  __device__ int excessOf(Sketch candidate) const
  {
    const Sketch differences = centre - candidate;
    // Complementing the fourth byte makes its term in the dot product -r (r + 1).
    const Sketch factors = Contact ? differences ^ 0xff000000U : differences;
    return __dp4a(static_cast<int>(differences), static_cast<int>(factors), bias);
  }
};

class Sketcher
{
public:
  Sketcher() = default;

  explicit Sketcher(const CellGrid& grid)
    : unitsPerLength_(kUnitsPerReach / grid.reach())
    , isTilted_(grid.isTilted())
  {
    if (isTilted_)
    {
      const TiltedScale scale(grid, kUnitsPerReach);
      unitsPerLength_ = scale.mostUnitsPerLength;
      unitsPerCoordinate_ = scale.unitsPerCoordinate;
      slack_ = scale.slack;
      return;
    }
    for (std::size_t index = 0; index < 3; ++index)
    {
      const GridAxis& axis = grid.axis(index);
      axes_[index] = axis;
      if (axis.cellsPerPeriod > 1)
      {
        // A period is a whole multiple of 256 units, so a point's periodic images share its sketch.
        const double most = kUnitsPerReach / ((grid.reach() + axis.slack) * axis.turnsPerLength);
        unitsPerPeriod_[index] = 256 * std::floor(most / 256);
        slack_ += axis.slack * axis.turnsPerLength * unitsPerPeriod_[index];
      }
    }
  }

  /// The size is 0 unless the criterion is Contact.
  __device__ Sketch sketchOf(const Position& position, double size) const
  {
    return placeOf(position, 0) - sizeByteOf(size * unitsPerLength_);
  }

  __device__ SketchTest<false> testWithin(const Position& centre, double reach) const
  {
    const double units = reach * unitsPerLength_ + kRounding + slack_;
    // Subtracts 1 to allow for a borrow from the fourth byte, and 1 to make the bound exclusive.
    return { placeOf(centre, kHalfBorrow), -static_cast<int>(units * units) - 2 };
  }

  /// `reach` is the query's reach against a sphere of size 0.
  __device__ SketchTest<true> testTouching(const Position& centre, double reach) const
  {
    // The extra unit allows for a borrow. As r < 128, the bias covers (r + slack)^2 - r^2.
    return { placeOf(centre, kHalfBorrow) + sizeByteOf(reach * unitsPerLength_ + kRounding + 1),
      -static_cast<int>(slack_ * (256 + slack_)) };
  }

private:
  /// At this scale a neighbor's differences fit a signed byte, and few other candidates pass the
  /// test by wrapping around.
  static constexpr double kUnitsPerReach = 85;
  /// Sketches are subtracted as whole words, so a borrow may lower the y and z differences by one.
  /// Raising a query's y and z by half a unit centres that error.
  static constexpr double kHalfBorrow = 0.5;
  /// Bounds the error of a distance, in units. With borrows and with truncation, which moves each
  /// difference by up to one, the differences are off by less than (1, 1.5, 1.5).
  static constexpr double kRounding = 2.36;

  __device__ static Sketch sizeByteOf(double units) { return __double2uint_ru(units) << 24U; }

  __device__ Sketch placeOf(const Position& position, double raise) const
  {
    if (isTilted_)
    {
      const auto byteAlong = [&](std::size_t index, double by) -> Sketch
      { return unboundedCell(dot(unitsPerCoordinate_[index], position) + by) & 0xffU; };
      return byteAlong(0, 0) | byteAlong(1, raise) << 8U | byteAlong(2, raise) << 16U;
    }
    return byteOf(0, position[0], 0) | byteOf(1, position[1], raise) << 8U |
      byteOf(2, position[2], raise) << 16U;
  }

  __device__ Sketch byteOf(std::size_t index, double x, double raise) const
  {
    if (axes_[index].cellsPerPeriod == 0)
    {
      return unboundedCell(x * unitsPerLength_ + raise) & 0xffU;
    }
    return static_cast<std::int64_t>(axes_[index].phaseOf(x) * unitsPerPeriod_[index] + raise) &
      0xffU;
  }

  std::array<GridAxis, 3> axes_;
  double unitsPerLength_ = 0;
  /// 0 on a periodic axis that is shorter than 256 units. Such an axis rules out no candidate.
  Position unitsPerPeriod_{};
  /// How many units rounding can move a point when it is wrapped.
  double slack_ = 0;
  bool isTilted_ = false;
  Edges unitsPerCoordinate_{};
};

} // namespace spindrift::cuda
