#include "filters/field_data.h"

#include "filters/arrays.h"

#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkStringArray.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

constexpr const char* kBackend = "SpindriftBackend";
constexpr const char* kMass = "SpindriftMass";
constexpr const char* kRadius = "SpindriftRadius";
constexpr const char* kSpacing = "SpindriftSpacing";
/// Where a source's radius is kept once a filter has recorded its own in kRadius.
constexpr const char* kSourceRadius = "SpindriftSourceRadius";

bool has(const Fields& fields, const char* name)
{
  return std::any_of(
    fields.begin(), fields.end(), [&](vtkFieldData* field) { return field->HasArray(name) != 0; });
}

std::optional<double> numberIn(const Fields& fields, const char* name)
{
  for (vtkFieldData* field : fields)
  {
    vtkDataArray* array = field->GetArray(name);
    if (array != nullptr && array->GetNumberOfValues() > 0)
    {
      return array->GetComponent(0, 0);
    }
  }
  return std::nullopt;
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

std::optional<double> radiusOfSource(const Fields& fields)
{
  if (const auto kept = numberIn(fields, kSourceRadius))
  {
    return kept;
  }
  // What an earlier filter happened to use is no property of the data.
  const bool recordedByFilter = has(fields, kBackend) && !has(fields, kSpacing);
  return recordedByFilter ? std::nullopt : numberIn(fields, kRadius);
}

std::optional<double> massOfSource(const Fields& fields)
{
  return numberIn(fields, kMass);
}

std::optional<double> spacingOfSource(const Fields& fields)
{
  return numberIn(fields, kSpacing);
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
  if (const auto ofSource = radiusOfSource(fields))
  {
    recordNumber(fields, kSourceRadius, VTK_DOUBLE, *ofSource);
  }
  recordNumber(fields, kRadius, VTK_DOUBLE, radius);
  recordBackend(fields, backend);
}

void recordDamBreak(const Fields& fields, const DamBreak& damBreak)
{
  const DamBreakPlan& plan = damBreak.plan();
  recordNumber(fields, kRadius, VTK_DOUBLE, plan.setup.supportRadius());
  recordNumber(fields, kSpacing, VTK_DOUBLE, plan.setup.spacing);
  recordNumber(fields, kMass, VTK_DOUBLE, plan.particleMass);
  recordBackend(fields, damBreak.backend());
}

void recordParticleVolume(const Fields& fields, double volume)
{
  recordNumber(fields, "SpindriftParticleVolume", VTK_DOUBLE, volume);
}

void recordCellSize(const Fields& fields, double size)
{
  recordNumber(fields, "SpindriftCellSize", VTK_DOUBLE, size);
}

void recordDimension(const Fields& fields, int dimension)
{
  recordNumber(fields, "SpindriftDimension", VTK_INT, dimension);
}

} // namespace spindrift::filters
