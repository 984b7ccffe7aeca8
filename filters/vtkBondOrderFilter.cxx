#include "vtkBondOrderFilter.h"

#include "filters/data/particle_types.h"
#include "filters/parallel/rank_analysis.h"
#include "filters/update/automatic_values.h"
#include "filters/update/forecast.h"
#include "spindrift/analyses/bond_order.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;
using spindrift::Role;

namespace
{

/// The first shell of a close packing. The other filters' automatic radius holds several shells.
constexpr int kAutomaticNeighbors = 12;

/// The same particles, with every source a query too.
ParticleSet withSourcesAsQueries(ParticleSet particles)
{
  const spindrift::Span<const Role> given = particles.cloud().roles;
  std::vector<Role> roles(given.size);
  std::replace_copy(
    given.data, given.data + given.size, roles.begin(), Role::Source, Role::Particle);
  particles.selectRoles(std::move(roles));
  return particles;
}

} // namespace

vtkStandardNewMacro(vtkBondOrderFilter);

void vtkBondOrderFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Degree: " << this->Degree << "\n"
     << indent << "ComputeAveraged: " << this->ComputeAveraged << "\n"
     << indent << "TargetNeighbors: " << this->TargetNeighbors << "\n";
}

SearchSetup vtkBondOrderFilter::GetSetup(const ParticleSet& particles)
{
  if (this->TargetNeighbors != 0)
  {
    return this->GetNearestSetup(this->TargetNeighbors);
  }
  spindrift::require(this->GetCriterion() == RADIUS || this->GetCriterion() == CONTACT, "Criterion",
    this->GetCriterion(), "0 (Radius) or 1 (Contact). Choose types by QueryTypes and SourceTypes");
  if (this->GetCriterion() == CONTACT || this->GetRadius() != 0)
  {
    return this->GetPairSetup(particles);
  }
  this->GetNotes().note("TargetNeighbors", kAutomaticNeighbors, Origin::Default);
  SearchSetup setup = this->GetNearestSetup(kAutomaticNeighbors);
  setup.parameters.radiusName += " (automatic)";
  return setup;
}

Forecast vtkBondOrderFilter::MakeForecast(const ParticleSet& particles)
{
  spindrift::HarmonicSum::termsOfDegree(this->Degree);
  const Forecast forecast(
    particles, this->GetSetup(particles).parameters, this->GetFreeMemoryGiB());
  if (forecast.criterion == spindrift::Criterion::Radius &&
    forecast.meanNeighbors > 2 * kAutomaticNeighbors)
  {
    this->Warn("That is several shells of neighbors. For the usual q, take only the first.");
  }
  return forecast;
}

void vtkBondOrderFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  spindrift::BondOrder plain(this->Degree);
  plain.counts.wanted = false;
  plain.harmonics.wanted = this->ComputeAveraged;
  // The average needs the harmonics of the neighbors, even of those that get no results.
  const ParticleSet searched = this->ComputeAveraged ? withSourcesAsQueries(particles) : particles;
  const SearchSetup setup = this->GetSetup(searched);
  const double radiiFound = setup.parameters.criterion == spindrift::Criterion::Nearest ? 0.4 : 0;
  const double plainFound = this->ComputeAveraged ? (1 + radiiFound) / 2 : 1;
  this->SetStage(0, radiiFound);
  RankSearch search(searched, setup, this->GetExecution());
  const auto addResult = [&](vtkDataArray* order)
  {
    setWhereNoQuery(particles, order, spindrift::kNaN);
    particles.addPointArray(order);
    particles.setActiveScalars(order->GetName());
  };

  this->SetStage(radiiFound, plainFound);
  const AnalysisResults results(search, plain);
  addResult(results[plain.order]);
  if (this->ComputeAveraged)
  {
    this->SetStage(plainFound, 1);
    spindrift::AveragedBondOrder averaged(this->Degree);
    averaged.harmonics.bind(realInput(results[plain.harmonics]));
    addResult(AnalysisResults(search, averaged)[averaged.order]);
  }
  if (const auto tally = spanOf<std::int64_t>(results[plain.tally]); tally.data[0] > tally.data[1])
  {
    this->Warn("Most points have no neighbors, and get NaN. Raise Radius or Skin, or set "
               "TargetNeighbors.");
  }
  this->Report(particles, search);
}
