// Particle Setup writes a description, and the other filters take their automatic values from it.
#include "testing/filters/filter_test.h"

#include <vtkFluidSurfaceFilter.h>
#include <vtkFreeSurfaceFilter.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkParticleClustersFilter.h>
#include <vtkParticleSetupFilter.h>
#include <vtkSPHResampleFilter.h>
#include <vtkStringArray.h>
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
using ::testing::IsNan;
using ::testing::Not;

class ParticleSetup : public FilterTest
{
protected:
  ParticleSetup()
  {
    pairs->SetRadius(0);
    density->SetSupportRadius(0);
    listenTo(setup);
    input = polyDataOf(scene.points);
  }

  template <class Filter>
  vtkSmartPointer<Filter> filterOn(vtkDataObject* data)
  {
    auto filter = vtkSmartPointer<Filter>::New();
    filter->SetBackend(static_cast<int>(GetParam()));
    filter->SetInputData(data);
    listenTo(filter);
    return filter;
  }

  vtkSmartPointer<vtkPolyData> described(vtkPolyData* data)
  {
    setup->SetInputData(data);
    auto copy = vtkSmartPointer<vtkPolyData>::New();
    copy->DeepCopy(updated(setup));
    return copy;
  }

  static vtkSmartPointer<vtkMultiBlockDataSet> grouped(vtkDataSet* first, vtkDataSet* second)
  {
    auto blocks = vtkSmartPointer<vtkMultiBlockDataSet>::New();
    blocks->SetBlock(0, first);
    blocks->SetBlock(1, second);
    blocks->GetFieldData()->PassData(first->GetFieldData());
    return blocks;
  }

  /// As DualSPHysics writes it: 30 x 10 particles of water on a floor of 30 x 4, 0.1 apart.
  static vtkSmartPointer<vtkPolyData> waterOnFloor()
  {
    const std::vector<Point> points = lattice({ 30, 1, 14 }, 0.1, { 0, 0, -0.4 });
    std::vector<double> types(points.size());
    std::transform(points.begin(), points.end(), types.begin(),
      [](const Point& point) { return point[2] < -0.05 ? 0 : 3; });
    auto data = polyDataOf(points);
    addArray(data->GetPointData(), "Type", types, VTK_UNSIGNED_CHAR);
    addArray(data->GetPointData(), "Mass", std::vector<double>(points.size(), 10));
    addArray(data->GetPointData(), "Rhop", std::vector<double>(points.size(), 500));
    return data;
  }

  static double valueAt(vtkDataSet* data, const char* name, Point point)
  {
    return valuesOf(data->GetPointData(), name).at(data->FindPoint(point.data()));
  }

  void setBox(double length)
  {
    setup->SetPeriodic(1, 1, 0);
    setup->SetPeriodicBox(0, length, 0, length, 0, 0);
  }

  vtkSmartPointer<vtkPolyData> input;
  vtkNew<vtkParticleSetupFilter> setup;
};

