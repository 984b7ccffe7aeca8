// An executive that makes all ranks fail together. If an input fails on one rank, VTK's own
// executive skips the filter there, and the other ranks wait for that rank forever.
#pragma once

#include "filters/parallel/communicator.h"

#include <vtkCompositeDataPipeline.h>
#include <vtkSmartPointer.h>

namespace spindrift::filters
{

/// The ranks of the controller `chosen`. If that is null, they are the global controller's ranks,
/// provided that VTK's piece request asks for one part per rank. Otherwise the run is serial.
Communicator communicatorFor(
  vtkMultiProcessController* chosen, vtkInformation* request, vtkInformationVector* outputs);

/// The pipeline information of the output that a request is for.
vtkInformation* requestedOutput(vtkInformation* request, vtkInformationVector* outputs);

class CollectiveExecutive : public vtkCompositeDataPipeline
{
public:
  static CollectiveExecutive* New();
  vtkTypeMacro(CollectiveExecutive, vtkCompositeDataPipeline);

  /// Returns a new CollectiveExecutive if `offered` is VTK's default executive or, under MPI,
  /// ParaView's. Any other executive is returned unchanged.
  static vtkSmartPointer<vtkExecutive> inPlaceOf(vtkExecutive* offered);

  /// Fails the current update without the error that VTK prints on each rank if RequestData fails.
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
