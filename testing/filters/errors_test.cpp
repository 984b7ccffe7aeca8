// A failed update says why, leaves empty outputs, and does not harm the next one.
#include "testing/filters/filter_test.h"

#include <vtkInformation.h>
#include <vtkPassThrough.h>

namespace spindrift::test
{
namespace
{

using ::testing::AllOf;
using ::testing::HasSubstr;
using Errors = FilterTest;

TEST_P(Errors, BadRadii)
{
  const auto input = polyDataOf(scene.points);
  for (const double bad : { -1.0, kNaN, kInfinity })
  {
    expectTrueResults(input);
    pairs->SetRadius(bad);
    density->SetSupportRadius(bad);
    EXPECT_THAT(failure(pairs), HasSubstr(": Radius is"));
    EXPECT_THAT(failure(density), HasSubstr("SupportRadius is"));
    pairs->SetRadius(0.2);
    density->SetSupportRadius(0.2);
  }
  expectTrueResults(input);
}

TEST_P(Errors, ReachOnlyTheConsumersThatStillExist)
{
  setInput(polyDataOf(scene.points));
  const auto consumerOf = [](vtkAlgorithm* producer)
  {
    auto consumer = vtkSmartPointer<vtkPassThrough>::New();
    consumer->SetInputConnection(producer->GetOutputPort());
    return consumer;
  };
  const auto pointsOf = [](vtkAlgorithm* filter)
  { return filter->GetOutputDataObject(0)->GetNumberOfElements(vtkDataObject::POINT); };
  const auto near = consumerOf(density);
  consumerOf(density)->Update();
  consumerOf(near)->Update();
  const auto far = consumerOf(near);
  far->Update();
  // These two are deleted before any update has seen them.
  consumerOf(density);
  consumerOf(near);
  EXPECT_GT(pointsOf(far), 0);

  density->SetMass(-1);
  EXPECT_THAT(failure(density), HasSubstr("Mass is"));
  EXPECT_EQ(pointsOf(near), 0);
  EXPECT_EQ(pointsOf(far), 0);

  // Neither they, nor another holder of the output, hide a later consumer or revive a deleted one.
  const vtkSmartPointer<vtkInformation> held = density->GetOutputInformation(0);
  density->SetMass(1);
  const auto later = consumerOf(density);
  later->Update();
  consumerOf(density);
  density->SetMass(-1);
  EXPECT_THAT(failure(density), HasSubstr("Mass is"));
  EXPECT_EQ(pointsOf(later), 0);
}

TEST_P(Errors, BadArraysAreNamedAndNeverReplaced)
{
  const auto input = polyDataOf(scene.points);
  addArray(input->GetPointData(), "vector", std::vector<double>(1800, 1), VTK_FLOAT, 3);
  addArray(input->GetPointData(), "negative", std::vector<double>(600, -2));
  addArray(input->GetPointData(), "short", { 1, 2 });
  setInput(input);
  pairs->SetCriterion(vtkNeighborPairsFilter::CONTACT);
  EXPECT_THAT(failure(pairs), HasSubstr("RadiusArray is None"));
  const std::array<std::pair<std::string, std::string>, 4> cases{ { { "mispelt", "is not a" },
    { "vector", "has 3 components" }, { "negative", "holds -2" }, { "short", "has 2 values" } } };
  for (const auto& [name, cause] : cases)
  {
    const auto explains = AllOf(HasSubstr('"' + name + '"'), HasSubstr(cause));
    pairs->SetRadiusArray(name.c_str());
    EXPECT_THAT(failure(pairs), AllOf(HasSubstr("RadiusArray"), explains));
    density->SetMassArray(name.c_str());
    EXPECT_THAT(failure(density), AllOf(HasSubstr("MassArray"), explains));
    density->SetMassArray(nullptr);
    density->SetSupportRadiusArray(name.c_str());
    EXPECT_THAT(failure(density), AllOf(HasSubstr("SupportRadiusArray"), explains));
    density->SetSupportRadiusArray(nullptr);
  }
  expectTrueDensity(updated(density));
  density->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_CELLS, "negative");
  EXPECT_THAT(failure(density), HasSubstr("Choose a point array"));
}

TEST_P(Errors, ValuesThatNoMenuOffers)
{
  setInput(polyDataOf(scene.points));
  density->SetMass(-3);
  EXPECT_THAT(failure(density), HasSubstr("Mass is -3"));
  density->SetResultArrayName("NeighborCount");
  EXPECT_THAT(failure(density), HasSubstr("ResultArrayName"));
  pairs->SetBackend(3);
  EXPECT_THAT(failure(pairs), HasSubstr("Backend is 3"));
  pairs->SetMaximumMeanNeighbors(0);
  EXPECT_THAT(failure(pairs), HasSubstr("MaximumMeanNeighbors is 0"));
  pairs->SetMemoryLimit(-1);
  EXPECT_THAT(failure(pairs), HasSubstr("MemoryLimit is -1"));
  pairs->SetCriterion(3);
  EXPECT_THAT(failure(pairs), HasSubstr("Criterion is 3"));
}

TEST_P(Errors, TooManyPairsAreRefusedBeforeAllocating)
{
  setInput(polyDataOf(std::vector<Point>(65600, { 1, 2, 3 }), VTK_FLOAT));
  pairs->SetMaximumMeanNeighbors(1e5);
  pairs->SetMemoryLimit(1);
  EXPECT_THAT(failure(pairs),
    AllOf(HasSubstr("2151647200 pairs need 77459299200 bytes"), HasSubstr("smaller radius"),
      HasSubstr("counts alone")));
}

TEST_P(Errors, OnePieceOfSeveralGivesAWarning)
{
  setInput(polyDataOf(scene.points));
  density->UpdatePiece(0, 3, 0);
  EXPECT_THAT(messages, ::testing::ElementsAre(HasSubstr("split into 3 pieces")));
}

TEST_P(Errors, AnAbortLeavesNothingAndTheNextUpdateIsRight)
{
  const auto input = polyDataOf(scene.points);
  setInput(input);
  for (vtkSpindriftFilter* filter : filters())
  {
    expectAbortable(filter);
  }
  expectTrueResults(input);
  EXPECT_THAT(messages, ::testing::IsEmpty());
}

TEST_P(Errors, AFailureEmptiesWhatFollowsAndTheNextUpdateFillsIt)
{
  density->SetInputData(polyDataOf(scene.points));
  vtkNew<vtkPassThrough> next;
  next->SetInputConnection(density->GetOutputPort());
  pairs->SetInputConnection(next->GetOutputPort());
  EXPECT_EQ(foundPairs(), truePairs());
  density->SetMass(-1);
  EXPECT_THAT(failure(pairs), HasSubstr("Mass is -1"));
  EXPECT_EQ(next->GetOutputDataObject(0)->GetNumberOfElements(vtkDataObject::POINT), 0);
  density->SetMass(1);
  EXPECT_EQ(foundPairs(), truePairs());
}

SPINDRIFT_ON_EACH_BACKEND(Errors);

} // namespace
} // namespace spindrift::test
