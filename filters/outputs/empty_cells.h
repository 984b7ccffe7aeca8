#pragma once

class vtkDataSet;

namespace spindrift::filters
{

constexpr const char* kValidPointMask = "vtkValidPointMask";

/// Marks as hidden each cell with a point whose kValidPointMask is 0. Other ghost flags stay. A
/// poly-line, poly-vertex or strip with points of both kinds is first cut into its wet and dry
/// parts.
void hideEmptyCells(vtkDataSet* data);

} // namespace spindrift::filters
