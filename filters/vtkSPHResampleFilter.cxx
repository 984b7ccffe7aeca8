#include "vtkSPHResampleFilter.h"

#include "engine/argument_checks.h"
#include "filters/empty_cells.h"
#include "filters/field_data.h"
#include "filters/particle_set.h"
#include "filters/sph_setup.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <iomanip>

using namespace spindrift::filters;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace
{

constexpr int kDensityArray = 2;
constexpr int kTargetPort = 1;

} // namespace

/// The search, and all that it points into.
struct vtkSPHResampleFilter::Prepared
{
  explicit Prepared(vtkDataObject* input)
    : copy(vtk::TakeSmartPointer(input->NewInstance()))
    , particles(input, copy)
  {
  }

  vtkSmartPointer<vtkDataObject> copy;
  ParticleSet particles;
  SPHSetup setup;
  DataArray densities;
  std::vector<std::string> names;
  std::vector<DataArray> fields;
  std::optional<spindrift::NeighborSearch> search;
  std::string signature;
};

vtkStandardNewMacro(vtkSPHResampleFilter);

void vtkSPHResampleFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "DensityArray: " << this->DescribeArray(kDensityArray) << "\n"
     << indent << "Normalize: " << this->Normalize << "\n"
     << indent << "MinimumWeight: " << this->MinimumWeight << "\n"
     << indent << "HideEmptyCells: " << this->HideEmptyCells << "\n";
}

void vtkSPHResampleFilter::SetDensityArray(const char* name)
{
  this->SetArrayName(kDensityArray, name);
}

const char* vtkSPHResampleFilter::GetDensityArray()
{
  return this->GetArrayName(kDensityArray);
}

vtkSPHResampleFilter::vtkSPHResampleFilter()
{
  this->SetNumberOfInputPorts(2);
}

vtkSPHResampleFilter::~vtkSPHResampleFilter() = default;

void vtkSPHResampleFilter::AddPointArray(const char* name)
{
  this->PointArrays.emplace_back(name != nullptr ? name : "");
  this->Modified();
}

void vtkSPHResampleFilter::ClearPointArrays()
{
  this->PointArrays.clear();
  this->Modified();
}

int vtkSPHResampleFilter::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // The structure is the target's, and so is the time if the particles have none.
  vtkInformation* target = inputVector[kTargetPort]->GetInformationObject(0);
  vtkInformation* output = outputVector->GetInformationObject(0);
  output->CopyEntry(target, Pipeline::WHOLE_EXTENT());
  output->CopyEntry(target, vtkDataObject::ORIGIN());
  output->CopyEntry(target, vtkDataObject::SPACING());
  output->CopyEntry(target, vtkDataObject::DIRECTION());
  if (inputVector[0]->GetInformationObject(0)->Has(Pipeline::TIME_RANGE()) == 0)
  {
    output->CopyEntry(target, Pipeline::TIME_STEPS());
    output->CopyEntry(target, Pipeline::TIME_RANGE());
  }
  return 1;
}

int vtkSPHResampleFilter::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // The executive has passed the request on to both inputs, and it is right for the target alone.
  inputVector[0]->GetInformationObject(0)->Remove(Pipeline::UPDATE_EXTENT());
  return this->Superclass::RequestUpdateExtent(request, inputVector, outputVector);
}

int vtkSPHResampleFilter::RequestData(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return this->RunUpdate(outputVector,
    [&]
    {
      spindrift::require(this->MinimumWeight > 0, "MinimumWeight", this->MinimumWeight, "positive");
      this->Prepare(vtkDataObject::GetData(inputVector[0]));
      this->Execute(ParticleSet(vtkDataObject::GetData(inputVector[kTargetPort]),
                      vtkDataObject::GetData(outputVector)),
        outputVector);
    });
}

