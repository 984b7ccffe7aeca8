// When an algorithm fails, VTK skips all that follow it, and their old outputs stay.
#pragma once

class vtkAlgorithm;
class vtkInformation;

namespace spindrift::filters
{

/// Empties the outputs of all that follow the algorithm. Each runs again when it is next asked.
void emptyDownstreamOf(vtkAlgorithm* algorithm);

/// Whether this request for data comes from one of ParaView's views. They pass over a failure and
/// go on drawing what they have, so they must be handed the empty outputs instead.
bool isRequestOfView(vtkAlgorithm* algorithm, vtkInformation* request);

/// Whether a filter or a writer after it is part of the way through its time steps. After a failure
/// VTK would repeat that step for ever, so it too must be handed the empty outputs.
bool feedsLoopOverTime(vtkAlgorithm* algorithm);

void recordOutcome(vtkAlgorithm* algorithm, bool hasFailed);

/// How many of the outcomes recorded for it were failures.
int failuresOf(vtkAlgorithm* algorithm);

/// Whether the last outcome recorded for this algorithm, or for one before it, is a failure.
bool hasFailedUpTo(vtkAlgorithm* algorithm);

} // namespace spindrift::filters
