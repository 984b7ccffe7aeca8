#include "filters/data/field_data.h"

#include "filters/data/arrays.h"

#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkStringArray.h>

#include <map>

namespace spindrift::filters
{
namespace
{

constexpr const char* kBackend = "SpindriftBackend";
constexpr const char* kMass = "SpindriftMass";
constexpr const char* kRadius = "SpindriftRadius";
constexpr const char* kSpacing = "SpindriftSpacing";
/// Holds the described radius once a filter has overwritten kRadius with the radius that it used.
/// 0 says that there was none.
constexpr const char* kSourceRadius = "SpindriftSourceRadius";
constexpr const char* kSourceDimension = "SpindriftSourceDimension";

std::optional<double> numberIn(vtkFieldData* field, const char* name)
{
  vtkDataArray* array = field->GetArray(name);
  return array != nullptr && array->GetNumberOfValues() > 0
    ? std::optional(array->GetComponent(0, 0))
    : std::nullopt;
}

std::optional<double> radiusOfSource(vtkFieldData* field)
{
  if (const auto kept = numberIn(field, kSourceRadius))
  {
    return kept != 0 ? kept : std::nullopt;
  }
  // A radius that an earlier filter recorded is not part of the description.
  const bool recordedByFilter = field->HasArray(kBackend) != 0 && field->HasArray(kSpacing) == 0;
  return recordedByFilter ? std::nullopt : numberIn(field, kRadius);
}

void recordNumber(const Fields& fields, const char* name, int vtkType, double value)
{
  const DataArray array = newArray(vtkType, name, 1);
  array->SetComponent(0, 0, value);
  addFieldArray(fields, array);
}

void recordBackend(const Fields& fields, Backend backend)
{
  vtkNew<vtkStringArray> array;
  array->SetName(kBackend);
  array->InsertNextValue(backend == Backend::GPU ? "GPU" : "CPU");
  addFieldArray(fields, array);
}

} // namespace

SourceRecord sourceRecordIn(vtkFieldData* field)
{
  return { { radiusOfSource(field), numberIn(field, kMass), numberIn(field, kSpacing),
    numberIn(field, kSourceDimension) } };
}

void writeSourceRecord(vtkFieldData* field, const SourceRecord& record)
{
  field->RemoveArray(kBackend);
  field->RemoveArray(kSourceRadius);
  for (const auto& [what, name] :
    { std::pair(Described::Radius, kRadius), { Described::Mass, kMass },
      { Described::Spacing, kSpacing }, { Described::Dimension, kSourceDimension } })
  {
    field->RemoveArray(name);
    if (record[what])
    {
      recordNumber(
        { field }, name, what == Described::Dimension ? VTK_INT : VTK_DOUBLE, *record[what]);
    }
  }
}

void replaceSourceRecord(vtkFieldData* field, const SourceRecord& record)
{
  field->RemoveArray(kRadius);
  for (const auto& [what, name] :
    { std::pair(Described::Radius, kSourceRadius), { Described::Mass, kMass },
      { Described::Spacing, kSpacing }, { Described::Dimension, kSourceDimension } })
  {
    field->RemoveArray(name);
    // Write a spacing only with a radius. Otherwise radiusOfSource() would mistake the radius that
    // a filter records later for the described one.
    if (record[what] && (what != Described::Spacing || record[Described::Radius]))
    {
      recordNumber(
        { field }, name, what == Described::Dimension ? VTK_INT : VTK_DOUBLE, *record[what]);
    }
  }
}

void passOtherArrays(const Fields& from, const Fields& to)
{
  std::map<std::string, vtkAbstractArray*> arrays;
  for (vtkFieldData* field : from)
  {
    for (int index = 0; index < field->GetNumberOfArrays(); ++index)
    {
      const char* name = field->GetArrayName(index);
      if (name != nullptr && std::string(name).rfind("Spindrift", 0) != 0 &&
        name != std::string(kNeighborIds))
      {
        arrays.try_emplace(name, field->GetAbstractArray(index));
      }
    }
  }
  for (vtkFieldData* field : to)
  {
    for (const auto& [name, array] : arrays)
    {
      if (field->HasArray(name.c_str()) == 0)
      {
        field->AddArray(array);
      }
    }
  }
}

void addFieldArray(const Fields& fields, vtkAbstractArray* array)
{
  for (vtkFieldData* field : fields)
  {
    field->AddArray(array);
  }
}

void recordSearch(const Fields& fields, double radius, Backend backend)
{
  for (vtkFieldData* field : fields)
  {
    // Beside a spacing, the radius recorded below would pass for a dam break's.
    if (const auto ofSource = radiusOfSource(field); ofSource || field->HasArray(kSpacing) != 0)
    {
      recordNumber({ field }, kSourceRadius, VTK_DOUBLE, ofSource.value_or(0));
    }
  }
  recordNumber(fields, kRadius, VTK_DOUBLE, radius);
  recordBackend(fields, backend);
}

void recordSolver(const Fields& fields, const SourceRecord& record, Backend backend)
{
  recordNumber(fields, kRadius, VTK_DOUBLE, record[Described::Radius].value());
  recordNumber(fields, kSpacing, VTK_DOUBLE, record[Described::Spacing].value());
  recordNumber(fields, kMass, VTK_DOUBLE, record[Described::Mass].value());
  recordNumber(fields, kSourceDimension, VTK_INT, record[Described::Dimension].value());
  recordBackend(fields, backend);
}

void recordParticleVolume(const Fields& fields, double volume)
{
  recordNumber(fields, "SpindriftParticleVolume", VTK_DOUBLE, volume);
}

void recordCellSize(const Fields& fields, double size)
{
  recordNumber(fields, "SpindriftCellSize", VTK_DOUBLE, size);
}

void recordVolume(const Fields& fields, double volume)
{
  recordNumber(fields, "SpindriftVolume", VTK_DOUBLE, volume);
}

void recordDimension(const Fields& fields, int dimension)
{
  recordNumber(fields, "SpindriftDimension", VTK_INT, dimension);
}

} // namespace spindrift::filters
