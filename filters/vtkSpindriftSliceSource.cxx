#include "vtkSpindriftSliceSource.h"

#include "filters/outputs/slice_grid.h"
#include "filters/update/consumers.h"
#include "filters/update/printing.h"
#include "filters/update/update.h"
#include "spindrift/errors.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPoints.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStructuredGrid.h>

using namespace spindrift;

vtkStandardNewMacro(vtkSpindriftSliceSource);

vtkSpindriftSliceSource::vtkSpindriftSliceSource()
{
  this->SetNumberOfInputPorts(0);
}

void vtkSpindriftSliceSource::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  filters::printValues(os, indent, "Origin", this->Origin);
  filters::printValues(os, indent, "Normal", this->Normal);
  filters::printValues(os, indent, "BoundingBox", this->BoundingBox);
  os << indent << "Resolution: " << this->Resolution << "\n"
     << indent << "FollowParticles: " << this->FollowParticles << "\n";
}

int vtkSpindriftSliceSource::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  std::array<int, 6> extent{};
  try
  {
    extent = filters::SliceGrid(this).extent();
  }
  catch (const Error&)
  {
    // RequestData reports the error.
  }
  outputVector->GetInformationObject(0)->Set(
    vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent.data(), 6);
  return 1;
}

int vtkSpindriftSliceSource::ComputePipelineMTime(vtkInformation* request,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector, int port,
  vtkMTimeType* time)
{
  spindrift::filters::watchConsumersOf(this);
  return this->Superclass::ComputePipelineMTime(request, inputVector, outputVector, port, time);
}

int vtkSpindriftSliceSource::RequestData(vtkInformation* request,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  return filters::runUpdate(this, filters::Communicator(), request, outputVector,
    "Use a lower Resolution.",
    [&]
    {
      const filters::SliceGrid grid(this);
      std::array<int, 6> extent = grid.extent();
      vtkStructuredGrid* output = vtkStructuredGrid::GetData(outputVector);
      output->SetExtent(extent.data());
      output->SetPoints(grid.points());
    });
}
