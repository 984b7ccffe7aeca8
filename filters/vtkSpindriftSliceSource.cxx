#include "vtkSpindriftSliceSource.h"

#include "core/symmetric_matrix.h"
#include "engine/argument_checks.h"
#include "filters/arrays.h"
#include "filters/printing.h"
#include "filters/update.h"

#include <vtkBoundingBox.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMath.h>
#include <vtkObjectFactory.h>
#include <vtkPoints.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStructuredGrid.h>

#include <algorithm>

using namespace spindrift;

namespace
{

constexpr int kMostCells = 16384;

struct Grid
{
  explicit Grid(vtkSpindriftSliceSource* source)
  {
    require(source->GetResolution() >= 1 && source->GetResolution() <= kMostCells, "Resolution",
      source->GetResolution(), text("from 1 to ", kMostCells));
    const vtkBoundingBox box(source->GetBoundingBox());
    if (box.IsValid() == 0 || !std::isfinite(box.GetDiagonalLength()))
    {
      throw Error("The plane's BoundingBox is empty or not finite. In a script, update the input "
                  "before you create the filter, or set it.");
    }
    Position normal{};
    source->GetOrigin(corner.data());
    source->GetNormal(normal.data());
    for (int axis = 0; axis < 3; ++axis)
    {
      if (box.GetLength(axis) <= 1e-6 * box.GetMaxLength())
      {
        box.GetCenter(corner.data());
        normal = {};
        normal[axis] = 1;
      }
    }
    if (!(vtkMath::Normalize(normal.data()) > 0) || !isFinite(normal) || !isFinite(corner))
    {
      throw Error("The plane's Normal is zero, or it or the Origin is not finite.");
    }
    vtkMath::Perpendiculars(normal.data(), steps[0].data(), steps[1].data(), 0);
    cover(box, source->GetResolution());
  }

  Position corner{};
  std::array<Position, 2> steps{};
  std::array<int, 6> extent{};

private:
  /// Takes `corner` as a point of the plane, and `steps` as unit vectors in it.
  void cover(const vtkBoundingBox& box, int resolution)
  {
    Position toCentre{};
    Position lengths{};
    box.GetCenter(toCentre.data());
    box.GetLengths(lengths.data());
    accumulate(toCentre, -1, corner);
    std::array<double, 2> sides{};
    for (std::size_t side = 0; side < 2; ++side)
    {
      const Position& step = steps[side];
      sides[side] = dot(lengths, { std::fabs(step[0]), std::fabs(step[1]), std::fabs(step[2]) });
      accumulate(corner, dot(toCentre, step) - sides[side] / 2, step);
    }
    const double longer = std::max({ sides[0], sides[1], kMinimumRadius });
    for (std::size_t side = 0; side < 2; ++side)
    {
      const double cells = std::max(1.0, std::round(resolution * sides[side] / longer));
      extent[2 * side + 1] = static_cast<int>(cells);
      steps[side] = scaled(steps[side], sides[side] / cells);
    }
  }
};

vtkSmartPointer<vtkPoints> pointsOf(const Grid& grid)
{
  // Floats are quicker to resample at, where they place a point to a thousandth of a cell.
  const bool floatWillDo = dot(grid.corner, grid.corner) < 1e8 * dot(grid.steps[0], grid.steps[0]);
  const std::size_t columns = grid.extent[1] + 1;
  const std::size_t rows = grid.extent[3] + 1;
  const filters::DataArray coordinates =
    filters::newArray(floatWillDo ? VTK_FLOAT : VTK_DOUBLE, "Points", rows * columns, 3);
  std::visit(
    [&](const auto& values)
    {
      auto* next = values.data;
      for (std::size_t row = 0; row < rows; ++row)
      {
        for (std::size_t column = 0; column < columns; ++column)
        {
          Position point = grid.corner;
          accumulate(point, static_cast<double>(column), grid.steps[0]);
          accumulate(point, static_cast<double>(row), grid.steps[1]);
          next = std::copy(point.begin(), point.end(), next);
        }
      }
    },
    filters::realOutput(coordinates));
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(coordinates);
  return points;
}

} // namespace

vtkStandardNewMacro(vtkSpindriftSliceSource);

vtkSpindriftSliceSource::vtkSpindriftSliceSource()
{
  this->SetNumberOfInputPorts(0);
}

void vtkSpindriftSliceSource::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  filters::printValues(os, indent, "Origin", this->Origin);
  filters::printValues(os, indent, "Normal", this->Normal);
  filters::printValues(os, indent, "BoundingBox", this->BoundingBox);
  os << indent << "Resolution: " << this->Resolution << "\n";
}

int vtkSpindriftSliceSource::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  std::array<int, 6> extent{};
  try
  {
    extent = Grid(this).extent;
  }
  catch (const Error&)
  {
    // RequestData reports it.
  }
  outputVector->GetInformationObject(0)->Set(
    vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent.data(), 6);
  return 1;
}

int vtkSpindriftSliceSource::RequestData(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  return filters::runUpdate(this, filters::Team(), outputVector, "Use a lower Resolution.",
    [&]
    {
      Grid grid(this);
      vtkStructuredGrid* output = vtkStructuredGrid::GetData(outputVector);
      output->SetExtent(grid.extent.data());
      output->SetPoints(pointsOf(grid));
    });
}
