#include "vtkParticleClustersFilter.h"

#include "engine/argument_checks.h"
#include "engine/clusters/particle_volume.h"
#include "filters/data/description.h"
#include "filters/data/fluid_selection.h"
#include "filters/data/particle_types.h"
#include "filters/outputs/cluster_table.h"
#include "filters/parallel/cluster_ranks.h"
#include "filters/update/automatic_values.h"
#include "filters/update/forecast.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkTable.h>

using namespace spindrift::filters;
using spindrift::require;

namespace
{

constexpr int kMassArray = 1;
constexpr int kVelocityArray = 2;

/// With one radius for all points and no tilt, the time to find the clusters does not grow with the
/// neighbors.
void liftNeighborLimit(spindrift::SearchParameters& parameters)
{
  // A limit that is not positive stays, so that the search refuses it.
  if (parameters.criterion == spindrift::Criterion::Radius && parameters.typeCutoffs.empty() &&
    !isTilted(parameters.box) && parameters.maximumMeanNeighbors > 0)
  {
    parameters.maximumMeanNeighbors = spindrift::kInfinity;
  }
}

} // namespace

vtkStandardNewMacro(vtkParticleClustersFilter);

void vtkParticleClustersFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "MinimumSize: " << this->MinimumSize << "\n"
     << indent << "Mass: " << this->Mass << "\n"
     << indent << "MassArray: " << this->DescribeArray(kMassArray) << "\n"
     << indent << "VelocityArray: " << this->DescribeArray(kVelocityArray) << "\n"
     << indent << "ParticleVolume: " << this->ParticleVolume << "\n"
     << indent << "Unwrap: " << this->Unwrap << "\n";
}

void vtkParticleClustersFilter::SetMassArray(const char* name)
{
  this->SetArrayName(kMassArray, name);
}

const char* vtkParticleClustersFilter::GetMassArray()
{
  return this->GetArrayName(kMassArray);
}

void vtkParticleClustersFilter::SetVelocityArray(const char* name)
{
  this->SetArrayName(kVelocityArray, name);
}

const char* vtkParticleClustersFilter::GetVelocityArray()
{
  return this->GetArrayName(kVelocityArray);
}

vtkParticleClustersFilter::vtkParticleClustersFilter()
{
  this->SetNumberOfOutputPorts(2);
}

vtkTable* vtkParticleClustersFilter::GetTableOutput()
{
  return vtkTable::SafeDownCast(this->GetOutputDataObject(1));
}

int vtkParticleClustersFilter::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkDataObject" : "vtkTable");
  return 1;
}

NonFluidRoles vtkParticleClustersFilter::GetNonFluidRoles()
{
  return { spindrift::Role::Hidden, spindrift::Role::Particle };
}

void vtkParticleClustersFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  ClusterInputs inputs;
  Description description = this->Describe(particles);
  SearchSetup setup = this->GetPairSetup(particles, description);
  liftNeighborLimit(setup.parameters);
  setup.mostDimensions = description.mostDimensions();
  RankSearch search(particles, setup, this->GetExecution(), RankSearch::Halo::AsOwned);
  inputs.unwraps = this->Unwrap;
  inputs.masses = this->GetMasses(particles, description);
  inputs.masses.perPoint = search.toOwners(inputs.masses.perPoint);
  inputs.velocities = search.toOwners(this->GetVelocities(particles));
  const bool hasVolumes = this->GetCriterion() != CONTACT;
  inputs.volumes = hasVolumes ? this->GetVolumes(description, search) : std::nullopt;
  const ClusterRanks ranks(search);
  std::optional<spindrift::ParticleVolume> estimated;
  if (hasVolumes && !inputs.volumes)
  {
    estimated.emplace(ranks.cloud());
  }
  const ClusterLabels labels = labelClusters(particles, search, this->MinimumSize,
    estimated ? estimated->countHistogram() : spindrift::Span<std::uint32_t>());
  if (estimated)
  {
    inputs.volumes = { estimated->estimate(), nullptr };
  }
  if (hasVolumes)
  {
    inputs.volumes->perPoint = search.toOwners(inputs.volumes->perPoint);
    recordParticleVolume(particles.fieldData(), inputs.volumes->value);
  }
  if (hasVolumes && this->ParticleVolume == 0)
  {
    const bool isDescribed = inputs.volumes->isDescribed && !description.isContradicted();
    this->GetNotes().note(
      "ParticleVolume", inputs.volumes->value, isDescribed ? Origin::Described : Origin::Estimated);
  }

  vtkTable* table = vtkTable::GetData(outputVector, 1);
  const DataArray unwrapped = fillClusterTable(search, inputs, labels, table);
  passOtherArrays(particles.fieldData(), { table->GetFieldData() });
  const auto addResult = [&](vtkDataArray* array, double absent)
  {
    const DataArray result = search.toInputOrder(array);
    setWhereNoQuery(particles, result, absent);
    particles.addPointArray(result);
  };
  addResult(labels.ids, -1);
  addResult(labels.sizes, 0);
  if (unwrapped)
  {
    addResult(unwrapped, spindrift::kNaN);
  }
  particles.setActiveScalars(labels.ids->GetName());
  this->Report(particles, search);
}

