#pragma once

#include "filters/arrays.h"
#include "filters/parallel/team.h"

#include <vtkDataObject.h>

#include <string>

class vtkDataSet;
class vtkFieldData;
class vtkPointData;

namespace spindrift::filters
{

/// A dataset, or the leaves of a composite one, as a single cloud whose ids run through the leaves
/// in order. Results go to `output`, which starts as a shallow copy of `input`.
///
/// Each rank of a team has its own. Whatever reads an array or its name is then collective, and
/// gives all ranks the same type, those without points too.
class ParticleSet
{
public:
  /// The team must outlive it.
  ParticleSet(const Team& team, vtkDataObject* input, vtkDataObject* output);

  /// For a filter whose output is something else. The copy is its own.
  ParticleSet(const Team& team, vtkDataObject* input);

  const Team& team() const { return team_; }

  std::size_t size() const { return size_; }
  Cloud cloud() const { return { realInput(coordinates_), hostSpan(roles_) }; }

  /// A plain array of floats or doubles. Results have its type.
  vtkDataArray* coordinates() const { return coordinates_; }

  /// A point array of one component, as floats or doubles. Messages call it `label`.
  DataArray pointArray(const std::string& name, const std::string& label) const;

  /// The same with any number of components. Without points, it has one.
  DataArray pointField(const std::string& name, const std::string& label) const;

  /// The point arrays of floats or doubles that every leaf has.
  std::vector<std::string> namesOfRealArrays() const;

  /// Those whose type is accepted.
  std::vector<std::string> namesOfArrays(bool (*accepts)(int vtkType)) const;

  /// In 64 bits: the input's global ids if all its leaves have them, and otherwise numbers by rank.
  DataArray globalIds() const;

  /// What a source left in the field data of any rank.
  std::optional<double> ofSource(
    std::optional<double> (*read)(const std::vector<vtkFieldData*>&)) const
  {
    return team_.first(read(fieldData_));
  }

  /// The datasets that have points.
  std::vector<vtkDataSet*> datasets() const;

  /// Hands each leaf its stretch of the array, which may be longer than the cloud.
  void addPointArray(vtkDataArray* array) const;

  bool hasTableWithOtherCounts(vtkDataArray* counts) const;

  /// ParaView colors by the active scalars.
  void setActiveScalars(const char* name) const;

  /// Those of the first leaf with points. Empty if it has none.
  std::string activeScalarsName() const;

  /// The point arrays that all leaves have, end to end.
  void copyPointDataTo(vtkPointData* target) const;

  /// The field data of the output, and then of each of its leaves.
  const std::vector<vtkFieldData*>& fieldData() const { return fieldData_; }

private:
  struct Leaf
  {
    vtkDataSet* data;
    vtkIdType firstId;
    vtkIdType size;
    unsigned block;
  };

  void addLeaf(vtkDataSet* data, unsigned block);
  void readRoles();
  void joinGrids();

  const Team& team_;
  vtkSmartPointer<vtkDataObject> output_;
  std::vector<Leaf> leaves_;
  std::vector<Leaf> leavesWithPoints_;
  std::vector<vtkFieldData*> fieldData_;
  std::size_t size_ = 0;
  DataArray coordinates_;
  std::vector<Role> roles_;
};

} // namespace spindrift::filters
