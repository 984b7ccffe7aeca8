#include "filters/update/whole_inputs.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace spindrift::filters
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

std::vector<vtkInformation*> allInputsOf(vtkAlgorithm* filter)
{
  std::vector<vtkInformation*> inputs;
  for (int port = 0; port < filter->GetNumberOfInputPorts(); ++port)
  {
    for (int index = 0; index < filter->GetNumberOfInputConnections(port); ++index)
    {
      inputs.push_back(filter->GetInputInformation(port, index));
    }
  }
  return inputs;
}

} // namespace

void requestWholeInputs(vtkAlgorithm* filter)
{
  for (vtkInformation* input : allInputsOf(filter))
  {
    input->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
    input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
    input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
    if (const int* extent = input->Get(Pipeline::WHOLE_EXTENT()))
    {
      input->Set(Pipeline::UPDATE_EXTENT(), extent, 6);
    }
    const double* range = input->Get(Pipeline::TIME_RANGE());
    input->Set(Pipeline::UPDATE_TIME_STEP(), range != nullptr ? range[0] : 0);
  }
}

void updateWholeInputs(vtkAlgorithm* filter)
{
  requestWholeInputs(filter);
  for (vtkInformation* input : allInputsOf(filter))
  {
    Pipeline::PRODUCER()->GetExecutive(input)->Update(Pipeline::PRODUCER()->GetPort(input));
  }
}

bool changesWithTime(vtkAlgorithm* filter, int port)
{
  bool changes = false;
  for (int index = 0; index < filter->GetNumberOfInputConnections(port); ++index)
  {
    const double* range = filter->GetInputInformation(port, index)->Get(Pipeline::TIME_RANGE());
    changes = changes || (range != nullptr && range[0] < range[1]);
  }
  return changes;
}

std::vector<vtkMTimeType> modifiedTimesOf(vtkAlgorithm* filter)
{
  std::vector<vtkMTimeType> times{ filter->GetMTime() };
  for (vtkInformation* input : allInputsOf(filter))
  {
    vtkDataObject* data = vtkDataObject::GetData(input);
    times.push_back(data != nullptr ? std::max(data->GetMTime(), data->GetUpdateTime()) : 0);
  }
  return times;
}

} // namespace spindrift::filters
