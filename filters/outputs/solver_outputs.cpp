#include "filters/outputs/solver_outputs.h"

#include "engine/flow/gauge_columns.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

#include <numeric>

namespace spindrift::filters
{
namespace
{

template <class T>
DataArray countingArray(int vtkType, const char* name, std::size_t size)
{
  DataArray array = newArray(vtkType, name, size);
  T* values = spanOf<T>(array).data;
  std::iota(values, values + size, T{ 0 });
  return array;
}

} // namespace

vtkSmartPointer<vtkCellArray> cellsInTurn(vtkDataArray* offsets)
{
  const Span<vtkTypeInt64> starts = spanOf<vtkTypeInt64>(offsets);
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  cells->SetData(
    offsets, countingArray<vtkTypeInt64>(VTK_TYPE_INT64, nullptr, starts.data[starts.size - 1]));
  return cells;
}

void describeParticles(std::size_t count, double mass, vtkPolyData* particles)
{
  vtkNew<vtkCellArray> vertices;
  vertices->SetData(countingArray<vtkTypeInt32>(VTK_TYPE_INT32, nullptr, count + 1),
    countingArray<vtkTypeInt32>(VTK_TYPE_INT32, nullptr, count));
  particles->SetVerts(vertices);
  particles->GetPointData()->SetGlobalIds(countingArray<vtkIdType>(VTK_ID_TYPE, "Id", count));
  const DataArray masses = newArray(VTK_FLOAT, "Mass", count);
  masses->Fill(mass);
  particles->GetPointData()->AddArray(masses);
}

FluidArrays::FluidArrays(std::size_t count, int typeOfPoints)
  : positions(newArray(typeOfPoints, "Points", count, 3))
  , velocities(newArray(VTK_FLOAT, "Velocity", count, 3))
  , densities(newArray(VTK_FLOAT, "Density", count))
  , pressures(newArray(VTK_FLOAT, "Pressure", count))
{
}

void FluidArrays::addTo(vtkPolyData* fluid) const
{
  vtkNew<vtkPoints> points;
  points->SetData(positions);
  fluid->SetPoints(points);
  fluid->GetPointData()->SetVectors(velocities);
  fluid->GetPointData()->AddArray(densities);
  fluid->GetPointData()->SetScalars(pressures);
}

void tabulateGauges(
  const std::vector<GaugeSample>& samples, std::size_t rows, bool isDamBreak, vtkTable* table)
{
  for (const flow::GaugeColumn& column : flow::gaugeColumns(samples[0], isDamBreak))
  {
    // ParaView's charts report an error for a line of one point, so a lone row is given twice.
    const DataArray array =
      newArray(VTK_DOUBLE, column.name.c_str(), rows == 1 ? 2 : rows, column.components);
    double* values = spanOf<double>(array).data;
    column.fill(samples.data(), rows, values);
    if (rows == 1)
    {
      column.fill(samples.data(), 1, values + column.components);
    }
    table->AddColumn(array);
  }
}

} // namespace spindrift::filters
