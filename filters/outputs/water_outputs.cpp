#include "filters/outputs/water_outputs.h"

#include "filters/data/field_data.h"
#include "filters/data/source_points.h"
#include "filters/outputs/solver_outputs.h"
#include "spindrift/detail/cloud_view.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

template <class Stored, class Value>
void store(const Value* values, vtkDataArray* array)
{
  const Span<Stored> target = spanOf<Stored>(array);
  std::transform(values, values + target.size, target.data,
    [](Value value) { return static_cast<Stored>(value); });
}

void storePoints(const std::vector<Position>& points, vtkDataArray* array)
{
  const auto* values = reinterpret_cast<const double*>(points.data());
  array->GetDataType() == VTK_DOUBLE ? store<double>(values, array) : store<float>(values, array);
}

int typeOfPoints(const WaterSimulationPlan& plan)
{
  return plan.needsDoubles ? VTK_DOUBLE : VTK_FLOAT;
}

void fillFluid(const WaterSimulationPlan& plan, const SimulatedFrame& frame, vtkPolyData* fluid)
{
  describeParticles(frame.ids.size(), plan.particleMass, fluid);
  store<vtkIdType>(frame.ids.data(), fluid->GetPointData()->GetGlobalIds());
  const FluidArrays arrays(frame.ids.size(), typeOfPoints(plan));
  storePoints(frame.positions, arrays.positions);
  store<float>(reinterpret_cast<const float*>(frame.velocities.data()), arrays.velocities);
  store<float>(frame.densities.data(), arrays.densities);
  store<float>(frame.pressures.data(), arrays.pressures);
  arrays.addTo(fluid);
}

void fillSolids(const WaterSimulationPlan& plan, const SolidCells& cells,
  const SimulatedFrame& frame, vtkPolyData* solids)
{
  const DataArray corners = newArray(typeOfPoints(plan), "Points", frame.solidPoints.size(), 3);
  storePoints(frame.solidPoints, corners);
  vtkNew<vtkPoints> points;
  points->SetData(corners);
  solids->SetPoints(points);

  const DataArray offsets = newArray(VTK_TYPE_INT64, nullptr, cells.starts.size());
  store<vtkTypeInt64>(cells.starts.data(), offsets);
  plan.dimension == 2 ? solids->SetLines(cellsInTurn(offsets))
                      : solids->SetPolys(cellsInTurn(offsets));

  const DataArray pressures = newArray(VTK_FLOAT, "Pressure", cells.solids.size());
  store<float>(frame.solidPressures.data(), pressures);
  solids->GetCellData()->SetScalars(pressures);
  const DataArray numbers = newArray(VTK_INT, "Solid", cells.solids.size());
  std::transform(cells.solids.begin(), cells.solids.end(), spanOf<int>(numbers).data,
    [](std::int32_t solid) { return solid + 1; });
  solids->GetCellData()->AddArray(numbers);
}

} // namespace

void fillWaterOutputs(WaterSimulation& simulation, std::int64_t frame, vtkPolyData* fluid,
  vtkPolyData* solids, vtkTable* gauges)
{
  const WaterSimulationPlan& plan = simulation.scene().plan();
  const SimulatedFrame now = simulation.frame(frame);
  fillFluid(plan, now, fluid);
  recordSolver({ fluid->GetFieldData() },
    { { plan.supportRadius, plan.particleMass, plan.spacing, plan.dimension } },
    simulation.backend());
  vouchForPoints(fluid);
  fillSolids(plan, simulation.scene().solidCells(), now, solids);
  const std::vector<GaugeSample> samples = simulation.gauges(frame);
  tabulateGauges(samples, samples.size(), false, gauges);
}

void fillEmptyWaterOutputs(
  const WaterSimulationPlan& plan, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges)
{
  fillFluid(plan, {}, fluid);
  fillSolids(plan, { { 0 }, {} }, {}, solids);
  tabulateGauges({ plan.blankSample() }, 0, false, gauges);
}

} // namespace spindrift::filters
