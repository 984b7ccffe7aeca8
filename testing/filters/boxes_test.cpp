// The filters in tilted and short boxes, and with the criterion Type Pairs.
#include "filters/vtkFluidSurfaceFilter.h"
#include "filters/vtkParticleClustersFilter.h"
#include "filters/vtkParticleSetupFilter.h"
#include "filters/vtkRadialDistributionFilter.h"
#include "filters/vtkSPHResampleFilter.h"
#include "testing/filters/filter_test.h"

#include <vtkPassThrough.h>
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

class FiltersInBoxes : public FilterTest
{
protected:
  template <class Filter>
  Filter* inBox(
    Filter* filter, const std::vector<Point>& points, const Point& sides, const Point& shear = {})
  {
    const auto cloud = polyDataOf(points, VTK_DOUBLE);
    std::vector<double> types(points.size());
    std::generate(types.begin(), types.end(), [id = 0]() mutable { return id++ % 2; });
    addArray(cloud->GetPointData(), "type", types, VTK_INT);
    filter->SetInputData(cloud);
    filter->SetBackend(static_cast<int>(GetParam()));
    filter->SetPeriodic(1, 1, 1);
    filter->SetPeriodicBox(0, sides[0], 0, sides[1], 0, sides[2]);
    filter->SetPeriodicTilt(shear.data());
    return filter;
  }

  std::vector<double> ofLines(const char* name)
  {
    updated(pairs);
    return valuesOf(pairs->GetPairsOutput()->GetCellData(), name);
  }

  /// A tilt by whole spacings gives the same infinite lattice.
  const std::vector<Point> cubic = lattice({ 8, 8, 8 }, 1);
  const Point tilt{ 3, -4, 2 };
};

TEST_P(FiltersInBoxes, OneAtomIsAWholeCrystal)
{
  inBox(pairs.Get(), { { 0.25, 0.5, 7 } }, { 1, 1, 1 })->SetRadius(1);
  EXPECT_THAT(ofLines("Shift"), ElementsAre(0, 0, 1, 0, 1, 0, 1, 0, 0));
  EXPECT_THAT(ofLines("PairIds"), Each(0));
  EXPECT_THAT(valuesOf(updated(pairs)->GetPointData(), "NeighborCount"), ElementsAre(6));

  inBox(density.Get(), cubic, { 8, 8, 8 })->SetSupportRadius(2.5);
  const double expected = valuesOf(updated(density)->GetPointData(), "SPHDensity")[0];
  inBox(density.Get(), { { 0, 0, 0 } }, { 1, 1, 1 }, { 1, 0, -1 });
  EXPECT_THAT(valuesOf(updated(density)->GetPointData(), "SPHDensity"),
    ElementsAre(DoubleNear(expected, 1e-12)));
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(FiltersInBoxes, ASmallCellHasTheDimensionOfItsCrystal)
{
  density->SetSupportRadius(2.5);
  for (const int layers : { 1, 0 })
  {
    const auto densityOf = [&](const std::array<int, 3>& cells)
    {
      inBox(density.Get(), lattice(cells, 1), { 1.0 * cells[0], 1.0 * cells[1], 1.0 * cells[2] });
      density->SetPeriodic(1, 1, layers);
      return valuesOf(updated(density)->GetPointData(), "SPHDensity")[0];
    };
    const double expected = densityOf({ 6, 6, layers == 1 ? 6 : 1 });
    for (const auto& cells :
      { std::array{ 1, 1, 1 }, { 2, 1, 1 }, { 2, 2, 1 }, { 6, 1, 1 }, { 6, 6, 1 } })
    {
      EXPECT_NEAR(densityOf(cells), expected, 1e-12) << layers << cells[0] << cells[1];
    }
  }
}

TEST_P(FiltersInBoxes, ASheetHasTheAreaOfTheEdgesInItsPlane)
{
  vtkNew<vtkRadialDistributionFilter> distribution;
  distribution->SetRadius(2);
  listenTo(distribution);
  const auto volumeOf = [&](
                          const std::vector<Point>& points, const Point& sides, const Point& shear)
  {
    inBox(distribution.Get(), points, sides, shear);
    return valuesOf(updated<vtkTable>(distribution)->GetFieldData(), "SpindriftVolume")[0];
  };
  EXPECT_DOUBLE_EQ(volumeOf(lattice({ 8, 1, 9 }, 1), { 8, 30, 9 }, { 4, 3, 0 }), 72);
  std::vector<Point> oblique = lattice({ 8, 1, 9 }, 1);
  std::for_each(oblique.begin(), oblique.end(), [](Point& point) { point[1] = point[2]; });
  EXPECT_NEAR(volumeOf(oblique, { 8, 30, 9 }, { 0, 0, 9 }), 72 * std::sqrt(2), 1e-9);
  EXPECT_THAT(messages, IsEmpty());

  EXPECT_DOUBLE_EQ(volumeOf(cubic, { 8, 8, 30 }, { 4, 0, 0 }), 1920);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("only a part")));
}

