#include "vtkSpindriftPairFilter.h"

#include "filters/data/description.h"
#include "filters/data/point_changes.h"
#include "filters/data/type_pairs.h"
#include "filters/update/forecast.h"
#include "filters/update/printing.h"
#include "spindrift/detail/text.h"

#include <vtkDemandDrivenPipeline.h>

#include <utility>

using namespace spindrift::filters;
using spindrift::Error;

namespace
{

constexpr int kRadiusArray = 0;

} // namespace

void vtkSpindriftPairFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Criterion: " << this->Criterion << "\n"
     << indent << "Radius: " << this->Radius << "\n"
     << indent << "RadiusArray: " << this->DescribeArray(kRadiusArray) << "\n"
     << indent << "Skin: " << this->Skin << "\n";
  printValues(os, indent, "TypeCutoffs", this->TypeCutoffs);
}

void vtkSpindriftPairFilter::SetTypeCutoffs(const std::vector<double>& values)
{
  if (values != this->TypeCutoffs)
  {
    this->TypeCutoffs = values;
    this->Modified();
  }
}

void vtkSpindriftPairFilter::AppendToTypeCutoffs(double value)
{
  this->TypeCutoffs.push_back(value);
  this->Modified();
}

void vtkSpindriftPairFilter::SetRadiusArray(const char* name)
{
  this->SetArrayName(kRadiusArray, name);
}

const char* vtkSpindriftPairFilter::GetRadiusArray()
{
  return this->GetArrayName(kRadiusArray);
}

Forecast vtkSpindriftPairFilter::MakeForecast(const ParticleSet& particles)
{
  Forecast forecast(particles, this->GetPairSetup(particles).parameters, this->GetFreeMemoryGiB());
  forecast.radiusIsAutomatic = this->Criterion == RADIUS && this->Radius == 0;
  return forecast;
}

SearchSetup vtkSpindriftPairFilter::GetPairSetup(const ParticleSet& particles)
{
  Description description = this->Describe(particles);
  return this->GetPairSetup(particles, description);
}

SearchSetup vtkSpindriftPairFilter::GetPairSetup(
  const ParticleSet& particles, Description& description)
{
  if (this->Criterion == RADIUS)
  {
    return this->GetSearchSetup(description, this->Radius, "Radius", true);
  }
  if (this->Criterion == TYPE_PAIRS)
  {
    return this->GetTypePairSetup(particles);
  }
  if (this->Criterion != CONTACT)
  {
    throw Error(spindrift::text(
      "Criterion is ", this->Criterion, ". Use 0 (Radius), 1 (Contact) or 2 (Type Pairs)."));
  }
  const ArrayInUse radii =
    this->GetArrayInUse(particles, kRadiusArray, "RadiusArray", ArrayPart::Radii);
  if (!radii.values)
  {
    throw Error(spindrift::text("Criterion is Contact, and RadiusArray is None. ", radii.fault,
      radii.fault.empty() ? "" : " ", "Choose the point array of radii."));
  }
  if (this->GetRadiusArray() == nullptr)
  {
    this->Warn(warningOfScale(particles, radii.label));
  }
  spindrift::SearchParameters parameters = this->GetSearchParameters();
  parameters.criterion = spindrift::Criterion::Contact;
  parameters.radiusName = radii.label;
  parameters.radii = realInput(radii.values);
  parameters.skin = this->Skin;
  return { parameters, radii.values };
}

SearchSetup vtkSpindriftPairFilter::GetTypePairSetup(const ParticleSet& particles)
{
  SearchSetup setup{ this->GetSearchParameters(), nullptr };
  setTypeCutoffs(setup.parameters, this->TypeCutoffs);
  const ArrayInUse types =
    this->GetArrayInUse(particles, TypeArrayIndex, "TypeArray", ArrayPart::Types);
  if (!types.values)
  {
    throw Error(spindrift::text("Criterion is Type Pairs, and TypeArray is None. ", types.fault,
      types.fault.empty() ? "" : " ", "Choose the point array of types."));
  }
  setup.types = wholeTypes(particles, types.values, types.label);
  setup.parameters.types = spanOf<std::int32_t>(setup.types);
  const vtkMTimeType state =
    vtkDemandDrivenPipeline::SafeDownCast(this->GetExecutive())->GetPipelineMTime();
  if (std::exchange(this->SettledAt, state) != state)
  {
    this->SettledTypes.clear();
  }
  this->Warn(warningOfAbsentTypes(particles, setup.parameters, types.label, this->SettledTypes));
  return setup;
}
