#pragma once

#include "filters/parallel/communicator.h"

class vtkInformation;
class vtkInformationVector;

namespace spindrift::filters
{

/// The ranks of the controller `chosen`. If that is null, they are the global controller's ranks,
/// provided that VTK's piece request asks for one part per rank. Otherwise the run is serial.
Communicator communicatorFor(
  vtkMultiProcessController* chosen, vtkInformation* request, vtkInformationVector* outputs);

/// The pipeline information of the output that a request is for.
vtkInformation* requestedOutput(vtkInformation* request, vtkInformationVector* outputs);

} // namespace spindrift::filters
