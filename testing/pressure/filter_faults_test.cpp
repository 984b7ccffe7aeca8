// Each large allocation of an update fails in turn.
#include "testing/filters/filter_test.h"
#include "testing/pressure/host_allocator.h"
#include "testing/support/all_filters.h"

#include <vtkDamBreakSource.h>
#include <vtkMultiBlockDataSet.h>

namespace spindrift::test
{
namespace
{

class FilterFaults : public FilterTest
{
protected:
  /// forget() makes the next update run. VTK repeats not even a failed one by itself.
  void expectSurvival(vtkAlgorithm* algorithm, const std::function<void()>& forget)
  {
    SCOPED_TRACE(algorithm->GetClassName());
    listenTo(algorithm);
    ASSERT_EQ(algorithm->GetExecutive()->Update(), 1);
    const std::string expected = pointBytesOf(algorithm);
    const auto attempt = [&]
    {
      forget();
      int succeeded = 0;
      largeBlocks.during([&] { succeeded = algorithm->GetExecutive()->Update(); });
      if (succeeded == 0)
      {
        EXPECT_THAT(messages, ::testing::Contains(::testing::HasSubstr("not enough memory")));
        EXPECT_EQ(pointBytesOf(algorithm), "");
        forget();
        EXPECT_EQ(algorithm->GetExecutive()->Update(), 1);
      }
      EXPECT_TRUE(pointBytesOf(algorithm) == expected);
      messages = std::vector<std::string>();
    };
    EXPECT_GT(largeBlocks.strikeEachCallOf(attempt), 3);
    // The first round has made what VTK keeps for good.
    const std::int64_t allocations = liveAllocations();
    largeBlocks.strikeEachCallOf(attempt);
    EXPECT_LE(liveAllocations(), allocations);
  }
};

TEST_P(FilterFaults, AnUpdateSaysSoAndTheNextIsRight)
{
  const auto input = ballWithValues(7);
  for (const auto& filter : allFilters(input, GetParam()))
  {
    expectSurvival(filter, [&] { input->Modified(); });
  }
}

TEST_P(FilterFaults, SoDoesOneOfSeveralBlocks)
{
  const auto target = ballWithValues(7);
  vtkNew<vtkMultiBlockDataSet> input;
  input->SetBlock(0, ballWithValues(7));
  input->SetBlock(1, ballWithValues(3));
  for (const auto& filter : allFilters(target, GetParam()))
  {
    filter->SetInputData(input);
    expectSurvival(filter, [&] { input->Modified(); });
  }
}

TEST_P(FilterFaults, SoDoesTheDamBreak)
{
  vtkNew<vtkDamBreakSource> source;
  source->SetSpacing(0.025);
  source->SetBackend(static_cast<int>(GetParam()));
  // Another device starts the run anew.
  expectSurvival(source, [&] { source->SetDevice(-1 - source->GetDevice()); });
}

// The CUDA driver has its own use for malloc.
INSTANTIATE_TEST_SUITE_P(
  , FilterFaults, ::testing::Values(Backend::CPU), ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test
