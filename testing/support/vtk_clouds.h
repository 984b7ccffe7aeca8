#pragma once

#include "testing/support/mesh.h"

#include <vtkCellArray.h>
#include <vtkDataArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

namespace spindrift::test
{

/// Points without cells.
inline vtkSmartPointer<vtkPolyData> polyDataOf(
  const std::vector<Point>& points, int type = VTK_DOUBLE)
{
  vtkNew<vtkPoints> vtkCoordinates;
  vtkCoordinates->SetDataType(type);
  for (const Point& point : points)
  {
    vtkCoordinates->InsertNextPoint(point.data());
  }
  auto data = vtkSmartPointer<vtkPolyData>::New();
  data->SetPoints(vtkCoordinates);
  return data;
}

inline vtkDataArray* addArray(vtkFieldData* field, const char* name,
  const std::vector<double>& values, int type = VTK_DOUBLE, int components = 1)
{
  const auto array = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(type));
  array->SetName(name);
  array->SetNumberOfComponents(components);
  for (std::size_t index = 0; index < values.size(); index += components)
  {
    array->InsertNextTuple(&values[index]);
  }
  field->AddArray(array);
  return array;
}

/// Throws if there is no such array.
inline std::vector<double> valuesOf(vtkFieldData* field, const char* name)
{
  vtkDataArray* array = field->GetArray(name);
  if (array == nullptr)
  {
    throw std::runtime_error(std::string("There is no array ") + name);
  }
  std::vector<double> values(array->GetNumberOfValues());
  for (vtkIdType tuple = 0; tuple < array->GetNumberOfTuples(); ++tuple)
  {
    array->GetTuple(tuple, &values[tuple * array->GetNumberOfComponents()]);
  }
  return values;
}

inline Mesh meshOf(vtkPolyData* data)
{
  Mesh mesh;
  mesh.pointsPerCell = data->GetNumberOfLines() > 0 ? 2 : 3;
  for (vtkIdType id = 0; id < data->GetNumberOfPoints(); ++id)
  {
    const double* point = data->GetPoint(id);
    mesh.points.insert(mesh.points.end(), point, point + 3);
  }
  vtkDataArray* ids =
    (mesh.pointsPerCell == 2 ? data->GetLines() : data->GetPolys())->GetConnectivityArray();
  for (vtkIdType place = 0; place < ids->GetNumberOfValues(); ++place)
  {
    mesh.cells.push_back(static_cast<PointId>(ids->GetTuple1(place)));
  }
  return mesh;
}

} // namespace spindrift::test
