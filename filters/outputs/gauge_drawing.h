// Gauges as polydata. Their names are strokes, which every view, state file and movie can show.
#pragma once

#include "spindrift/water.h"

class vtkPolyData;

namespace spindrift::filters
{

struct GaugeDrawing
{
  /// Each height gauge's line, from its foot up.
  std::vector<std::array<Position, 2>> lines;
  std::vector<Position> probes;
  /// The directions in which the names are written, and the height of their letters.
  Position right{ 1, 0, 0 };
  Position up{ 0, 0, 1 };
  double letterHeight = 1;

  /// A line for each gauge and a vertex for each probe, with the cell array Name.
  void drawGauges(vtkPolyData* output) const;

  /// H1, H2, ... above the lines, and P1, P2, ... beside the probes.
  void drawNames(vtkPolyData* output) const;
};

} // namespace spindrift::filters