std::string vtkSPHResampleFilter::GetSignature(vtkDataObject* input)
{
  // No two objects ever share a modification time.
  std::ostringstream signature;
  signature << std::hexfloat << input->GetMTime();
  for (vtkDataSet* leaf : vtkCompositeDataSet::GetDataSets(input))
  {
    signature << " " << leaf->GetMTime();
  }
  for (const double value : { this->GetSupportRadius(), this->GetSupportRadiusScale(),
         this->GetMass(), this->GetMaximumMeanNeighbors() })
  {
    signature << " " << value;
  }
  signature << " " << this->GetKernel() << " " << this->GetDimension() << " " << this->GetBackend();
  for (int bound = 0; bound < 6; ++bound)
  {
    signature << " " << this->GetPeriodic()[bound / 2] << " " << this->GetPeriodicBox()[bound];
  }
  for (int index = 0; index <= kDensityArray; ++index)
  {
    signature << std::quoted(
      this->GetArrayName(index) != nullptr ? this->GetArrayLabel(index, "The array") : "");
  }
  for (const std::string& name : this->PointArrays)
  {
    signature << std::quoted(name);
  }
  return signature.str();
}

void vtkSPHResampleFilter::Prepare(vtkDataObject* input)
{
  const std::string signature = this->GetSignature(input);
  if (this->Particles && this->Particles->signature == signature)
  {
    return;
  }
  this->Particles.reset();
  auto prepared = std::make_unique<Prepared>(input);
  const ParticleSet& particles = prepared->particles;
  prepared->setup = this->GetSetup(particles);
  spindrift::ResampleParameters parameters;
  parameters.volumes.sph = prepared->setup.density;
  if (const char* name = this->GetDensityArray())
  {
    parameters.volumes.densityName = this->GetArrayLabel(kDensityArray, "DensityArray");
    prepared->densities = particles.pointArray(name, parameters.volumes.densityName);
    parameters.volumes.densities = realInput(prepared->densities);
    if (this->GetMass() == 0 && this->GetMassArray() == nullptr &&
      !massOfSource(particles.fieldData()))
    {
      vtkWarningMacro("DensityArray is set and no mass is, so the volumes are for a mass of 1. Set "
                      "Mass or MassArray, or SPHWeight and the mask will be off.");
    }
  }
  prepared->names = this->PointArrays.empty() ? particles.namesOfRealArrays() : this->PointArrays;
  for (const std::string& name : prepared->names)
  {
    const DataArray field = particles.pointField(name, "PointArrays' entry \"" + name + "\"");
    if (name == vtkDataSetAttributes::GhostArrayName())
    {
      throw spindrift::Error(
        "PointArrays has vtkGhostType, which holds flags and no field. Leave it out.");
    }
    prepared->fields.push_back(field);
    parameters.fields.push_back({ realInput(field), field->GetNumberOfComponents() });
  }
  prepared->search.emplace(particles.cloud(), prepared->setup.search, this->GetExecution());
  prepared->search->setFields(std::move(parameters));
  prepared->signature = signature;
  this->Particles = std::move(prepared);
  ++this->NumberOfPreparations;
}

void vtkSPHResampleFilter::Execute(
  const ParticleSet& targets, vtkInformationVector* /*outputVector*/)
{
  Prepared& prepared = *this->Particles;
  const int pointType = prepared.particles.coordinates()->GetDataType();
  const DataArray weights = newArray(pointType, "SPHWeight", targets.size());
  spindrift::ResampleOutputs outputs{ this->Normalize, realOutput(weights), {} };
  std::vector<DataArray> results;
  for (std::size_t index = 0; index < prepared.fields.size(); ++index)
  {
    vtkDataArray* field = prepared.fields[index];
    results.push_back(newArray(pointType == VTK_FLOAT ? field->GetDataType() : VTK_DOUBLE,
      prepared.names[index].c_str(), targets.size(), field->GetNumberOfComponents()));
    results.back()->CopyComponentNames(field);
    outputs.fields.push_back(realOutput(results.back()));
  }
  prepared.search->resample(targets.cloud().coordinates, outputs);

  const DataArray mask = flagsOf(weights, kValidPointMask, VTK_CHAR, this->MinimumWeight);
  results.insert(results.end(), { weights, mask });
  for (const DataArray& array : results)
  {
    targets.addPointArray(array);
  }
  const char* scalars = prepared.particles.activeScalarsName();
  const bool tookScalars =
    scalars != nullptr && std::count(prepared.names.begin(), prepared.names.end(), scalars) > 0;
  targets.setActiveScalars(tookScalars ? scalars : results.front()->GetName());
  if (this->HideEmptyCells)
  {
    for (vtkDataSet* target : targets.datasets())
    {
      hideEmptyCells(target);
    }
  }
  this->ReportSPH(targets, *prepared.search);
}
