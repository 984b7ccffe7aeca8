// The time line: frames in any order, checkpoints, aborts and failures.
#include "testing/support/backends.h"
#include "testing/support/frames.h"

#include <hwy/targets.h>
#include <tbb/task_arena.h>

namespace spindrift::test
{
namespace
{

class DamBreakTime : public OnEachBackend
{
protected:
  static constexpr std::size_t kBytesPerCheckpoint = std::size_t{ 100 } * 56;

  std::vector<Frame> played(std::int64_t frames)
  {
    DamBreak damBreak(parameters, execution());
    std::vector<Frame> all;
    all.reserve(frames);
    for (std::int64_t index = 0; index < frames; ++index)
    {
      all.emplace_back(damBreak, index);
    }
    playedGauges = damBreak.gauges();
    return all;
  }

  void expectPlayedGauges(const DamBreak& damBreak) const
  {
    const auto valuesOf = [](const GaugeSample& s)
    { return std::tie(s.time, s.front, s.heights, s.pressures, s.kineticEnergy); };
    ASSERT_EQ(damBreak.gauges().size(), playedGauges.size());
    for (std::size_t row = 0; row < playedGauges.size(); ++row)
    {
      ASSERT_EQ(valuesOf(damBreak.gauges()[row]), valuesOf(playedGauges[row])) << row;
    }
  }

