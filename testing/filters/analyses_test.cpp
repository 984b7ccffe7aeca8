// Particle Clusters, SPH Gradient and Free Surface as filters. The engine's tests have the values.
#include "testing/filters/filter_test.h"
#include "testing/support/polymers.h"

#include <vtkFreeSurfaceFilter.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkParticleClustersFilter.h>
#include <vtkSPHGradientFilter.h>
#include <vtkTable.h>

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

class Analyses : public FilterTest
{
protected:
  Analyses()
  {
    for (vtkSpindriftFilter* filter : all())
    {
      filter->SetBackend(static_cast<int>(GetParam()));
      listenTo(filter);
    }
    clusters->SetRadius(1.1);
    gradient->SetScalarArray("Velocity");
  }

  std::array<vtkSpindriftFilter*, 3> all() const { return { clusters, gradient, surface }; }

  /// With the velocity (-y, x, 0).
  static vtkSmartPointer<vtkPolyData> spinning(const std::vector<Point>& points)
  {
    auto data = polyDataOf(points);
    std::vector<double> velocities;
    for (const Point& point : points)
    {
      velocities.insert(velocities.end(), { -point[1], point[0], 0 });
    }
    addArray(data->GetPointData(), "Velocity", velocities, VTK_DOUBLE, 3);
    return data;
  }

  std::vector<double> column(const char* name)
  {
    updated<vtkDataObject>(clusters);
    return valuesOf(clusters->GetTableOutput()->GetRowData(), name);
  }

  vtkNew<vtkParticleClustersFilter> clusters;
  vtkNew<vtkSPHGradientFilter> gradient;
  vtkNew<vtkFreeSurfaceFilter> surface;
};

TEST_P(Analyses, TheClusterTableIsWeightedByMass)
{
  const auto input = spinning({ { 9, 9, 9 }, { 0, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 } });
  addArray(input->GetPointData(), "m", { 2, 1, 3, 3 });
  addArray(input->GetPointData(), "r", { 1, 0.6, 0.5, 0.5 });
  addArray(input->GetPointData(), "vtkGhostType", { 0, 0, 0, 1 }, VTK_UNSIGNED_CHAR);
  clusters->SetInputData(input);
  clusters->SetMassArray("m");
  clusters->SetParticleVolume(kPi / 6);
  EXPECT_THAT(valuesOf(updated(clusters)->GetPointData(), "ClusterId"), ElementsAre(1, 0, 0, 0));
  EXPECT_THAT(column("ClusterId"), ElementsAre(0, 1));
  EXPECT_THAT(column("Count"), ElementsAre(2, 1));
  EXPECT_THAT(column("Mass"), ElementsAre(4, 2));
  EXPECT_THAT(column("Centroid"), ElementsAre(0.75, 0, 0, 9, 9, 9));
  EXPECT_THAT(column("MeanVelocity"), ElementsAre(0, 0.75, 0, -9, 9, 0));
  EXPECT_THAT(column("EquivalentDiameter"), Pointwise(DoubleNear(1e-12), { std::cbrt(2), 1.0 }));

  clusters->SetCriterion(vtkParticleClustersFilter::CONTACT);
  clusters->SetRadiusArray("r");
  clusters->SetMinimumSize(2);
  EXPECT_THAT(column("EquivalentDiameter"), ElementsAre(DoubleNear(2 * std::cbrt(0.341), 1e-12)));
  EXPECT_THAT(valuesOf(updated(clusters)->GetPointData(), "ClusterId"), ElementsAre(-1, 0, 0, 0));
}

TEST_P(Analyses, ACentroidIsRightAcrossAPeriodicFaceHoweverLongTheCluster)
{
  clusters->SetPeriodic(1, 0, 0);
  clusters->SetPeriodicBox(0, 10, 0, 0, 0, 0);
  for (const int length : { 3, 8 })
  {
    for (const double start : { 0.5, 6.5, 8.5, 29.5 })
    {
      std::vector<Point> chain = lattice({ length, 1, 1 }, 1, { start, 0, 0 });
      for (Point& point : chain)
      {
        point[0] = start > 10 ? point[0] : std::fmod(point[0], 10);
      }
      chain.push_back(chain[0]);
      clusters->SetInputData(polyDataOf(chain));
      const double centroid = start + length * (length - 1) / 2.0 / (length + 1);
      EXPECT_THAT(
        column("Centroid"), ElementsAre(DoubleNear(std::fmod(centroid, 10), 1e-12), 0, 0));
    }
  }
}

