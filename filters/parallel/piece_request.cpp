#include "filters/parallel/piece_request.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

namespace spindrift::filters
{

vtkInformation* requestedOutput(vtkInformation* request, vtkInformationVector* outputs)
{
  return outputs->GetInformationObject(std::max(0, request->Get(vtkExecutive::FROM_OUTPUT_PORT())));
}

Communicator communicatorFor(
  vtkMultiProcessController* chosen, vtkInformation* request, vtkInformationVector* outputs)
{
  const Communicator global(vtkMultiProcessController::GetGlobalController());
  const int pieces =
    vtkStreamingDemandDrivenPipeline::GetUpdateNumberOfPieces(requestedOutput(request, outputs));
  return chosen == nullptr && pieces == global.size() ? global : Communicator(chosen);
}

} // namespace spindrift::filters
