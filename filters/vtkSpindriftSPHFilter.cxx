#include "vtkSpindriftSPHFilter.h"

#include "filters/data/description.h"
#include "filters/data/sph_setup.h"
#include "filters/update/forecast.h"
#include "spindrift/detail/text.h"

using namespace spindrift::filters;

namespace
{

constexpr int kMassArray = 0;
constexpr int kSupportRadiusArray = 1;

} // namespace

void vtkSpindriftSPHFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Kernel: " << this->Kernel << "\n"
     << indent << "SupportRadius: " << this->SupportRadius << "\n"
     << indent << "SupportRadiusArray: " << this->DescribeArray(kSupportRadiusArray) << "\n"
     << indent << "SupportRadiusScale: " << this->SupportRadiusScale << "\n"
     << indent << "Mass: " << this->Mass << "\n"
     << indent << "MassArray: " << this->DescribeArray(kMassArray) << "\n"
     << indent << "Dimension: " << this->Dimension << "\n";
}

void vtkSpindriftSPHFilter::SetSupportRadiusArray(const char* name)
{
  this->SetArrayName(kSupportRadiusArray, name);
}

const char* vtkSpindriftSPHFilter::GetSupportRadiusArray()
{
  return this->GetArrayName(kSupportRadiusArray);
}

void vtkSpindriftSPHFilter::SetMassArray(const char* name)
{
  this->SetArrayName(kMassArray, name);
}

const char* vtkSpindriftSPHFilter::GetMassArray()
{
  return this->GetArrayName(kMassArray);
}

Forecast vtkSpindriftSPHFilter::MakeForecast(const ParticleSet& particles)
{
  return this->MakeSPHForecast(particles, 0);
}

Forecast vtkSpindriftSPHFilter::MakeSPHForecast(const ParticleSet& particles, int neighbors)
{
  Forecast forecast(
    particles, this->GetSetup(particles, neighbors).search.parameters, this->GetFreeMemoryGiB());
  forecast.radiusIsAutomatic =
    forecast.criterion == spindrift::Criterion::Radius && this->SupportRadius == 0;
  // Ask for more than a lattice's nearest neighbors, two per axis, which give no smooth field.
  forecast.fewestNeighbors = 3 * forecast.cloud.dimension;
  return forecast;
}

MassUse vtkSpindriftSPHFilter::GetMassUse()
{
  return MassUse::Ratios;
}

SPHSetup vtkSpindriftSPHFilter::GetSetup(const ParticleSet& particles, int neighbors)
{
  Description description = this->Describe(particles);
  SPHSetup setup;
  if (neighbors != 0)
  {
    setup.search = this->GetNearestSetup(neighbors);
  }
  else if (const char* name = this->GetSupportRadiusArray())
  {
    setup.search.parameters = this->GetSearchParameters();
    setup.search.parameters.criterion = spindrift::Criterion::Support;
    setup.search.parameters.radiusName =
      this->GetArrayLabel(kSupportRadiusArray, "SupportRadiusArray");
    setup.search.radii = particles.pointArray(name, setup.search.parameters.radiusName);
    setup.search.parameters.radii = realInput(setup.search.radii);
    setup.search.parameters.radiusScale = this->SupportRadiusScale;
  }
  else
  {
    setup.search = this->GetSearchSetup(description, this->SupportRadius, "SupportRadius", false);
  }
  setup.search.mostDimensions = this->Dimension == 0 ? description.mostDimensions() : 3;

  setup.density.kernel = static_cast<spindrift::Kernel>(this->Kernel);
  setup.density.dimension = this->Dimension;
  if (const char* name = this->GetMassArray())
  {
    setup.density.massName = this->GetArrayLabel(kMassArray, "MassArray");
    setup.masses = particles.pointArray(name, setup.density.massName);
  }
  else if (this->Mass != 0)
  {
    setup.density.mass = this->Mass;
  }
  else
  {
    const PointValues masses = description.masses(this->GetMassUse());
    setup.density.mass = masses.value;
    setup.masses = masses.perPoint;
    setup.density.massName += masses.isDescribed ? " (from the field array SpindriftMass)" : "";
  }
  setup.density.masses = realInput(setup.masses);
  return setup;
}

void vtkSpindriftSPHFilter::ReportSPH(const ParticleSet& particles, const RankSearch& search)
{
  this->Report(particles, search);
  const spindrift::CloudSummary summary = search.summary();
  recordDimension(
    particles.fieldData(), this->Dimension != 0 ? this->Dimension : summary.dimension);
  if (const auto described =
        this->Describe(search.particles()).sharedRecord()[Described::Dimension];
      this->Dimension == 0 && described > summary.dimension &&
      this->GetMassUse() != MassUse::Ratios)
  {
    this->Warn(spindrift::text("The points are of a run in ", *described, "-D, but lie ",
      summary.dimension == 2 ? "in a plane" : "on a line", ", so their masses were spread over ",
      summary.dimension == 2 ? "an area" : "a length",
      ". For the run's own values, apply this filter before the cut. Otherwise set Dimension."));
  }
  if (summary.zeroRadii > 0)
  {
    this->Warn(spindrift::text(
      "Points with a support radius of 0: ", summary.zeroRadii, ". Their results are NaN."));
  }
}