TEST_P(ParticleSetup, SupportsKernelAndMassesAreTakenUnlessTheUserGivesThem)
{
  scene.radii = Random(3).logUniforms(600, 0.05, 0.1);
  scene.masses = Random(4).logUniforms(600, 1, 5);
  addArray(input->GetPointData(), "h", scene.radii);
  addArray(input->GetPointData(), "m", scene.masses);
  setup->SetSupportRadiusArray("h");
  setup->SetSupportRadiusScale(2);
  setup->SetMassArray("m");
  setup->SetKernel(vtkParticleSetupFilter::CUBIC_SPLINE);
  // A filter's record of its own radius changes nothing.
  pairs->SetInputData(described(input));
  density->SetInputConnection(pairs->GetOutputPort());
  scene.search.criterion = Criterion::Support;
  scene.search.radiusScale = 2;
  scene.density.kernel = Kernel::CubicSpline;
  expectTrueDensity(updated(density));
  EXPECT_STREQ(density->GetAutomaticValues(),
    "SupportRadius: 2 x \"h\" (described)\nKernel: Cubic Spline (described)\n"
    "Mass: \"m\" (described)\nDimension: 3 (estimated)");
  EXPECT_THAT(pairs->GetAutomaticValues(), HasSubstr("(estimated)"));

  density->SetSupportRadius(0.2);
  density->SetKernel(vtkSPHDensityFilter::WENDLAND_C2);
  density->SetMass(1);
  scene.search.criterion = Criterion::Radius;
  scene.density.kernel = Kernel::WendlandC2;
  scene.masses.clear();
  expectTrueDensity(updated(density));
  EXPECT_STREQ(density->GetAutomaticValues(), "Dimension: 3 (estimated)");
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ParticleSetup, AGivenScaleWinsEvenIfItIsOne)
{
  addArray(input->GetPointData(), "h", std::vector<double>(600, 0.1));
  addArray(input->GetPointData(), "other", std::vector<double>(600, 0.1));
  setup->SetSupportRadiusArray("h");
  setup->SetSupportRadiusScale(2);
  const auto snapshot = described(input);
  const auto radiusWith = [&](const char* array, double scale)
  {
    const auto again = filterOn<vtkParticleSetupFilter>(snapshot);
    again->SetSupportRadiusArray(array);
    again->SetSupportRadiusScale(scale);
    density->SetInputData(snapshot);
    density->SetSupportRadiusArray(array);
    density->SetSupportRadiusScale(scale);
    const double radius = valuesOf(updated(density)->GetFieldData(), "SpindriftRadius").at(0);
    EXPECT_THAT(
      valuesOf(updated(again)->GetFieldData(), "SpindriftSupportScale"), ElementsAre(radius / 0.1));
    return radius;
  };
  EXPECT_EQ(radiusWith(nullptr, 0), 0.2);
  EXPECT_EQ(radiusWith(nullptr, 1), 0.1);
  EXPECT_EQ(radiusWith("h", 0), 0.2);
  EXPECT_EQ(radiusWith("h", 1), 0.1);
  EXPECT_EQ(radiusWith("other", 0), 0.1);
}

TEST_P(ParticleSetup, ACellNeedNotFollowTheAxes)
{
  addArray(input->GetFieldData(), "SpindriftPeriodic", { 1, 1, 1 });
  addArray(input->GetFieldData(), "SpindriftBox", { 0, 0, 0, 0, 0, 0 });
  addArray(input->GetFieldData(), "SpindriftBoxEdges", { 0, 2, 2, 2, 0, 2, 2, 2, 0 });
  setup->SetPeriodic(1, 1, 0);
  EXPECT_THAT(
    valuesOf(described(input)->GetFieldData(), "SpindriftPeriodic"), ElementsAre(1, 1, 0));
  setup->SetPeriodicBox(0, 1, 0, 1, 0, 1);
  setup->SetPeriodicTilt(1e6, 0, 0);
  EXPECT_THAT(failure(setup), HasSubstr("times as long as the box is wide"));
}