Forecast vtkParticleClustersFilter::MakeForecast(const ParticleSet& particles)
{
  Forecast forecast = this->Superclass::MakeForecast(particles);
  // These are asked for only to note their automatic values.
  Description description = this->Describe(particles);
  this->GetMasses(particles, description);
  this->GetVelocities(particles);
  forecast.timeGrowsWithNeighbors = forecast.criterion != spindrift::Criterion::Radius ||
    this->GetCriterion() == TYPE_PAIRS || isTilted(this->GetSearchParameters().box);
  return forecast;
}

PointValues vtkParticleClustersFilter::GetMasses(
  const ParticleSet& particles, Description& description)
{
  PointValues masses{ this->Mass, nullptr };
  std::string label = "Mass";
  if (const char* name = this->GetMassArray())
  {
    label = this->GetArrayLabel(kMassArray, "MassArray");
    masses.perPoint = particles.pointArray(name, label);
  }
  else if (this->Mass == 0)
  {
    masses = description.masses(MassUse::Values);
    this->NoteMasses(masses);
  }
  if (masses.perPoint)
  {
    spindrift::checkHostValues(
      particles.cloud(), realInput(masses.perPoint), label, spindrift::kQueries);
  }
  else
  {
    require(masses.value > 0 && masses.value < spindrift::kInfinity, label, masses.value,
      "positive and finite");
  }
  return masses;
}

DataArray vtkParticleClustersFilter::GetVelocities(const ParticleSet& particles)
{
  if (const ArrayInUse inUse =
        this->GetArrayInUse(particles, kVelocityArray, "VelocityArray", ArrayPart::Velocities);
      inUse.values)
  {
    const int components = inUse.values->GetNumberOfComponents();
    require(components == 3 || particles.size() == 0, "The number of components of " + inUse.label,
      components, "3");
    return inUse.values;
  }
  DataArray velocities;
  for (const ArrayLayout& array : particles.layout().arrays)
  {
    if ((array.name == "Velocity" || array.name == "velocity") && array.isReal() &&
      array.components == 3)
    {
      velocities = particles.pointField(array.name, array.name);
      this->GetNotes().note("VelocityArray", '"' + array.name + '"', Origin::Default);
    }
  }
  return velocities;
}

std::optional<PointValues> vtkParticleClustersFilter::GetVolumes(
  Description& description, RankSearch& search)
{
  require(this->ParticleVolume >= 0 && this->ParticleVolume < spindrift::kInfinity,
    "ParticleVolume", this->ParticleVolume, "positive and finite, or 0 for automatic");
  if (this->ParticleVolume > 0)
  {
    return PointValues{ this->ParticleVolume, nullptr };
  }
  if (auto described = description.volumes(search.summary().dimension))
  {
    return described;
  }
  if (this->GetCriterion() == TYPE_PAIRS)
  {
    return PointValues{ spindrift::kNaN, nullptr };
  }
  if (search.comm().any(hasRole(search.cloud(), spindrift::Role::Query)))
  {
    this->Warn("Some QueryTypes are not among SourceTypes, so the neighbors do not tell the volume "
               "of a cluster's particles. EquivalentDiameter is NaN until you set ParticleVolume.");
    return PointValues{ spindrift::kNaN, nullptr };
  }
  return std::nullopt;
}
