#include "vtkSpindriftFieldFilter.h"

#include "filters/data/description.h"
#include "filters/data/field_setup.h"
#include "filters/data/particle_set.h"
#include "filters/update/automatic_values.h"
#include "filters/update/forecast.h"

#include <vtkDataSetAttributes.h>

#include <algorithm>

using namespace spindrift::filters;

namespace
{

/// Collective. Whether the description has densities that give the volume of every particle that
/// takes part. That needs masses, and a snapshot has densities for its gas only.
bool givesVolumes(const ParticleSet& particles, bool hasGivenMasses)
{
  const BlockDescriptions blocks(particles);
  const DataArray values = blocks.array(ArrayPart::Densities).values;
  const auto hasMass = [](const auto& block) { return block.mass.has_value(); };
  if (!values ||
    !(hasGivenMasses || std::all_of(blocks.all().begin(), blocks.all().end(), hasMass) ||
      blocks.array(ArrayPart::Masses).values))
  {
    return false;
  }
  const spindrift::CloudView cloud = viewOf(particles.cloud());
  const spindrift::RealReader densities = spindrift::readerOf(realInput(values));
  bool hasGap = false;
  for (std::size_t id = 0; !hasGap && id < cloud.size; ++id)
  {
    hasGap = cloud.givenRole(id) != spindrift::Role::Hidden && !(densities[id] > 0);
  }
  return !particles.comm().any(hasGap);
}

} // namespace

void vtkSpindriftFieldFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "DensityArray: " << this->DescribeArray(DensityArrayIndex) << "\n";
}

void vtkSpindriftFieldFilter::SetDensityArray(const char* name)
{
  this->SetArrayName(DensityArrayIndex, name);
}

const char* vtkSpindriftFieldFilter::GetDensityArray()
{
  return this->GetArrayName(DensityArrayIndex);
}

void vtkSpindriftFieldFilter::AddPointArray(const char* name)
{
  this->PointArrays.emplace_back(name != nullptr ? name : "");
  this->Modified();
}

void vtkSpindriftFieldFilter::ClearPointArrays()
{
  this->PointArrays.clear();
  this->Modified();
}

MassUse vtkSpindriftFieldFilter::GetMassUse()
{
  return this->GetDensityArray() != nullptr || this->HasDescribedDensities ? MassUse::Volumes
                                                                           : MassUse::Ratios;
}

Forecast vtkSpindriftFieldFilter::MakeForecast(const ParticleSet& particles)
{
  this->GetDensities(particles);
  return this->Superclass::MakeForecast(particles);
}

ArrayInUse vtkSpindriftFieldFilter::GetDensities(const ParticleSet& particles)
{
  const bool isChosen = this->GetDensityArray() != nullptr;
  ArrayInUse densities;
  if (isChosen ||
    (this->TakesDescribedDensities() &&
      givesVolumes(particles, this->GetMass() != 0 || this->GetMassArray() != nullptr)))
  {
    densities =
      this->GetArrayInUse(particles, DensityArrayIndex, "DensityArray", ArrayPart::Densities);
  }
  this->HasDescribedDensities = densities.values && !isChosen;
  if (!densities.values)
  {
    this->GetNotes().note("DensityArray", "summed by the filter", Origin::Default);
  }
  return densities;
}

FieldSetup vtkSpindriftFieldFilter::GetFieldSetup(const ParticleSet& particles, bool takeArrays)
{
  FieldSetup setup;
  const ArrayInUse densities = this->GetDensities(particles);
  setup.densities = densities.values;
  setup.densityName = densities.label;
  setup.sph = this->GetSetup(particles);
  setup.pointType = particles.coordinates()->GetDataType();
  if (takeArrays)
  {
    this->AddFields(particles, setup);
  }
  return setup;
}

void vtkSpindriftFieldFilter::AddFields(const ParticleSet& particles, FieldSetup& setup)
{
  if (this->PointArrays.empty())
  {
    // Types are labels, even in an array of floats.
    setup.names = particles.namesOfRealArrays();
    setup.names.erase(
      std::remove(setup.names.begin(), setup.names.end(), this->GetTypeArrayInUse()),
      setup.names.end());
  }
  else
  {
    setup.names = this->PointArrays;
  }
  const std::string& scalars = particles.layout().attributes[vtkDataSetAttributes::SCALARS];
  for (const std::string& name : setup.names)
  {
    setup.fields.push_back(particles.pointField(name, "PointArrays' entry \"" + name + "\""));
    if (name == vtkDataSetAttributes::GhostArrayName())
    {
      throw spindrift::Error(
        "PointArrays has vtkGhostType, which holds flags and no field. Leave it out.");
    }
    if (name == scalars)
    {
      setup.scalars = name;
    }
  }
}
