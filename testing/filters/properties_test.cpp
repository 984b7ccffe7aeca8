// What each property does.
#include "testing/filters/filter_test.h"

#include <vtkCellArray.h>
#include <vtkIdList.h>
#include <vtkStringArray.h>

namespace spindrift::test
{
namespace
{

using ::testing::ElementsAre;
using Properties = FilterTest;

TEST_P(Properties, LinesJoinThePairsAndCarryTheirMeasures)
{
  scene.radii = Random(2).logUniforms(600, 0.01, 0.1);
  scene.search.criterion = Criterion::Contact;
  scene.search.skin = 0.01;
  scene.makePeriodic(0, 0, 1);
  const auto input = polyDataOf(scene.points);
  addArray(input->GetPointData(), "r", scene.radii);
  setInput(input);
  pairs->SetCriterion(vtkNeighborPairsFilter::CONTACT);
  pairs->SetRadiusArray("r");
  pairs->SetSkin(0.01);
  pairs->SetPeriodic(1, 0, 0);
  pairs->SetPeriodicBox(0, 1, 0, 0, 0, 0);
  ASSERT_EQ(foundPairs(), truePairs());

  vtkPolyData* lines = pairs->GetPairsOutput();
  const auto ids = valuesOf(lines->GetCellData(), "PairIds");
  const auto distances = valuesOf(lines->GetCellData(), "Distance");
  const auto overlaps = valuesOf(lines->GetCellData(), "Overlap");
  const auto crossings = valuesOf(lines->GetCellData(), "CrossesBoundary");
  EXPECT_EQ(lines->GetNumberOfVerts(), 0);
  EXPECT_EQ(lines->GetNumberOfPoints(), 600);
  ASSERT_EQ(lines->GetNumberOfLines(), distances.size());
  EXPECT_THAT(crossings, ::testing::Contains(1));
  vtkNew<vtkIdList> ends;
  for (vtkIdType line = 0; line < lines->GetNumberOfLines(); ++line)
  {
    lines->GetCellPoints(line, ends);
    ASSERT_EQ(ends->GetNumberOfIds(), 2);
    const vtkIdType i = ends->GetId(0);
    const vtkIdType j = ends->GetId(1);
    ASSERT_TRUE(i == ids[2 * line] && j == ids[2 * line + 1]);
    ASSERT_EQ(distances[line], oracle::distance(scene, i, j));
    ASSERT_EQ(overlaps[line], scene.radii[i] + scene.radii[j] - distances[line]);
    ASSERT_EQ(crossings[line], std::fabs(scene.points[i][0] - scene.points[j][0]) > 0.5 ? 1 : 0);
  }
}

TEST_P(Properties, OutputsCanBeTurnedOff)
{
  setInput(polyDataOf(scene.points));
  pairs->ComputeDistancesOff();
  EXPECT_EQ(foundPairs(), truePairs());
  vtkPolyData* lines = pairs->GetPairsOutput();
  EXPECT_EQ(lines->GetCellData()->GetNumberOfArrays(), 1);
  EXPECT_EQ(lines->GetLines()->GetConnectivityArray()->GetVoidPointer(0),
    lines->GetCellData()->GetArray("PairIds")->GetVoidPointer(0));
  pairs->GeneratePairsOff();
  EXPECT_EQ(updated(pairs)->GetPointData()->GetNumberOfArrays(), 1);
  EXPECT_EQ(pairs->GetPairsOutput()->GetNumberOfCells(), 0);
}

TEST_P(Properties, TheNeighborTable)
{
  setInput(polyDataOf(scene.points));
  pairs->GenerateNeighborTableOn();
  vtkDataSet* output = updated(pairs);
  const auto ids = valuesOf(output->GetFieldData(), "NeighborIds");
  const auto offsets = valuesOf(output->GetPointData(), "NeighborOffset");
  const auto counts = valuesOf(output->GetPointData(), "NeighborCount");
  ASSERT_EQ(offsets.size(), 600U);
  for (std::size_t id = 0; id < 600; ++id)
  {
    const double* first = ids.data() + static_cast<std::size_t>(offsets[id]);
    std::vector<PointId> row(first, first + static_cast<std::size_t>(counts[id]));
    std::sort(row.begin(), row.end());
    ASSERT_EQ(row, oracle::neighborsOf(scene, id));
  }
}

TEST_P(Properties, CountsThatOutdateATableGiveAWarning)
{
  pairs->SetInputData(polyDataOf(scene.points));
  pairs->GenerateNeighborTableOn();
  density->SetInputConnection(pairs->GetOutputPort());
  updated(density);
  EXPECT_THAT(messages, ::testing::IsEmpty());
  density->SetSupportRadius(0.3);
  EXPECT_TRUE(updated(density)->GetPointData()->HasArray("NeighborOffset"));
  EXPECT_THAT(messages, ElementsAre(::testing::HasSubstr("do not match the new NeighborCount")));
}

TEST_P(Properties, AResultDoesNotBecomeTheVectorsThatItReplaces)
{
  const auto input = polyDataOf(scene.points);
  input->GetPointData()->SetVectors(
    addArray(input->GetPointData(), "v", std::vector<double>(1800, 1), VTK_FLOAT, 3));
  setInput(input);
  density->SetResultArrayName("v");
  EXPECT_EQ(updated(density)->GetPointData()->GetVectors(), nullptr);
}

TEST_P(Properties, KernelSupportMassAndDimension)
{
  scene.radii = Random(3).logUniforms(600, 0.02, 0.2);
  scene.radii[5] = 0;
  scene.search.criterion = Criterion::Support;
  scene.search.radiusScale = 2;
  scene.density.mass = 0.25;
  const auto input = polyDataOf(scene.points);
  addArray(input->GetPointData(), "h", scene.radii);
  setInput(input);
  density->SetSupportRadiusArray("h");
  density->SetSupportRadiusScale(2);
  density->SetMass(0.25);
  density->SetDimension(2);
  const std::array<std::pair<int, Kernel>, 7> kernels{ {
    { vtkSPHDensityFilter::CUBIC_SPLINE, Kernel::CubicSpline },
    { vtkSPHDensityFilter::QUARTIC_SPLINE, Kernel::QuarticSpline },
    { vtkSPHDensityFilter::QUINTIC_SPLINE, Kernel::QuinticSpline },
    { vtkSPHDensityFilter::WENDLAND_C2, Kernel::WendlandC2 },
    { vtkSPHDensityFilter::WENDLAND_C4, Kernel::WendlandC4 },
    { vtkSPHDensityFilter::WENDLAND_C6, Kernel::WendlandC6 },
    { vtkSPHDensityFilter::POLY6, Kernel::Poly6 },
  } };
  for (const auto& [property, kernel] : kernels)
  {
    messages.clear();
    density->SetKernel(property);
    scene.density.kernel = kernel;
    expectTrueDensity(updated(density), 2);
    EXPECT_THAT(messages, ElementsAre(::testing::HasSubstr("support radius of 0: 1.")));
  }
}

TEST_P(Properties, TheFieldDataRecordsWhatWasUsed)
{
  setInput(polyDataOf(scene.points));
  density->SetResultArrayName("rho \"a\" {b} %s");
  EXPECT_TRUE(updated(density)->GetPointData()->HasArray("rho \"a\" {b} %s"));
  EXPECT_THAT(valuesOf(updated(density)->GetFieldData(), "SpindriftDimension"), ElementsAre(3));
  updated(pairs);
  for (vtkDataObject* output : { density->GetOutputDataObject(0), pairs->GetOutputDataObject(0),
         pairs->GetOutputDataObject(1) })
  {
    EXPECT_THAT(valuesOf(output->GetFieldData(), "SpindriftRadius"), ElementsAre(0.2));
    EXPECT_EQ(
      vtkStringArray::SafeDownCast(output->GetFieldData()->GetAbstractArray("SpindriftBackend"))
        ->GetValue(0),
      ::testing::PrintToString(GetParam()));
  }
}

TEST_P(Properties, ZeroTakesTheSourcesRadiusAndMassEvenPastAnotherFilter)
{
  const auto input = polyDataOf(scene.points);
  addArray(input->GetFieldData(), "SpindriftRadius", { 0.15 });
  addArray(input->GetFieldData(), "SpindriftMass", { 4 });
  scene.search.radius = 0.15;
  scene.density.mass = 4;
  pairs->SetInputData(input);
  density->SetInputConnection(pairs->GetOutputPort());
  density->SetSupportRadius(0);
  expectTrueDensity(updated(density));
}

TEST_P(Properties, ZeroDoesNotInheritAnotherFiltersRadius)
{
  setInput(polyDataOf(scene.points));
  density->SetSupportRadius(0);
  const auto estimate = valuesOf(updated(density)->GetFieldData(), "SpindriftRadius");
  density->SetInputConnection(pairs->GetOutputPort());
  EXPECT_EQ(valuesOf(updated(density)->GetFieldData(), "SpindriftRadius"), estimate);
  scene.search.radius = estimate[0];
  expectTrueDensity(updated(density));
}

SPINDRIFT_ON_EACH_BACKEND(Properties);

} // namespace
} // namespace spindrift::test
