#include "vtkSpindriftFilter.h"

#include "core/text.h"
#include "filters/field_data.h"
#include "filters/particle_set.h"
#include "filters/printing.h"
#include "filters/update.h"

#include <vtkDataObject.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <cstring>

using spindrift::text;
using spindrift::filters::ParticleSet;

static_assert(vtkSpindriftFilter::AUTO == static_cast<int>(spindrift::Backend::Auto) &&
  vtkSpindriftFilter::GPU == static_cast<int>(spindrift::Backend::GPU) &&
  vtkSpindriftFilter::CPU == static_cast<int>(spindrift::Backend::CPU));

vtkSpindriftFilter::vtkSpindriftFilter()
  : Workspace(std::make_unique<spindrift::Workspace>())
{
}

vtkSpindriftFilter::~vtkSpindriftFilter() = default;

void vtkSpindriftFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  spindrift::filters::printValues(os, indent, "Periodic", this->Periodic);
  spindrift::filters::printValues(os, indent, "PeriodicBox", this->PeriodicBox);
  os << indent << "MaximumMeanNeighbors: " << this->MaximumMeanNeighbors << "\n";
}

int vtkSpindriftFilter::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkSpindriftFilter::RequestDataObject(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // Only the first output follows an input, the last. The executive creates the others from their
  // ports.
  vtkDataObject* input = vtkDataObject::GetData(inputVector[this->GetNumberOfInputPorts() - 1]);
  if (input == nullptr)
  {
    return 0;
  }
  vtkDataObject* output = vtkDataObject::GetData(outputVector);
  if (output == nullptr || std::strcmp(output->GetClassName(), input->GetClassName()) != 0)
  {
    outputVector->GetInformationObject(0)->Set(
      vtkDataObject::DATA_OBJECT(), vtk::TakeSmartPointer(input->NewInstance()));
  }
  return 1;
}

int vtkSpindriftFilter::RequestUpdateExtent(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* /*outputVector*/)
{
  // A part of a structured dataset has neighbors in the rest, whatever is asked for downstream.
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  vtkInformation* input = inputVector[0]->GetInformationObject(0);
  if (input->Has(Pipeline::WHOLE_EXTENT()) != 0)
  {
    input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
  return 1;
}

int vtkSpindriftFilter::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputVector,
  vtkInformationVector* outputVector)
{
  return this->RunUpdate(outputVector,
    [&]
    {
      this->Execute(
        ParticleSet(vtkDataObject::GetData(inputVector[0]), vtkDataObject::GetData(outputVector)),
        outputVector);
    });
}

int vtkSpindriftFilter::RunUpdate(
  vtkInformationVector* outputVector, const std::function<void()>& work)
{
  const int pieces = vtkStreamingDemandDrivenPipeline::GetUpdateNumberOfPieces(
    outputVector->GetInformationObject(0));
  if (pieces > 1)
  {
    vtkWarningMacro(
      << text("The data is split into ", pieces,
           " pieces, and each is searched alone, so results near their borders are incomplete. "
           "For exact results, run on one process."));
  }
  this->SetStage(0, 1);
  return spindrift::filters::runUpdate(
    this, outputVector, "Use fewer points or a smaller radius.", work);
}

void vtkSpindriftFilter::CheckResultName(const char* property, const std::string& name)
{
  if (name.empty() || name == spindrift::filters::kNeighborCount ||
    name == vtkDataSetAttributes::GhostArrayName())
  {
    throw spindrift::Error(
      text(property, " is \"", name, "\", which is empty or has another use. Choose another."));
  }
}

spindrift::SearchParameters vtkSpindriftFilter::GetSearchParameters() const
{
  spindrift::SearchParameters parameters;
  std::copy_n(this->Periodic, 3, parameters.box.periodic.begin());
  std::copy_n(this->PeriodicBox, 6, parameters.box.bounds.begin());
  parameters.maximumMeanNeighbors = this->MaximumMeanNeighbors;
  return parameters;
}

spindrift::SearchParameters vtkSpindriftFilter::GetSearchParameters(
  const ParticleSet& particles, double radius, const char* property) const
{
  spindrift::SearchParameters parameters = this->GetSearchParameters();
  parameters.radius = radius;
  parameters.radiusName = property;
  if (radius != 0)
  {
    return parameters;
  }
  if (const auto ofSource = spindrift::filters::radiusOfSource(particles.fieldData()))
  {
    parameters.radius = *ofSource;
    parameters.radiusName += " (from the field array SpindriftRadius)";
  }
  else
  {
    parameters.radius = spindrift::estimateRadius(particles.cloud(), parameters.box);
    parameters.radiusName += " (automatic)";
  }
  return parameters;
}

spindrift::Execution vtkSpindriftFilter::GetExecution()
{
  spindrift::Execution execution;
  execution.backend = static_cast<spindrift::Backend>(this->Backend);
  execution.workspace = this->Workspace.get();
  execution.progress = [this](double share)
  {
    return spindrift::filters::reportProgress(
      this, this->StageStart + share * (this->StageEnd - this->StageStart));
  };
  return execution;
}

void vtkSpindriftFilter::SetStage(double start, double end)
{
  this->StageStart = start;
  this->StageEnd = end;
}

void vtkSpindriftFilter::WarnOfStaleTable(const ParticleSet& particles, vtkDataArray* counts)
{
  if (particles.hasTableWithOtherCounts(counts))
  {
    vtkWarningMacro(
      "The input's NeighborOffset and NeighborIds do not match the new NeighborCount. "
      "Read the table from the filter that made it.");
  }
}

void vtkSpindriftFilter::Report(
  const ParticleSet& particles, const spindrift::NeighborSearch& search)
{
  spindrift::filters::recordSearch(particles.fieldData(), search);
  if (const std::int64_t count = search.summary().nonFinitePoints; count > 0)
  {
    vtkWarningMacro(<< text("Points with a NaN or infinite coordinate: ", count,
                      ". They have no neighbors."));
  }
  spindrift::filters::warnOfGpuFailure(this, search.gpuFailure());
}

void vtkSpindriftFilter::SetArrayName(int index, const char* name)
{
  this->SetInputArrayToProcess(
    index, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, name != nullptr ? name : "");
}

const char* vtkSpindriftFilter::GetArrayName(int index)
{
  const char* name = this->GetInputArrayInformation(index)->Get(vtkDataObject::FIELD_NAME());
  return name == nullptr || *name == '\0' || std::strcmp(name, "None") == 0 ? nullptr : name;
}

const char* vtkSpindriftFilter::DescribeArray(int index)
{
  const char* name = this->GetArrayName(index);
  return name != nullptr ? name : "(none)";
}

std::string vtkSpindriftFilter::GetArrayLabel(int index, const char* property)
{
  std::string label = text(property, " \"", this->GetArrayName(index), "\"");
  if (this->GetInputArrayInformation(index)->Get(vtkDataObject::FIELD_ASSOCIATION()) !=
    vtkDataObject::FIELD_ASSOCIATION_POINTS)
  {
    throw spindrift::Error(text(label,
      " is not chosen from the point data. Choose a point array; in pvpython, as ['POINTS', "
      "name]."));
  }
  return label;
}
