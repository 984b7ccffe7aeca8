#include "filters/update/steady_arrays.h"

#include "filters/data/arrays.h"

#include <vtkCompositeDataSet.h>

#include <limits>
#include <unordered_set>
#include <utility>

namespace spindrift::filters
{
namespace
{

using Array = vtkSmartPointer<vtkAbstractArray>;

Array blankArray(ArrayLayout layout, vtkIdType tuples)
{
  if (!layout.isNumeric())
  {
    return layout.newArray(tuples);
  }
  const bool isFlags = layout.name == vtkDataSetAttributes::GhostArrayName();
  layout.type = isFlags || layout.isReal() ? layout.type : VTK_DOUBLE;
  const DataArray numbers = vtkDataArray::SafeDownCast(layout.newArray(tuples));
  numbers->Fill(isFlags ? 0 : std::numeric_limits<double>::quiet_NaN());
  return numbers;
}

void keepInPlace(vtkDataObject* leaf, PointLayout& known)
{
  const int kind = leaf->IsA("vtkTable") != 0 ? vtkDataObject::ROW : vtkDataObject::POINT;
  vtkDataSetAttributes* arrays = leaf->GetAttributes(kind);
  const PointLayout now = layoutOf(arrays);
  std::unordered_set<std::string> names;
  for (const ArrayLayout& array : known.arrays)
  {
    names.insert(array.name);
  }
  for (const ArrayLayout& array : now.arrays)
  {
    if (names.insert(array.name).second)
    {
      known.arrays.push_back(array);
    }
  }
  if (std::equal(known.arrays.begin(), known.arrays.end(), now.arrays.begin(), now.arrays.end(),
        [](const ArrayLayout& a, const ArrayLayout& b) { return a.name == b.name; }))
  {
    return;
  }
  const vtkIdType tuples = leaf->GetNumberOfElements(kind);
  for (const ArrayLayout& layout : known.arrays)
  {
    const Array array = arrays->GetAbstractArray(layout.name.c_str());
    arrays->RemoveArray(layout.name.c_str());
    arrays->AddArray(array != nullptr ? array : blankArray(layout, tuples));
  }
  now.setAttributesIn(arrays);
}

} // namespace

void SteadyArrays::applyTo(vtkDataObject* output, vtkMTimeType pipelineTime)
{
  const auto leaves = vtkCompositeDataSet::GetDataSets<vtkDataObject>(output);
  if (std::exchange(knownAt_, pipelineTime) != pipelineTime || known_.size() != leaves.size())
  {
    known_.assign(leaves.size(), {});
  }
  for (std::size_t index = 0; index < leaves.size(); ++index)
  {
    keepInPlace(leaves[index], known_[index]);
  }
}

} // namespace spindrift::filters
