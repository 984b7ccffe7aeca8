#pragma once

#include "filters/data/arrays.h"
#include "filters/data/point_layout.h"

#include <vtkDataObject.h>

#include <string>

class vtkDataSet;
class vtkFieldData;
class vtkPointData;

namespace spindrift::filters
{

class SharedWork;
struct GatheredDescriptions;

/// A dataset, or the leaves of a composite one, as a single cloud whose ids run through the leaves
/// in order. Results go to `output`, which starts as a shallow copy of `input`.
///
/// Each rank has its own ParticleSet. An array has the same type on all ranks, including ranks
/// without points.
class ParticleSet
{
public:
  struct Leaf
  {
    vtkDataSet* data;
    vtkIdType firstId;
    vtkIdType size;
    /// The block's number. Leaves that are parts of one partitioned dataset share it, on all ranks.
    unsigned block;
  };

  /// `comm` must outlive this object. If `output` is null, the shallow copy is kept internally.
  /// `inherited` is the work of the filter upstream.
  ParticleSet(const Communicator& comm, vtkDataObject* input, vtkDataObject* output,
    PointLayout layout, std::shared_ptr<SharedWork> inherited = nullptr);

  /// Collective. Takes the layout from the input.
  ParticleSet(const Communicator& comm, vtkDataObject* input, vtkDataObject* output);

  const Communicator& comm() const { return comm_; }
  const PointLayout& layout() const { return layout_; }
  const std::vector<Leaf>& leaves() const { return leaves_; }
  const std::vector<Leaf>& leavesWithPoints() const { return leavesWithPoints_; }

  std::size_t size() const { return size_; }

  /// The cloud to search: with the roles of selectRoles(), if that has been called.
  Cloud cloud() const
  {
    return { realInput(coordinates_), hostSpan(selectedRoles_.empty() ? roles_ : selectedRoles_) };
  }

  /// The cloud with the input's own roles, ignoring selectRoles().
  Cloud allPoints() const { return { realInput(coordinates_), hostSpan(roles_) }; }

  void selectRoles(std::vector<Role> roles) { selectedRoles_ = std::move(roles); }

  /// The coordinates, as a plain array of floats or doubles. Results get the same type.
  vtkDataArray* coordinates() const { return coordinates_; }

  const std::shared_ptr<SharedWork>& sharedWork() const { return sharedWork_; }

  void markAsDuplicates(const std::vector<PointId>& ids);

  /// A point array of one component, as floats or doubles. `label` is its name in messages.
  DataArray pointArray(const std::string& name, const std::string& label) const;

  /// Like pointArray(), but for any number of components. If the cloud has no points, an unknown
  /// name gives an empty array of one component.
  DataArray pointField(const std::string& name, const std::string& label) const;

  /// The point arrays of floats or doubles that every leaf has.
  std::vector<std::string> namesOfRealArrays() const;

  /// One of the layout's arrays, concatenated over the leaves and converted to the layout's type.
  vtkSmartPointer<vtkAbstractArray> joined(const ArrayLayout& array) const;

  /// Adds to each leaf its own range of the array. The array may be longer than the cloud.
  void addPointArray(vtkDataArray* array) const;

  bool hasTableWithOtherCounts(vtkDataArray* counts) const;

  /// ParaView colors by the active scalars.
  void setActiveScalars(const char* name) const;

  /// The field data of the output, and then of each of its leaves.
  const std::vector<vtkFieldData*>& fieldData() const { return fieldData_; }

  /// Where BlockDescriptions keeps what it has gathered. Null at first.
  std::shared_ptr<const GatheredDescriptions>& gatheredDescriptions() const
  {
    return descriptions_;
  }

private:
  void addBlocks(vtkDataObject* node, unsigned& block);
  void readRoles();

  const Communicator& comm_;
  vtkSmartPointer<vtkDataObject> output_;
  /// Kept up to date with the output as results are added.
  mutable PointLayout layout_;
  std::vector<Leaf> leaves_;
  std::vector<Leaf> leavesWithPoints_;
  std::vector<vtkFieldData*> fieldData_;
  std::size_t size_ = 0;
  DataArray coordinates_;
  std::shared_ptr<SharedWork> sharedWork_;
  mutable std::shared_ptr<const GatheredDescriptions> descriptions_;
  std::vector<Role> roles_;
  std::vector<Role> selectedRoles_;
};

} // namespace spindrift::filters
