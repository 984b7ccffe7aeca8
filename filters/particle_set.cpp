#include "filters/particle_set.h"

#include "core/text.h"
#include "engine/argument_checks.h"

#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>
#include <vtkPoints.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

DataArray coordinatesOf(vtkDataSet* data)
{
  if (auto* pointSet = vtkPointSet::SafeDownCast(data))
  {
    return pointSet->GetPoints()->GetData();
  }
  DataArray coordinates = newArray(VTK_DOUBLE, nullptr, data->GetNumberOfPoints(), 3);
  double* values = spanOf<double>(coordinates).data;
  for (vtkIdType id = 0; id < coordinates->GetNumberOfTuples(); ++id)
  {
    data->GetPoint(id, values + 3 * id);
  }
  return coordinates;
}

Role roleOf(unsigned char ghostType)
{
  if ((ghostType & vtkDataSetAttributes::HIDDENPOINT) != 0)
  {
    return Role::Hidden;
  }
  return (ghostType & vtkDataSetAttributes::DUPLICATEPOINT) != 0 ? Role::Duplicate : Role::Particle;
}

void checkIsScalar(vtkDataArray* array, const std::string& label)
{
  if (array->GetNumberOfComponents() != 1)
  {
    throw Error(text(label, " has ", array->GetNumberOfComponents(),
      " components. Choose an array with one, or make one with the Calculator."));
  }
}

void checkLength(vtkDataArray* array, vtkIdType points, const std::string& label)
{
  if (array->GetNumberOfTuples() != points)
  {
    throw Error(text(label, " has ", array->GetNumberOfTuples(), " values for ", points,
      " points. It needs one for each."));
  }
}

} // namespace

ParticleSet::ParticleSet(vtkDataObject* input, vtkDataObject* output)
  : output_(output)
{
  if (auto* composite = vtkCompositeDataSet::SafeDownCast(input))
  {
    auto* copy = vtkCompositeDataSet::SafeDownCast(output);
    copy->CopyStructure(composite);
    copy->GetFieldData()->ShallowCopy(composite->GetFieldData());
    fieldData_.push_back(copy->GetFieldData());
    const auto leaf = vtk::TakeSmartPointer(composite->NewIterator());
    for (leaf->InitTraversal(); leaf->IsDoneWithTraversal() == 0; leaf->GoToNextItem())
    {
      const auto leafCopy = vtk::TakeSmartPointer(leaf->GetCurrentDataObject()->NewInstance());
      leafCopy->ShallowCopy(leaf->GetCurrentDataObject());
      copy->SetDataSet(leaf, leafCopy);
      if (auto* data = vtkDataSet::SafeDownCast(leafCopy))
      {
        addLeaf(data);
      }
    }
  }
  else
  {
    output->ShallowCopy(input);
    addLeaf(vtkDataSet::SafeDownCast(output));
  }
  checkPointCount(size_);

  std::vector<DataArray> parts;
  for (const Leaf& leaf : leavesWithPoints_)
  {
    parts.push_back(coordinatesOf(leaf.data));
  }
  coordinates_ = joinReals(parts, 3);
  readRoles();
}

ParticleSet::ParticleSet(vtkDataObject* input)
  : ParticleSet(input, vtk::TakeSmartPointer(input->NewInstance()))
{
}

void ParticleSet::addLeaf(vtkDataSet* data)
{
  const Leaf leaf{ data, static_cast<vtkIdType>(size_), data->GetNumberOfPoints() };
  leaves_.push_back(leaf);
  if (leaf.size > 0)
  {
    leavesWithPoints_.push_back(leaf);
  }
  fieldData_.push_back(data->GetFieldData());
  size_ += leaf.size;
}

void ParticleSet::readRoles()
{
  const char* name = vtkDataSetAttributes::GhostArrayName();
  for (const Leaf& leaf : leavesWithPoints_)
  {
    vtkDataArray* ghosts = leaf.data->GetPointData()->GetArray(name);
    if (ghosts == nullptr)
    {
      continue;
    }
    checkIsScalar(ghosts, name);
    checkLength(ghosts, leaf.size, name);
    vtkNew<vtkUnsignedCharArray> flags;
    // Converts another type or layout, and shares the usual one.
    flags->ShallowCopy(ghosts);
    roles_.resize(size_, Role::Particle);
    std::transform(flags->Begin(), flags->End(), roles_.begin() + leaf.firstId, roleOf);
  }
}

