// VTK's pipeline knows nothing of other ranks. If an input fails on one, it skips the filter there,
// and the others would wait for it forever.
#pragma once

#include "filters/parallel/communicator.h"

#include <vtkCompositeDataPipeline.h>
#include <vtkSmartPointer.h>

namespace spindrift::filters
{

/// Those of `chosen`, or else those of the global controller if the request is for as many pieces.
Communicator communicatorFor(
  vtkMultiProcessController* chosen, vtkInformation* request, vtkInformationVector* outputs);

/// The pipeline information of the output that a request is for.
vtkInformation* requestedOutput(vtkInformation* request, vtkInformationVector* outputs);

class CollectiveExecutive : public vtkCompositeDataPipeline
{
public:
  static CollectiveExecutive* New();
  vtkTypeMacro(CollectiveExecutive, vtkCompositeDataPipeline);

  /// A new one for VTK's usual executive, and under MPI for ParaView's. Any other is returned.
  static vtkSmartPointer<vtkExecutive> inPlaceOf(vtkExecutive* offered);

  /// Fails the update under way, without the message that a failed RequestData brings on each rank.
  void failQuietly() { failed_ = true; }

protected:
  using vtkCompositeDataPipeline::ForwardUpstream;
  int ForwardUpstream(vtkInformation* request) override;
  int ExecuteData(
    vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs) override;

private:
  bool failed_ = false;
};

} // namespace spindrift::filters
