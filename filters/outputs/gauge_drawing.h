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
  /// The user's names for the first of each. Some may be empty.
  std::vector<std::string> gaugeNames;
  std::vector<std::string> probeNames;
  /// The directions in which the names are written, and the height of their letters.
  Position right{ 1, 0, 0 };
  Position up{ 0, 0, 1 };
  double letterHeight = 1;

  /// A line for each gauge and a vertex for each probe, with the cell array Name.
  void drawGauges(vtkPolyData* output) const;

  /// The names in capitals, above the lines and beside the probes. H1, H2, ... and P1, P2, ...
  /// stand in for a name that is empty, or has other signs than English letters, digits and " -_.".
  void drawNames(vtkPolyData* output) const;
};

} // namespace spindrift::filters