  DamBreakParameters parameters = caseAt(DamBreakCase::Column2D, 0.1);
  std::vector<GaugeSample> playedGauges;
};

TEST(DamBreakVectors, EveryInstructionSetGivesNearlyTheSameFlow)
{
  for (const DamBreakCase testCase : { DamBreakCase::Column2D, DamBreakCase::Kleefsman3D })
  {
    const auto flow = [&]
    {
      DamBreak damBreak(caseAt(testCase, 0.08), { Backend::CPU, {}, nullptr, {} });
      return Frame(damBreak, 3).velocities;
    };
    const std::vector<float> expected = flow();
    EXPECT_LT(*std::min_element(expected.begin(), expected.end()), -0.1F);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
    {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_THAT(flow(), ::testing::Pointwise(::testing::FloatNear(1e-3F), expected))
        << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_P(DamBreakTime, PlayingJumpingAndGoingBackGiveTheSameBytes)
{
  const std::vector<Frame> expected = played(41);
  EXPECT_FALSE(expected[39].hasBytesOf(expected[40]));
  for (const std::size_t checkpoints : { 0, 1, 5, 100 })
  {
    DamBreak damBreak(parameters, execution());
    damBreak.setCheckpointBudget(checkpoints * kBytesPerCheckpoint);
    for (const int index : { 25, 25, 3, 40, 0, 17, 16, 33 })
    {
      EXPECT_TRUE(Frame(damBreak, index).hasBytesOf(expected[index])) << index;
      EXPECT_LE(damBreak.checkpointBytes(), checkpoints * kBytesPerCheckpoint);
    }
    expectPlayedGauges(damBreak);
  }
}

TEST_P(DamBreakTime, GoingBackReplaysOnlyFromTheLastCheckpoint)
{
  DamBreak damBreak(parameters, execution());
  const auto framesReplayedFor = [&](std::int64_t index)
  {
    const std::int64_t before = damBreak.stepsTaken();
    damBreak.frame(index);
    return (damBreak.stepsTaken() - before) / damBreak.plan().stepsPerFrame();
  };
  EXPECT_EQ(framesReplayedFor(40), 40);
  EXPECT_EQ(framesReplayedFor(23), 0);
  EXPECT_EQ(framesReplayedFor(39), 0);
  damBreak.setCheckpointBudget(5 * kBytesPerCheckpoint);
  EXPECT_EQ(damBreak.checkpointBytes(), 5 * kBytesPerCheckpoint);
  EXPECT_EQ(framesReplayedFor(23), 7);
  EXPECT_EQ(framesReplayedFor(41), 1);
  damBreak.setCheckpointBudget(100 * kBytesPerCheckpoint);
  EXPECT_EQ(framesReplayedFor(23), 7);
  EXPECT_EQ(framesReplayedFor(22), 0);
}

TEST_P(DamBreakTime, GaugesAreSampledFinerThanFrames)
{
  for (const double interval : { 1e-5, 0.013, 0.3 })
  {
    parameters.frameInterval = interval;
    DamBreak damBreak(parameters, execution());
    damBreak.frame(3);
    EXPECT_GT(damBreak.gauges().size(), 30U);
    EXPECT_EQ(damBreak.gauges().front().time, 0);
    EXPECT_EQ(damBreak.gauges().back().time, 3 * interval);
    EXPECT_LE(damBreak.gauges()[1].time, 8.001 * damBreak.plan().timeStep());
  }
}

TEST_P(DamBreakTime, AfterAnAbortAtAnyMomentTheNextFrameIsRight)
{
  const std::vector<Frame> expected = played(4);
  int callsLeft = 0;
  Execution abortable = execution();
  abortable.progress = [&](double /*share*/) { return --callsLeft != 0; };
  for (int moment = 1; moment <= 40; moment += moment < 20 ? 1 : 5)
  {
    DamBreak damBreak(parameters, abortable);
    callsLeft = moment;
    EXPECT_THROW(damBreak.frame(3), Aborted) << moment;
    const int next = moment % 4;
    EXPECT_TRUE(Frame(damBreak, next).hasBytesOf(expected[next])) << moment;
    EXPECT_TRUE(Frame(damBreak, 3).hasBytesOf(expected[3])) << moment;
    expectPlayedGauges(damBreak);
  }
}

TEST_P(DamBreakTime, ProgressRisesWithinAFrame)
{
  std::vector<double> shares;
  Execution watched = execution();
  watched.progress = [&](double share)
  {
    shares.push_back(share);
    return true;
  };
  DamBreak(parameters, watched).frame(1);
  ASSERT_GT(shares.size(), 10U);
  for (std::size_t call = 1; call < shares.size(); ++call)
  {
    EXPECT_GE(shares[call], shares[call - 1] - 1e-12);
  }
  EXPECT_NEAR(shares.back(), 1, 0.1);
}

TEST_P(DamBreakTime, AnUnstableRunSaysWhenAndKeepsItsEarlierFrames)
{
  // Too soft for the impact on the far wall, or for anything at all.
  for (const double soundSpeed : { 5.0, 0.01 })
  {
    parameters.soundSpeed = soundSpeed;
    DamBreak damBreak(parameters, execution());
    const auto refusal = refusesWith("unstable at t = ", "SoundSpeed", "still available");
    EXPECT_THAT([&] { damBreak.frame(300); }, refusal);
    const std::int64_t lastGood =
      static_cast<std::int64_t>(damBreak.gauges().size() - 1) / damBreak.plan().samplesPerFrame;
    EXPECT_EQ(lastGood > 10, soundSpeed > 1);
    EXPECT_EQ(Frame(damBreak, lastGood).lostParticles(), 0U);
    EXPECT_TRUE(Frame(damBreak, lastGood).hasBytesOf(played(lastGood + 1).back()));

    const std::int64_t steps = damBreak.stepsTaken();
    EXPECT_THAT([&] { damBreak.frame(lastGood + 1); }, refusal);
    EXPECT_EQ(damBreak.stepsTaken(), steps);
  }
}

SPINDRIFT_ON_EACH_BACKEND(DamBreakTime);

TEST(DamBreakThreads, DoNotChangeTheBytes)
{
  const auto frameWith = [](int threads)
  {
    return tbb::task_arena(threads).execute(
      []
      {
        DamBreak damBreak(caseAt(DamBreakCase::Column2D, 0), { Backend::CPU, {}, nullptr, {} });
        return Frame(damBreak, 2);
      });
  };
  EXPECT_TRUE(frameWith(1).hasBytesOf(frameWith(tbb::this_task_arena::max_concurrency())));
}

} // namespace
} // namespace spindrift::test
