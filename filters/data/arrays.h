// Helpers that make and copy VTK arrays, and view them as the engine's spans. A "plain" array is a
// vtkAOSDataArrayTemplate: its tuples lie one after another in memory.
#pragma once

#include "engine/host/abortable.h"

#include <spindrift/spindrift.h>

#include <vtkAOSDataArrayTemplate.h>
#include <vtkSmartPointer.h>

#include <vector>

namespace spindrift::filters
{

using DataArray = vtkSmartPointer<vtkDataArray>;

constexpr const char* kNeighborCount = "NeighborCount";
constexpr const char* kNeighborIds = "NeighborIds";
constexpr const char* kNeighborOffset = "NeighborOffset";

/// Sizes an empty array from CreateDataArray(), and does not initialize it. Throws if there is no
/// memory.
void allocateTuples(vtkDataArray* array, std::size_t tuples);

/// A new array with uninitialized values. Throws if there is no memory.
DataArray newArray(int vtkType, const char* name, std::size_t tuples, int components = 1);

/// A new, uninitialized array with the type, name and components of `other`.
DataArray newArrayLike(vtkDataArray* other, std::size_t tuples);

/// Copies tuples to `target`, starting at its tuple `place`. The arrays' types may differ. The
/// target must already be long enough.
void copyTuples(vtkAbstractArray* source, vtkIdType first, vtkIdType tuples,
  vtkAbstractArray* target, vtkIdType place);

/// The array itself if it is a plain array of this type, and otherwise a plain copy of this type.
DataArray converted(vtkDataArray* array, int vtkType);

// tupleBytes(), resized() and picked() need plain arrays.
std::size_t tupleBytes(vtkDataArray* array);

/// A longer copy, whose new tuples are not initialized.
DataArray resized(vtkDataArray* array, std::size_t tuples);

DataArray picked(vtkDataArray* array, const Span<const PointId>& ids);

void pickItems(
  const void* items, const Span<const PointId>& ids, std::size_t itemBytes, void* result);

/// The parts concatenated into one plain array of this type. A single part that is already such an
/// array is not copied.
DataArray endToEnd(const std::vector<DataArray>& parts, int vtkType, int components);

DataArray slice(vtkDataArray* array, vtkIdType first, vtkIdType tuples);

/// An array of flags: 1 where `reals`, a plain array of floats or doubles, is at least `threshold`.
/// `vtkType` must be a one-byte type.
DataArray flagsOf(vtkDataArray* reals, const char* name, int vtkType, double threshold);

/// The array's values as a span. Empty if the array is null, or is not a plain array of T.
template <class T>
Span<T> spanOf(vtkDataArray* array)
{
  auto* typed = vtkAOSDataArrayTemplate<T>::FastDownCast(array);
  return typed != nullptr
    ? hostSpan(typed->GetPointer(0), static_cast<std::size_t>(typed->GetNumberOfValues()))
    : Span<T>();
}

template <class Index>
void setEvenOffsets(Index* offsets, std::size_t begin, std::size_t end, int pointsPerCell)
{
  for (std::size_t cell = begin; cell < end; ++cell)
  {
    offsets[cell] = pointsPerCell * static_cast<Index>(cell);
  }
}

/// The offsets of a vtkCellArray whose cells all have the same number of points.
template <class Index>
DataArray evenOffsets(std::size_t cells, int pointsPerCell)
{
  DataArray offsets = newArray(vtkTypeTraits<Index>::VTK_TYPE_ID, nullptr, cells + 1);
  Index* values = spanOf<Index>(offsets).data;
  inParallel(cells + 1,
    [=](std::size_t begin, std::size_t end) { setEvenOffsets(values, begin, end, pointsPerCell); });
  return offsets;
}

RealInput realInput(vtkDataArray* array);
RealOutput realOutput(vtkDataArray* array);

} // namespace spindrift::filters