TEST_P(ParticleSetup, EachBlockHasItsOwnMasses)
{
  const auto first = polyDataOf({ scene.points.begin(), scene.points.begin() + 200 });
  scene.masses = Random(4).logUniforms(200, 1, 5);
  addArray(first->GetPointData(), "m", scene.masses);
  setup->SetSupportRadius(0.2);
  setup->SetMassArray("m");
  const auto withArray = described(first);
  setup->SetMassArray(nullptr);
  setup->SetMass(7);
  scene.masses.resize(600, 7);
  density->SetInputData(
    grouped(withArray, described(polyDataOf({ scene.points.begin() + 200, scene.points.end() }))));
  const auto blocks = vtkCompositeDataSet::GetDataSets(updated<vtkDataObject>(density));
  expectTrueDensity(blocks.at(0));
  expectTrueDensity(blocks.at(1), 3, 200);
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ParticleSetup, ALostArrayIsReported)
{
  addArray(input->GetPointData(), "a", std::vector<double>(600, 1));
  const auto lossOf = [&](void (vtkParticleSetupFilter::*choose)(const char*))
  {
    messages.clear();
    (setup->*choose)("a");
    auto data = described(input);
    (setup->*choose)(nullptr);
    data->GetPointData()->RemoveArray("a");
    return data;
  };
  const auto isLoss = AllOf(HasSubstr("\"a\""), HasSubstr("has lost"));
  for (const auto choose :
    { &vtkParticleSetupFilter::SetMassArray, &vtkParticleSetupFilter::SetSupportRadiusArray })
  {
    density->SetInputData(lossOf(choose));
    updated(density);
    EXPECT_THAT(messages, ElementsAre(isLoss));
  }
  pairs->SetInputData(lossOf(&vtkParticleSetupFilter::SetRadiusArray));
  pairs->SetCriterion(vtkNeighborPairsFilter::CONTACT);
  EXPECT_THAT(failure(pairs), isLoss);
  setup->AddFluidType(1);
  updated(filterOn<vtkFreeSurfaceFilter>(lossOf(&vtkParticleSetupFilter::SetTypeArray)));
  EXPECT_THAT(messages, ElementsAre(isLoss));
}