TEST_P(FiltersInBoxes, ABoxThatIsLostUpstreamGetsAWarning)
{
  vtkNew<vtkParticleSetupFilter> setup;
  inBox(setup.Get(), cubic, { 8, 8, 8 });
  vtkNew<vtkParticleSetupFilter> openInZ;
  openInZ->SetInputConnection(setup->GetOutputPort());
  openInZ->SetPeriodic(1, 1, 0);
  pairs->SetInputConnection(openInZ->GetOutputPort());
  pairs->SetRadius(1);
  EXPECT_EQ(ofLines("Distance").size(), 3 * 512 - 64);
  EXPECT_THAT(messages, IsEmpty());

  vtkNew<vtkPassThrough> dropper;
  vtkNew<vtkCallbackCommand> dropFields;
  dropFields->SetCallback(
    [](vtkObject* caller, unsigned long /*event*/, void* /*client*/, void* /*call*/)
    { vtkAlgorithm::SafeDownCast(caller)->GetOutputDataObject(0)->GetFieldData()->Initialize(); });
  dropper->AddObserver(vtkCommand::EndEvent, dropFields);
  dropper->SetInputConnection(openInZ->GetOutputPort());
  pairs->SetInputConnection(dropper->GetOutputPort());
  updated(pairs);
  EXPECT_THAT(
    messages, ElementsAre(AllOf(HasSubstr("vtkPassThrough"), HasSubstr("Particle Setup"))));
}

TEST_P(FiltersInBoxes, OnlyATiltedOrShortOneHasShifts)
{
  inBox(pairs.Get(), cubic, { 8, 8, 8 })->SetRadius(1.1);
  updated(pairs);
  EXPECT_FALSE(pairs->GetPairsOutput()->GetCellData()->HasArray("Shift"));
  pairs->SetPeriodicTilt(tilt.data());
  EXPECT_EQ(ofLines("Shift").size(), 9 * cubic.size());
  EXPECT_THAT(ofLines("Distance"), Each(1));
}

TEST_P(FiltersInBoxes, ShiftsLeadToTheNeighborsOfUnwrappedPoints)
{
  const auto points = Random(2).box(2000, { -20, -20, -20 }, { 20, 20, 20 });
  inBox(pairs.Get(), points, { 8, 8, 8 }, tilt)->SetRadius(1.5);
  const auto ids = ofLines("PairIds");
  const auto shifts = ofLines("Shift");
  const auto distances = ofLines("Distance");
  ASSERT_GT(distances.size(), 10000);
  for (std::size_t pair = 0; pair < distances.size(); ++pair)
  {
    const Point& from = points[ids[2 * pair]];
    const Point& to = points[ids[2 * pair + 1]];
    const double* turns = &shifts[3 * pair];
    ASSERT_NEAR(distances[pair],
      std::hypot(to[0] - from[0] + 8 * turns[0] + tilt[0] * turns[1] + tilt[1] * turns[2],
        to[1] - from[1] + 8 * turns[1] + tilt[2] * turns[2], to[2] - from[2] + 8 * turns[2]),
      1e-12);
  }
}

TEST_P(FiltersInBoxes, TheLinesKeepTheDescribedBox)
{
  vtkNew<vtkParticleSetupFilter> setup;
  setup->SetInputData(polyDataOf(cubic, VTK_DOUBLE));
  setup->SetPeriodic(1, 1, 1);
  setup->SetPeriodicBox(0, 8, 0, 8, 0, 8);
  setup->SetPeriodicTilt(tilt.data());
  pairs->SetInputConnection(setup->GetOutputPort());
  density->SetInputConnection(pairs->GetOutputPort(1));
  density->SetSupportRadius(1.1);
  EXPECT_THAT(valuesOf(updated(density)->GetPointData(), "NeighborCount"), Each(6));
}

TEST_P(FiltersInBoxes, ATiltChangesNoResultOfALattice)
{
  vtkNew<vtkRadialDistributionFilter> distribution;
  vtkNew<vtkSPHResampleFilter> resample;
  resample->SetTargetData(
    polyDataOf(Random(1).box(50, { -9, -9, -9 }, { 17, 17, 17 }), VTK_DOUBLE));
  resample->SetSupportRadius(2.2);
  distribution->SetRadius(2.95);
  const auto resultsWith = [&](const Point& shear)
  {
    updated<vtkTable>(inBox(distribution.Get(), cubic, { 8, 8, 8 }, shear));
    std::vector<double> values = valuesOf(distribution->GetOutput()->GetRowData(), "g");
    const auto weights = valuesOf(
      updated(inBox(resample.Get(), cubic, { 8, 8, 8 }, shear))->GetPointData(), "SPHWeight");
    EXPECT_EQ(weights.size(), 50);
    values.insert(values.end(), weights.begin(), weights.end());
    return values;
  };
  EXPECT_THAT(resultsWith(tilt), ::testing::Pointwise(DoubleNear(1e-11), resultsWith({})));
}

