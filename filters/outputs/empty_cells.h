#pragma once

class vtkDataSet;

namespace spindrift::filters
{

constexpr const char* kValidPointMask = "vtkValidPointMask";

/// Marks as hidden each cell with a dry point: one whose kValidPointMask is 0. Other ghost flags
/// are kept. A poly-line, poly-vertex or triangle strip is first cut into its wet and dry parts.
void hideEmptyCells(vtkDataSet* data);

} // namespace spindrift::filters
