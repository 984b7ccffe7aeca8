#include "filters/outputs/dam_break_outputs.h"

#include "filters/data/field_data.h"
#include "filters/data/source_points.h"
#include "spindrift/detail/text.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkTable.h>

#include <numeric>

namespace spindrift::filters
{
namespace
{

template <class T>
DataArray countingArray(int vtkType, const char* name, std::size_t size)
{
  DataArray array = newArray(vtkType, name, size);
  T* values = spanOf<T>(array).data;
  std::iota(values, values + size, T{ 0 });
  return array;
}

void describeParticles(const DamBreakPlan& plan, std::size_t count, vtkPolyData* particles)
{
  vtkNew<vtkCellArray> vertices;
  vertices->SetData(countingArray<vtkTypeInt32>(VTK_TYPE_INT32, nullptr, count + 1),
    countingArray<vtkTypeInt32>(VTK_TYPE_INT32, nullptr, count));
  particles->SetVerts(vertices);
  particles->GetPointData()->SetGlobalIds(countingArray<vtkIdType>(VTK_ID_TYPE, "Id", count));
  const DataArray masses = newArray(VTK_FLOAT, "Mass", count);
  masses->Fill(plan.particleMass);
  particles->GetPointData()->AddArray(masses);
}

/// The arrays that change from frame to frame.
struct Frame
{
  explicit Frame(std::size_t count)
    : positions(newArray(VTK_FLOAT, "Points", count, 3))
    , velocities(newArray(VTK_FLOAT, "Velocity", count, 3))
    , densities(newArray(VTK_FLOAT, "Density", count))
    , pressures(newArray(VTK_FLOAT, "Pressure", count))
  {
  }

  void addTo(vtkPolyData* fluid) const
  {
    vtkNew<vtkPoints> points;
    points->SetData(positions);
    fluid->SetPoints(points);
    fluid->GetPointData()->SetVectors(velocities);
    fluid->GetPointData()->AddArray(densities);
    fluid->GetPointData()->SetScalars(pressures);
  }

  DataArray positions;
  DataArray velocities;
  DataArray densities;
  DataArray pressures;
};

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

void tabulateGauges(const std::vector<GaugeSample>& samples, std::size_t rows, vtkTable* table)
{
  const auto addColumn = [&](const std::string& name, const auto& valueOf)
  {
    // ParaView's charts report an error for a line of one point, so a lone row is given twice.
    const DataArray column = newArray(VTK_DOUBLE, name.c_str(), std::max<std::size_t>(rows, 2));
    const Span<double> values = spanOf<double>(column);
    for (std::size_t row = 0; row < values.size; ++row)
    {
      values.data[row] = std::invoke(valueOf, samples[std::min(row, rows - 1)]);
    }
    table->AddColumn(column);
  };
  addColumn("Time", &GaugeSample::time);
  addColumn("Front", &GaugeSample::front);
  for (std::size_t gauge = 0; gauge < samples[0].heights.size(); ++gauge)
  {
    addColumn(text("H", gauge + 1), [=](const GaugeSample& row) { return row.heights[gauge]; });
  }
  for (std::size_t gauge = 0; gauge < samples[0].pressures.size(); ++gauge)
  {
    addColumn(text("P", gauge + 1), [=](const GaugeSample& row) { return row.pressures[gauge]; });
  }
  addColumn("KineticEnergy", &GaugeSample::kineticEnergy);
  addColumn("PotentialEnergy", &GaugeSample::potentialEnergy);
  addColumn("ElasticEnergy", &GaugeSample::elasticEnergy);
}

} // namespace

DamBreakOutputs::DamBreakOutputs(const DamBreakParameters& parameters, Execution execution)
  : damBreak_(parameters, std::move(execution))
{
  describeParticles(damBreak_.plan(), damBreak_.plan().particles, lasting_);
  describeSolids(damBreak_.plan().setup, solids_);
}

void DamBreakOutputs::fill(
  std::int64_t frame, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges)
{
  const DamBreakPlan& plan = damBreak_.plan();
  const Frame arrays(plan.particles);
  damBreak_.frame(frame,
    { spanOf<float>(arrays.positions), spanOf<float>(arrays.velocities),
      spanOf<float>(arrays.densities), spanOf<float>(arrays.pressures) });
  fluid->ShallowCopy(lasting_);
  arrays.addTo(fluid);
  recordDamBreak({ fluid->GetFieldData() }, damBreak_);
  vouchForPoints(fluid);

  solids->ShallowCopy(solids_);
  tabulateGauges(damBreak_.gauges(), frame * plan.samplesPerFrame + 1, gauges);
}

void DamBreakOutputs::fillEmpty(
  const DamBreakPlan& plan, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges)
{
  describeParticles(plan, 0, fluid);
  Frame(0).addTo(fluid);

  describeSolids(plan.setup, solids);
  solids->GetPoints()->Reset();
  solids->SetLines(nullptr);
  solids->SetPolys(nullptr);
  solids->GetCellData()->Reset();

  GaugeSample sample;
  sample.heights.resize(plan.setup.heightGauges.size());
  sample.pressures.resize(plan.setup.pressureGauges.size());
  tabulateGauges({ sample }, 1, gauges);
  gauges->GetRowData()->Reset();
}

} // namespace spindrift::filters
