// Local Shape and Radial Distribution, as filters.
#include "testing/filters/filter_test.h"

#include <vtkLocalShapeFilter.h>
#include <vtkRadialDistributionFilter.h>
#include <vtkTable.h>

namespace spindrift::test
{
namespace
{

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class ShapeAndDistribution : public FilterTest
{
protected:
  ShapeAndDistribution()
  {
    for (vtkSpindriftFilter* filter : std::array<vtkSpindriftFilter*, 2>{ shape, distribution })
    {
      filter->SetBackend(static_cast<int>(GetParam()));
      listenTo(filter);
    }
  }

  std::vector<double> column(const char* name)
  {
    return valuesOf(updated<vtkTable>(distribution)->GetRowData(), name);
  }

  double volume()
  {
    return valuesOf(updated<vtkTable>(distribution)->GetFieldData(), "SpindriftVolume").at(0);
  }

  vtkNew<vtkLocalShapeFilter> shape;
  vtkNew<vtkRadialDistributionFilter> distribution;
};

TEST_P(ShapeAndDistribution, TheNormalsOfASphereAreRadial)
{
  const std::vector<Point> points = sphere(4000, 3);
  shape->SetInputData(polyDataOf(points, VTK_FLOAT));
  for (const int neighbors : { 0, 20 })
  {
    shape->SetTargetNeighbors(neighbors);
    vtkPointData* arrays = updated(shape)->GetPointData();
    EXPECT_EQ(arrays->GetNumberOfArrays(), 5);
    EXPECT_EQ(arrays->GetArray("Eigenvalues")->GetDataType(), VTK_FLOAT);
    EXPECT_THAT(valuesOf(arrays, "Sphericity"), AllOf(SizeIs(4000), Each(DoubleNear(0, 0.02))));
    const auto normals = valuesOf(arrays, "Normal");
    for (std::size_t id = 0; id < points.size(); ++id)
    {
      const double along =
        std::inner_product(points[id].begin(), points[id].end(), &normals[3 * id], 0.0);
      ASSERT_NEAR(std::fabs(along), 3, 3e-3) << id;
    }
  }
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ShapeAndDistribution, ALatticeHasItsShells)
{
  distribution->SetInputData(polyDataOf(lattice({ 8, 8, 8 }, 1), VTK_FLOAT));
  distribution->SetPeriodic(1, 1, 1);
  distribution->SetPeriodicBox(0, 8, 0, 8, 0, 8);
  distribution->SetRadius(2);
  distribution->SetNumberOfBins(4);
  EXPECT_THAT(column("r"), ElementsAre(0.25, 0.75, 1.25, 1.75));
  // 6 at a distance of 1 and 12 at the root of 2; 8 at the root of 3 and 6 at 2.
  EXPECT_THAT(column("Count"), ElementsAre(0, 0, 18 * 512, 14 * 512));
  EXPECT_THAT(column("Coordination"), ElementsAre(0, 0, 18, 32));
  EXPECT_NEAR(column("g")[2], 18 / (4 * kPi / 3 * (1.5 * 1.5 * 1.5 - 1)), 1e-12);
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ShapeAndDistribution, AnIdealGasGivesOneInAnyDimension)
{
  distribution->SetNumberOfBins(3);
  const std::array radii{ 0.002, 0.02, 0.06 };
  for (int dimension = 1; dimension <= 3; ++dimension)
  {
    SCOPED_TRACE(dimension);
    const Point extent{ dimension > 1 ? 3.0 : 0.0, dimension > 2 ? 1.0 : 0.0, 2 };
    distribution->SetInputData(polyDataOf(Random(1).box(80000, {}, extent)));
    distribution->SetPeriodic(1, 1, 1);
    distribution->SetPeriodicBox(0, 3, 0, 1, 0, 2);
    distribution->SetRadius(radii.at(dimension - 1));
    EXPECT_THAT(column("g"), AllOf(SizeIs(3), Each(DoubleNear(1, 0.03))));
  }
  distribution->SetPeriodic(0, 0, 0);
  distribution->SetRadius(0.02);
  distribution->SetInputData(polyDataOf(turned(Random(1).box(80000, {}, { 3, 2, 0 }), 0, 0.5)));
  EXPECT_NEAR(volume(), 6, 0.01);
  EXPECT_THAT(column("g"), Each(DoubleNear(1, 0.03)));
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ShapeAndDistribution, AGThatWouldMisleadIsWarnedOf)
{
  distribution->SetInputData(polyDataOf(scene.points));
  EXPECT_NEAR(volume(), 1, 0.02);
  EXPECT_THAT(messages, ElementsAre(AllOf(HasSubstr("open faces"), HasSubstr("PeriodicBox"))));

  messages.clear();
  scene.points.push_back({ 50, 50, 50 });
  distribution->SetInputData(polyDataOf(scene.points));
  volume();
  EXPECT_THAT(messages, ElementsAre(AllOf(HasSubstr("evenly"), HasSubstr("set Volume"))));

  messages.clear();
  distribution->SetVolume(1);
  EXPECT_EQ(volume(), 1);
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ShapeAndDistribution, AVolumeThatThePointsDoNotFillIsWarnedOf)
{
  const auto warningsFor = [&](const std::vector<Point>& points)
  {
    messages.clear();
    distribution->SetInputData(polyDataOf(points));
    volume();
    return messages;
  };
  const std::vector<Point> cube = Random(1).box(60000);
  std::vector<Point> ball;
  std::copy_if(cube.begin(), cube.end(), std::back_inserter(ball),
    [](const Point& point)
    { return std::hypot(point[0] - 0.5, point[1] - 0.5, point[2] - 0.5) < 0.5; });
  distribution->SetRadius(0.06);
  EXPECT_THAT(warningsFor(cube), IsEmpty());
  EXPECT_THAT(warningsFor(ball), ElementsAre(HasSubstr("evenly")));

  distribution->SetDimension(3);
  EXPECT_THAT(
    warningsFor(Random(1).box(900, {}, { 1, 1, 0 })), ElementsAre(HasSubstr("no volume")));

  distribution->SetPeriodic(1, 1, 1);
  distribution->SetPeriodicBox(-1, 1, 0, 1, 0, 1);
  EXPECT_THAT(warningsFor(cube), ElementsAre(HasSubstr("only a part of PeriodicBox")));
}

TEST_P(ShapeAndDistribution, ARadiusThatGivesFewShapesIsWarnedOf)
{
  shape->SetInputData(polyDataOf(lattice({ 5, 5, 5 }, 1)));
  shape->SetRadius(0.5);
  EXPECT_THAT(valuesOf(updated(shape)->GetPointData(), "Planarity"),
    AllOf(SizeIs(125), Each(::testing::IsNan())));
  EXPECT_THAT(messages, ElementsAre(HasSubstr("Raise Radius")));
}

TEST_P(ShapeAndDistribution, BadValuesAreNamed)
{
  distribution->SetInputData(polyDataOf(scene.points));
  for (const int bins : { 0, 1000001 })
  {
    distribution->SetNumberOfBins(bins);
    EXPECT_THAT(failure(distribution), HasSubstr("NumberOfBins is"));
  }
  distribution->SetNumberOfBins(5);
  distribution->SetVolume(-1);
  EXPECT_THAT(failure(distribution), HasSubstr("Volume is -1"));
  distribution->SetVolume(1);
  distribution->SetDimension(4);
  EXPECT_THAT(failure(distribution), HasSubstr("Dimension is 4"));

  shape->SetInputData(polyDataOf(scene.points));
  shape->SetTargetNeighbors(600);
  EXPECT_THAT(failure(shape), HasSubstr("TargetNeighbors is 600"));
}

TEST_P(ShapeAndDistribution, NoPointsGiveNoCountsAndNoWarning)
{
  distribution->SetInputData(polyDataOf({}));
  EXPECT_THAT(column("Count"), AllOf(SizeIs(100), Each(0)));
  EXPECT_THAT(column("g"), Each(::testing::IsNan()));
  shape->SetInputData(polyDataOf({}));
  EXPECT_THAT(valuesOf(updated(shape)->GetPointData(), "Normal"), IsEmpty());
  EXPECT_THAT(messages, IsEmpty());
}

SPINDRIFT_ON_EACH_BACKEND(ShapeAndDistribution);

} // namespace
} // namespace spindrift::test
