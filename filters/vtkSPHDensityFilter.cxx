#include "vtkSPHDensityFilter.h"

#include "filters/particle_set.h"
#include "filters/sph_setup.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;

vtkStandardNewMacro(vtkSPHDensityFilter);

void vtkSPHDensityFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "ResultArrayName: " << this->ResultArrayName << "\n";
}

void vtkSPHDensityFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  const std::string& name = this->ResultArrayName;
  CheckResultName("ResultArrayName", name);
  const SPHSetup setup = this->GetSetup(particles);
  spindrift::NeighborSearch search(particles.cloud(), setup.search, this->GetExecution());

  const DataArray density =
    newArray(particles.coordinates()->GetDataType(), name.c_str(), particles.size());
  const DataArray counts = newArray(VTK_TYPE_INT32, kNeighborCount, particles.size());
  search.density(setup.density, realOutput(density), spanOf<spindrift::PointId>(counts));

  this->WarnOfStaleTable(particles, counts);
  particles.addPointArray(density);
  particles.addPointArray(counts);
  particles.setActiveScalars(name.c_str());
  this->ReportSPH(particles, search);
}
