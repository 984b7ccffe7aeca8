#include "vtkLocalShapeFilter.h"

#include "filters/parallel/rank_analysis.h"
#include "spindrift/analyses/local_shape.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;

vtkStandardNewMacro(vtkLocalShapeFilter);

void vtkLocalShapeFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "TargetNeighbors: " << this->TargetNeighbors << "\n";
}

SearchSetup vtkLocalShapeFilter::GetSetup(const ParticleSet& particles)
{
  return this->TargetNeighbors != 0 ? this->GetNearestSetup(this->TargetNeighbors)
                                    : this->Superclass::GetSetup(particles);
}

void vtkLocalShapeFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  const SearchSetup setup = this->GetSetup(particles);
  const double radiiFound = this->TargetNeighbors != 0 ? 0.5 : 0;
  this->SetStage(0, radiiFound);
  RankSearch search(particles, setup, this->GetExecution());
  this->SetStage(radiiFound, 1);

  spindrift::LocalShape analysis;
  analysis.counts.wanted = false;
  const AnalysisResults results(search, analysis);
  results.addTo(particles);
  if (const auto tally = spanOf<std::int64_t>(results[analysis.tally]);
      tally.data[0] > tally.data[1])
  {
    this->Warn(
      spindrift::text("Most points have too few neighbors for a shape, and get NaN. Raise ",
        this->TargetNeighbors != 0 ? "TargetNeighbors." : "Radius, or set TargetNeighbors."));
  }
  particles.setActiveScalars(analysis.planarity.name);
  this->Report(particles, search);
}
