// What goes wrong on one rank ends the update on all. CTest's time-out catches a hang.
#include "cpu/free_memory.h"
#include "testing/parallel/spread.h"
#include "testing/support/backends.h"
#include "testing/support/polymers.h"

#include <tbb/task_arena.h>
#include <vtkCallbackCommand.h>
#include <vtkDamBreakSource.h>
#include <vtkDummyController.h>
#include <vtkExecutive.h>
#include <vtkImageData.h>
#include <vtkNeighborPairsFilter.h>
#include <vtkParticleClustersFilter.h>
#include <vtkSPHDensityFilter.h>
#include <vtkTable.h>

#include <thread>

namespace spindrift::test
{
namespace
{

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class RankFailures : public ::testing::Test
{
protected:
  RankFailures()
  {
    density->SetInputData(input);
    density->SetSupportRadius(2);
    density->SetMass(1);
    listenTo(density);
  }

  void listenTo(vtkAlgorithm* algorithm)
  {
    algorithm->AddObserver(vtkCommand::ErrorEvent, this, &RankFailures::note);
    algorithm->AddObserver(vtkCommand::WarningEvent, this, &RankFailures::note);
    algorithm->GetExecutive()->AddObserver(
      vtkCommand::ErrorEvent, this, &RankFailures::noteFromExecutive);
  }

  static bool isLast() { return thisRank() == allRanks() - 1; }
  static int update(vtkAlgorithm* algorithm)
  {
    return algorithm->UpdatePiece(thisRank(), allRanks(), 0);
  }

  static vtkIdType pointsOf(vtkAlgorithm* algorithm)
  {
    return algorithm->GetOutputDataObject(0)->GetNumberOfElements(vtkDataObject::POINT);
  }

  template <class Matcher>
  void expectOneMessage(const Matcher& matcher)
  {
    if (thisRank() == 0)
    {
      EXPECT_THAT(messages, ElementsAre(matcher));
    }
    else
    {
      EXPECT_THAT(messages, IsEmpty());
      EXPECT_EQ(fromExecutives, 0);
    }
    messages.clear();
  }

  template <class Matcher>
  void expectFailure(vtkAlgorithm* algorithm, const Matcher& matcher)
  {
    EXPECT_EQ(update(algorithm), 0);
    EXPECT_EQ(pointsOf(algorithm), 0);
    expectOneMessage(matcher);
  }

  void expectRecovery(vtkAlgorithm* algorithm)
  {
    EXPECT_EQ(update(algorithm), 1);
    EXPECT_EQ(pointsOf(algorithm), input->GetNumberOfPoints());
    EXPECT_THAT(messages, IsEmpty());
  }

  vtkSmartPointer<vtkPolyData> input = vtkPolyData::SafeDownCast(
    Spread(jittered(lattice({ 48, 8, 8 }, 1), 0.2), VTK_DOUBLE, Distribution::Slabs).own());
  vtkNew<vtkSPHDensityFilter> density;
  std::vector<std::string> messages;
  int fromExecutives = 0;

private:
  void note(vtkObject* /*caller*/, unsigned long /*event*/, void* message)
  {
    messages.emplace_back(static_cast<const char*>(message));
  }

  void noteFromExecutive() { ++fromExecutives; }
};

TEST_F(RankFailures, ABadValueOrAMissingArray)
{
  const std::string rank = allRanks() > 1 ? "On rank " + std::to_string(allRanks() - 1) : "";
  density->SetMassArray("mass");
  input->GetPointData()->GetArray("mass")->SetTuple1(5, isLast() ? -1 : 1);
  expectFailure(density, AllOf(HasSubstr(rank), HasSubstr("holds -1 at point 5")));

  input->GetPointData()->RemoveArray(isLast() ? "mass" : "radius");
  density->Modified();
  expectFailure(density, AllOf(HasSubstr(rank), HasSubstr("\"mass\" is not")));
  density->SetMassArray(nullptr);
  expectRecovery(density);
}

TEST_F(RankFailures, ARefusalLateInTheUpdate)
{
  vtkNew<vtkNeighborPairsFilter> pairs;
  listenTo(pairs);
  pairs->SetInputData(input);
  pairs->SetMemoryLimit(isLast() ? 1e-6 : 0);
  expectFailure(pairs, HasSubstr("MemoryLimit"));
  pairs->SetMemoryLimit(1);
  expectRecovery(pairs);
}

TEST_F(RankFailures, TheMeanNeighborsAreThoseOfTheWholeCloud)
{
  // One rank's particles have 199 neighbors each, and the rest have none.
  std::vector<Point> points = lattice({ 1000, 1, 1 }, 10);
  std::fill_n(points.begin(), 200, Point{});
  input = vtkPolyData::SafeDownCast(Spread(points, VTK_DOUBLE, Distribution::Slabs).own());
  density->SetInputData(input);
  density->SetMaximumMeanNeighbors(39);
  expectFailure(density, HasSubstr("about 39.4 neighbors"));
  density->SetMaximumMeanNeighbors(40);
  expectRecovery(density);
}

TEST_F(RankFailures, AHopelessRadiusIsRefusedBeforeAnyHalo)
{
  density->SetInputData(polyDataOf(Random(thisRank()).box(200000)));
  expectFailure(density, HasSubstr("MaximumMeanNeighbors"));
  EXPECT_LT(density->GetNumberOfBytesSent(), 400000);
}

TEST_F(RankFailures, AnAbort)
{
  vtkNew<vtkCallbackCommand> aborter;
  aborter->SetCallback(
    [](vtkObject* caller, unsigned long /*event*/, void* /*client*/, void* /*call*/)
    { vtkAlgorithm::SafeDownCast(caller)->SetAbortExecuteAndUpdateTime(); });
  if (isLast())
  {
    density->AddObserver(vtkCommand::ProgressEvent, aborter);
  }
  update(density);
  EXPECT_EQ(pointsOf(density), 0);
  density->RemoveObserver(aborter);
  density->SetAbortExecute(0);
  density->Modified();
  expectRecovery(density);
}

TEST_F(RankFailures, AnInputThatFailsOnOneRank)
{
  // With a controller of its own, it fails there alone, as a reader would.
  vtkNew<vtkSPHDensityFilter> upstream;
  vtkNew<vtkDummyController> alone;
  upstream->SetController(alone);
  upstream->SetInputData(input);
  upstream->SetMass(isLast() ? -1 : 1);
  listenTo(upstream);
  density->SetInputConnection(upstream->GetOutputPort());
  EXPECT_EQ(update(density), 0);
  EXPECT_EQ(
    std::count_if(messages.begin(), messages.end(), ::testing::Matches(HasSubstr("Mass is -1"))),
    isLast() ? 1 : 0);
}

TEST_F(RankFailures, AWarningIsGivenOnceForAll)
{
  input->GetPoints()->SetPoint(0, kNaN, 0, 0);
  EXPECT_EQ(update(density), 1);
  expectOneMessage(HasSubstr("infinite coordinate: " + std::to_string(allRanks())));
}

TEST_F(RankFailures, TheDamBreakRunsOnTheFirstRankAndFailsOnAll)
{
  vtkNew<vtkDamBreakSource> source;
  listenTo(source);
  source->SetSpacing(0.05);
  source->SetCheckpointMemory(-1);
  density->SetInputConnection(source->GetOutputPort());
  density->SetSupportRadius(0);
  density->SetMass(0);
  expectFailure(density, HasSubstr("CheckpointMemory"));

  source->SetCheckpointMemory(1);
  // The second time is the one that the first snaps to.
  for (const double time : { 0.0401, 0.04, 0.0 })
  {
    EXPECT_EQ(density->UpdateTimeStep(time, thisRank(), allRanks(), 0), 1);
    EXPECT_EQ(pointsOf(density), thisRank() == 0 ? 400 : 0);
    EXPECT_EQ(source->GetStepsTaken() > 0, thisRank() == 0);
  }
  vtkDataSet* output = density->GetPolyDataOutput();
  EXPECT_THAT(valuesOf(output->GetFieldData(), "SpindriftRadius"), ElementsAre(0.2));
  const auto all = gathered(valuesOf(output->GetPointData(), "SPHDensity"));
  EXPECT_NEAR(*std::max_element(all.begin(), all.end()), 1000, 10);
}

TEST_F(RankFailures, AChosenControllerNeedsNoPieces)
{
  EXPECT_EQ(density->GetExecutive()->Update(), 1);
  EXPECT_EQ(density->GetNumberOfHaloPoints(), 0);
  density->SetController(world());
  EXPECT_EQ(density->GetExecutive()->Update(), 1);
  // Two layers on each side, and some of a third.
  EXPECT_EQ(density->GetNumberOfHaloPoints() > 64, allRanks() > 1);
  EXPECT_LE(density->GetNumberOfHaloPoints(), 2 * 3 * 64);
}

TEST_F(RankFailures, TheRanksOfAMachineDivideItsCores)
{
  int threads = 0;
  vtkNew<vtkCallbackCommand> counter;
  counter->SetClientData(&threads);
  counter->SetCallback(
    [](vtkObject* /*caller*/, unsigned long /*event*/, void* found, void* progress)
    {
      // The executive reports 0 and 1, from outside the work.
      if (const double share = *static_cast<double*>(progress); share > 0 && share < 0.99)
      {
        *static_cast<int*>(found) = tbb::this_task_arena::max_concurrency();
      }
    });
  density->AddObserver(vtkCommand::ProgressEvent, counter);
  EXPECT_EQ(update(density), 1);
  const auto all = gathered({ static_cast<double>(threads) });
  EXPECT_GE(threads, 1);
  EXPECT_LE(std::reduce(all.begin(), all.end()),
    std::max<double>(allRanks(), std::thread::hardware_concurrency()));
}

TEST_F(RankFailures, TheRanksOfAMachineDivideItsMemory)
{
  // Its points would take 48 GiB on the first rank, and it holds none itself.
  vtkNew<vtkImageData> image;
  image->SetDimensions(thisRank() == 0 ? 1290 : 0, 1290, 1290);
  const double share = freeHostBytes(allRanks()) / (1 << 30);
  if (gathered({ share })[0] > 40)
  {
    GTEST_SKIP() << "The largest input would fit in this machine's memory.";
  }
  density->SetInputData(image);
  EXPECT_EQ(update(density), 0);
  if (thisRank() == 0)
  {
    ASSERT_THAT(messages, ElementsAre(HasSubstr("needs 48 GiB, and ")));
    const double free = std::stod(messages[0].substr(messages[0].find("GiB, and ") + 9));
    EXPECT_NEAR(
      messages[0].find("MiB") == std::string::npos ? free : free / 1024, share, 0.2 * share);
  }
}

TEST_F(RankFailures, APolymerIsUnwrappedAcrossRanks)
{
  vtkNew<vtkParticleClustersFilter> clusters;
  clusters->SetPeriodic(1, 1, 1);
  clusters->SetPeriodicBox(0, 5, 0, 5, 0, 5);
  clusters->SetRadius(0.11);
  clusters->SetMass(1);
  for (std::uint64_t seed = 0; seed < 8; ++seed)
  {
    const std::vector<Point> chain = polymer(seed);
    const std::vector<Point> beads = wrapped(chain);
    const auto startOf = [&](int rank) { return beads.begin() + 400 * rank / allRanks(); };
    clusters->SetInputData(polyDataOf({ startOf(thisRank()), startOf(thisRank() + 1) }));
    EXPECT_EQ(update(clusters), 1);
    EXPECT_THAT(gathered(valuesOf(clusters->GetTableOutput()->GetRowData(), "Centroid")),
      ::testing::Pointwise(::testing::DoubleNear(1e-9), wrapped({ meanOf(chain) })[0]));
  }
}

TEST_F(RankFailures, AnOutliersReachDoesNotGatherTheCloud)
{
  density->SetTargetNeighbors(20);
  const auto haloAt = [&](std::size_t size)
  {
    density->SetInputData(Spread(plummerSphere(size, 1), VTK_FLOAT, Distribution::ById).own());
    EXPECT_EQ(update(density), 1);
    const auto halos = gathered({ static_cast<double>(density->GetNumberOfHaloPoints()) });
    return std::reduce(halos.begin(), halos.end());
  };
  // With eight times the points, a surface has four times as many.
  const double small = haloAt(20000);
  EXPECT_LE(haloAt(160000), 5 * small);
}

} // namespace
} // namespace spindrift::test
