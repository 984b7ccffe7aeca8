// The automatic values follow each block's field data, as long as its points agree.
#include "testing/filters/filter_test.h"

#include <vtkDamBreakSource.h>
#include <vtkFreeSurfaceFilter.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkParticleClustersFilter.h>
#include <vtkTable.h>

namespace spindrift::test
{
namespace
{

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Descriptions : public FilterTest
{
protected:
  Descriptions()
  {
    pairs->SetRadius(0);
    density->SetSupportRadius(0);
    clusters->SetBackend(static_cast<int>(GetParam()));
    listenTo(clusters);
  }

  /// As from a run in 2-D with this spacing, of density 1000.
  static vtkSmartPointer<vtkPolyData> described(const std::vector<Point>& points, double spacing)
  {
    auto data = polyDataOf(points);
    addArray(data->GetFieldData(), "SpindriftRadius", { 2.5 * spacing });
    addArray(data->GetFieldData(), "SpindriftSpacing", { spacing });
    addArray(data->GetFieldData(), "SpindriftMass", { 1000 * spacing * spacing });
    addArray(data->GetFieldData(), "SpindriftSourceDimension", { 2 });
    return data;
  }

  static std::vector<Point> square(double spacing, const Point& corner = { 0, 0, 0 })
  {
    return lattice({ 30, 30, 1 }, spacing, corner);
  }

  /// Group Datasets gives the whole the field data of its first block.
  static vtkSmartPointer<vtkMultiBlockDataSet> grouped(vtkDataSet* first, vtkDataSet* second)
  {
    auto blocks = vtkSmartPointer<vtkMultiBlockDataSet>::New();
    blocks->SetBlock(0, first);
    blocks->SetBlock(1, second);
    blocks->GetFieldData()->PassData(first->GetFieldData());
    return blocks;
  }

  std::vector<double> middleValues(vtkSpindriftFilter* filter, const char* name)
  {
    std::vector<double> values;
    for (vtkDataSet* block : vtkCompositeDataSet::GetDataSets(updated<vtkDataObject>(filter)))
    {
      values.push_back(valuesOf(block->GetPointData(), name).at(15 * 30 + 15));
    }
    return values;
  }

  double radiusFor(vtkDataObject* input)
  {
    messages.clear();
    pairs->SetInputData(input);
    return valuesOf(updated<vtkDataObject>(pairs)->GetFieldData(), "SpindriftRadius").at(0);
  }

  vtkNew<vtkParticleClustersFilter> clusters;
};

TEST_P(Descriptions, EachBlockHasItsOwnValuesInEveryFilterOfAChain)
{
  // In planes of their own, too.
  const auto runs = grouped(described(square(0.25), 0.25), described(square(1, { 0, 0, 50 }), 1));
  pairs->SetInputData(runs);
  density->SetInputConnection(pairs->GetOutputPort());
  clusters->SetInputConnection(density->GetOutputPort());
  EXPECT_THAT(middleValues(pairs, "NeighborCount"), ElementsAre(20, 20));
  const auto water = DoubleNear(1000, 15);
  EXPECT_THAT(middleValues(density, "SPHDensity"), ElementsAre(water, water));
  updated<vtkDataObject>(clusters);
  vtkFieldData* rows = clusters->GetTableOutput()->GetRowData();
  EXPECT_THAT(valuesOf(rows, "Mass"), ElementsAre(900 * 62.5, 900 * 1000));
  const double diameter = 2 * std::sqrt(900 / kPi);
  EXPECT_THAT(valuesOf(rows, "EquivalentDiameter"),
    ElementsAre(DoubleNear(diameter / 4, 1e-9), DoubleNear(diameter, 1e-9)));
  EXPECT_THAT(messages, IsEmpty());

  // No one value describes the lines, which hold the points of both.
  EXPECT_FALSE(pairs->GetPairsOutput()->GetFieldData()->HasArray("SpindriftMass"));
  EXPECT_FALSE(pairs->GetPairsOutput()->GetCellData()->HasArray("Overlap"));
}

TEST_P(Descriptions, ARunInTwoDimensionsThatHasLeftItsPlaneIsWarnedOf)
{
  // Append Datasets keeps the field data of its first input.
  std::vector<Point> points = square(1);
  const std::vector<Point> block = lattice({ 6, 6, 6 }, 1, { 50, 0, 0 });
  points.insert(points.end(), block.begin(), block.end());
  density->SetInputData(described(points, 1));
  updated(density);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("not in one plane")));

