#include "testing/filters/filter_test.h"

#include <vtkCellArray.h>
#include <vtkImageData.h>
#include <vtkSPHInterpolator.h>
#include <vtkSPHResampleFilter.h>
#include <vtkUnstructuredGrid.h>
#include <vtkWendlandQuinticKernel.h>

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ResampleFilter : public FilterTest
{
protected:
  ResampleFilter()
  {
    Random random(2);
    addArray(particles->GetPointData(), "mass", random.logUniforms(600, 1, 2));
    addArray(particles->GetPointData(), "rho", random.logUniforms(600, 900, 1100));
    addArray(particles->GetPointData(), "flow", random.logUniforms(1800, 1, 2), VTK_DOUBLE, 3);
    addArray(particles->GetPointData(), "tag", std::vector<double>(600, 1000), VTK_INT);
    resample->SetBackend(static_cast<int>(GetParam()));
    resample->SetSupportRadius(0.25);
    resample->SetInputData(particles);
    resample->SetTargetData(polyDataOf(random.box(50)));
    listenTo(resample);
  }

  std::vector<double> result(const char* name)
  {
    return valuesOf(updated(resample)->GetPointData(), name);
  }

  vtkSmartPointer<vtkPolyData> particles = polyDataOf(scene.points);
  vtkNew<vtkSPHResampleFilter> resample;
};

TEST_P(ResampleFilter, AgreesWithVtksInterpolatorGivenMassAndDensity)
{
  vtkNew<vtkWendlandQuinticKernel> kernel;
  kernel->SetSpatialStep(0.125);
  vtkNew<vtkSPHInterpolator> theirs;
  theirs->SetKernel(kernel);
  theirs->SetMassArrayName("mass");
  theirs->SetDensityArrayName("rho");
  theirs->SetSourceData(particles);
  theirs->SetInputData(resample->GetInputDataObject(1, 0));
  theirs->Update();

  resample->SetMassArray("mass");
  resample->SetDensityArray("rho");
  resample->NormalizeOff();
  const std::vector<double> expected = valuesOf(theirs->GetOutput()->GetPointData(), "flow");
  const std::vector<double> found = result("flow");
  ASSERT_EQ(found.size(), 150U);
  for (std::size_t index = 0; index < found.size(); ++index)
  {
    ASSERT_NEAR(found[index], expected[index], 1e-5 * expected[index]);
  }
}

TEST_P(ResampleFilter, TakesTheRealArraysUnlessSomeAreChosen)
{
  EXPECT_FALSE(updated(resample)->GetPointData()->HasArray("tag"));
  EXPECT_TRUE(updated(resample)->GetPointData()->HasArray("rho"));
  resample->AddPointArray("tag");
  EXPECT_THAT(result("tag"), Each(DoubleNear(1000, 1e-9)));
  EXPECT_FALSE(updated(resample)->GetPointData()->HasArray("rho"));
  resample->AddPointArray("absent");
  EXPECT_THAT(failure(resample), HasSubstr("\"absent\" is not a numeric point array"));
}

TEST_P(ResampleFilter, AnImageStaysAnImageAndItsDryCellsAreHidden)
{
  vtkNew<vtkImageData> image;
  image->SetExtent(0, 3, 0, 1, 0, 0);
  image->SetOrigin(0.3, 0.3, 0.5);
  image->SetSpacing(0.5, 0.4, 1);
  resample->SetTargetData(image);
  auto* output = updated<vtkImageData>(resample);
  ASSERT_NE(output, nullptr);
  EXPECT_THAT(result("vtkValidPointMask"), ElementsAre(1, 1, 0, 0, 1, 1, 0, 0));
  EXPECT_EQ(result("rho")[3], 0);
  EXPECT_THAT(valuesOf(output->GetCellData(), "vtkGhostType"), ElementsAre(0, 32, 32));
  EXPECT_EQ(image->GetCellData()->GetNumberOfArrays(), 0);
  resample->HideEmptyCellsOff();
  EXPECT_EQ(updated(resample)->GetCellData()->GetNumberOfArrays(), 0);
}

