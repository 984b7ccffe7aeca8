// Holding a description against the points takes longer than a search on the GPU. It is needless
// while they are still the very array that the source made.
#pragma once

class vtkDataSet;
class vtkPointSet;

namespace spindrift::filters
{

/// For a source, once its points are complete.
void vouchForPoints(vtkPointSet* data);

/// Whether they are among the last that were vouched for, and unchanged since.
bool hasVouchedPoints(vtkDataSet* data);

} // namespace spindrift::filters