TEST_P(Analyses, APolymerIsUnwrappedAlongItsLinks)
{
  clusters->SetPeriodic(1, 1, 1);
  clusters->SetPeriodicBox(0, 5, 0, 5, 0, 5);
  clusters->SetRadius(0.11);
  clusters->SetRadiusArray("r");
  for (std::uint64_t seed = 0; seed < 32; ++seed)
  {
    const std::vector<Point> chain = polymer(seed);
    std::vector<Point> beads = seed % 4 == 0 ? chain : wrapped(chain);
    std::rotate(beads.begin(), beads.begin() + 123, beads.end());
    const auto input = polyDataOf(beads);
    addArray(input->GetPointData(), "r", std::vector<double>(beads.size(), 0.055));
    clusters->SetInputData(input);
    clusters->SetCriterion(seed % 3 == 0 ? vtkParticleClustersFilter::CONTACT : 0);
    EXPECT_THAT(column("Centroid"), Pointwise(DoubleNear(1e-9), wrapped({ meanOf(chain) })[0]))
      << seed;
    EXPECT_THAT(column("Percolates"), ElementsAre(0, 0, 0));
  }
}

TEST_P(Analyses, AClusterThatTouchesItsImageIsFlaggedAndHasNoMiddleAlongThoseAxes)
{
  clusters->SetPeriodic(1, 1, 1);
  clusters->SetPeriodicBox(0, 10, 0, 10, 0, 10);
  // A sheet across the face z = 0, a ring along x, and a chain that is one link short of one.
  std::vector<Point> points = lattice({ 10, 10, 2 }, 1, { 0, 0, -0.75 });
  for (const auto& more :
    { lattice({ 10, 1, 1 }, 1, { 0.5, 2, 5 }), lattice({ 9, 1, 1 }, 1, { 7, 6, 5 }) })
  {
    points.insert(points.end(), more.begin(), more.end());
  }
  clusters->SetInputData(polyDataOf(points));
  EXPECT_THAT(column("Percolates"), ElementsAre(1, 1, 0, 1, 0, 0, 0, 0, 0));
  EXPECT_THAT(column("Centroid"),
    Pointwise(::testing::NanSensitiveDoubleNear(1e-12),
      { kNaN, kNaN, 9.75, kNaN, 2.0, 5.0, 1.0, 6.0, 5.0 }));
  EXPECT_THAT(messages, ::testing::IsEmpty());
}

TEST_P(Analyses, TheAutomaticVolumeIsNearTheTrueOne)
{
  clusters->SetInputData(polyDataOf(jittered(lattice({ 30, 30, 30 }, 0.5), 0.1)));
  EXPECT_THAT(valuesOf(updated(clusters)->GetFieldData(), "SpindriftParticleVolume"),
    ElementsAre(DoubleNear(0.125, 0.015)));

  std::vector<Point> spray;
  for (const Point& corner : lattice({ 3, 3, 3 }, 20))
  {
    const std::vector<Point> drop = lattice({ 3, 3, 3 }, 1, corner);
    spray.insert(spray.end(), drop.begin(), drop.end());
  }
  clusters->SetInputData(polyDataOf(spray));
  clusters->SetRadius(1.5);
  EXPECT_THAT(column("EquivalentDiameter"),
    ::testing::AllOf(::testing::SizeIs(27), Each(DoubleNear(3.72, 0.4))));
}

TEST_P(Analyses, BlocksOfAFlatCloudInXZAreOneCloud)
{
  vtkNew<vtkMultiBlockDataSet> blocks;
  blocks->SetBlock(0, spinning(lattice({ 5, 1, 10 }, 1)));
  blocks->SetBlock(1, spinning({}));
  blocks->SetBlock(2, spinning(lattice({ 5, 1, 10 }, 1, { 5, 0, 0 })));
  gradient->ComputeVorticityOn();
  gradient->SetVorticityArrayName("curl");
  surface->SetSupportRadius(2.5);
  const auto lastBlockOf = [&](vtkSpindriftFilter* filter, const char* name)
  {
    filter->SetInputData(blocks);
    auto* block = vtkDataSet::SafeDownCast(updated<vtkMultiBlockDataSet>(filter)->GetBlock(2));
    return valuesOf(block->GetPointData(), name);
  };
  EXPECT_THAT(lastBlockOf(clusters, "ClusterSize"), Each(100));
  EXPECT_THAT(lastBlockOf(gradient, "GradientRank"), Each(2));
  EXPECT_NEAR(lastBlockOf(gradient, "curl")[2], 1, 1e-12);
  const std::vector<double> flags = lastBlockOf(surface, "FreeSurface");
  EXPECT_THAT(std::vector(flags.begin() + 25, flags.begin() + 30), ElementsAre(0, 0, 0, 0, 1));
  surface->SetThreshold(0);
  EXPECT_THAT(lastBlockOf(surface, "FreeSurface"), Each(1));
}