TEST_P(FiltersInBoxes, AClusterIsUnwrappedAlongTiltedEdges)
{
  // A rod along z from 2 to 9, whose upper end comes back in at another x and y.
  std::vector<Point> rod = lattice({ 1, 1, 8 }, 1, { 1, 3, 2 });
  for (Point& point : rod)
  {
    point = point[2] < 8 ? point : Point{ point[0] - tilt[1], point[1] - tilt[2], point[2] - 8 };
  }
  vtkNew<vtkParticleClustersFilter> clusters;
  inBox(clusters.Get(), rod, { 8, 8, 8 }, tilt)->SetRadius(1.1);
  updated(clusters);
  vtkDataSetAttributes* row = clusters->GetTableOutput()->GetRowData();
  EXPECT_THAT(valuesOf(row, "Centroid"),
    ElementsAre(DoubleNear(1, 1e-12), DoubleNear(3, 1e-12), DoubleNear(5.5, 1e-12)));
  EXPECT_THAT(valuesOf(row, "Percolates"), Each(0));

  inBox(clusters.Get(), lattice({ 8, 1, 1 }, 1), { 8, 8, 8 }, tilt);
  clusters->SetCriterion(vtkSpindriftPairFilter::TYPE_PAIRS);
  clusters->SetTypeArray("type");
  clusters->SetTypeCutoffs({ 0, 0, 2 });
  EXPECT_THAT(valuesOf(updated(clusters)->GetPointData(), "ClusterSize"),
    ElementsAre(4, 1, 4, 1, 4, 1, 4, 1));
  EXPECT_EQ(valuesOf(clusters->GetTableOutput()->GetRowData(), "Percolates")[0], 1);
}

TEST_P(FiltersInBoxes, TypePairsNameTheirFaults)
{
  inBox(pairs.Get(), cubic, { 8, 8, 8 })->SetCriterion(vtkSpindriftPairFilter::TYPE_PAIRS);
  EXPECT_THAT(failure(pairs), HasSubstr("TypeCutoffs has 0 numbers"));
  pairs->SetTypeCutoffs({ 0, 1, 1 });
  EXPECT_THAT(failure(pairs), HasSubstr("TypeArray is None"));
  pairs->SetTypeArray("type");
  EXPECT_EQ(ofLines("Distance").size(), cubic.size());
  pairs->SetTypeCutoffs({ 0, 1.5, 1 });
  EXPECT_THAT(failure(pairs), AllOf(HasSubstr("1.5"), HasSubstr("whole number")));
  pairs->SetTypeCutoffs({ 0, 1, kNaN });
  EXPECT_THAT(failure(pairs), AllOf(HasSubstr("TypeCutoffs"), HasSubstr("nan")));
  pairs->SetTypeCutoffs({ 0, 6, 1 });
  messages.clear();
  updated(pairs);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("No entry of TypeCutoffs")));
}

TEST_P(FiltersInBoxes, WhatCannotBeServedIsRefused)
{
  vtkNew<vtkFluidSurfaceFilter> surface;
  listenTo(inBox(surface.Get(), cubic, { 8, 8, 8 }, tilt));
  surface->SetSupportRadius(2);
  EXPECT_THAT(failure(surface), HasSubstr("tilted"));

  // The search that Neighbor Pairs hands on allows the short box.
  vtkNew<vtkParticleClustersFilter> clusters;
  listenTo(inBox(clusters.Get(), cubic, { 8, 8, 8 }));
  inBox(pairs.Get(), cubic, { 8, 8, 8 })->SetRadius(4);
  clusters->SetInputConnection(pairs->GetOutputPort());
  clusters->SetRadius(4);
  EXPECT_THAT(failure(clusters), HasSubstr("twice the radius"));
}

TEST_P(FiltersInBoxes, CopiesOfAFlatRunGetAWarning)
{
  inBox(pairs.Get(), lattice({ 8, 8, 1 }, 1), { 8, 8, 1 })->SetRadius(1);
  updated(pairs);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("2-D")));
}

INSTANTIATE_TEST_SUITE_P(, FiltersInBoxes, ::testing::Values(Backend::CPU, Backend::GPU),
  ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test