TEST_P(ParticleSetup, ContactsAndClustersTakeRadiiMassesAndVelocities)
{
  scene.radii = Random(2).logUniforms(600, 0.01, 0.1);
  addArray(input->GetPointData(), "radius", scene.radii);
  addArray(input->GetPointData(), "mass", std::vector<double>(600, 2));
  addArray(input->GetPointData(), "v", std::vector<double>(1800, 3), VTK_DOUBLE, 3);
  setup->SetSolver(vtkParticleSetupFilter::LIGGGHTS);
  const auto grains = described(input);
  pairs->SetInputData(grains);
  pairs->SetCriterion(vtkNeighborPairsFilter::CONTACT);
  scene.search.criterion = Criterion::Contact;
  EXPECT_EQ(foundPairs(), truePairs());

  const auto clusters = filterOn<vtkParticleClustersFilter>(grains);
  updated(clusters);
  vtkFieldData* rows = clusters->GetTableOutput()->GetRowData();
  EXPECT_THAT(valuesOf(rows, "Mass"), ElementsAre(1200));
  EXPECT_THAT(valuesOf(rows, "MeanVelocity"), ElementsAre(3, 3, 3));
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ParticleSetup, WallsSupportTheFluidAndAreNoPartOfIt)
{
  setup->SetSolver(vtkParticleSetupFilter::DUALSPHYSICS);
  const auto run = described(waterOnFloor());
  const Point onFloor{ 1.5, 0, 0 };
  const Point inFloor{ 1.5, 0, -0.2 };
  density->SetInputData(run);
  EXPECT_THAT(valueAt(updated(density), "SPHDensity", onFloor), DoubleNear(1000, 15));

  const auto flags = filterOn<vtkFreeSurfaceFilter>(run);
  EXPECT_EQ(valueAt(updated(flags), "FreeSurface", onFloor), 0);
  EXPECT_EQ(valueAt(updated(flags), "FreeSurface", { 1.5, 0, 0.9 }), 1);
  EXPECT_THAT(valueAt(updated(flags), "SurfaceMeasure", inFloor), IsNan());
  EXPECT_EQ(valueAt(updated(filterOn<vtkParticleClustersFilter>(run)), "ClusterId", inFloor), -1);

  const auto skin = filterOn<vtkFluidSurfaceFilter>(run);
  EXPECT_THAT(updated(skin)->GetBounds()[4], DoubleNear(-0.05, 0.03));
  EXPECT_THAT(skin->GetAutomaticValues(), HasSubstr("Types: \"Type\" 3 = fluid only (described)"));
  skin->AddSourceType(0);
  EXPECT_THAT(updated(skin)->GetBounds()[5], DoubleNear(-0.05, 0.03));
  skin->ClearSourceTypes();
  skin->SetTypeArray("Type");
  EXPECT_GT(updated(skin)->GetBounds()[5] - updated(skin)->GetBounds()[4], 1.3);

  // The described densities are half the summed ones.
  const auto probe = filterOn<vtkSPHResampleFilter>(run);
  probe->SetTargetData(polyDataOf({ { 1.5, 0, 0.5 }, { 1.5, 0, -0.3 } }));
  EXPECT_THAT(
    valuesOf(updated(probe)->GetPointData(), "SPHWeight"), ElementsAre(DoubleNear(2, 0.03), 0));
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ParticleSetup, OnlyTheGasOfASnapshotHasADensity)
{
  scene.radii.assign(600, 0.2);
  std::vector<double> types(600, 0);
  std::fill(types.begin() + 400, types.end(), 1);
  std::fill(scene.radii.begin() + 400, scene.radii.end(), kNaN);
  addArray(input->GetPointData(), "h", scene.radii);
  addArray(input->GetPointData(), "type", types, VTK_INT);
  setup->SetSupportRadiusArray("h");
  setup->SetTypeArray("type");
  setup->AddFluidType(0);
  density->SetInputData(described(input));
  const auto values = valuesOf(updated(density)->GetPointData(), "SPHDensity");
  scene.points.resize(400);
  scene.radii.clear();
  const double expected = oracle::densityOf(scene, 7, 3);
  EXPECT_THAT(values[7], DoubleNear(expected, 1e-12 * expected));
  EXPECT_THAT(std::vector(values.begin() + 400, values.end()), Each(IsNan()));

  density->SetQueryTypes({ 1 });
  density->SetSourceTypes({ 1 });
  EXPECT_THAT(valuesOf(updated(density)->GetPointData(), "SPHDensity").back(), Not(IsNan()));
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(ParticleSetup, TheBoxComesFromTheDataUnlessItIsTypedOrTurnedOff)
{
  pairs->SetRadius(0.2);
  const PairSet open = truePairs();
  scene.makePeriodic(0, 0, 1);
  const PairSet alongX = truePairs();
  scene.makePeriodic(1, 0, 1);
  setBox(1);
  pairs->SetInputData(described(input));
  EXPECT_EQ(foundPairs(), truePairs());
  EXPECT_STREQ(pairs->GetAutomaticValues(), "PeriodicBox: 1 x 1 x 0, periodic in x, y (described)");
  pairs->BoxFromDataOff();
  EXPECT_EQ(foundPairs(), open);
  pairs->BoxFromDataOn();
  pairs->SetPeriodic(1, 0, 0);
  EXPECT_EQ(foundPairs(), alongX);
  EXPECT_THAT(messages, IsEmpty());
  pairs->SetPeriodicBox(0, 2, 0, 0, 0, 0);
  EXPECT_EQ(foundPairs(), open);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("is not the box that the data describes")));
}

TEST_P(ParticleSetup, BlocksMustAgreeOnTheBox)
{
  setBox(1);
  const auto first = described(input);
  const auto other = polyDataOf(Random(5).box(100));
  pairs->SetInputData(grouped(first, other));
  updated<vtkDataObject>(pairs);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("Only some blocks have a periodic box")));
  setBox(2);
  pairs->SetInputData(grouped(first, described(other)));
  EXPECT_THAT(failure(pairs), HasSubstr("different boxes"));
}

