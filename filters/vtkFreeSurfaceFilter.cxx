#include "vtkFreeSurfaceFilter.h"

#include "engine/argument_checks.h"
#include "filters/parallel/rank_fields.h"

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
  RankSearch search(particles, setup.search, this->GetExecution());

  const int type = particles.coordinates()->GetDataType();
  DataArray measure = newArray(type, "SurfaceMeasure", search.size());
  const DataArray normals = newArray(type, "SurfaceNormal", search.size(), 3);
  search.engine().freeSurface(
    setupForRank(search, setup).density, { realOutput(measure), realOutput(normals) });

  measure = search.toInputOrder(measure);
  particles.addPointArray(measure);
  particles.addPointArray(flagsOf(measure, "FreeSurface", VTK_UNSIGNED_CHAR, this->Threshold));
  particles.addPointArray(search.toInputOrder(normals));
  particles.setActiveScalars(measure->GetName());
  this->ReportSPH(particles, search);
}