TEST_P(Analyses, AnEmptyInputGivesEmptyArrays)
{
  gradient->ComputeDivergenceOn();
  for (const auto& [filter, name] :
    { std::pair(all()[0], "ClusterId"), { all()[1], "Divergence" }, { all()[2], "FreeSurface" } })
  {
    filter->SetInputData(polyDataOf({}));
    EXPECT_THAT(valuesOf(updated(filter)->GetPointData(), name), ::testing::IsEmpty());
  }
}

TEST_P(Analyses, MistakesAreNamed)
{
  const auto input = spinning({ { 0, 0, 0 }, { 1, 0, 0 } });
  addArray(input->GetPointData(), "signed", { 1, -1 });
  for (vtkSpindriftFilter* filter : all())
  {
    filter->SetInputData(input);
  }
  surface->SetThreshold(kNaN);
  EXPECT_THAT(failure(surface), HasSubstr("Threshold is nan"));

  clusters->SetMassArray("signed");
  EXPECT_THAT(failure(clusters), HasSubstr("MassArray \"signed\" holds -1"));
  clusters->SetMassArray(nullptr);
  clusters->SetVelocityArray("signed");
  EXPECT_THAT(failure(clusters), HasSubstr("components of VelocityArray"));

  gradient->ComputeDivergenceOn();
  gradient->SetScalarArray("signed");
  EXPECT_THAT(failure(gradient), HasSubstr("3 components"));
  gradient->SetDivergenceArrayName("Gradient");
  EXPECT_THAT(failure(gradient), HasSubstr("DivergenceArrayName"));
  gradient->SetScalarArray(nullptr);
  gradient->SetInputData(polyDataOf(scene.points));
  EXPECT_THAT(failure(gradient), HasSubstr("ScalarArray is None"));
}

TEST_P(Analyses, WithNoArrayChosenTheGradientIsOfTheVectorsOrElseOfTheFirstByName)
{
  const auto input = spinning(scene.points);
  addArray(input->GetPointData(), "Count", std::vector<double>(600, 1), VTK_INT);
  addArray(input->GetPointData(), "Heat", std::vector<double>(600, 1));
  gradient->SetInputData(input);
  gradient->SetScalarArray(nullptr);
  EXPECT_EQ(valuesOf(updated(gradient)->GetPointData(), "Gradient").size(), 3 * 600);
  input->GetPointData()->SetActiveVectors("Velocity");
  EXPECT_NEAR(valuesOf(updated(gradient)->GetPointData(), "Gradient").at(1), -1, 1e-9);
}

TEST_P(Analyses, EachCanBeAborted)
{
  density->SetTargetNeighbors(20);
  for (vtkSpindriftFilter* filter : { all()[0], all()[1], all()[2], filters()[1] })
  {
    filter->SetInputData(spinning(scene.points));
    expectAbortable(filter);
  }
  EXPECT_THAT(messages, ::testing::IsEmpty());
}

TEST_P(Analyses, AdaptiveSupportsAreWrittenAndZeroIsWarnedOfOnce)
{
  density->SetInputData(polyDataOf({ { 0, 0, 0 }, { 0, 0, 0 }, { 3, 4, 0 }, { 3, 4, 12 } }));
  density->SetTargetNeighbors(1);
  vtkPointData* arrays = updated(density)->GetPointData();
  EXPECT_THAT(valuesOf(arrays, "SupportRadius"), ElementsAre(0, 0, 5, 12));
  EXPECT_THAT(valuesOf(arrays, "NeighborCount"), ElementsAre(1, 1, 2, 1));
  EXPECT_THAT(messages, ElementsAre(HasSubstr("support radius of 0: 2")));
  density->SetResultArrayName("SupportRadius");
  EXPECT_THAT(failure(density), HasSubstr("TargetNeighbors writes"));
}

SPINDRIFT_ON_EACH_BACKEND(Analyses);

} // namespace
} // namespace spindrift::test