TEST_P(ResampleFilter, DryPolygonsAreHiddenAndOtherGhostFlagsStay)
{
  const auto target =
    polyDataOf({ { 0.4, 0.4, 0.5 }, { 0.6, 0.4, 0.5 }, { 0.5, 0.6, 0.5 }, { 9, 9, 9 } });
  vtkNew<vtkCellArray> triangles;
  triangles->InsertNextCell({ 0, 1, 3 });
  triangles->InsertNextCell({ 0, 1, 2 });
  target->SetPolys(triangles);
  addArray(target->GetCellData(), "vtkGhostType", { 1, 1 }, VTK_UNSIGNED_CHAR);
  resample->SetTargetData(target);
  EXPECT_THAT(valuesOf(updated(resample)->GetCellData(), "vtkGhostType"), ElementsAre(33, 1));
  EXPECT_THAT(valuesOf(target->GetCellData(), "vtkGhostType"), ElementsAre(1, 1));
}

TEST_P(ResampleFilter, ChainsAreCutWhereTheyLeaveTheFluid)
{
  // 0 to 3 are wet.
  const auto points = polyDataOf({ { 0.4, 0.4, 0.5 }, { 0.6, 0.4, 0.5 }, { 0.5, 0.6, 0.5 },
    { 0.5, 0.5, 0.6 }, { 8, 8, 8 }, { 9, 9, 9 } });
  const auto expectCut = [&](auto* target)
  {
    target->SetPoints(points->GetPoints());
    target->Allocate(4);
    using Ids = std::vector<vtkIdType>;
    for (const auto& [type, ids] :
      { std::pair(VTK_POLY_VERTEX, Ids{ 0, 1, 4 }), { VTK_POLY_LINE, { 4, 0, 1, 2, 5 } },
        { VTK_POLY_LINE, { 0, 4, 5 } }, { VTK_TRIANGLE_STRIP, { 4, 0, 1, 2, 3 } } })
    {
      target->InsertNextCell(type, static_cast<int>(ids.size()), ids.data());
    }
    addArray(target->GetCellData(), "number", { 0, 1, 2, 3 });
    resample->SetTargetData(target);
    vtkDataSet* output = updated(resample);
    std::vector<Ids> cells;
    for (vtkIdType cell = 0; cell < output->GetNumberOfCells(); ++cell)
    {
      vtkIdList* ids = output->GetCell(cell)->GetPointIds();
      cells.emplace_back(ids->begin(), ids->end());
    }
    EXPECT_EQ(cells,
      (std::vector<Ids>{ { 0, 1 }, { 4 }, { 4, 0 }, { 0, 1, 2 }, { 2, 5 }, { 0, 4, 5 }, { 4, 0, 1 },
        { 1, 0, 2 }, { 1, 2, 3 } }));
    EXPECT_THAT(
      valuesOf(output->GetCellData(), "vtkGhostType"), ElementsAre(0, 32, 32, 0, 32, 32, 32, 0, 0));
    EXPECT_THAT(valuesOf(output->GetCellData(), "number"), ElementsAre(0, 0, 1, 1, 1, 2, 3, 3, 3));
    EXPECT_EQ(target->GetNumberOfCells(), 4);
  };
  expectCut(vtkNew<vtkPolyData>().Get());
  expectCut(vtkNew<vtkUnstructuredGrid>().Get());
}

TEST_P(ResampleFilter, WarnsOfDensitiesWithoutAMass)
{
  particles->GetPointData()->RemoveArray("mass");
  resample->SetDensityArray("rho");
  updated(resample);
  resample->SetMass(2);
  updated(resample);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("Set Mass or MassArray")));
}

TEST_P(ResampleFilter, SortsAgainForNewParticlesAndNotForANewTarget)
{
  updated(resample);
  resample->SetTargetData(polyDataOf({ { 0.5, 0.5, 0.5 } }));
  resample->SetMinimumWeight(0.5);
  const double before = result("rho")[0];
  EXPECT_EQ(resample->GetNumberOfPreparations(), 1);

  resample->SetSupportRadius(0.25 + 1e-9);
  EXPECT_NE(result("rho")[0], before);
  particles->GetPointData()->GetArray("rho")->Fill(5);
  particles->GetPointData()->GetArray("rho")->Modified();
  EXPECT_NEAR(result("rho")[0], 5, 1e-12);
  EXPECT_EQ(resample->GetNumberOfPreparations(), 3);
}

TEST_P(ResampleFilter, AfterAnAbortTheNextUpdateIsRight)
{
  resample->AddPointArray("tag");
  expectAbortable(resample);
  EXPECT_THAT(result("tag"), ::testing::AllOf(::testing::SizeIs(50), Each(DoubleNear(1000, 1e-9))));
}

SPINDRIFT_ON_EACH_BACKEND(ResampleFilter);

} // namespace
} // namespace spindrift::test
