// Which point arrays a cloud has, apart from their values.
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

  /// Without tuples.
  vtkSmartPointer<vtkAbstractArray> newEmptyArray() const;

  /// Numbers are not initialized.
  vtkSmartPointer<vtkAbstractArray> newArray(std::size_t tuples) const;

  std::string name;
  int type = VTK_DOUBLE;
  int components = 1;
  std::vector<std::string> componentNames;
};

struct PointLayout
{
  /// Null if there is none.
  const ArrayLayout* find(const std::string& name) const;

  /// At the end, and without the roles of an array that it replaces.
  void add(ArrayLayout array);

  /// Gives the roles, such as the active scalars, to those of the arrays that are there.
  void setAttributesIn(vtkDataSetAttributes* data) const;

  /// Gives a dataset without points this type of points, and these arrays in this order.
  void applyToEmpty(vtkDataSet* data) const;

  /// VTK_FLOAT or VTK_DOUBLE.
  int pointType = VTK_FLOAT;
  std::vector<ArrayLayout> arrays;
  /// The names of the active scalars, vectors and so on. Empty where there are none.
  std::array<std::string, vtkDataSetAttributes::NUM_ATTRIBUTES> attributes;
  /// Whether it was taken from datasets with points.
  bool hasPoints = false;
};

/// Of the arrays that have names, and their roles.
PointLayout layoutOf(vtkDataSetAttributes* arrays);

/// Collective. The arrays that every block on every rank has with as many components, each in a
/// type that holds the values of all. Blocks without points count only if none has any.
PointLayout commonLayoutOf(const Communicator& comm, vtkDataObject* data);

} // namespace spindrift::filters
