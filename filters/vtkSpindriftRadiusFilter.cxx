#include "vtkSpindriftRadiusFilter.h"

#include "filters/data/description.h"
#include "filters/update/forecast.h"

using namespace spindrift::filters;

void vtkSpindriftRadiusFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Radius: " << this->Radius << "\n";
}

Forecast vtkSpindriftRadiusFilter::MakeForecast(const ParticleSet& particles)
{
  Forecast forecast(particles, this->GetSetup(particles).parameters, this->GetFreeMemoryGiB());
  forecast.radiusIsAutomatic =
    forecast.criterion == spindrift::Criterion::Radius && this->Radius == 0;
  return forecast;
}

SearchSetup vtkSpindriftRadiusFilter::GetSetup(const ParticleSet& particles)
{
  Description description = this->Describe(particles);
  return this->GetSearchSetup(description, this->Radius, "Radius", false);
}