DataArray ParticleSet::pointArray(const std::string& name, const std::string& label) const
{
  DataArray array = pointField(name, label);
  checkIsScalar(array, label);
  return array;
}

DataArray ParticleSet::pointField(const std::string& name, const std::string& label) const
{
  std::vector<DataArray> parts;
  for (const Leaf& leaf : leavesWithPoints_)
  {
    vtkDataArray* array = leaf.data->GetPointData()->GetArray(name.c_str());
    if (array == nullptr)
    {
      throw Error(text(label, " is not a numeric point array of ",
        leaves_.size() > 1 ? "every block of " : "", "the input. Check the name."));
    }
    checkLength(array, leaf.size, label);
    parts.emplace_back(array);
    if (array->GetNumberOfComponents() != parts[0]->GetNumberOfComponents())
    {
      throw Error(
        text(label, " has ", parts[0]->GetNumberOfComponents(), " components in one block and ",
          array->GetNumberOfComponents(), " in another. Give it as many in each."));
    }
  }
  return joinReals(parts, parts.empty() ? 1 : parts[0]->GetNumberOfComponents());
}

std::vector<std::string> ParticleSet::namesOfRealArrays() const
{
  std::vector<std::string> names;
  vtkPointData* first =
    leavesWithPoints_.empty() ? nullptr : leavesWithPoints_[0].data->GetPointData();
  for (int index = 0; first != nullptr && index < first->GetNumberOfArrays(); ++index)
  {
    const char* name = first->GetArrayName(index);
    const auto hasReals = [name](const Leaf& leaf)
    {
      const vtkDataArray* array = leaf.data->GetPointData()->GetArray(name);
      return array != nullptr &&
        (array->GetDataType() == VTK_FLOAT || array->GetDataType() == VTK_DOUBLE);
    };
    if (std::all_of(leavesWithPoints_.begin(), leavesWithPoints_.end(), hasReals))
    {
      names.emplace_back(name);
    }
  }
  return names;
}

std::vector<vtkDataSet*> ParticleSet::datasets() const
{
  std::vector<vtkDataSet*> all;
  all.reserve(leavesWithPoints_.size());
  for (const Leaf& leaf : leavesWithPoints_)
  {
    all.push_back(leaf.data);
  }
  return all;
}

void ParticleSet::addPointArray(vtkDataArray* array) const
{
  for (const Leaf& leaf : leaves_)
  {
    // Replacing an array in place would hand on its role, such as the active vectors.
    leaf.data->GetPointData()->RemoveArray(array->GetName());
    leaf.data->GetPointData()->AddArray(slice(array, leaf.firstId, leaf.size));
  }
}

bool ParticleSet::hasTableWithOtherCounts(vtkDataArray* counts) const
{
  const PointId* fresh = spanOf<PointId>(counts).data;
  return std::any_of(leavesWithPoints_.begin(), leavesWithPoints_.end(),
    [&](const Leaf& leaf)
    {
      vtkPointData* arrays = leaf.data->GetPointData();
      const Span<PointId> old = spanOf<PointId>(arrays->GetArray(kNeighborCount));
      return arrays->HasArray(kNeighborOffset) != 0 &&
        !std::equal(
          old.data, old.data + old.size, fresh + leaf.firstId, fresh + leaf.firstId + leaf.size);
    });
}

void ParticleSet::setActiveScalars(const char* name) const
{
  for (const Leaf& leaf : leaves_)
  {
    leaf.data->GetPointData()->SetActiveScalars(name);
  }
}

const char* ParticleSet::activeScalarsName() const
{
  vtkDataArray* scalars =
    leavesWithPoints_.empty() ? nullptr : leavesWithPoints_[0].data->GetPointData()->GetScalars();
  return scalars != nullptr ? scalars->GetName() : nullptr;
}

void ParticleSet::copyPointDataTo(vtkPointData* target) const
{
  if (leavesWithPoints_.size() == 1)
  {
    target->ShallowCopy(leavesWithPoints_[0].data->GetPointData());
    return;
  }
  vtkDataSetAttributes::FieldList common;
  for (const Leaf& leaf : leavesWithPoints_)
  {
    common.IntersectFieldList(leaf.data->GetPointData());
  }
  target->CopyAllOn();
  target->CopyAllocate(common, static_cast<vtkIdType>(size_));
  int index = 0;
  for (const Leaf& leaf : leavesWithPoints_)
  {
    target->CopyData(common, leaf.data->GetPointData(), index++, leaf.firstId, leaf.size, 0);
  }
}

} // namespace spindrift::filters
