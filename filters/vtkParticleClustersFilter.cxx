#include "vtkParticleClustersFilter.h"

#include "engine/argument_checks.h"
#include "filters/cluster_table.h"
#include "filters/field_data.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkTable.h>

using namespace spindrift::filters;
using spindrift::require;

namespace
{

constexpr int kMassArray = 1;
constexpr int kVelocityArray = 2;

} // namespace

vtkStandardNewMacro(vtkParticleClustersFilter);

void vtkParticleClustersFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "MinimumSize: " << this->MinimumSize << "\n"
     << indent << "Mass: " << this->Mass << "\n"
     << indent << "MassArray: " << this->DescribeArray(kMassArray) << "\n"
     << indent << "VelocityArray: " << this->DescribeArray(kVelocityArray) << "\n"
     << indent << "ParticleVolume: " << this->ParticleVolume << "\n";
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

void vtkParticleClustersFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  ClusterInputs inputs;
  const SearchSetup setup = this->GetPairSetup(particles);
  PartSearch search(particles, setup, this->GetExecution());
  inputs.box = setup.parameters.box;
  this->ChooseMassAndVelocity(particles, inputs);
  if (inputs.masses)
  {
    spindrift::checkHostValues(
      particles.cloud(), realInput(inputs.masses), this->GetArrayLabel(kMassArray, "MassArray"));
  }
  inputs.masses = search.bringOwned(inputs.masses);
  inputs.velocities = search.bringOwned(inputs.velocities);
  if (!setup.radii)
  {
    inputs.volume = this->GetVolumeOfParticle(particles, search);
    recordParticleVolume(particles.fieldData(), inputs.volume);
  }

  const ClusterLabels labels = labelClusters(particles, search, this->MinimumSize);
  tabulateClusters(search, inputs, labels, vtkTable::GetData(outputVector, 1));
  particles.addPointArray(search.takeHome(labels.ids));
  particles.addPointArray(search.takeHome(labels.sizes));
  particles.setActiveScalars(labels.ids->GetName());
  this->Report(particles, search);
}

void vtkParticleClustersFilter::ChooseMassAndVelocity(
  const ParticleSet& particles, ClusterInputs& inputs)
{
  if (const char* name = this->GetMassArray())
  {
    inputs.masses = particles.pointArray(name, this->GetArrayLabel(kMassArray, "MassArray"));
  }
  else
  {
    inputs.mass = this->Mass != 0 ? this->Mass : particles.ofSource(massOfSource).value_or(1);
    require(inputs.mass > 0 && inputs.mass < spindrift::kInfinity, "Mass", inputs.mass,
      "positive and finite");
  }

  if (const char* name = this->GetVelocityArray())
  {
    const std::string label = this->GetArrayLabel(kVelocityArray, "VelocityArray");
    inputs.velocities = particles.pointField(name, label);
    const int components = inputs.velocities->GetNumberOfComponents();
    require(components == 3 || particles.size() == 0, "The number of components of " + label,
      components, "3");
    return;
  }
  for (const std::string& name : particles.namesOfRealArrays())
  {
    if (name == "Velocity" || name == "velocity")
    {
      const DataArray array = particles.pointField(name, name);
      inputs.velocities = array->GetNumberOfComponents() == 3 ? array : inputs.velocities;
    }
  }
}

double vtkParticleClustersFilter::GetVolumeOfParticle(
  const ParticleSet& particles, PartSearch& search) const
{
  require(this->ParticleVolume >= 0 && this->ParticleVolume < spindrift::kInfinity,
    "ParticleVolume", this->ParticleVolume, "positive and finite, or 0 for automatic");
  if (this->ParticleVolume > 0)
  {
    return this->ParticleVolume;
  }
  if (const auto spacing = particles.ofSource(spacingOfSource))
  {
    return std::pow(*spacing, search.summary().dimension);
  }
  return estimateParticleVolume(search);
}
