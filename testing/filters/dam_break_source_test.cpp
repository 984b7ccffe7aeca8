#include "testing/filters/filter_test.h"

#include <vtkCallbackCommand.h>
#include <vtkDamBreakSource.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>
#include <vtksys/SystemInformation.hxx>

namespace spindrift::test
{
namespace
{

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class DamBreakSource : public FilterTest
{
protected:
  DamBreakSource()
  {
    source->SetSpacing(0.1);
    source->SetBackend(static_cast<int>(GetParam()));
    listenTo(source);
  }

  vtkPolyData* fluidAt(double time)
  {
    EXPECT_EQ(source->UpdateTimeStep(time), 1) << ::testing::PrintToString(messages);
    return source->GetOutput();
  }

  std::vector<double> velocitiesAt(double time)
  {
    return valuesOf(fluidAt(time)->GetPointData(), "Velocity");
  }

  std::vector<double> column(const char* name) const
  {
    return valuesOf(source->GetGaugesOutput()->GetRowData(), name);
  }

  vtkNew<vtkDamBreakSource> source;
};

TEST_P(DamBreakSource, GivesTheFluidTheTankAndTheGauges)
{
  source->SetCase(vtkDamBreakSource::KLEEFSMAN_3D);
  EXPECT_EQ(source->GetParticleCount(), 12 * 10 * 6);
  vtkPolyData* fluid = fluidAt(0.04);
  EXPECT_EQ(fluid->GetNumberOfPoints(), 720);
  EXPECT_EQ(fluid->GetNumberOfVerts(), 720);
  EXPECT_STREQ(fluid->GetPointData()->GetGlobalIds()->GetName(), "Id");
  EXPECT_EQ(valuesOf(fluid->GetPointData(), "Id")[719], 719);
  EXPECT_THAT(valuesOf(fluid->GetPointData(), "Density"), Each(::testing::DoubleNear(1000, 10)));
  const double mass = 1000 * 1.228 * 0.55 / 720;
  EXPECT_THAT(valuesOf(fluid->GetPointData(), "Mass"), Each(::testing::DoubleNear(mass, 1e-6)));
  EXPECT_NEAR(valuesOf(fluid->GetFieldData(), "SpindriftMass")[0], mass, 1e-12);
  EXPECT_EQ(valuesOf(fluid->GetFieldData(), "SpindriftSpacing")[0], 0.1);
  EXPECT_DOUBLE_EQ(valuesOf(fluid->GetFieldData(), "SpindriftRadius")[0], 0.3);

  vtkPolyData* solids = source->GetOutput(1);
  EXPECT_THAT(
    std::vector(solids->GetBounds(), solids->GetBounds() + 6), ElementsAre(0, 3.22, 0, 1, 0, 1));
  EXPECT_THAT(
    valuesOf(solids->GetCellData(), "Obstacle"), ElementsAre(0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1));

  std::string names;
  for (vtkIdType index = 0; index < source->GetGaugesOutput()->GetNumberOfColumns(); ++index)
  {
    names += std::string(source->GetGaugesOutput()->GetColumnName(index)) + " ";
  }
  EXPECT_EQ(names,
    "Time Front H1 H2 H3 H4 P1 P2 P3 P4 P5 P6 P7 P8 KineticEnergy PotentialEnergy ElasticEnergy "
    "Force1 Moment1 ");
}

TEST_P(DamBreakSource, TimesAreSnappedAndClampedAndTheGaugesEndAtThePresent)
{
  source->SetEndTime(0.045);
  for (const auto& [asked, given] :
    { std::pair(0.026, 0.03), { 0.024, 0.02 }, { kInfinity, 0.05 }, { -3, 0 }, { 7, 0.05 } })
  {
    EXPECT_EQ(fluidAt(asked)->GetInformation()->Get(vtkDataObject::DATA_TIME_STEP()), given);
    EXPECT_EQ(column("Time").back(), given);
    EXPECT_GE(column("Time").size(), 2U);
  }
  const double* times =
    source->GetOutputInformation(2)->Get(vtkStreamingDemandDrivenPipeline::TIME_STEPS());
  EXPECT_THAT(std::vector(times, times + 6), ElementsAre(0, 0.01, 0.02, 0.03, 0.04, 0.05));
}

TEST_P(DamBreakSource, ArraysThatWereHandedOutNeverChange)
{
  vtkNew<vtkPolyData> shallow;
  vtkNew<vtkPolyData> deep;
  vtkNew<vtkTable> gauges;
  shallow->ShallowCopy(fluidAt(0.1));
  deep->DeepCopy(shallow);
  gauges->ShallowCopy(source->GetGaugesOutput());
  const std::vector<double> front = column("Front");
  fluidAt(0.3);
  fluidAt(0);
  source->SetSpacing(0.2);
  fluidAt(0.2);
  for (const char* name : { "Id", "Velocity", "Density", "Pressure", "Mass" })
  {
    EXPECT_EQ(valuesOf(shallow->GetPointData(), name), valuesOf(deep->GetPointData(), name));
  }
  EXPECT_EQ(shallow->GetPoint(99)[0], deep->GetPoint(99)[0]);
  EXPECT_EQ(valuesOf(gauges->GetRowData(), "Front"), front);
}

TEST_P(DamBreakSource, ANewEndTimeOrAMistakeKeepsWhatWasComputed)
{
  source->SetEndTime(0.2);
  const std::vector<double> expected = velocitiesAt(0.2);
  const vtkTypeInt64 steps = source->GetStepsTaken();
  source->SetEndTime(0.1);
  fluidAt(0.2);
  source->SetSpacing(-1);
  EXPECT_THAT(failure(source), HasSubstr("Spacing is -1"));
  source->SetSpacing(0.1);
  source->SetEndTime(0.4);
  EXPECT_EQ(velocitiesAt(0.2), expected);
  EXPECT_EQ(source->GetStepsTaken(), steps);
  fluidAt(0.4);
  EXPECT_EQ(source->GetStepsTaken(), 2 * steps);

  source->SetSoundSpeed(50);
  EXPECT_NE(velocitiesAt(0.2), expected);
}

TEST_P(DamBreakSource, MistakesFailTheUpdate)
{
  fluidAt(0);
  source->SetCheckpointMemory(-1);
  EXPECT_THAT(failure(source), HasSubstr("CheckpointMemory is -1"));
  EXPECT_EQ(source->GetGaugesOutput()->GetNumberOfRows(), 0);
  source->SetCheckpointMemory(0);
  source->SetBackend(5);
  EXPECT_THAT(failure(source), HasSubstr("Backend is 5"));
  source->SetBackend(static_cast<int>(GetParam()));

  source->SetCase(vtkDamBreakSource::CUSTOM);
  source->SetObstacles({ 2, 2.5, 0, 0.3 });
  EXPECT_THAT(failure(source), HasSubstr("Obstacles has 4 numbers"));
  EXPECT_THAT(source->Describe(), HasSubstr("Obstacles has 4 numbers"));
  EXPECT_EQ(source->GetParticleCount(), 0);
  source->ClearObstacles();
  EXPECT_EQ(fluidAt(0)->GetNumberOfPoints(), 50);
  EXPECT_THAT(source->Describe(), ::testing::StartsWith("50 particles, 0.1 m apart"));
}

TEST_P(DamBreakSource, ARunBeyondTheMemoryIsRefusedWithItsCount)
{
  source->SetSpacing(1.0 / 46000);
  source->SetCase(vtkDamBreakSource::CUSTOM);
  source->SetTankSize(1, 1, 0);
  source->SetWaterSize(1, 1, 0);
  if (vtksys::SystemInformation().GetHostMemoryTotal() > std::int64_t{ 380 } << 20U)
  {
    GTEST_SKIP() << "This machine has the memory for the largest run that there is.";
  }
  EXPECT_THAT(
    failure(source), ::testing::AllOf(HasSubstr("2116000000 particles"), HasSubstr("GiB")));
}

TEST_P(DamBreakSource, AnUnstableRunHandsOnNothingAndItsEarlierFramesStay)
{
  source->SetSoundSpeed(5);
  const std::vector<double> early = velocitiesAt(0.1);
  EXPECT_EQ(source->UpdateTimeStep(3), 0);
  EXPECT_THAT(messages, ElementsAre(HasSubstr("unstable at t = ")));
  EXPECT_EQ(source->GetOutput()->GetNumberOfPoints(), 0);
  EXPECT_EQ(velocitiesAt(0.1), early);
}

TEST_P(DamBreakSource, ALongSeekSendsEventsBeforeItsFirstPercent)
{
  double firstShare = 0;
  vtkNew<vtkCallbackCommand> aborter;
  aborter->SetClientData(&firstShare);
  aborter->SetCallback(
    [](vtkObject* caller, unsigned long /*event*/, void* first, void* progress)
    {
      auto* algorithm = vtkAlgorithm::SafeDownCast(caller);
      if (const double share = *static_cast<double*>(progress);
          share > 0 && !algorithm->GetAbortExecute())
      {
        *static_cast<double*>(first) = share;
        algorithm->SetAbortExecuteAndUpdateTime();
      }
    });
  source->AddObserver(vtkCommand::ProgressEvent, aborter);
  source->SetEndTime(5000);
  source->SetFrameInterval(1);
  EXPECT_EQ(fluidAt(5000)->GetNumberOfPoints(), 0);
  EXPECT_THAT(firstShare, ::testing::AllOf(::testing::Gt(0), ::testing::Lt(0.01)));
}

TEST_P(DamBreakSource, AnAbortLeavesNothingAndTheSameRequestIsThenRight)
{
  vtkNew<vtkDamBreakSource> undisturbed;
  undisturbed->SetSpacing(0.1);
  undisturbed->SetBackend(source->GetBackend());
  undisturbed->UpdateTimeStep(0.05);

  vtkNew<vtkCallbackCommand> aborter;
  aborter->SetCallback(
    [](vtkObject* caller, unsigned long /*event*/, void* /*client*/, void* progress)
    {
      if (const double share = *static_cast<double*>(progress); share > 0.3 && share < 1)
      {
        vtkAlgorithm::SafeDownCast(caller)->SetAbortExecuteAndUpdateTime();
      }
    });
  const auto observer = source->AddObserver(vtkCommand::ProgressEvent, aborter);
  EXPECT_EQ(fluidAt(0.05)->GetNumberOfPoints(), 0);
  EXPECT_LT(source->GetStepsTaken(), undisturbed->GetStepsTaken());
  source->RemoveObserver(observer);
  source->AbortExecuteOff();
  EXPECT_EQ(velocitiesAt(0.05), valuesOf(undisturbed->GetOutput()->GetPointData(), "Velocity"));
  EXPECT_THAT(messages, ::testing::IsEmpty());
}

TEST_P(DamBreakSource, OnlyTheFirstPieceHasData)
{
  source->UpdateTimeStep(0, 1, 2);
  EXPECT_EQ(source->GetOutput()->GetNumberOfPoints(), 0);
  source->UpdateTimeStep(0, 0, 2);
  EXPECT_EQ(source->GetOutput()->GetNumberOfPoints(), 100);
}

TEST_P(DamBreakSource, SPHDensityOnItsDefaultsFindsWater)
{
  density->SetSupportRadius(0);
  density->SetInputConnection(source->GetOutputPort());
  for (const auto& [testCase, spacing] :
    { std::pair(vtkDamBreakSource::COLUMN_2D, 0.033), { vtkDamBreakSource::KLEEFSMAN_3D, 0.04 } })
  {
    source->SetCase(testCase);
    source->SetSpacing(spacing);
    density->UpdateTimeStep(0.02);
    std::vector<double> values = valuesOf(updated(density)->GetPointData(), "SPHDensity");
    std::sort(values.begin(), values.end());
    EXPECT_NEAR(values[values.size() / 2], 1000, 10);
  }
}

SPINDRIFT_ON_EACH_BACKEND(DamBreakSource);

} // namespace
} // namespace spindrift::test
