#include "vtkSpindriftFieldFilter.h"

#include "filters/data/description.h"
#include "filters/data/field_setup.h"
#include "filters/data/particle_set.h"

#include <vtkDataSetAttributes.h>

#include <algorithm>

using namespace spindrift::filters;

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
  return this->GetDensityArray() != nullptr ? MassUse::Volumes : MassUse::Ratios;
}

FieldSetup vtkSpindriftFieldFilter::GetFieldSetup(const ParticleSet& particles, bool takeArrays)
{
  FieldSetup setup;
  setup.sph = this->GetSetup(particles);
  setup.pointType = particles.coordinates()->GetDataType();
  if (const char* name = this->GetDensityArray())
  {
    setup.densityName = this->GetArrayLabel(DensityArrayIndex, "DensityArray");
    setup.densities = particles.pointArray(name, setup.densityName);
  }
  if (takeArrays && this->PointArrays.empty())
  {
    // Types are labels, even in an array of floats.
    setup.names = particles.namesOfRealArrays();
    const char* types = this->GetTypeArray();
    setup.names.erase(
      std::remove(setup.names.begin(), setup.names.end(), types != nullptr ? types : ""),
      setup.names.end());
  }
  else if (takeArrays)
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
  return setup;
}
