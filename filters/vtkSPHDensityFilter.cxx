#include "vtkSPHDensityFilter.h"

#include "filters/data/description.h"
#include "filters/data/fluid_selection.h"
#include "filters/data/particle_types.h"
#include "filters/parallel/rank_analysis.h"
#include "filters/update/forecast.h"
#include "spindrift/analyses/density.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;

namespace
{

constexpr const char* kSupportRadius = "SupportRadius";

} // namespace

vtkStandardNewMacro(vtkSPHDensityFilter);

void vtkSPHDensityFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "ResultArrayName: " << this->ResultArrayName << "\n"
     << indent << "TargetNeighbors: " << this->TargetNeighbors << "\n";
}

NonFluidRoles vtkSPHDensityFilter::GetNonFluidRoles()
{
  return { spindrift::Role::Particle, spindrift::Role::Hidden };
}

bool vtkSPHDensityFilter::TakesEveryImage() const
{
  return true;
}

MassUse vtkSPHDensityFilter::GetMassUse()
{
  return MassUse::Values;
}

Forecast vtkSPHDensityFilter::MakeForecast(const ParticleSet& particles)
{
  return this->MakeSPHForecast(particles, this->TargetNeighbors);
}

void vtkSPHDensityFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  const std::string& name = this->ResultArrayName;
  CheckResultName("ResultArrayName", name);
  const bool adaptive = this->TargetNeighbors != 0;
  if (adaptive && name == kSupportRadius)
  {
    throw spindrift::Error(
      "ResultArrayName is \"SupportRadius\", which TargetNeighbors writes. Choose another.");
  }
  const SPHSetup setup = this->GetSetup(particles, this->TargetNeighbors);
  const double supportsFound = adaptive ? 0.6 : 0;
  this->SetStage(0, supportsFound);
  RankSearch search(particles, setup.search, this->GetExecution());
  this->SetStage(supportsFound, 1);

  spindrift::Density analysis;
  analysis.density.name = name.c_str();
  const AnalysisResults results(search, analysis, setup);
  if (adaptive)
  {
    DataArray supports =
      newArray(particles.coordinates()->GetDataType(), kSupportRadius, search.size());
    search.engine().nearestDistances(realOutput(supports));
    supports = search.toInputOrder(supports);
    setWhereNoQuery(particles, supports, spindrift::kNaN);
    particles.addPointArray(supports);
  }
  this->WarnOfStaleTable(particles, results[analysis.counts]);
  results.addTo(particles);
  particles.setActiveScalars(name.c_str());
  this->ReportSPH(particles, search);
}
