#include "filters/outputs/slice_grid.h"

#include "engine/argument_checks.h"
#include "filters/data/arrays.h"
#include "filters/vtkSpindriftSliceSource.h"
#include "spindrift/symmetric_matrix.h"

#include <vtkBoundingBox.h>
#include <vtkMath.h>
#include <vtkPoints.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

constexpr int kMostCells = 16384;

} // namespace

SliceGrid::SliceGrid(vtkSpindriftSliceSource* source, const std::array<double, 6>& bounds)
{
  const int resolution = source->GetResolution();
  require(resolution >= 1 && resolution <= kMostCells, "Resolution", resolution,
    text("from 1 to ", kMostCells));
  const bool follows = source->GetFollowParticles();
  const vtkBoundingBox box(follows ? bounds.data() : source->GetBoundingBox());
  if (box.IsValid() == 0 || !std::isfinite(box.GetDiagonalLength()))
  {
    throw Error("The plane's BoundingBox is empty or not finite. Set it or FollowParticles, and "
                "the Origin, or "
                "create the filter when its input has been updated at a time step with points.");
  }
  box.GetCenter(centre_.data());
  box.GetLengths(lengths_.data());
  Position normal{};
  source->GetOrigin(origin_.data());
  source->GetNormal(normal.data());
  for (int axis = 0; axis < 3; ++axis)
  {
    if (box.GetLength(axis) <= 1e-6 * box.GetMaxLength())
    {
      origin_ = centre_;
      normal = {};
      normal[axis] = 1;
    }
  }
  if (!(vtkMath::Normalize(normal.data()) > 0) || !isFinite(normal) || !isFinite(origin_))
  {
    throw Error("The plane's Normal is zero, or it or the Origin is not finite.");
  }
  vtkMath::Perpendiculars(normal.data(), directions_[0].data(), directions_[1].data(), 0);

  const std::array<double, 2> lengths = sides();
  const double longer = std::max({ lengths[0], lengths[1], kMinimumRadius });
  for (std::size_t side = 0; side < 2; ++side)
  {
    extent_[2 * side + 1] = follows
      ? resolution
      : static_cast<int>(std::max(1.0, std::round(resolution * lengths[side] / longer)));
  }
}

void SliceGrid::turnInto(const CloudSummary::Plane& plane)
{
  origin_ = scaled(plane.normal, plane.offset);
  // Start from the grid direction that lies closer to the new plane, since it has to turn least.
  const std::size_t kept =
    std::fabs(dot(directions_[0], plane.normal)) <= std::fabs(dot(directions_[1], plane.normal))
    ? 0
    : 1;
  const Position across = unit(cross(plane.normal, directions_[kept]));
  directions_[kept] = cross(across, plane.normal);
  directions_[1 - kept] = scaled(across, dot(across, directions_[1 - kept]) < 0 ? -1 : 1);
}

Position SliceGrid::normal() const
{
  return cross(directions_[0], directions_[1]);
}

std::array<double, 2> SliceGrid::sides() const
{
  const auto along = [this](const Position& direction)
  {
    return dot(
      lengths_, { std::fabs(direction[0]), std::fabs(direction[1]), std::fabs(direction[2]) });
  };
  return { along(directions_[0]), along(directions_[1]) };
}

vtkSmartPointer<vtkPoints> SliceGrid::points() const
{
  Position toCentre = centre_;
  accumulate(toCentre, -1, origin_);
  Position corner = origin_;
  std::array<Position, 2> steps{};
  for (std::size_t side = 0; side < 2; ++side)
  {
    const Position& direction = directions_[side];
    accumulate(corner, dot(toCentre, direction) - sides()[side] / 2, direction);
    steps[side] = scaled(direction, sides()[side] / extent_[2 * side + 1]);
  }
  // Resampling at floats is quicker, so use them if they are exact to a thousandth of a cell.
  const bool floatWillDo = dot(corner, corner) < 1e8 * dot(steps[0], steps[0]);
  const std::size_t columns = extent_[1] + 1;
  const std::size_t rows = extent_[3] + 1;
  const DataArray coordinates =
    newArray(floatWillDo ? VTK_FLOAT : VTK_DOUBLE, "Points", rows * columns, 3);
  std::visit(
    [&](const auto& values)
    {
      auto* next = values.data;
      for (std::size_t row = 0; row < rows; ++row)
      {
        for (std::size_t column = 0; column < columns; ++column)
        {
          Position point = corner;
          accumulate(point, static_cast<double>(column), steps[0]);
          accumulate(point, static_cast<double>(row), steps[1]);
          next = std::copy(point.begin(), point.end(), next);
        }
      }
    },
    realOutput(coordinates));
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(coordinates);
  return points;
}

} // namespace spindrift::filters
