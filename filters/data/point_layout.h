// The layout of a cloud's point arrays: their names, types and components, without their values.
#pragma once

#include "filters/parallel/communicator.h"

#include <vtkDataSetAttributes.h>

#include <array>

class vtkDataObject;
class vtkDataSet;

namespace spindrift::filters
{

struct ArrayLayout
{
  /// The array must have a name.
  static ArrayLayout of(vtkAbstractArray* array);

  bool isNumeric() const;
  bool isReal() const { return type == VTK_FLOAT || type == VTK_DOUBLE; }

  /// An array of this layout with no tuples.
  vtkSmartPointer<vtkAbstractArray> newEmptyArray() const;

  /// An array of this layout. Numeric values are left uninitialized.
  vtkSmartPointer<vtkAbstractArray> newArray(std::size_t tuples) const;

  std::string name;
  int type = VTK_DOUBLE;
  int components = 1;
  std::vector<std::string> componentNames;
};

struct PointLayout
{
  /// Null if no array has this name.
  const ArrayLayout* find(const std::string& name) const;

  /// Appends the array. An earlier array of that name is removed, and is no longer an active
  /// attribute.
  void add(ArrayLayout array);

  /// Sets the active scalars, vectors and so on in `data`, where it has the arrays.
  void setAttributesIn(vtkDataSetAttributes* data) const;

  /// Gives a dataset without points the layout's point type, and its arrays, empty and in order.
  void applyToEmpty(vtkDataSet* data) const;

  /// VTK_FLOAT or VTK_DOUBLE.
  int pointType = VTK_FLOAT;
  std::vector<ArrayLayout> arrays;
  /// The names of the active scalars, vectors and so on. Empty where there are none.
  std::array<std::string, vtkDataSetAttributes::NUM_ATTRIBUTES> attributes;
  /// Whether the layout was taken from datasets that have points.
  bool hasPoints = false;
};

/// The layout of the named arrays, and which of them are the active attributes.
PointLayout layoutOf(vtkDataSetAttributes* arrays);

/// Collective. The arrays that every block on every rank has, with the same number of components.
/// Each gets a type that holds the values of all blocks. Blocks without points are ignored, unless
/// no block has points.
PointLayout commonLayoutOf(const Communicator& comm, vtkDataObject* data);

} // namespace spindrift::filters
