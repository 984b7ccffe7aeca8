// What filters share with the filters downstream, and with their own next update.
#include "cpu/recycler.h"
#include "filters/vtkFreeSurfaceFilter.h"
#include "filters/vtkParticleClustersFilter.h"
#include "spindrift/radius_estimate.h"
#include "testing/filters/filter_test.h"

#include <vtkPassThrough.h>
#include <vtkTable.h>

namespace spindrift::test
{
namespace
{

class Chains : public FilterTest
{
public:
  Chains()
  {
    scene.inFloat = true;
    cloud = polyDataOf(scene.points, VTK_FLOAT);
    pairs->SetInputData(cloud);
    density->SetInputConnection(pairs->GetOutputPort());
  }

  /// Moves the points in place, and tells VTK nothing.
  void squeezePoints()
  {
    auto* values = static_cast<float*>(cloud->GetPoints()->GetVoidPointer(0));
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      scene.points[id][0] = values[3 * id] /= 2;
    }
  }

  void squeezeAndSaySo()
  {
    squeezePoints();
    cloud->GetPoints()->Modified();
  }

  vtkSmartPointer<vtkPolyData> cloud;
};

TEST_P(Chains, GiveTheResultsOfTheFiltersAlone)
{
  expectTrueDensity(updated(density));
  density->SetSupportRadius(scene.search.radius = 0.15);
  pairs->Modified();
  expectTrueDensity(updated(density));

  pairs->SetRadius(0.15);
  scene.makePeriodic(0, 0, 1);
  density->SetPeriodic(1, 0, 0);
  density->SetPeriodicBox(0, 1, 0, 1, 0, 1);
  expectTrueDensity(updated(density));
  EXPECT_THAT(messages, ::testing::IsEmpty());
}

TEST_P(Chains, KeepEachFiltersOwnLimit)
{
  density->SetMaximumMeanNeighbors(2);
  EXPECT_THAT(failure(density), ::testing::HasSubstr("SupportRadius 0.2 gives"));
}

TEST_P(Chains, NameTheRadiusOfTheFilterThatRefuses)
{
  vtkNew<vtkFreeSurfaceFilter> surface;
  surface->SetBackend(static_cast<int>(GetParam()));
  surface->SetInputData(polyDataOf(Random(1).box(20100), VTK_FLOAT));
  surface->SetSupportRadius(2);
  pairs->SetInputConnection(surface->GetOutputPort());
  pairs->SetRadius(2);
  pairs->GeneratePairsOff();
  EXPECT_THAT(failure(pairs), ::testing::HasSubstr(": Radius 2 gives"));
}

TEST_P(Chains, SeePointsThatChangedBetweenUpdatesWithoutAWord)
{
  updated(pairs);
  squeezePoints();
  expectTrueDensity(updated(density));
  squeezePoints();
  density->Modified();
  expectTrueDensity(updated(density));
  squeezePoints();
  pairs->Modified();
  expectTrueDensity(updated(density));
}

TEST_P(Chains, SeePointsThatAFilterInBetweenChangedWithoutAWord)
{
  vtkNew<vtkPassThrough> between;
  between->SetInputConnection(pairs->GetOutputPort());
  between->AddObserver(vtkCommand::EndEvent, static_cast<Chains*>(this), &Chains::squeezePoints);
  density->SetInputConnection(between->GetOutputPort());
  expectTrueDensity(updated(density));
}

TEST_P(Chains, SeePointsThatAnObserverChanged)
{
  pairs->AddObserver(vtkCommand::EndEvent, static_cast<Chains*>(this), &Chains::squeezeAndSaySo);
  expectTrueDensity(updated(density));
}

TEST_P(Chains, CanBeAbortedInTheirLastFilter)
{
  expectAbortable(density);
}

TEST_P(Chains, OfLargeCloudsHaveTheHostsAutomaticRadiusAndTheSameBytes)
{
  for (const auto& points : { Random(2).box(120000), plummerSphere(120000, 3), sphere(120000, 1) })
  {
    cloud = polyDataOf(points, VTK_FLOAT);
    vtkNew<vtkFreeSurfaceFilter> surface;
    surface->SetBackend(static_cast<int>(GetParam()));
    surface->SetInputData(cloud);
    density->SetSupportRadius(0);
    density->SetInputConnection(surface->GetOutputPort());
    const auto chained = valuesOf(updated(density)->GetPointData(), "SPHDensity");
    const std::vector<float> coordinates = flatten<float>(points);
    EXPECT_THAT(valuesOf(updated(density)->GetFieldData(), "SpindriftRadius"),
      ::testing::ElementsAre(estimateRadius({ hostSpan(coordinates), {} })));
    density->SetInputData(cloud);
    EXPECT_TRUE(chained == valuesOf(updated(density)->GetPointData(), "SPHDensity"));
  }
}

using Series = FilterTest;

TEST_P(Series, ReusesTheMemoryOfOutputsThatNobodyHolds)
{
  pairs->SetRadius(0.04);
  vtkSmartPointer<vtkDataArray> held;
  std::vector<double> heldValues;
  std::array<std::vector<double>, 2> first;
  for (int frame = 0; frame < 8; ++frame)
  {
    pairs->SetInputData(polyDataOf(Random(frame % 2).box(60000), VTK_FLOAT));
    updated(pairs);
    vtkCellData* cells = pairs->GetPairsOutput()->GetCellData();
    const std::vector<double> ids = valuesOf(cells, "PairIds");
    first[frame % 2] = frame < 2 ? ids : first[frame % 2];
    ASSERT_TRUE(ids == first[frame % 2]) << frame;
    if (frame == 3)
    {
      held = cells->GetArray("PairIds");
      heldValues = ids;
    }
  }
  vtkNew<vtkFieldData> kept;
  kept->AddArray(held);
  EXPECT_TRUE(valuesOf(kept, "PairIds") == heldValues);

  // VTK may also grow such an array, or allocate it anew.
  held->InsertNextTuple2(1, 2);
  EXPECT_EQ(held->GetComponent(1000, 1), heldValues[2001]);
  pairs->GetPairsOutput()->GetCellData()->GetArray("Distance")->Allocate(1 << 22);
  pairs->GetPairsOutput()->Initialize();
  EXPECT_GT(cpu::idleBytes(), heldValues.size() * sizeof(PointId));
}

using ClusterTables = FilterTest;

TEST_P(ClusterTables, AddUpLargeAndSmallClustersAlike)
{
  const std::vector<Point> points = Random(1).box(200000);
  vtkNew<vtkParticleClustersFilter> clusters;
  clusters->SetBackend(static_cast<int>(GetParam()));
  clusters->SetInputData(polyDataOf(points, VTK_DOUBLE));
  clusters->SetRadius(0.0155);
  clusters->SetMinimumSize(2);
  const auto ids = valuesOf(updated(clusters)->GetPointData(), "ClusterId");
  const auto counts = valuesOf(clusters->GetTableOutput()->GetRowData(), "Count");
  const auto centroids = valuesOf(clusters->GetTableOutput()->GetRowData(), "Centroid");
  ASSERT_GT(counts.size(), 5000U);
  std::vector<double> members(counts.size());
  std::vector<double> expected(centroids.size());
  for (std::size_t id = 0; id < points.size(); ++id)
  {
    for (std::size_t axis = 0; ids[id] >= 0 && axis < 3; ++axis)
    {
      const auto row = static_cast<std::size_t>(ids[id]);
      members[row] += axis == 0 ? 1 : 0;
      expected[3 * row + axis] += points[id][axis] / counts[row];
    }
  }
  EXPECT_EQ(counts, members);
  EXPECT_THAT(centroids, ::testing::Pointwise(::testing::DoubleNear(1e-12), expected));
}

TEST_P(ClusterTables, TakeTheVolumeFromTheUpperQuartileOfTheCounts)
{
  const auto cloud = polyDataOf(Random(1).box(5000), VTK_FLOAT);
  vtkNew<vtkParticleClustersFilter> clusters;
  clusters->SetBackend(static_cast<int>(GetParam()));
  clusters->SetInputData(cloud);
  density->SetInputData(cloud);
  for (const double radius : { 0.15, 0.3 })
  {
    density->SetSupportRadius(radius);
    clusters->SetRadius(radius);
    auto counts = valuesOf(updated(density)->GetPointData(), "NeighborCount");
    std::sort(counts.begin(), counts.end());
    EXPECT_THAT(valuesOf(updated(clusters)->GetFieldData(), "SpindriftParticleVolume"),
      ::testing::ElementsAre(
        ::testing::DoubleEq(4 * kPi / 3 * std::pow(radius, 3) / (counts[3750] + 1))));
  }
}

TEST_P(ClusterTables, OfADenseCloudHaveItsVolume)
{
  // Inside the cube, a point has 33,500 neighbors.
  vtkNew<vtkParticleClustersFilter> clusters;
  listenTo(clusters);
  clusters->SetBackend(static_cast<int>(GetParam()));
  clusters->SetInputData(polyDataOf(Random(1).box(1000000), VTK_FLOAT));
  clusters->SetRadius(0.2);
  updated(clusters);
  EXPECT_THAT(messages, ::testing::IsEmpty());
  EXPECT_THAT(valuesOf(clusters->GetTableOutput()->GetRowData(), "EquivalentDiameter"),
    ::testing::ElementsAre(::testing::DoubleNear(std::cbrt(6 / kPi), 0.01)));
}

SPINDRIFT_ON_EACH_BACKEND(Chains);
SPINDRIFT_ON_EACH_BACKEND(Series);
SPINDRIFT_ON_EACH_BACKEND(ClusterTables);

} // namespace
} // namespace spindrift::test
