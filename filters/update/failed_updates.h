// Handles failed updates. When an algorithm fails, VTK skips everything downstream of it, which
// would leave stale outputs there.
#pragma once

class vtkAlgorithm;
class vtkInformation;

namespace spindrift::filters
{

/// Empties the outputs of all algorithms downstream. Each runs again at its next request.
void emptyDownstreamOf(vtkAlgorithm* algorithm);

/// Whether this request for data comes from one of ParaView's views. A view ignores a failure and
/// keeps drawing its old data, so the update must report success with empty outputs instead.
bool isRequestOfView(vtkAlgorithm* algorithm, vtkInformation* request);

/// Whether a filter or a writer downstream is in the middle of a loop over time steps. After a
/// failure VTK would repeat that step forever, so the update must report success with empty
/// outputs.
bool feedsLoopOverTime(vtkAlgorithm* algorithm);

void recordOutcome(vtkAlgorithm* algorithm, bool hasFailed);

/// How many failures recordOutcome() has recorded for the algorithm.
int failuresOf(vtkAlgorithm* algorithm);

/// Whether the last recorded outcome of this algorithm, or of any algorithm upstream, is a failure.
bool hasFailedUpTo(vtkAlgorithm* algorithm);

} // namespace spindrift::filters
