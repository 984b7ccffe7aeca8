// Checking a description against the points takes longer than a search on the GPU. The check is
// skipped while the points are still the unmodified array that the solver made.
#pragma once

class vtkDataSet;
class vtkPointSet;

namespace spindrift::filters
{

/// Records that the points match their description. Call it once the points are complete.
void vouchForPoints(vtkPointSet* data);

/// Whether the points were recently passed to vouchForPoints(), and are unchanged since.
bool hasVouchedPoints(vtkDataSet* data);

} // namespace spindrift::filters
