#include "filters/data/particle_set.h"

#include "engine/argument_checks.h"
#include "filters/data/implicit_points.h"
#include "filters/data/shared_work.h"
#include "spindrift/detail/text.h"

#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>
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
  return implicitPointsOf(data);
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

void checkLength(vtkAbstractArray* array, vtkIdType points, const std::string& label)
{
  if (array->GetNumberOfTuples() != points)
  {
    throw Error(text(label, " has ", array->GetNumberOfTuples(), " values for ", points,
      " points. It needs one for each."));
  }
}

/// Gives the output its own shallow copy of each leaf, so that adding arrays leaves the input
/// alone.
void shallowCopy(vtkDataObject* input, vtkDataObject* output)
{
  auto* composite = vtkCompositeDataSet::SafeDownCast(input);
  if (composite == nullptr)
  {
    output->ShallowCopy(input);
    return;
  }
  auto* copy = vtkCompositeDataSet::SafeDownCast(output);
  copy->CopyStructure(composite);
  copy->GetFieldData()->ShallowCopy(composite->GetFieldData());
  const auto leaf = vtk::TakeSmartPointer(composite->NewIterator());
  for (leaf->InitTraversal(); leaf->IsDoneWithTraversal() == 0; leaf->GoToNextItem())
  {
    const auto leafCopy = vtk::TakeSmartPointer(leaf->GetCurrentDataObject()->NewInstance());
    leafCopy->ShallowCopy(leaf->GetCurrentDataObject());
    copy->SetDataSet(leaf, leafCopy);
  }
}

} // namespace

ParticleSet::ParticleSet(const Communicator& comm, vtkDataObject* input, vtkDataObject* output,
  PointLayout layout, std::shared_ptr<SharedWork> inherited)
  : comm_(comm)
  , output_(
      output != nullptr ? vtkSmartPointer(output) : vtk::TakeSmartPointer(input->NewInstance()))
  , layout_(std::move(layout))
{
  shallowCopy(input, output_);
  if (vtkCompositeDataSet::SafeDownCast(output_) != nullptr)
  {
    fieldData_.push_back(output_->GetFieldData());
  }
  unsigned block = 0;
  addBlocks(output_, block);
  checkPointCount(size_);
  for (std::size_t index = 0; size_ == 0 && index < leaves_.size(); ++index)
  {
    layout_.applyToEmpty(leaves_[index].data);
  }

  std::vector<DataArray> parts;
  parts.reserve(leavesWithPoints_.size());
  for (const Leaf& leaf : leavesWithPoints_)
  {
    parts.push_back(coordinatesOf(leaf.data));
  }
  sharedWork_ = SharedWork::forLeaves(parts, layout_.pointType, std::move(inherited));
  coordinates_ = sharedWork_->coordinates();
  readRoles();
}

ParticleSet::ParticleSet(const Communicator& comm, vtkDataObject* input, vtkDataObject* output)
  : ParticleSet(comm, input, output, commonLayoutOf(comm, input))
{
}

void ParticleSet::addBlocks(vtkDataObject* node, unsigned& block)
{
  if (auto* blocks = vtkMultiBlockDataSet::SafeDownCast(node))
  {
    for (unsigned index = 0; index < blocks->GetNumberOfBlocks(); ++index)
    {
      addBlocks(blocks->GetBlock(index), block);
    }
    return;
  }
  if (auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(node))
  {
    for (unsigned index = 0; index < collection->GetNumberOfPartitionedDataSets(); ++index)
    {
      addBlocks(collection->GetPartitionedDataSet(index), block);
    }
    return;
  }
  for (vtkDataSet* data : vtkCompositeDataSet::GetDataSets(node))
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
  ++block;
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
    // ShallowCopy shares the usual array of unsigned char, and converts any other type or layout.
    flags->ShallowCopy(ghosts);
    roles_.resize(size_, Role::Particle);
    std::transform(flags->Begin(), flags->End(), roles_.begin() + leaf.firstId, roleOf);
  }
}

void ParticleSet::markAsDuplicates(const std::vector<PointId>& ids)
{
  for (const PointId id : ids)
  {
    roles_.resize(size_, Role::Particle);
    roles_[id] = Role::Duplicate;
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
        leaves_.size() > 1 ? "every block of " : "", "the input. ",
        leaf.data->GetPointData()->HasArray(name.c_str()) != 0
          ? "It holds text: choose an array of numbers."
          : leaf.data->GetPointData()->GetNumberOfArrays() > 0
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
  const ArrayLayout* common = layout_.find(name);
  if (common == nullptr)
  {
    // If a rank lacks the array, it has thrown above, and any() passes that error on instead.
    if (comm_.any(!parts.empty()))
    {
      throw Error(
        text(label, " has more components on one rank than on another. Give it as many on each."));
    }
    return newArray(layout_.pointType, nullptr, 0);
  }
  DataArray array =
    endToEnd(parts, common->type == VTK_FLOAT ? VTK_FLOAT : VTK_DOUBLE, common->components);
  if (parts.size() != 1 || array != parts[0])
  {
    array->CopyComponentNames(common->newEmptyArray());
  }
  return array;
}

std::vector<std::string> ParticleSet::namesOfRealArrays() const
{
  std::vector<std::string> names;
  for (const ArrayLayout& array : layout_.arrays)
  {
    if (array.isReal())
    {
      names.push_back(array.name);
    }
  }
  return names;
}

vtkSmartPointer<vtkAbstractArray> ParticleSet::joined(const ArrayLayout& array) const
{
  auto whole = array.newArray(size_);
  for (const Leaf& leaf : leavesWithPoints_)
  {
    vtkAbstractArray* part = leaf.data->GetPointData()->GetAbstractArray(array.name.c_str());
    checkLength(part, leaf.size, "The point array \"" + array.name + "\"");
    copyTuples(part, 0, leaf.size, whole, leaf.firstId);
  }
  return whole;
}

void ParticleSet::addPointArray(vtkDataArray* array) const
{
  layout_.add(ArrayLayout::of(array));
  for (const Leaf& leaf : leaves_)
  {
    // Remove the old array first, or the new one would inherit its attribute, such as being the
    // active vectors.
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
  layout_.attributes[vtkDataSetAttributes::SCALARS] = name;
  for (const Leaf& leaf : leaves_)
  {
    leaf.data->GetPointData()->SetActiveScalars(name);
  }
}

} // namespace spindrift::filters
