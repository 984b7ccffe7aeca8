// Every kind of input comes out whole, with the right arrays added.
#include "testing/filters/filter_test.h"

#include <vtkImageData.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkSOADataArrayTemplate.h>
#include <vtkTable.h>
#include <vtkUnstructuredGrid.h>

namespace spindrift::test
{
namespace
{

class Inputs : public FilterTest
{
protected:
  vtkSmartPointer<vtkPolyData> part(std::ptrdiff_t begin, std::ptrdiff_t end) const
  {
    auto data = polyDataOf({ scene.points.begin() + begin, scene.points.begin() + end });
    if (begin < end && !scene.masses.empty())
    {
      addArray(
        data->GetPointData(), "m", { scene.masses.begin() + begin, scene.masses.begin() + end });
    }
    return data;
  }
};

TEST_P(Inputs, ResultsHaveThePrecisionOfThePoints)
{
  for (const int type : { VTK_FLOAT, VTK_DOUBLE })
  {
    scene.inFloat = type == VTK_FLOAT;
    expectTrueResults(polyDataOf(scene.points, type));
    EXPECT_EQ(updated(density)->GetPointData()->GetArray("SPHDensity")->GetDataType(), type);
    EXPECT_EQ(pairs->GetPairsOutput()->GetCellData()->GetArray("Distance")->GetDataType(), type);
  }
}

TEST_P(Inputs, ImageData)
{
  vtkNew<vtkImageData> image;
  image->SetDimensions(9, 1, 7);
  image->SetSpacing(0.125, 1, 0.125);
  scene.points = lattice({ 9, 1, 7 }, 0.125);
  expectTrueResults(image, 2);
}

TEST_P(Inputs, SeparateCoordinateArraysAndIntegerMasses)
{
  vtkNew<vtkSOADataArrayTemplate<double>> coordinates;
  coordinates->SetNumberOfComponents(3);
  coordinates->SetNumberOfTuples(600);
  for (int id = 0; id < 600; ++id)
  {
    coordinates->SetTypedTuple(id, scene.points[id].data());
    scene.masses.push_back(1 + id % 5);
  }
  vtkNew<vtkPoints> points;
  points->SetData(coordinates);
  vtkNew<vtkUnstructuredGrid> grid;
  grid->SetPoints(points);
  density->SetMassArray("m");
  for (const int type : { VTK_UNSIGNED_CHAR, VTK_LONG_LONG, VTK_FLOAT, VTK_DOUBLE })
  {
    addArray(grid->GetPointData(), "m", scene.masses, type);
    expectTrueResults(grid);
  }
}

TEST_P(Inputs, IntegerPointsAndRadii)
{
  scene.points = lattice({ 6, 6, 6 }, 3);
  scene.search.criterion = Criterion::Contact;
  for (int id = 0; id < 216; ++id)
  {
    scene.radii.push_back(id % 4);
  }
  const auto input = polyDataOf(scene.points, VTK_INT);
  addArray(input->GetPointData(), "r", scene.radii, VTK_SHORT);
  setInput(input);
  pairs->SetCriterion(vtkNeighborPairsFilter::CONTACT);
  pairs->SetRadiusArray("r");
  EXPECT_EQ(foundPairs(), truePairs());
}

TEST_P(Inputs, FullThenEmptyThenFull)
{
  const std::vector<Point> full = scene.points;
  expectTrueResults(polyDataOf(full));
  scene.points.clear();
  expectTrueResults(vtkNew<vtkPolyData>());
  scene.points = { { 1, 2, 3 } };
  expectTrueResults(polyDataOf(scene.points));
  scene.points = full;
  expectTrueResults(polyDataOf(full));
  EXPECT_THAT(messages, ::testing::IsEmpty());
}

TEST_P(Inputs, TheInputIsLeftAsItIs)
{
  const auto input = polyDataOf(scene.points);
  const std::vector<double> sevens(600, 7);
  vtkDataArray* own = addArray(input->GetPointData(), "Density", sevens);
  addArray(input->GetPointData(), "SPHDensity", sevens);
  input->GetPointData()->SetActiveScalars("Density");
  expectTrueResults(input);
  EXPECT_EQ(updated(density)->GetPointData()->GetArray("Density"), own);
  EXPECT_EQ(updated<vtkPolyData>(density)->GetPoints(), input->GetPoints());
  EXPECT_EQ(valuesOf(input->GetPointData(), "Density"), sevens);
  EXPECT_EQ(valuesOf(input->GetPointData(), "SPHDensity"), sevens);
  EXPECT_EQ(input->GetPointData()->GetScalars(), own);
  EXPECT_EQ(input->GetPointData()->GetNumberOfArrays(), 2);
  EXPECT_EQ(input->GetFieldData()->GetNumberOfArrays(), 0);
}

TEST_P(Inputs, GhostsAreNeverCountedTwice)
{
  std::vector<double> flags(600, 0);
  scene.roles.assign(600, Role::Particle);
  for (int id = 0; id < 100; ++id)
  {
    scene.points.push_back(scene.points[id]);
    scene.roles.push_back(id % 2 == 0 ? Role::Duplicate : Role::Hidden);
    flags.push_back(id % 2 == 0 ? 1 : 2 + id % 4 / 3);
  }
  for (const int type : { VTK_UNSIGNED_CHAR, VTK_INT })
  {
    const auto input = polyDataOf(scene.points);
    addArray(input->GetPointData(), "vtkGhostType", flags, type);
    expectTrueResults(input);
  }
}

TEST_P(Inputs, PointsThatAreNotFiniteGiveOneWarning)
{
  scene.points[3][1] = kNaN;
  scene.points[4][2] = kInfinity;
  expectTrueResults(polyDataOf(scene.points));
  const auto counted = ::testing::HasSubstr("NaN or infinite coordinate: 2.");
  EXPECT_THAT(messages, ::testing::ElementsAre(counted, counted));
}

TEST_P(Inputs, CoordinatesTooCoarseForTheRadiusGiveAWarning)
{
  const auto warningsAt = [&](std::vector<Point> points, int type, bool wereFloats = false)
  {
    scene.points = std::move(points);
    scene.inFloat = wereFloats;
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      scene.points[id] = scene.point(id);
    }
    messages.clear();
    density->SetInputData(polyDataOf(scene.points, type));
    updated(density);
    return messages;
  };
  const auto boxAt = [](double y) { return Random(1).box(600, { 0, y, 0 }, { 1, y + 1, 1 }); };
  const auto names = [](const char* type)
  { return ::testing::ElementsAre(::testing::HasSubstr(type)); };
  EXPECT_THAT(warningsAt(boxAt(1e4), VTK_FLOAT), names("floats are 0.000977 apart"));
  EXPECT_THAT(warningsAt(boxAt(1e4), VTK_DOUBLE, true), names("floats are 0.000977 apart"));
  EXPECT_THAT(warningsAt(boxAt(1e14), VTK_DOUBLE), names("doubles are 0.0156 apart"));