TEST_P(ParticleSetup, PointsThatLeftTheirBoxBehindGiveAWarning)
{
  setBox(1);
  const auto before = described(input);
  const auto messagesFor = [&](double scale, double shift, double keptBelow, std::size_t step = 1)
  {
    std::vector<Point> points;
    for (std::size_t id = 0; id < 600; id += step)
    {
      if (const auto& [x, y, z] = scene.points[id]; x < keptBelow)
      {
        points.push_back({ scale * x + shift, scale * y, scale * z });
      }
    }
    const auto after = polyDataOf(points);
    after->GetFieldData()->PassData(before->GetFieldData());
    messages.clear();
    pairs->SetInputData(after);
    updated(pairs);
    return messages;
  };
  pairs->SetRadius(0.1);
  EXPECT_THAT(messagesFor(1, 0, 1), IsEmpty());
  EXPECT_THAT(messagesFor(1, 0, 1, 3), IsEmpty());
  EXPECT_THAT(messagesFor(0.97, 0, 1), ElementsAre(HasSubstr("scaled")));
  EXPECT_THAT(messagesFor(1, 0.3, 1), ElementsAre(HasSubstr("moved")));
  EXPECT_THAT(messagesFor(1, 0, 0.5), ElementsAre(HasSubstr("clipped")));
}

TEST_P(ParticleSetup, ItKeepsThePartsThatItIsNotGiven)
{
  setBox(1);
  setup->SetPeriodicTilt(0.25, 0, 0);
  setup->SetMass(3);
  const auto second = filterOn<vtkParticleSetupFilter>(described(input));
  second->SetSupportRadius(0.2);
  vtkFieldData* field = updated(second)->GetFieldData();
  EXPECT_THAT(valuesOf(field, "SpindriftMass"), ElementsAre(3));
  EXPECT_THAT(valuesOf(field, "SpindriftRadius"), ElementsAre(0.2));
  EXPECT_THAT(valuesOf(field, "SpindriftBoxEdges"), ElementsAre(1, 0, 0, 0.25, 1, 0, 0, 0, 0));
  second->KeepDescriptionOff();
  EXPECT_FALSE(updated(second)->GetFieldData()->HasArray("SpindriftMass"));
  EXPECT_FALSE(updated(second)->GetFieldData()->HasArray("SpindriftBox"));
  EXPECT_EQ(input->GetFieldData()->GetNumberOfArrays(), 0);
}

TEST_P(ParticleSetup, ARecordedRadiusBesideADescribedSpacingIsNotInherited)
{
  setup->SetSpacing(0.12);
  pairs->SetInputData(described(input));
  pairs->SetRadius(0.01);
  density->SetInputConnection(pairs->GetOutputPort());
  EXPECT_GT(valuesOf(updated(density)->GetFieldData(), "SpindriftRadius").at(0), 0.2);
}

TEST_P(ParticleSetup, BadValuesAreErrors)
{
  const auto errorOf = [&](const auto& change)
  {
    const auto filter = filterOn<vtkParticleSetupFilter>(input);
    change(filter);
    return failure(filter);
  };
  EXPECT_THAT(errorOf([](auto& f) { f->SetSolver(9); }), HasSubstr("Solver is 9"));
  EXPECT_THAT(errorOf([](auto& f) { f->SetKernel(7); }), HasSubstr("Kernel is 7"));
  EXPECT_THAT(errorOf([](auto& f) { f->SetSpacing(-1); }), HasSubstr("Spacing is -1"));
  EXPECT_THAT(errorOf([](auto& f) { f->SetMassArray("m"); }), HasSubstr("MassArray \"m\""));
  EXPECT_THAT(errorOf([](auto& f) { f->AddFluidType(1); }), HasSubstr("TypeArray is None"));
  EXPECT_THAT(errorOf([](auto& f) { f->SetPeriodic(0, 1, 0); }), HasSubstr("from 0 to 0 in y"));

  vtkNew<vtkStringArray> kernel;
  kernel->SetName("SpindriftKernel");
  kernel->InsertNextValue("Gauss");
  input->GetFieldData()->AddArray(kernel);
  density->SetInputData(input);
  EXPECT_THAT(failure(density), HasSubstr("SpindriftKernel is \"Gauss\""));
}

SPINDRIFT_ON_EACH_BACKEND(ParticleSetup);

} // namespace
} // namespace spindrift::test
