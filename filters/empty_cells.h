#pragma once

class vtkDataSet;

namespace spindrift::filters
{

constexpr const char* kValidPointMask = "vtkValidPointMask";

/// Marks as hidden each cell with a point whose kValidPointMask is 0; a poly-line, poly-vertex or
/// strip only if all are. Other ghost flags stay.
void hideEmptyCells(vtkDataSet* data);

} // namespace spindrift::filters
