#include "filters/outputs/frame_points.h"

#include "filters/data/arrays.h"
#include "filters/data/quick_ranges.h"
#include "filters/data/stored_description.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkStringArray.h>

#include <limits>

namespace spindrift::filters
{
namespace
{

using AnyArray = vtkSmartPointer<vtkAbstractArray>;

template <class T>
AnyArray adopt(Numbers<T>& numbers, int components)
{
  // For 64 bits, VTK may name `long long` where the standard library names `long`.
  using Value = typename vtkTypeTraits<T>::SizedType;
  const DataArray array = newArrayWithQuickRanges(vtkTypeTraits<Value>::VTK_TYPE_ID);
  array->SetNumberOfComponents(components);
  vtkAOSDataArrayTemplate<Value>::FastDownCast(array)->SetArray(
    reinterpret_cast<Value*>(numbers.values.release()), static_cast<vtkIdType>(numbers.size), 0,
    vtkAbstractArray::VTK_DATA_ARRAY_DELETE);
  return array;
}

AnyArray adopt(std::vector<std::string>& texts, int components)
{
  const auto array = vtkSmartPointer<vtkStringArray>::New();
  array->SetNumberOfComponents(components);
  array->SetNumberOfValues(static_cast<vtkIdType>(texts.size()));
  for (std::size_t index = 0; index < texts.size(); ++index)
  {
    array->SetValue(static_cast<vtkIdType>(index), std::exchange(texts[index], {}));
  }
  texts = std::vector<std::string>();
  return array;
}

template <class Values>
AnyArray adoptAny(Values& values, int components)
{
  return std::visit([=](auto& typed) { return adopt(typed, components); }, values);
}

template <class Index>
vtkSmartPointer<vtkCellArray> verticesOf(std::size_t points)
{
  auto vertices = vtkSmartPointer<vtkCellArray>::New();
  if (points > 0)
  {
    vertices->SetData(evenOffsets<Index>(points, 1), evenOffsets<Index>(points - 1, 1));
  }
  return vertices;
}

/// ParaView colors by the active scalars, and offers them first in a filter's panel.
void chooseActiveArrays(const ParticleDescription& description, vtkPointData* arrays)
{
  for (const std::string& name :
    { description.radiusArray, description.densityArray, description.typeArray })
  {
    if (arrays->GetScalars() == nullptr && arrays->HasArray(name.c_str()) != 0)
    {
      arrays->SetActiveScalars(name.c_str());
    }
  }
  if (vtkDataArray* velocities = arrays->GetArray(description.velocityArray.c_str());
      velocities != nullptr && velocities->GetNumberOfComponents() == 3)
  {
    arrays->SetActiveVectors(velocities->GetName());
  }
}

} // namespace

vtkSmartPointer<vtkPolyData> pointsOf(ParticleFrame frame)
{
  auto data = vtkSmartPointer<vtkPolyData>::New();
  const AnyArray coordinates = adoptAny(frame.coordinates, 3);
  coordinates->SetName("Points");
  vtkNew<vtkPoints> points;
  points->SetData(vtkDataArray::SafeDownCast(coordinates));
  data->SetPoints(points);
  const vtkIdType count = points->GetNumberOfPoints();
  data->SetVerts(count < std::numeric_limits<vtkTypeInt32>::max()
      ? verticesOf<vtkTypeInt32>(count)
      : verticesOf<vtkTypeInt64>(count));

  for (ParticleArray& each : frame.arrays)
  {
    const AnyArray array = adoptAny(each.values, each.components);
    array->SetName(each.name.c_str());
    data->GetPointData()->AddArray(array);
  }
  chooseActiveArrays(frame.description, data->GetPointData());
  writeDescription(data->GetFieldData(), frame.description);
  for (const auto& [name, value] : frame.settings)
  {
    const DataArray array = newArray(VTK_DOUBLE, ("Spindrift" + name).c_str(), 1);
    array->SetComponent(0, 0, value);
    data->GetFieldData()->AddArray(array);
  }
  return data;
}

} // namespace spindrift::filters
