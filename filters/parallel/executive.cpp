#include "filters/parallel/executive.h"

#include "filters/parallel/piece_request.h"
#include "filters/update/failed_updates.h"
#include "filters/vtkSpindriftFilter.h"

#include <vtkCompositeDataPipeline.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkMultiProcessController.h>
#include <vtkObjectFactory.h>

#include <utility>

namespace spindrift::filters
{
namespace
{

class CollectiveExecutive : public vtkCompositeDataPipeline
{
public:
  static CollectiveExecutive* New();
  vtkTypeMacro(CollectiveExecutive, vtkCompositeDataPipeline);

  void fail() { failed_ = true; }

protected:
  using vtkCompositeDataPipeline::ForwardUpstream;
  int ForwardUpstream(vtkInformation* request) override;
  int ExecuteData(
    vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs) override;

private:
  bool failed_ = false;
};

vtkStandardNewMacro(CollectiveExecutive);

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

} // namespace

vtkSmartPointer<vtkExecutive> collectiveInPlaceOf(vtkExecutive* offered)
{
  const std::string name = offered != nullptr ? offered->GetClassName() : "";
  const Communicator global(vtkMultiProcessController::GetGlobalController());
  if (name == "vtkCompositeDataPipeline" ||
    (name == "vtkPVCompositeDataPipeline" && !global.isSerial()))
  {
    return vtkSmartPointer<CollectiveExecutive>::New();
  }
  return offered;
}

bool failQuietly(vtkAlgorithm* algorithm)
{
  auto* executive = CollectiveExecutive::SafeDownCast(algorithm->GetExecutive());
  if (executive != nullptr)
  {
    executive->fail();
  }
  return executive != nullptr;
}

void checkRanks() {}

} // namespace spindrift::filters
