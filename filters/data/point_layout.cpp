#include "filters/data/point_layout.h"

#include "filters/data/arrays.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkMultiProcessStream.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>
#include <vtkPoints.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

bool fitsInt64(int type)
{
  const bool isUnsigned = type == VTK_UNSIGNED_LONG || type == VTK_UNSIGNED_LONG_LONG;
  return type != VTK_FLOAT && type != VTK_DOUBLE &&
    !(isUnsigned && vtkAbstractArray::GetDataTypeSize(type) == sizeof(vtkTypeInt64));
}

PointLayout pointLayoutOf(vtkDataSet* data)
{
  PointLayout layout = layoutOf(data->GetPointData());
  layout.hasPoints = data->GetNumberOfPoints() > 0;
  auto* pointSet = vtkPointSet::SafeDownCast(data);
  const bool holdsFloats = pointSet != nullptr &&
    (pointSet->GetPoints() == nullptr || pointSet->GetPoints()->GetDataType() == VTK_FLOAT);
  layout.pointType = holdsFloats ? VTK_FLOAT : VTK_DOUBLE;
  return layout;
}

/// How reliable a layout is: highest from data with points, and lowest without points or arrays.
int weightOf(const PointLayout& layout)
{
  return layout.hasPoints ? 2 : layout.arrays.empty() ? 0 : 1;
}

PointLayout merged(const PointLayout& first, const PointLayout& second)
{
  if (weightOf(first) != weightOf(second))
  {
    return weightOf(first) > weightOf(second) ? first : second;
  }
  PointLayout both = first;
  both.pointType = first.pointType == second.pointType ? first.pointType : VTK_DOUBLE;
  both.arrays.clear();
  for (const ArrayLayout& array : first.arrays)
  {
    const ArrayLayout* other = second.find(array.name);
    if (other == nullptr || other->components != array.components)
    {
      continue;
    }
    if (other->type == array.type)
    {
      both.arrays.push_back(array);
    }
    else if (array.isNumeric() && other->isNumeric())
    {
      both.arrays.emplace_back(array).type =
        fitsInt64(array.type) && fitsInt64(other->type) ? VTK_TYPE_INT64 : VTK_DOUBLE;
    }
  }
  return both;
}

void write(vtkMultiProcessStream& stream, const PointLayout& layout)
{
  stream << layout.pointType << layout.hasPoints << static_cast<int>(layout.arrays.size());
  for (const ArrayLayout& array : layout.arrays)
  {
    stream << array.name << array.type << array.components
           << static_cast<int>(array.componentNames.size());
    for (const std::string& name : array.componentNames)
    {
      stream << name;
    }
  }
  for (const std::string& name : layout.attributes)
  {
    stream << name;
  }
}

PointLayout read(vtkMultiProcessStream& stream)
{
  PointLayout layout;
  int count = 0;
  stream >> layout.pointType >> layout.hasPoints >> count;
  layout.arrays.resize(count);
  for (ArrayLayout& array : layout.arrays)
  {
    stream >> array.name >> array.type >> array.components >> count;
    array.componentNames.resize(count);
    for (std::string& name : array.componentNames)
    {
      stream >> name;
    }
  }
  for (std::string& name : layout.attributes)
  {
    stream >> name;
  }
  return layout;
}

PointLayout mergedOverRanks(const Communicator& comm, const PointLayout& own)
{
  vtkMultiProcessStream stream;
  write(stream, own);
  const std::vector<unsigned char> ownBytes = stream.GetRawData();
  const std::vector<unsigned char> bytes = comm.all(ownBytes);
  const unsigned char* next = bytes.data();
  PointLayout common;
  for (const std::size_t size : comm.each(ownBytes.size()))
  {
    stream.SetRawData(next, static_cast<unsigned>(size));
    common = merged(common, read(stream));
    next += size;
  }
  return common;
}

} // namespace

ArrayLayout ArrayLayout::of(vtkAbstractArray* array)
{
  ArrayLayout layout{ array->GetName(), array->GetDataType(), array->GetNumberOfComponents(), {} };
  for (int component = 0; array->HasAComponentName() && component < layout.components; ++component)
  {
    const char* name = array->GetComponentName(component);
    layout.componentNames.emplace_back(name != nullptr ? name : "");
  }
  return layout;
}

bool ArrayLayout::isNumeric() const
{
  return type != VTK_STRING && type != VTK_VARIANT;
}

vtkSmartPointer<vtkAbstractArray> ArrayLayout::newEmptyArray() const
{
  auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(type));
  array->SetName(name.c_str());
  array->SetNumberOfComponents(components);
  for (std::size_t component = 0; component < componentNames.size(); ++component)
  {
    if (!componentNames[component].empty())
    {
      array->SetComponentName(static_cast<vtkIdType>(component), componentNames[component].c_str());
    }
  }
  return array;
}

vtkSmartPointer<vtkAbstractArray> ArrayLayout::newArray(std::size_t tuples) const
{
  auto array = newEmptyArray();
  if (auto* numbers = vtkDataArray::SafeDownCast(array))
  {
    allocateTuples(numbers, tuples);
  }
  else
  {
    array->SetNumberOfTuples(static_cast<vtkIdType>(tuples));
  }
  return array;
}

const ArrayLayout* PointLayout::find(const std::string& name) const
{
  const auto found = std::find_if(
    arrays.begin(), arrays.end(), [&](const ArrayLayout& array) { return array.name == name; });
  return found != arrays.end() ? &*found : nullptr;
}

void PointLayout::add(ArrayLayout array)
{
  arrays.erase(std::remove_if(arrays.begin(), arrays.end(),
                 [&](const ArrayLayout& other) { return other.name == array.name; }),
    arrays.end());
  std::replace(attributes.begin(), attributes.end(), array.name, std::string());
  arrays.push_back(std::move(array));
}

void PointLayout::setAttributesIn(vtkDataSetAttributes* data) const
{
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role)
  {
    if (data->HasArray(attributes[role].c_str()) != 0)
    {
      data->SetActiveAttribute(attributes[role].c_str(), role);
    }
  }
}

void PointLayout::applyToEmpty(vtkDataSet* data) const
{
  if (auto* pointSet = vtkPointSet::SafeDownCast(data))
  {
    vtkNew<vtkPoints> points;
    points->SetDataType(pointType);
    pointSet->SetPoints(points);
  }
  vtkPointData* own = data->GetPointData();
  for (const ArrayLayout& array : arrays)
  {
    own->RemoveArray(array.name.c_str());
    own->AddArray(array.newEmptyArray());
  }
  setAttributesIn(own);
}

PointLayout layoutOf(vtkDataSetAttributes* arrays)
{
  PointLayout layout;
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index)
  {
    vtkAbstractArray* array = arrays->GetAbstractArray(index);
    if (array->GetName() != nullptr)
    {
      layout.arrays.push_back(ArrayLayout::of(array));
    }
  }
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role)
  {
    vtkAbstractArray* array = arrays->GetAbstractAttribute(role);
    layout.attributes[role] =
      array != nullptr && array->GetName() != nullptr ? array->GetName() : "";
  }
  return layout;
}

PointLayout commonLayoutOf(const Communicator& comm, vtkDataObject* data)
{
  PointLayout common;
  for (vtkDataSet* block : vtkCompositeDataSet::GetDataSets(data))
  {
    common = merged(common, pointLayoutOf(block));
  }
  return comm.isSerial() ? common : mergedOverRanks(comm, common);
}

} // namespace spindrift::filters
