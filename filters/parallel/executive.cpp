#include "filters/parallel/executive.h"

#include "filters/update/failed_updates.h"
#include "filters/vtkSpindriftFilter.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkObjectFactory.h>

#include <algorithm>
#include <utility>

namespace spindrift::filters
{
namespace
{

int globalRanks()
{
  return Communicator(vtkMultiProcessController::GetGlobalController()).size();
}

} // namespace

vtkInformation* requestedOutput(vtkInformation* request, vtkInformationVector* outputs)
{
  return outputs->GetInformationObject(std::max(0, request->Get(vtkExecutive::FROM_OUTPUT_PORT())));
}

Communicator communicatorFor(
  vtkMultiProcessController* chosen, vtkInformation* request, vtkInformationVector* outputs)
{
  const int pieces =
    vtkCompositeDataPipeline::GetUpdateNumberOfPieces(requestedOutput(request, outputs));
  return Communicator(chosen == nullptr && pieces == globalRanks()
      ? vtkMultiProcessController::GetGlobalController()
      : chosen);
}

vtkStandardNewMacro(CollectiveExecutive);

vtkSmartPointer<vtkExecutive> CollectiveExecutive::inPlaceOf(vtkExecutive* offered)
{
  const std::string name = offered != nullptr ? offered->GetClassName() : "";
  if (name == "vtkCompositeDataPipeline" ||
    (name == "vtkPVCompositeDataPipeline" && globalRanks() > 1))
  {
    return vtkSmartPointer<CollectiveExecutive>::New();
  }
  return offered;
}

int CollectiveExecutive::ForwardUpstream(vtkInformation* request)
{
  const int result = Superclass::ForwardUpstream(request);
  auto* filter = vtkSpindriftFilter::SafeDownCast(GetAlgorithm());
  if (filter == nullptr || request->Has(REQUEST_DATA()) == 0)
  {
    return result;
  }
  // No message is needed here, since the input that failed has reported its own error.
  const Communicator comm =
    communicatorFor(filter->GetController(), request, GetOutputInformation());
  if (!comm.settle(result == 0 ? std::optional(Failure()) : std::nullopt))
  {
    return 1;
  }
  for (int port = 0; port < GetNumberOfOutputPorts(); ++port)
  {
    vtkDataObject::GetData(GetOutputInformation(port))->ReleaseData();
  }
  emptyDownstreamOf(filter);
  return 0;
}

int CollectiveExecutive::ExecuteData(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const int result = Superclass::ExecuteData(request, inputs, outputs);
  return std::exchange(failed_, false) ? 0 : result;
}

} // namespace spindrift::filters
