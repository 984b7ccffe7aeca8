#pragma once

#include "spindrift/detail/cloud_view.h"

#include <vtkSmartPointer.h>

class vtkPoints;
class vtkSpindriftSliceSource;

namespace spindrift::filters
{

/// The grid of a vtkSpindriftSliceSource.
class SliceGrid
{
public:
  /// Throws if the source's properties are bad. A source that follows the particles covers their
  /// `bounds`, which do not change its extent.
  explicit SliceGrid(
    vtkSpindriftSliceSource* source, const std::array<double, 6>& bounds = { 0, 1, 0, 1, 0, 1 });

  /// Moves the grid to this plane. It still covers the box, with the same number of cells.
  void turnInto(const CloudSummary::Plane& plane);

  const Position& origin() const { return origin_; }
  Position normal() const;
  const std::array<int, 6>& extent() const { return extent_; }
  vtkSmartPointer<vtkPoints> points() const;

private:
  /// The box's length along each of the two `directions_`.
  std::array<double, 2> sides() const;

  Position centre_{};
  Position lengths_{};
  /// A point of the plane, and unit vectors in it.
  Position origin_{};
  std::array<Position, 2> directions_{};
  std::array<int, 6> extent_{};
};

} // namespace spindrift::filters
