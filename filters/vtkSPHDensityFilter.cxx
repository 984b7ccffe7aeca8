#include "vtkSPHDensityFilter.h"

#include "filters/data/description.h"
#include "filters/parallel/rank_fields.h"
#include "filters/update/forecast.h"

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

  const int type = particles.coordinates()->GetDataType();
  const DataArray density = newArray(type, name.c_str(), search.size());
  DataArray counts = newArray(VTK_TYPE_INT32, kNeighborCount, search.size());
  search.engine().density(
    setupForRank(search, setup).density, realOutput(density), spanOf<spindrift::PointId>(counts));
  search.checkCounts(counts);

  if (adaptive)
  {
    const DataArray supports = newArray(type, kSupportRadius, search.size());
    search.engine().nearestDistances(realOutput(supports));
    particles.addPointArray(search.toInputOrder(supports));
  }
  counts = search.toInputOrder(counts);
  this->WarnOfStaleTable(particles, counts);
  particles.addPointArray(search.toInputOrder(density));
  particles.addPointArray(counts);
  particles.setActiveScalars(name.c_str());
  this->ReportSPH(particles, search);
}