  messages.clear();
  density->SetDimension(3);
  updated(density);
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(Descriptions, AValueThatTheUserGivesWinsWithoutAWord)
{
  density->SetInputData(described(square(1000), 1));
  density->SetSupportRadius(2500);
  density->SetMass(1e9);
  EXPECT_THAT(middleValues(density, "SPHDensity"), ElementsAre(DoubleNear(1000, 15)));
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(Descriptions, ScaledPointsGetAnEstimateAndOneWarning)
{
  for (const double scale : { 1e-3, 0.6, 1.6, 1e3 })
  {
    const auto points = jittered(square(scale), 0.1 * scale, 2);
    const double estimate = radiusFor(polyDataOf(points));
    EXPECT_EQ(radiusFor(described(points, 1)), estimate);
    EXPECT_THAT(
      messages, ElementsAre(AllOf(HasSubstr("spacing of 1,"), HasSubstr("Radius is estimated"))));
  }
  pairs->SetInputData(grouped(described(square(1), 1), described(square(8, { 100, 0, 0 }), 1)));
  EXPECT_THAT(middleValues(pairs, "NeighborCount"), ElementsAre(20, 20));

  messages.clear();
  clusters->SetInputData(described(square(1000), 1));
  EXPECT_NEAR(
    valuesOf(updated(clusters)->GetFieldData(), "SpindriftParticleVolume").at(0), 1e6, 0.25e6);
  EXPECT_EQ(messages.size(), 1U);
}

TEST_P(Descriptions, ASourcesOwnPointsAreCheckedOnceTheyAreChanged)
{
  vtkNew<vtkDamBreakSource> source;
  source->Update();
  vtkPolyData* water = source->GetOutput();
  const double radius = radiusFor(water);
  EXPECT_THAT(messages, IsEmpty());

  vtkPoints* points = water->GetPoints();
  for (vtkIdType id = 0; id < points->GetNumberOfPoints(); ++id)
  {
    const double* point = points->GetPoint(id);
    points->SetPoint(id, 100 * point[0], 100 * point[1], 0);
  }
  points->Modified();
  EXPECT_GT(radiusFor(water), 50 * radius);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("Radius is estimated")));
}

TEST_P(Descriptions, PartsOfARunKeepItsValues)
{
  // A plume, which thins out with the distance from its foot.
  auto spray = Random(3).box(100, { 0, 0, 0 }, { 1, 1, 0 });
  for (Point& drop : spray)
  {
    const double distance = 3 * std::pow(100, drop[0]);
    drop = { distance * std::cos(drop[1]), distance * std::sin(drop[1]), 0 };
  }
  for (const auto& points : { spray, lattice({ 200, 1, 1 }, 1), lattice({ 5, 1, 1 }, 500) })
  {
    EXPECT_EQ(radiusFor(described(points, 1)), 2.5);
    EXPECT_THAT(messages, IsEmpty());
  }
  EXPECT_EQ(radiusFor(described(spray, 1e-3)), 2.5e-3);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("Radius is still taken")));
}

TEST_P(Descriptions, ABlockWithoutOneIsWarnedOf)
{
  EXPECT_EQ(radiusFor(grouped(described(square(1), 1), polyDataOf(square(1, { 50, 0, 0 })))), 2.5);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("only some blocks")));

  const auto whole = grouped(polyDataOf(square(1)), polyDataOf(square(1, { 50, 0, 0 })));
  addArray(whole->GetFieldData(), "SpindriftRadius", { 1.5 });
  EXPECT_EQ(radiusFor(whole), 1.5);
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(Descriptions, AnArrayOfMassesIsPointedOutWhereItWouldChangeTheResult)
{
  vtkNew<vtkFreeSurfaceFilter> surface;
  surface->SetBackend(static_cast<int>(GetParam()));
  listenTo(surface);
  const auto warnings =
    [&](vtkSpindriftFilter* filter, const char* name, const std::vector<double>& masses)
  {
    const auto input = polyDataOf(scene.points);
    addArray(input->GetPointData(), name, masses, VTK_FLOAT);
    filter->SetInputData(input);
    messages.clear();
    updated(filter);
    return messages;
  };
  const std::vector<double> equal(600, 0.1);
  for (const char* name : { "Mass", "PartType0/Masses", "particle_mass", "mass [kg]" })
  {
    EXPECT_THAT(
      warnings(density, name, equal), ElementsAre(AllOf(HasSubstr(name), HasSubstr("MassArray"))));
  }
  EXPECT_THAT(warnings(clusters, "mass", equal), ElementsAre(HasSubstr("mass of 1")));
  EXPECT_THAT(warnings(density, "MassFraction", equal), IsEmpty());
  EXPECT_THAT(warnings(density, "mass", std::vector<double>(600, 1)), IsEmpty());
  EXPECT_THAT(warnings(surface, "mass", equal), IsEmpty());
  EXPECT_EQ(warnings(surface, "mass", Random(1).logUniforms(600, 1, 2)).size(), 1U);
  density->SetMass(1);
  EXPECT_THAT(warnings(density, "mass", equal), IsEmpty());
}

TEST_P(Descriptions, AShortBoxCutsTheAutomaticRadius)
{
  pairs->SetPeriodic(1, 1, 1);
  pairs->SetPeriodicBox(0, 1, 0, 1, 0, 1);
  EXPECT_NEAR(radiusFor(polyDataOf(Random(1).box(64))), 0.44, 0.0011);
  EXPECT_THAT(messages, IsEmpty());
  radiusFor(polyDataOf(Random(1).box(12)));
  EXPECT_THAT(messages, ElementsAre(HasSubstr("few neighbors")));
}

SPINDRIFT_ON_EACH_BACKEND(Descriptions);

} // namespace
} // namespace spindrift::test