  std::vector<Point> withStray = boxAt(0);
  withStray[0] = { 1234567.1, 0, 0 };
  const auto flatAndHigh = Random(1).box(600, { 0, 0, 123456.7 }, { 1, 1, 123456.7 });
  for (const auto& points :
    { boxAt(100), withStray, flatAndHigh, lattice({ 8, 8, 8 }, 0.125, { 1e4, 0, 0 }) })
  {
    EXPECT_THAT(warningsAt(points, VTK_FLOAT), ::testing::IsEmpty());
  }
  EXPECT_THAT(warningsAt(boxAt(5e6), VTK_DOUBLE), ::testing::IsEmpty());
  EXPECT_THAT(
    warningsAt(lattice({ 8, 8, 8 }, 0.5, { 5e5, 5e6, 0 }), VTK_DOUBLE), ::testing::IsEmpty());
}

TEST_P(Inputs, BlocksAreSearchedTogether)
{
  scene.masses = Random(2).logUniforms(600, 1, 2);
  vtkNew<vtkMultiBlockDataSet> inner;
  inner->SetBlock(0, part(250, 250));
  inner->SetBlock(2, part(250, 600));
  vtkNew<vtkMultiBlockDataSet> blocks;
  blocks->SetBlock(0, part(0, 250));
  blocks->SetBlock(1, vtkNew<vtkTable>());
  blocks->SetBlock(2, inner);
  setInput(blocks);
  density->SetMassArray("m");

  EXPECT_EQ(foundPairs(), truePairs());
  EXPECT_EQ(valuesOf(pairs->GetPairsOutput()->GetPointData(), "m"), scene.masses);
  auto* output = updated<vtkMultiBlockDataSet>(density);
  auto* innerOutput = vtkMultiBlockDataSet::SafeDownCast(output->GetBlock(2));
  expectTrueDensity(vtkDataSet::SafeDownCast(output->GetBlock(0)));
  expectTrueDensity(vtkDataSet::SafeDownCast(innerOutput->GetBlock(0)));
  expectTrueDensity(vtkDataSet::SafeDownCast(innerOutput->GetBlock(2)), 3, 250);
  EXPECT_STREQ(output->GetBlock(1)->GetClassName(), "vtkTable");
  EXPECT_EQ(innerOutput->GetBlock(1), nullptr);
  EXPECT_EQ(vtkDataSet::SafeDownCast(blocks->GetBlock(0))->GetPointData()->GetNumberOfArrays(), 1);
}

TEST_P(Inputs, PartitionsGiveTheWholeCloudsRadiusAndPairs)
{
  pairs->SetRadius(0);
  setInput(part(0, 600));
  const PairSet whole = foundPairs();

  vtkNew<vtkPartitionedDataSetCollection> collection;
  collection->SetPartition(0, 0, part(0, 100));
  collection->SetPartition(0, 1, part(100, 100));
  collection->SetPartition(1, 0, part(100, 600));
  setInput(collection);
  EXPECT_EQ(foundPairs(), whole);
  expectTrueDensity(updated<vtkPartitionedDataSetCollection>(density)->GetPartition(1, 0), 3, 100);

  setInput(vtkNew<vtkPartitionedDataSet>());
  EXPECT_EQ(foundPairs(), PairSet());
}

SPINDRIFT_ON_EACH_BACKEND(Inputs);

} // namespace
} // namespace spindrift::test
