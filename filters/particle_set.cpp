#include "filters/particle_set.h"

#include "core/text.h"
#include "engine/argument_checks.h"
#include "filters/parallel/common_type.h"
#include "filters/parallel/shared_faces.h"

#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>
#include <vtkPoints.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <numeric>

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
    checkAbort(id);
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

ParticleSet::ParticleSet(const Team& team, vtkDataObject* input, vtkDataObject* output)
  : team_(team)
  , output_(output)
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
        addLeaf(data, leaf->GetCurrentFlatIndex());
      }
    }
  }
  else
  {
    output->ShallowCopy(input);
    addLeaf(vtkDataSet::SafeDownCast(output), 0);
  }
  checkPointCount(size_);

  std::vector<DataArray> parts;
  for (const Leaf& leaf : leavesWithPoints_)
  {
    parts.push_back(coordinatesOf(leaf.data));
  }
  coordinates_ = inCommonType(team, joinReals(parts, 3), "The points");
  readRoles();
  if (!team.isAlone())
  {
    joinGrids();
  }
}

ParticleSet::ParticleSet(const Team& team, vtkDataObject* input)
  : ParticleSet(team, input, vtk::TakeSmartPointer(input->NewInstance()))
{
}

void ParticleSet::addLeaf(vtkDataSet* data, unsigned block)
{
  const Leaf leaf{ data, static_cast<vtkIdType>(size_), data->GetNumberOfPoints(), block };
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

void ParticleSet::joinGrids()
{
  std::vector<GridPiece> pieces;
  for (const Leaf& leaf : leavesWithPoints_)
  {
    if (leaf.data->GetExtentType() == VTK_3D_EXTENT)
    {
      roles_.resize(size_, Role::Particle);
      pieces.push_back({ leaf.data, leaf.block, roles_.data() + leaf.firstId });
    }
  }
  markSharedFaces(team_, pieces);
}

DataArray ParticleSet::globalIds() const
{
  DataArray ids = newArray(VTK_TYPE_INT64, nullptr, size_);
  const auto lacksIds = [](const Leaf& leaf)
  { return leaf.data->GetPointData()->GetGlobalIds() == nullptr; };
  if (team_.any(std::any_of(leavesWithPoints_.begin(), leavesWithPoints_.end(), lacksIds)))
  {
    vtkTypeInt64* values = spanOf<vtkTypeInt64>(ids).data;
    std::iota(values, values + size_, team_.totalBefore(static_cast<std::int64_t>(size_)));
    return ids;
  }
  for (const Leaf& leaf : leavesWithPoints_)
  {
    vtkDataArray* given = leaf.data->GetPointData()->GetGlobalIds();
    checkLength(given, leaf.size, "The array of global ids");
    copyTuples(given, 0, leaf.size, ids, leaf.firstId);
  }
  return ids;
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
        leaves_.size() > 1 ? "every block of " : "", "the input. ",
        leaf.data->GetPointData()->GetNumberOfArrays() > 0
          ? "Check the name."
          : "Those points have no arrays at all: add one, for example with the Calculator."));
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
  return inCommonType(
    team_, joinReals(parts, parts.empty() ? 1 : parts[0]->GetNumberOfComponents()), label);
}

std::vector<std::string> ParticleSet::namesOfRealArrays() const
{
  return namesOfArrays([](int type) { return type == VTK_FLOAT || type == VTK_DOUBLE; });
}

std::vector<std::string> ParticleSet::namesOfArrays(bool (*accepts)(int)) const
{
  std::vector<std::string> offered;
  vtkPointData* first =
    leavesWithPoints_.empty() ? nullptr : leavesWithPoints_[0].data->GetPointData();
  for (int index = 0; first != nullptr && index < first->GetNumberOfArrays(); ++index)
  {
    if (const char* name = first->GetArrayName(index))
    {
      offered.emplace_back(name);
    }
  }
  std::vector<std::string> names;
  for (const std::string& name : team_.firstTexts(offered))
  {
    const auto lacksIt = [&](const Leaf& leaf)
    {
      const vtkDataArray* array = leaf.data->GetPointData()->GetArray(name.c_str());
      return array == nullptr || !accepts(array->GetDataType());
    };
    if (!team_.any(std::any_of(leavesWithPoints_.begin(), leavesWithPoints_.end(), lacksIt)))
    {
      names.push_back(name);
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

std::string ParticleSet::activeScalarsName() const
{
  vtkDataArray* scalars =
    leavesWithPoints_.empty() ? nullptr : leavesWithPoints_[0].data->GetPointData()->GetScalars();
  const char* name = scalars != nullptr ? scalars->GetName() : nullptr;
  const auto names = team_.firstTexts(
    name != nullptr ? std::vector<std::string>{ name } : std::vector<std::string>());
  return names.empty() ? "" : names.front();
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
  target->CopyAllocate(common, 1);
  for (int index = 0; index < target->GetNumberOfArrays(); ++index)
  {
    if (vtkDataArray* array = target->GetArray(index))
    {
      allocateTuples(array, size_);
    }
  }
  int index = 0;
  for (const Leaf& leaf : leavesWithPoints_)
  {
    inTurn(leaf.size,
      [&](vtkIdType begin, vtkIdType end)
      {
        target->CopyData(
          common, leaf.data->GetPointData(), index, leaf.firstId + begin, end - begin, begin);
      });
    ++index;
  }
}

} // namespace spindrift::filters
