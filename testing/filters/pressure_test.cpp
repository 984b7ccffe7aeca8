// The filters with little memory, and on several threads.
#include "testing/filters/filter_test.h"
#include "testing/support/all_filters.h"

#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <future>

namespace spindrift::test
{
namespace
{

using ::testing::AllOf;
using ::testing::HasSubstr;
using Pressure = FilterTest;
using CappedAddressSpace = FilterTest;

/// As on a machine with sixteen cores.
void onManyThreads(const std::function<void()>& work)
{
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 16);
  tbb::task_arena(16).execute(work);
}

class AddressSpaceCap
{
public:
  explicit AddressSpaceCap(rlim_t moreBytes)
  {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    getrlimit(RLIMIT_AS, &before_);
    const rlimit capped{ pages * sysconf(_SC_PAGESIZE) + moreBytes, before_.rlim_max };
    EXPECT_EQ(setrlimit(RLIMIT_AS, &capped), 0);
  }

  ~AddressSpaceCap() { setrlimit(RLIMIT_AS, &before_); }

private:
  rlimit before_{};
};

TEST_P(CappedAddressSpace, OversizedJobsAreRefusedUnstarted)
{
  const auto input = polyDataOf(scene.points);
  expectTrueResults(input);
  const auto large = polyDataOf(Random(1).box(4000000));
  {
    const AddressSpaceCap cap(200 << 20);
    setInput(large);
    density->SetSupportRadius(0.01);
    EXPECT_THAT(
      failure(density), AllOf(HasSubstr("not enough memory"), HasSubstr("the search needs")));
    setInput(polyDataOf(Random(1).box(500000)));
    pairs->SetRadius(0.1);
    EXPECT_THAT(failure(pairs), AllOf(HasSubstr("About 4"), HasSubstr("the free memory is 0.")));
  }
  pairs->SetRadius(0.2);
  density->SetSupportRadius(0.2);
  expectTrueResults(input);
}

TEST_P(CappedAddressSpace, NoThreadIsStartedWithoutRoomForIt)
{
  // A new process, whose threads have yet to start.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  // Exits with the number of threads.
  const auto update = [&](rlim_t mebibytes)
  {
    density->SetInputData(polyDataOf(Random(1).box(50000)));
    density->SetSupportRadius(0.05);
    const AddressSpaceCap cap(mebibytes << 20);
    for (int round = 0; round < 5; ++round)
    {
      density->Modified();
      if (updated(density)->GetNumberOfPoints() != 50000)
      {
        std::_Exit(100);
      }
    }
    std::_Exit(
      static_cast<int>(std::distance(std::filesystem::directory_iterator("/proc/self/task"), {})));
  };
  EXPECT_EXIT(onManyThreads([&] { update(40); }), ::testing::ExitedWithCode(1), "");
  const auto exitedWithFewThreads = [](int status)
  { return WIFEXITED(status) && WEXITSTATUS(status) <= 6; };
  EXPECT_EXIT(onManyThreads([&] { update(500); }), exitedWithFewThreads, "");
}

TEST_P(CappedAddressSpace, TheUpdateAfterAFailureWorksWhateverFailed)
{
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto failThenUpdate = [&](rlim_t kibibytes)
  {
    // A hang ends the process too.
    alarm(20);
    density->SetInputData(polyDataOf(Random(1).box(100000)));
    density->SetSupportRadius(0);
    {
      const AddressSpaceCap cap(kibibytes << 10);
      density->Update();
    }
    const AddressSpaceCap cap(150 << 20);
    density->Modified();
    std::_Exit(updated(density)->GetNumberOfPoints() == 100000 ? 0 : 1);
  };
  for (const rlim_t kibibytes : { 512, 1024, 3072, 6144, 8192 })
  {
    EXPECT_EXIT(failThenUpdate(kibibytes), ::testing::ExitedWithCode(0), "") << kibibytes;
  }
}

// CUDA reserves more address space than any cap leaves.
INSTANTIATE_TEST_SUITE_P(
  , CappedAddressSpace, ::testing::Values(Backend::CPU), ::testing::PrintToStringParamName());

TEST_P(Pressure, AnObserverMayAbortOneFilterAndUpdateAnother)
{
  const auto small = polyDataOf(Random(1).box(30000));
  pairs->SetInputData(small);
  pairs->SetRadius(0.05);
  updated(pairs);
  const std::string expected = pointBytesOf(pairs);
  density->SetInputData(polyDataOf(Random(2).box(200000)));
  density->SetSupportRadius(0.04);
  std::function<void()> observe = [&]
  {
    if (density->GetProgress() > 0 && !density->GetAbortExecute())
    {
      density->SetAbortExecuteAndUpdateTime();
      pairs->Modified();
      updated(pairs);
    }
  };
  vtkNew<vtkCallbackCommand> observer;
  observer->SetClientData(&observe);
  observer->SetCallback([](vtkObject*, unsigned long, void* function, void*)
    { (*static_cast<std::function<void()>*>(function))(); });
  density->AddObserver(vtkCommand::ProgressEvent, observer);
  for (int round = 0; round < 12; ++round)
  {
    density->AbortExecuteOff();
    onManyThreads([&] { updated(density); });
    ASSERT_TRUE(density->GetAbortExecute());
    ASSERT_TRUE(pointBytesOf(pairs) == expected) << round;
  }
}

TEST_P(Pressure, AnUpdateInACancelledTaskIsWhole)
{
  // Large enough for the GPU's transfers to use threads.
  density->SetInputData(polyDataOf(Random(1).box(400000)));
  density->SetSupportRadius(0.01);
  updated(density);
  const std::string expected = pointBytesOf(density);
  density->Modified();
  tbb::task_group group;
  group.run_and_wait(
    [&]
    {
      group.cancel();
      updated(density);
    });
  EXPECT_TRUE(pointBytesOf(density) == expected);
}

TEST_P(Pressure, ListsThatJustFitAreNotRefusedFromASample)
{
  // Each giant touches every sphere, and would make a sample that draws it look crowded.
  std::vector<double> radii(200000, 1e-6);
  std::fill_n(radii.begin(), 20, 2);
  const auto input = polyDataOf(Random(1).box(radii.size()), VTK_FLOAT);
  addArray(input->GetPointData(), "radius", radii);
  pairs->SetInputData(input);
  pairs->SetCriterion(vtkNeighborPairsFilter::CONTACT);
  pairs->SetRadiusArray("radius");
  pairs->SetMemoryLimit(0.075);
  updated(pairs);
  // The giants also touch each other, and no two grains do.
  EXPECT_EQ(pairs->GetPairsOutput()->GetNumberOfLines(), 20 * (radii.size() - 20) + 20 * 19 / 2);
}

TEST_P(CappedAddressSpace, ListsOfAFewOrManyGiantsAreRefusedFromASample)
{
  const auto input = polyDataOf(Random(1).box(400000), VTK_FLOAT);
  pairs->SetInputData(input);
  pairs->SetCriterion(vtkNeighborPairsFilter::CONTACT);
  pairs->SetRadiusArray("radius");
  for (const auto& [giants, estimate] : { std::pair{ 85, "About 3" }, { 3750, "About 1" } })
  {
    std::vector<double> radii(input->GetNumberOfPoints(), 1e-6);
    std::fill_n(radii.begin(), giants, 2);
    addArray(input->GetPointData(), "radius", radii);
    const AddressSpaceCap cap(300 << 20);
    EXPECT_THAT(failure(pairs), HasSubstr(estimate));
  }
}

TEST_P(Pressure, DeviceMemoryLimitCutsAJobIntoPieces)
{
  setInput(ballWithValues(30));
  pairs->SetRadius(1.5);
  const PairSet whole = foundPairs();
  pairs->SetDeviceMemoryLimit(0.002);
  EXPECT_TRUE(foundPairs() == whole);
  EXPECT_EQ(std::string(pairs->GetRunReport()).find(" pieces") != std::string::npos,
    GetParam() == Backend::GPU);
  pairs->SetDeviceMemoryLimit(-1);
  EXPECT_THAT(failure(pairs), HasSubstr("DeviceMemoryLimit is -1"));
}

TEST_P(Pressure, FiltersOnTwoThreadsDoNotDisturbEachOther)
{
  const auto resultsFor = [](int radius, Backend backend)
  {
    std::string bytes;
    for (int round = 0; round < 3; ++round)
    {
      for (const auto& filter : allFilters(ballWithValues(radius), backend))
      {
        EXPECT_EQ(filter->GetExecutive()->Update(), 1);
        bytes += pointBytesOf(filter);
      }
    }
    return bytes;
  };
  // On the GPU, large enough to share the pinned buffers.
  const int radius = GetParam() == Backend::GPU ? 30 : 10;
  const std::string first = resultsFor(radius, GetParam());
  const std::string second = resultsFor(radius + 1, GetParam());
  auto other = std::async(std::launch::async, resultsFor, radius + 1, GetParam());
  EXPECT_TRUE(resultsFor(radius, GetParam()) == first);
  EXPECT_TRUE(other.get() == second);
}

SPINDRIFT_ON_EACH_BACKEND(Pressure);

} // namespace
} // namespace spindrift::test
