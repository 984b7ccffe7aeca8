#include "filters/outputs/dam_break_outputs.h"

#include "filters/data/field_data.h"
#include "filters/data/source_points.h"
#include "filters/outputs/solver_outputs.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPoints.h>

namespace spindrift::filters
{
namespace
{

/// Adds the box's corners, and returns the id of the first. Bits 0, 1 and 2 of a corner's number
/// choose the upper x, y and z.
vtkIdType addCorners(const Box& box, int dimension, vtkPoints* points)
{
  const vtkIdType first = points->GetNumberOfPoints();
  for (int corner = 0; corner < 1 << dimension; ++corner)
  {
    points->InsertNextPoint(
      box[corner & 1], box[2 + (corner >> 1 & 1)], dimension == 3 ? box[4 + (corner >> 2)] : 0);
  }
  return first;
}

/// Builds the tank and the obstacles. The front of every face is toward the water.
void describeSolids(const DamBreakSetup& setup, vtkPolyData* solids)
{
  // A box's faces, each counter-clockwise as seen from outside. The top comes last.
  constexpr std::array<std::array<vtkIdType, 4>, 6> faces{ { { 0, 4, 6, 2 }, { 1, 3, 7, 5 },
    { 0, 1, 5, 4 }, { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 } } };
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  vtkNew<vtkCellArray> lines;
  vtkNew<vtkCellArray> polygons;
  const DataArray owners = newArray(VTK_INT, "Obstacle", 0);
  const auto add =
    [&](vtkCellArray* cells, std::array<vtkIdType, 4> corners, vtkIdType first, std::size_t owner)
  {
    cells->InsertNextCell(
      { first + corners[0], first + corners[1], first + corners[2], first + corners[3] });
    owners->InsertNextTuple1(static_cast<double>(owner));
  };

  addCorners(setup.tank, setup.dimension, points);
  if (setup.dimension == 2)
  {
    add(lines, { 2, 0, 1, 3 }, 0, 0);
  }
  for (std::size_t face = 0; setup.dimension == 3 && face + 1 < faces.size(); ++face)
  {
    add(polygons, { faces[face][3], faces[face][2], faces[face][1], faces[face][0] }, 0, 0);
  }
  for (std::size_t index = 0; index < setup.obstacles.size(); ++index)
  {
    const vtkIdType first = addCorners(setup.obstacles[index], setup.dimension, points);
    if (setup.dimension == 2)
    {
      add(polygons, { 0, 1, 3, 2 }, first, index + 1);
      continue;
    }
    for (const auto& face : faces)
    {
      add(polygons, face, first, index + 1);
    }
  }
  solids->SetPoints(points);
  solids->SetLines(lines);
  solids->SetPolys(polygons);
  solids->GetCellData()->AddArray(owners);
}

} // namespace

DamBreakOutputs::DamBreakOutputs(const DamBreakParameters& parameters, Execution execution)
  : damBreak_(parameters, std::move(execution))
{
  describeParticles(damBreak_.plan().particles, damBreak_.plan().particleMass, lasting_);
  describeSolids(damBreak_.plan().setup, solids_);
}

void DamBreakOutputs::fill(
  std::int64_t frame, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges)
{
  const DamBreakPlan& plan = damBreak_.plan();
  const FluidArrays arrays(plan.particles, VTK_FLOAT);
  damBreak_.frame(frame,
    { spanOf<float>(arrays.positions), spanOf<float>(arrays.velocities),
      spanOf<float>(arrays.densities), spanOf<float>(arrays.pressures) });
  fluid->ShallowCopy(lasting_);
  arrays.addTo(fluid);
  const DamBreakSetup& setup = plan.setup;
  recordSolver({ fluid->GetFieldData() },
    { { setup.supportRadius(), plan.particleMass, setup.spacing, setup.dimension } },
    damBreak_.backend());
  vouchForPoints(fluid);

  solids->ShallowCopy(solids_);
  tabulateGauges(damBreak_.gauges(), frame * plan.samplesPerFrame + 1, true, gauges);
}

void DamBreakOutputs::fillEmpty(
  const DamBreakPlan& plan, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges)
{
  describeParticles(0, plan.particleMass, fluid);
  FluidArrays(0, VTK_FLOAT).addTo(fluid);

  describeSolids(plan.setup, solids);
  solids->GetPoints()->Reset();
  solids->SetLines(nullptr);
  solids->SetPolys(nullptr);
  solids->GetCellData()->Reset();

  GaugeSample sample;
  sample.heights.resize(plan.setup.heightGauges.size());
  sample.pressures.resize(plan.setup.pressureGauges.size());
  sample.forces.resize(plan.setup.obstacles.size());
  tabulateGauges({ sample }, 0, true, gauges);
}

} // namespace spindrift::filters
