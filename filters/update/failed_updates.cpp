#include "filters/update/failed_updates.h"

#include "filters/update/consumers.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkInformationIntegerKey.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

vtkInformationIntegerKey* failureKey()
{
  // This is no leak: VTK owns its keys.
  static auto* const key = vtkInformationIntegerKey::MakeKey("HAS_FAILED", "Spindrift");
  return key;
}

vtkInformationIntegerKey* failureCountKey()
{
  static auto* const key = vtkInformationIntegerKey::MakeKey("FAILURES", "Spindrift");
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
      return hasSent(executive, request) &&
        executive->GetAlgorithm()->IsA("vtkPVDataRepresentation") != 0;
    });
}

bool feedsLoopOverTime(vtkAlgorithm* algorithm)
{
  const std::set<vtkExecutive*> all = downstreamOf(algorithm);
  return std::any_of(all.begin(), all.end(), isLooping);
}

void recordOutcome(vtkAlgorithm* algorithm, bool hasFailed)
{
  algorithm->GetInformation()->Set(failureKey(), hasFailed ? 1 : 0);
  algorithm->GetInformation()->Set(failureCountKey(), failuresOf(algorithm) + (hasFailed ? 1 : 0));
}

int failuresOf(vtkAlgorithm* algorithm)
{
  return algorithm->GetInformation()->Get(failureCountKey());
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
