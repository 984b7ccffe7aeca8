// A water simulation's frames as VTK datasets.
#pragma once

#include "spindrift/water_simulation.h"

class vtkPolyData;
class vtkTable;

namespace spindrift::filters
{

void fillWaterOutputs(WaterSimulation& simulation, std::int64_t frame, vtkPolyData* fluid,
  vtkPolyData* solids, vtkTable* gauges);

/// Gives the outputs their arrays but no points or rows, on the ranks that do not run the solver.
void fillEmptyWaterOutputs(
  const WaterSimulationPlan& plan, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges);

} // namespace spindrift::filters
