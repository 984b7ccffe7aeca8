#include "vtkFreeSurfaceFilter.h"

#include "filters/data/fluid_selection.h"
#include "filters/parallel/rank_analysis.h"
#include "spindrift/analyses/free_surface.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;

vtkStandardNewMacro(vtkFreeSurfaceFilter);

void vtkFreeSurfaceFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Threshold: " << this->Threshold << "\n";
}

NonFluidRoles vtkFreeSurfaceFilter::GetNonFluidRoles()
{
  return { spindrift::Role::Source, spindrift::Role::Hidden };
}

void vtkFreeSurfaceFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  spindrift::require(
    this->Threshold >= 0 && this->Threshold <= 1, "Threshold", this->Threshold, "from 0 to 1");
  const SPHSetup setup = this->GetSetup(particles);
  RankSearch search(particles, setup.search, this->GetExecution());

  const spindrift::FreeSurface analysis;
  const AnalysisResults results(search, analysis, setup);
  vtkDataArray* measure = results[analysis.measure];
  particles.addPointArray(measure);
  particles.addPointArray(flagsOf(measure, "FreeSurface", VTK_UNSIGNED_CHAR, this->Threshold));
  particles.addPointArray(results[analysis.normals]);
  particles.setActiveScalars(analysis.measure.name);
  this->ReportSPH(particles, search);
}
