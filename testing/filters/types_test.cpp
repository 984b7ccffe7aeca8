// TypeArray, QueryTypes and SourceTypes.
#include "testing/filters/filter_test.h"
#include "testing/support/all_filters.h"

#include <vtkStringArray.h>
#include <vtkTable.h>

namespace spindrift::test
{
namespace
{

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::NanSensitiveDoubleNear;

class Types : public FilterTest
{
protected:
  /// Point i has the type i % 4 - 1.
  static vtkSmartPointer<vtkPolyData> withTypes(vtkSmartPointer<vtkPolyData> data)
  {
    std::vector<double> types(data->GetNumberOfPoints());
    for (std::size_t id = 0; id < types.size(); ++id)
    {
      types[id] = static_cast<double>(id % 4) - 1;
    }
    addArray(data->GetPointData(), "type", types, VTK_SHORT);
    return data;
  }

  static void choose(
    vtkSpindriftFilter* filter, const std::vector<int>& queries, const std::vector<int>& sources)
  {
    filter->SetTypeArray("type");
    filter->SetQueryTypes(queries);
    filter->SetSourceTypes(sources);
  }
};

TEST_P(Types, GiveEachPointItsRole)
{
  const auto input = withTypes(polyDataOf(scene.points));
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    scene.roles.push_back(
      std::array{ Role::Query, Role::Particle, Role::Source, Role::Hidden }[id % 4]);
  }
  for (vtkSpindriftFilter* filter : filters())
  {
    choose(filter, { -1, 0 }, { 1, 0, 77 });
  }
  expectTrueResults(input);
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(Types, OneTypeGivesWhatItsPointsAloneGive)
{
  const std::vector<Point> points = Random(1).box(8000, {}, { 12, 12, 12 });
  const auto mixed = withTypes(withValues(points));
  std::vector<Point> chosen;
  std::vector<double> values;
  for (std::size_t id = 2; id < points.size(); id += 4)
  {
    chosen.push_back(points[id]);
    values.push_back(
      mixed->GetPointData()->GetArray("value")->GetTuple1(static_cast<vtkIdType>(id)));
  }
  const auto alone = polyDataOf(chosen, VTK_FLOAT);
  addArray(alone->GetPointData(), "value", values, VTK_FLOAT);

  const auto ofMixed = allFilters(mixed, GetParam());
  const auto ofAlone = allFilters(alone, GetParam());
  for (std::size_t index = 0; index < ofMixed.size(); ++index)
  {
    SCOPED_TRACE(ofMixed[index]->GetClassName());
    choose(ofMixed[index], { 1 }, { 1 });
    auto* found = updated<vtkDataObject>(ofMixed[index]);
    auto* expected = updated<vtkDataObject>(ofAlone[index]);
    const int kind = expected->IsA("vtkTable") != 0 ? vtkDataObject::ROW : vtkDataObject::POINT;
    const std::size_t size = expected->GetNumberOfElements(kind);
    const std::size_t step = found->GetNumberOfElements(kind) / size;
    vtkFieldData* arrays = expected->GetAttributesAsFieldData(kind);
    for (int array = 0; array < arrays->GetNumberOfArrays(); ++array)
    {
      const char* name = arrays->GetArrayName(array);
      const auto right = valuesOf(arrays, name);
      const auto all = valuesOf(found->GetAttributesAsFieldData(kind), name);
      const std::size_t width = right.size() / size;
      for (std::size_t place = 0; place < right.size(); ++place)
      {
        const std::size_t tuple = place / width * step + step / 2;
        ASSERT_THAT(all.at(tuple * width + place % width),
          NanSensitiveDoubleNear(right[place], 2e-5 * std::fmax(1, std::fabs(right[place]))))
          << name << " " << place;
      }
    }
  }
}

TEST_P(Types, OtherPointsGetTheResultsOfHiddenOnes)
{
  const auto input = withTypes(ballWithValues(6));
  const auto hiding = ballWithValues(6);
  std::vector<double> ghosts(hiding->GetNumberOfPoints(), 0);
  ghosts[0] = vtkDataSetAttributes::HIDDENPOINT;
  addArray(hiding->GetPointData(), "vtkGhostType", ghosts, VTK_UNSIGNED_CHAR);
  const auto typed = allFilters(input, GetParam());
  const auto hidden = allFilters(hiding, GetParam());
  for (std::size_t index = 0; index < typed.size(); ++index)
  {
    if (typed[index]->IsA("vtkSpindriftFieldFilter") != 0 ||
      typed[index]->IsA("vtkRadialDistributionFilter") != 0)
    {
      continue;
    }
    choose(typed[index], { 0, 1 }, {});
    vtkPointData* found = updated(typed[index])->GetPointData();
    vtkPointData* expected = updated(hidden[index])->GetPointData();
    for (int array = 0; array < found->GetNumberOfArrays(); ++array)
    {
      if (const char* name = found->GetArrayName(array); name != std::string("type"))
      {
        EXPECT_THAT(
          valuesOf(found, name)[0], NanSensitiveDoubleNear(valuesOf(expected, name)[0], 0))
          << name;
      }
    }
  }
}

TEST_P(Types, SourcesLinkAClusterAcrossAPeriodicBoxAndAddNothingToIt)
{
  // A chain along x from 7 to 15 in a box of 10, of queries and sources by turns.
  const auto input = polyDataOf(lattice({ 9, 1, 1 }, 1, { 7, 0, 0 }));
  addArray(input->GetPointData(), "type", { 1, 2, 1, 2, 1, 2, 1, 2, 2 });
  vtkNew<vtkParticleClustersFilter> clusters;
  listenTo(clusters);
  clusters->SetBackend(static_cast<int>(GetParam()));
  clusters->SetInputData(input);
  clusters->SetRadius(1.1);
  clusters->SetPeriodic(1, 0, 0);
  clusters->SetPeriodicBox(0.5, 10.5, 0, 0, 0, 0);
  choose(clusters, { 1 }, { 2 });
  EXPECT_THAT(valuesOf(updated(clusters)->GetPointData(), "ClusterId"),
    ElementsAre(0, -1, 0, -1, 0, -1, 0, -1, -1));
  EXPECT_THAT(valuesOf(clusters->GetTableOutput()->GetRowData(), "Count"), ElementsAre(4));
  EXPECT_THAT(
    valuesOf(clusters->GetTableOutput()->GetRowData(), "Centroid"), ElementsAre(10, 0, 0));
  EXPECT_THAT(valuesOf(clusters->GetTableOutput()->GetRowData(), "EquivalentDiameter"),
    ElementsAre(::testing::IsNan()));
  EXPECT_THAT(messages, ElementsAre(HasSubstr("set ParticleVolume")));
}

TEST_P(Types, ResampleFollowsAChangeAndTakesItsQueriesFromTheTarget)
{
  const auto input = withTypes(ballWithValues(6));
  vtkNew<vtkSPHResampleFilter> resample;
  listenTo(resample);
  resample->SetBackend(static_cast<int>(GetParam()));
  resample->SetInputData(input);
  resample->SetTargetData(withTypes(polyDataOf(lattice({ 4, 1, 1 }, 0.5))));
  resample->AddPointArray("type");
  for (const int source : { 1, 2 })
  {
    choose(resample, { 0 }, { source });
    const auto zero = ::testing::DoubleEq(0);
    EXPECT_THAT(valuesOf(updated(resample)->GetPointData(), "type"),
      ElementsAre(zero, ::testing::DoubleNear(source, 1e-12), zero, zero));
    EXPECT_THAT(
      valuesOf(updated(resample)->GetPointData(), "vtkValidPointMask"), ElementsAre(0, 1, 0, 0));
  }
  resample->SetTargetData(polyDataOf({ { 0, 0, 0 } }));
  EXPECT_THAT(failure(resample), AllOf(HasSubstr("target"), HasSubstr("use SourceTypes")));
}

TEST_P(Types, AreNotInterpolatedByDefault)
{
  const auto input = ballWithValues(4);
  addArray(input->GetPointData(), "type", std::vector<double>(input->GetNumberOfPoints(), 1));
  vtkNew<vtkSPHResampleFilter> resample;
  resample->SetBackend(static_cast<int>(GetParam()));
  resample->SetInputData(input);
  resample->SetTargetData(withTypes(polyDataOf(lattice({ 4, 1, 1 }, 0.5))));
  choose(resample, {}, { 1 });
  EXPECT_THAT(valuesOf(updated(resample)->GetPointData(), "type"), ElementsAre(-1, 0, 1, 2));
}

TEST_P(Types, MistakesAreNamed)
{
  const auto input = withTypes(polyDataOf(scene.points));
  setInput(input);
  density->SetSourceTypes({ 5 });
  EXPECT_THAT(failure(density), AllOf(HasSubstr("SourceTypes"), HasSubstr("TypeArray is None")));
  density->SetTypeArray("kind");
  EXPECT_THAT(failure(density), HasSubstr("TypeArray \"kind\" is not"));
  std::vector<double> kinds(scene.points.size(), 5);
  kinds[7] = 0.5;
  addArray(input->GetPointData(), "kind", kinds);
  EXPECT_THAT(failure(density), HasSubstr("0.5 at point 7"));
  kinds[7] = kInfinity;
  addArray(input->GetPointData(), "kind", kinds);
  EXPECT_THAT(failure(density), HasSubstr("inf at point 7"));
  vtkNew<vtkStringArray> elements;
  elements->SetName("kind");
  elements->SetNumberOfValues(input->GetNumberOfPoints());
  input->GetPointData()->AddArray(elements);
  EXPECT_THAT(failure(density), HasSubstr("holds text"));

  messages.clear();
  density->SetTypeArray("type");
  EXPECT_THAT(valuesOf(updated(density)->GetPointData(), "NeighborCount"),
    AllOf(::testing::SizeIs(600), Each(0)));
  EXPECT_THAT(messages, ElementsAre(AllOf(HasSubstr("SourceTypes"), HasSubstr("from -1 to 2"))));
}

TEST_P(Types, TheForecastCountsThePairsOfQueriesAndSources)
{
  setInput(withTypes(polyDataOf(lattice({ 40, 1, 1 }, 1))));
  pairs->SetRadius(1);
  choose(pairs, { 0 }, { -1, 1 });
  pairs->SetDryRun(vtkSpindriftFilter::FORECAST);
  updated(pairs);
  EXPECT_THAT(pairs->GetForecastText(), HasSubstr("about 2 neighbors per point, 20 pairs"));
}

SPINDRIFT_ON_EACH_BACKEND(Types);

} // namespace
} // namespace spindrift::test
