#include "vtkFreeSurfaceFilter.h"

#include "engine/argument_checks.h"
#include "filters/particle_set.h"
#include "filters/sph_setup.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;

vtkStandardNewMacro(vtkFreeSurfaceFilter);

void vtkFreeSurfaceFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Threshold: " << this->Threshold << "\n";
}

void vtkFreeSurfaceFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  spindrift::require(
    this->Threshold >= 0 && this->Threshold <= 1, "Threshold", this->Threshold, "from 0 to 1");
  const SPHSetup setup = this->GetSetup(particles);
  spindrift::NeighborSearch search(particles.cloud(), setup.search, this->GetExecution());

  const int type = particles.coordinates()->GetDataType();
  const DataArray measure = newArray(type, "SurfaceMeasure", particles.size());
  const DataArray normals = newArray(type, "SurfaceNormal", particles.size(), 3);
  search.freeSurface(setup.density, { realOutput(measure), realOutput(normals) });

  particles.addPointArray(measure);
  particles.addPointArray(flagsOf(measure, "FreeSurface", VTK_UNSIGNED_CHAR, this->Threshold));
  particles.addPointArray(normals);
  particles.setActiveScalars(measure->GetName());
  this->ReportSPH(particles, search);
}
