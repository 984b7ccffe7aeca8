// Fluid Surface as a filter. The engine's tests have the geometry.
#include "testing/filters/filter_test.h"

#include <vtkFluidSurfaceFilter.h>
#include <vtkMultiBlockDataSet.h>

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class FluidSurface : public FilterTest
{
protected:
  FluidSurface()
  {
    surface->SetBackend(static_cast<int>(GetParam()));
    surface->SetSupportRadius(2.4);
    listenTo(surface);
  }

  /// With a uniform Temperature as the scalars, and a Normals of its own.
  static vtkSmartPointer<vtkPolyData> warm(const std::vector<Point>& points, int type = VTK_DOUBLE)
  {
    auto data = polyDataOf(points, type);
    data->GetPointData()->SetScalars(
      addArray(data->GetPointData(), "Temperature", std::vector<double>(points.size(), 300), type));
    addArray(data->GetPointData(), "Normals", std::vector<double>(points.size(), 7));
    addArray(data->GetPointData(), "Id", std::vector<double>(points.size(), 1), VTK_INT);
    return data;
  }

  Mesh mesh() { return meshOf(updated<vtkPolyData>(surface)); }

  vtkNew<vtkFluidSurfaceFilter> surface;
};

TEST_P(FluidSurface, ItCarriesTheRealArraysInThePointsPrecision)
{
  const auto input = warm(ball(6, 0.2), VTK_FLOAT);
  surface->SetInputData(input);
  auto* output = updated<vtkPolyData>(surface);
  EXPECT_EQ(mesh().flaws(), 0U);
  EXPECT_EQ(mesh().distinctPoints(), output->GetNumberOfPoints());
  EXPECT_EQ(output->GetNumberOfPolys(), 2 * output->GetNumberOfPoints() - 4);
  EXPECT_EQ(output->GetPoints()->GetDataType(), VTK_FLOAT);
  EXPECT_THAT(valuesOf(output->GetPointData(), "Temperature"), Each(DoubleNear(300, 1e-3)));
  EXPECT_STREQ(output->GetPointData()->GetScalars()->GetName(), "Temperature");
  EXPECT_EQ(output->GetPointData()->GetNormals()->GetNumberOfComponents(), 3);
  EXPECT_EQ(output->GetPointData()->GetNumberOfArrays(), 2);
  EXPECT_THAT(valuesOf(output->GetFieldData(), "SpindriftCellSize"), ElementsAre(0.6));
  EXPECT_THAT(valuesOf(output->GetFieldData(), "SpindriftRadius"), ElementsAre(2.4));
  EXPECT_EQ(input->GetFieldData()->GetNumberOfArrays(), 0);

  surface->AddPointArray("Id");
  EXPECT_THAT(valuesOf(updated(surface)->GetPointData(), "Id"), Each(DoubleNear(1, 1e-12)));
  surface->InterpolateArraysOff();
  EXPECT_EQ(updated(surface)->GetPointData()->GetNumberOfArrays(), 1);
  EXPECT_THAT(messages, ::testing::IsEmpty());
}

TEST_P(FluidSurface, BlocksGiveOneMesh)
{
  const std::vector<Point> points = ball(6, 0.2);
  surface->SetInputData(warm(points));
  const Mesh whole = mesh();
  vtkNew<vtkMultiBlockDataSet> blocks;
  blocks->SetBlock(0, warm({ points.begin(), points.begin() + 400 }));
  blocks->SetBlock(1, polyDataOf({}));
  blocks->SetBlock(3, warm({ points.begin() + 400, points.end() }));
  surface->SetInputData(blocks);
  EXPECT_EQ(mesh().points, whole.points);
  EXPECT_EQ(mesh().cells, whole.cells);
}

TEST_P(FluidSurface, FlatThenEmptyThenSolid)
{
  surface->SetInputData(warm(lattice({ 30, 1, 20 }, 1)));
  EXPECT_NEAR(mesh().volume({ 0, 1, 0 }), 600, 18);
  EXPECT_EQ(updated<vtkPolyData>(surface)->GetNumberOfPolys(), 0);
  surface->SetInputData(polyDataOf({}));
  EXPECT_EQ(mesh().size(), 0U);
  surface->SetInputData(warm(ball(4, 0)));
  EXPECT_EQ(mesh().components(), 1U);
  EXPECT_THAT(messages, ::testing::IsEmpty());
}

TEST_P(FluidSurface, AbortsErrorsAndAnEmptySurface)
{
  surface->SetInputData(warm(ball(4, 0)));
  expectAbortable(surface);
  surface->SetCellSize(1e-4);
  EXPECT_THAT(failure(surface), HasSubstr("CellSize is 0.0001"));
  surface->SetCellSize(0);
  surface->AddPointArray("temperature");
  EXPECT_THAT(failure(surface), HasSubstr("\"temperature\""));
  surface->ClearPointArrays();
  surface->SetIsoValue(600);
  messages.clear();
  EXPECT_EQ(mesh().size(), 0U);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("IsoValue of 600")));
}

TEST_P(FluidSurface, PointsBeyondEverySupportGetNaNAndAWarning)
{
  surface->SetInputData(warm({ { 0, 0, 0 } }));
  surface->SetCellSize(4.8);
  surface->SetIsoValue(0.3);
  EXPECT_THAT(valuesOf(updated(surface)->GetPointData(), "Temperature"), Each(::testing::IsNan()));
  EXPECT_THAT(messages, ElementsAre(HasSubstr("beyond every particle's support: 6")));
}

SPINDRIFT_ON_EACH_BACKEND(FluidSurface);

} // namespace
} // namespace spindrift::test
