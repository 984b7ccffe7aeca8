#include "filters/failed_updates.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkDemandDrivenPipeline.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationIntegerKey.h>

#include <algorithm>
#include <set>

namespace spindrift::filters
{
namespace
{

void addConsumersOf(vtkExecutive* executive, std::set<vtkExecutive*>& found)
{
  for (int port = 0; port < executive->GetNumberOfOutputPorts(); ++port)
  {
    vtkInformation* output = executive->GetOutputInformation(port);
    vtkExecutive** consumers = vtkExecutive::CONSUMERS()->GetExecutives(output);
    for (int index = 0; index < vtkExecutive::CONSUMERS()->Length(output); ++index)
    {
      if (consumers[index] != nullptr && found.insert(consumers[index]).second)
      {
        addConsumersOf(consumers[index], found);
      }
    }
  }
}

std::set<vtkExecutive*> downstreamOf(vtkAlgorithm* algorithm)
{
  std::set<vtkExecutive*> found;
  addConsumersOf(algorithm->GetExecutive(), found);
  return found;
}

/// An executive sends one object of its own up the pipeline, and shows it to subclasses only.
struct RequestSender : vtkDemandDrivenPipeline
{
  static bool hasSent(vtkExecutive* executive, vtkInformation* request)
  {
    auto* pipeline = vtkDemandDrivenPipeline::SafeDownCast(executive);
    return pipeline != nullptr && pipeline->*(&RequestSender::DataRequest) == request;
  }
};

vtkInformationIntegerKey* failureKey()
{
  // VTK owns its keys.
  static auto* const key = vtkInformationIntegerKey::MakeKey("HAS_FAILED", "Spindrift");
  return key;
}

} // namespace

void emptyDownstreamOf(vtkAlgorithm* algorithm)
{
  for (vtkExecutive* executive : downstreamOf(algorithm))
  {
    for (int port = 0; port < executive->GetNumberOfOutputPorts(); ++port)
    {
      if (vtkDataObject* output = vtkDataObject::GetData(executive->GetOutputInformation(port)))
      {
        output->ReleaseData();
      }
    }
  }
}

bool isRequestOfView(vtkAlgorithm* algorithm, vtkInformation* request)
{
  const std::set<vtkExecutive*> all = downstreamOf(algorithm);
  return std::any_of(all.begin(), all.end(),
    [&](vtkExecutive* executive)
    {
      return RequestSender::hasSent(executive, request) &&
        executive->GetAlgorithm()->IsA("vtkPVDataRepresentation") != 0;
    });
}

void recordOutcome(vtkAlgorithm* algorithm, bool hasFailed)
{
  algorithm->GetInformation()->Set(failureKey(), hasFailed ? 1 : 0);
}

bool hasFailedUpTo(vtkAlgorithm* algorithm)
{
  bool hasFailed = algorithm->GetInformation()->Get(failureKey()) != 0;
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port)
  {
    for (int index = 0; index < algorithm->GetNumberOfInputConnections(port); ++index)
    {
      vtkAlgorithm* input = algorithm->GetInputAlgorithm(port, index);
      hasFailed = hasFailed || (input != nullptr && hasFailedUpTo(input));
    }
  }
  return hasFailed;
}

} // namespace spindrift::filters
