#include "vtkSpindriftSPHFilter.h"

#include "filters/data/description.h"
#include "filters/data/fluid_selection.h"
#include "filters/data/sph_setup.h"
#include "filters/data/stored_description.h"
#include "filters/update/automatic_values.h"
#include "filters/update/forecast.h"
#include "spindrift/detail/text.h"

using namespace spindrift::filters;

void vtkSpindriftSPHFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Kernel: " << this->Kernel << "\n"
     << indent << "SupportRadius: " << this->SupportRadius << "\n"
     << indent << "SupportRadiusArray: " << this->DescribeArray(SupportRadiusArrayIndex) << "\n"
     << indent << "SupportRadiusScale: " << this->SupportRadiusScale << "\n"
     << indent << "Mass: " << this->Mass << "\n"
     << indent << "MassArray: " << this->DescribeArray(MassArrayIndex) << "\n"
     << indent << "Dimension: " << this->Dimension << "\n";
}

void vtkSpindriftSPHFilter::SetSupportRadiusArray(const char* name)
{
  this->SetArrayName(SupportRadiusArrayIndex, name);
}

const char* vtkSpindriftSPHFilter::GetSupportRadiusArray()
{
  return this->GetArrayName(SupportRadiusArrayIndex);
}

void vtkSpindriftSPHFilter::SetMassArray(const char* name)
{
  this->SetArrayName(MassArrayIndex, name);
}

const char* vtkSpindriftSPHFilter::GetMassArray()
{
  return this->GetArrayName(MassArrayIndex);
}

Forecast vtkSpindriftSPHFilter::MakeForecast(const ParticleSet& particles)
{
  return this->MakeSPHForecast(particles, 0);
}

Forecast vtkSpindriftSPHFilter::MakeSPHForecast(const ParticleSet& particles, int neighbors)
{
  const SearchSetup setup = this->GetSetup(particles, neighbors).search;
  Forecast forecast(particles, setup.parameters, this->GetFreeMemoryGiB());
  this->NoteDimension(
    this->Describe(particles), std::min(forecast.cloud.dimension, setup.mostDimensions));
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

NonFluidRoles vtkSpindriftSPHFilter::GetNonFluidRoles()
{
  return { spindrift::Role::Hidden, spindrift::Role::Hidden };
}

SearchSetup vtkSpindriftSPHFilter::GetSupportSetup(
  const ParticleSet& particles, Description& description)
{
  ArrayInUse supports;
  if (this->GetSupportRadiusArray() != nullptr)
  {
    supports = this->GetArrayInUse(
      particles, SupportRadiusArrayIndex, "SupportRadiusArray", ArrayPart::Supports);
    const spindrift::ParticleDescription described = description.blocks().shared();
    const bool isDescribed = described.supportArray == supports.name;
    supports.scale = isDescribed ? described.supportScale : 1;
    if (this->GetSupportRadiusScaleIsAutomatic())
    {
      this->GetNotes().note(
        "SupportRadiusScale", supports.scale, isDescribed ? Origin::Described : Origin::Default);
    }
  }
  else if (this->SupportRadius == 0)
  {
    supports = description.supports();
  }
  if (supports.values && supports.name.empty() && !this->GetSupportRadiusScaleIsAutomatic())
  {
    throw spindrift::Error(spindrift::text("SupportRadiusScale is ", this->SupportRadiusScale,
      ", but the blocks describe different arrays of support radii, or different scales. Set it to "
      "0, or choose a SupportRadiusArray."));
  }
  if (!supports.values)
  {
    return this->GetSearchSetup(description, this->SupportRadius, "SupportRadius", false);
  }
  SearchSetup setup{ this->GetSearchParameters(), supports.values };
  setup.parameters.criterion = spindrift::Criterion::Support;
  setup.parameters.radiusName = supports.label;
  setup.parameters.radii = realInput(setup.radii);
  setup.parameters.radiusScale =
    this->GetSupportRadiusScaleIsAutomatic() ? supports.scale : this->SupportRadiusScale;
  if (this->GetSupportRadiusArray() == nullptr)
  {
    this->GetNotes().noteArray("SupportRadius", supports.name, setup.parameters.radiusScale);
  }
  return setup;
}

SPHSetup vtkSpindriftSPHFilter::GetSetup(const ParticleSet& particles, int neighbors)
{
  Description description = this->Describe(particles);
  SPHSetup setup;
  setup.search = neighbors != 0 ? this->GetNearestSetup(neighbors)
                                : this->GetSupportSetup(particles, description);
  setup.search.mostDimensions = this->Dimension == 0 ? description.mostDimensions() : 3;

  setup.density.kernel = static_cast<spindrift::Kernel>(this->GetKernel());
  if (this->GetKernelIsAutomatic())
  {
    const auto described = description.kernel();
    setup.density.kernel = described.value_or(setup.density.kernel);
    this->GetNotes().note(
      "Kernel", nameOf(setup.density.kernel), described ? Origin::Described : Origin::Default);
  }
  setup.density.dimension = this->Dimension;
  if (const char* name = this->GetMassArray())
  {
    setup.density.massName = this->GetArrayLabel(MassArrayIndex, "MassArray");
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
    setup.density.massName += !masses.array.empty()
      ? " (from the described array \"" + masses.array + "\")"
      : masses.isDescribed ? " (from the field array SpindriftMass)"
                           : "";
    this->NoteMasses(masses);
  }
  setup.density.masses = realInput(setup.masses);
  return setup;
}

void vtkSpindriftSPHFilter::NoteDimension(const Description& description, int dimension)
{
  if (this->Dimension == 0)
  {
    const bool isDescribed = description.sharedRecord()[Described::Dimension] == dimension;
    this->GetNotes().note(
      "Dimension", dimension, isDescribed ? Origin::Described : Origin::Estimated);
  }
}

void vtkSpindriftSPHFilter::ReportSPH(const ParticleSet& particles, const RankSearch& search)
{
  this->Report(particles, search);
  const spindrift::CloudSummary summary = search.summary();
  recordDimension(
    particles.fieldData(), this->Dimension != 0 ? this->Dimension : summary.dimension);
  const Description description = this->Describe(search.particles());
  this->NoteDimension(description, summary.dimension);
  if (const auto described = description.sharedRecord()[Described::Dimension];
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
