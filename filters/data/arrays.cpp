#include "filters/data/arrays.h"

#include "cpu/recycler.h"
#include "engine/host/memory.h"
#include "filters/data/quick_ranges.h"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace spindrift::filters
{
namespace
{

bool isPlain(vtkDataArray* array)
{
  switch (array->GetDataType())
  {
    vtkTemplateMacro(return vtkAOSDataArrayTemplate<VTK_TT>::FastDownCast(array) != nullptr);
  }
  return false;
}

bool holdsFloats(const vtkDataArray* array)
{
  return array != nullptr && array->GetDataType() == VTK_FLOAT;
}

/// Allocates the array's memory here, so that a failure throws. If VTK's own allocation fails, a
/// VTK built without NDEBUG, such as Debian's, aborts.
template <class T>
void giveMemory(vtkAOSDataArrayTemplate<T>* array, std::size_t values)
{
  if (values == 0)
  {
    return;
  }
  array->SetArray(static_cast<T*>(cpu::allocateBlock(values * sizeof(T))),
    static_cast<vtkIdType>(values), 0, vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
  array->SetArrayFreeFunction(cpu::freeBlock);
}

} // namespace

void allocateTuples(vtkDataArray* array, std::size_t tuples)
{
  const std::size_t values = tuples * array->GetNumberOfComponents();
  requireMemory(static_cast<double>(values) * array->GetDataTypeSize(), "an array");
  switch (array->GetDataType())
  {
    vtkTemplateMacro(giveMemory(vtkAOSDataArrayTemplate<VTK_TT>::FastDownCast(array), values));
    default:
      array->SetNumberOfValues(static_cast<vtkIdType>(values));
  }
}

DataArray newArray(int vtkType, const char* name, std::size_t tuples, int components)
{
  DataArray array = newArrayWithQuickRanges(vtkType);
  array->SetName(name);
  array->SetNumberOfComponents(components);
  allocateTuples(array, tuples);
  return array;
}

DataArray newArrayLike(vtkDataArray* other, std::size_t tuples)
{
  DataArray array =
    newArray(other->GetDataType(), other->GetName(), tuples, other->GetNumberOfComponents());
  array->CopyComponentNames(other);
  return array;
}

void copyTuples(vtkAbstractArray* source, vtkIdType first, vtkIdType tuples,
  vtkAbstractArray* target, vtkIdType place)
{
  inTurn(tuples,
    [&](vtkIdType begin, vtkIdType end)
    { target->InsertTuples(place + begin, end - begin, first + begin, source); });
}

DataArray converted(vtkDataArray* array, int vtkType)
{
  if (array->GetDataType() == vtkType && isPlain(array))
  {
    return array;
  }
  DataArray copy =
    newArray(vtkType, array->GetName(), array->GetNumberOfTuples(), array->GetNumberOfComponents());
  copy->CopyComponentNames(array);
  copyTuples(array, 0, array->GetNumberOfTuples(), copy, 0);
  return copy;
}

std::size_t tupleBytes(vtkDataArray* array)
{
  return static_cast<std::size_t>(array->GetDataTypeSize()) * array->GetNumberOfComponents();
}

DataArray resized(vtkDataArray* array, std::size_t tuples)
{
  DataArray copy = newArrayLike(array, tuples);
  copyTuples(array, 0, array->GetNumberOfTuples(), copy, 0);
  return copy;
}

DataArray picked(vtkDataArray* array, const Span<const PointId>& ids)
{
  DataArray result = newArrayLike(array, ids.size);
  pickItems(array->GetVoidPointer(0), ids, tupleBytes(array), result->GetVoidPointer(0));
  return result;
}

void pickItems(
  const void* items, const Span<const PointId>& ids, std::size_t itemBytes, void* result)
{
  inParallel(ids.size,
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t place = begin; place < end; ++place)
      {
        std::copy_n(static_cast<const char*>(items) + ids.data[place] * itemBytes, itemBytes,
          static_cast<char*>(result) + place * itemBytes);
      }
    });
}

DataArray endToEnd(const std::vector<DataArray>& parts, int vtkType, int components)
{
  if (parts.size() == 1 && parts[0]->GetDataType() == vtkType && isPlain(parts[0]))
  {
    return parts[0];
  }
  std::size_t tuples = 0;
  for (const DataArray& part : parts)
  {
    tuples += part->GetNumberOfTuples();
  }
  DataArray whole = newArray(vtkType, nullptr, tuples, components);
  vtkIdType next = 0;
  for (const DataArray& part : parts)
  {
    copyTuples(part, 0, part->GetNumberOfTuples(), whole, next);
    next += part->GetNumberOfTuples();
  }
  return whole;
}

DataArray slice(vtkDataArray* array, vtkIdType first, vtkIdType tuples)
{
  if (first == 0 && tuples == array->GetNumberOfTuples())
  {
    return array;
  }
  DataArray part = newArrayLike(array, tuples);
  copyTuples(array, first, tuples, part, 0);
  return part;
}

DataArray flagsOf(vtkDataArray* reals, const char* name, int vtkType, double threshold)
{
  DataArray flags = newArray(vtkType, name, reals->GetNumberOfValues());
  std::visit(
    [&](const auto& values)
    {
      auto* target = static_cast<unsigned char*>(flags->GetVoidPointer(0));
      inParallel(values.size,
        [&](std::size_t begin, std::size_t end)
        {
          // Rounding the threshold up gives the same answers, and lets floats be compared as
          // floats.
          using Real = std::remove_const_t<std::remove_pointer_t<decltype(values.data)>>;
          const auto rounded = static_cast<Real>(threshold);
          const Real least = rounded < threshold
            ? std::nextafter(rounded, std::numeric_limits<Real>::infinity())
            : rounded;
          std::transform(values.data + begin, values.data + end, target + begin,
            [least](Real value) { return value >= least; });
        });
    },
    realInput(reals));
  return flags;
}

RealInput realInput(vtkDataArray* array)
{
  return holdsFloats(array) ? RealInput(spanOf<float>(array)) : RealInput(spanOf<double>(array));
}

RealOutput realOutput(vtkDataArray* array)
{
  return holdsFloats(array) ? RealOutput(spanOf<float>(array)) : RealOutput(spanOf<double>(array));
}

} // namespace spindrift::filters
