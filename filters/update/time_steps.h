// Runs a filter over all time steps within one update, so that it has one progress bar, one set of
// warnings and one outcome. Each step is read once, and replaces the one before.
#pragma once

#include "filters/parallel/communicator.h"

#include <functional>

class vtkAlgorithm;
class vtkInformationVector;

namespace spindrift::filters
{

/// For RequestInformation.
void removeTimeSteps(vtkInformationVector* outputs);

/// For RequestUpdateExtent. The steps are those of the first input, and all inputs follow them.
void requestFirstTimeStep(vtkAlgorithm* filter);

/// Collective. The time of the first input's data, or 0 if it has none.
double timeOfInput(vtkAlgorithm* filter, const Communicator& comm);

/// Empty unless the first input changes with time, but has no steps.
std::string warningOfTimeRange(vtkAlgorithm* filter);

/// Collective, for RequestData. `start` and `end` are the step's part of the progress bar. An input
/// without time steps has one. An error gets the step's time. Each input's next update goes back
/// to the time that it had before.
void forEachTimeStep(vtkAlgorithm* filter, const Communicator& comm,
  const std::function<void(double time, double start, double end)>& work);

} // namespace spindrift::filters
