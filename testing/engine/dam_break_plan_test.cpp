#include "testing/support/backends.h"
#include "testing/support/frames.h"

namespace spindrift::test
{
namespace
{

TEST(DamBreakPlans, EachCaseHasItsOwnSize)
{
  // State files leave these to the case, so they are a format.
  for (const auto& [testCase, spacing, particles, interval, frames] :
    { std::tuple(DamBreakCase::Column2D, 0.02, 2500U, 0.01, 301),
      std::tuple(DamBreakCase::Lobovsky2D, 0.0075, 3200U, 0.005, 301),
      std::tuple(DamBreakCase::Kleefsman3D, 0.05, 5500U, 0.02, 301),
      std::tuple(DamBreakCase::Custom, 0.5 / 39, 3042U, 0.01, 301) })
  {
    const DamBreakPlan plan = planDamBreak(caseAt(testCase, 0));
    EXPECT_EQ(plan.setup.spacing, spacing);
    EXPECT_EQ(plan.particles, particles);
    EXPECT_EQ(plan.setup.frameInterval, interval);
    EXPECT_EQ(plan.frames, frames);
    EXPECT_EQ(plan.setup.smoothingRatio, plan.setup.dimension == 2 ? 2 : 1.5);
    EXPECT_DOUBLE_EQ(plan.setup.soundSpeed, 20 * std::sqrt(9.81 * plan.setup.depth()));
  }
}

TEST(DamBreakPlans, FramesRunThroughTheFirstAtOrPastTheEnd)
{
  for (const auto& [endTime, frames] :
    { std::pair(0.07, 8), { 0.0701, 9 }, { 0.29, 30 }, { 1e-9, 2 } })
  {
    EXPECT_EQ(planDamBreak(caseAt(DamBreakCase::Column2D, 0, endTime)).frames, frames) << endTime;
  }
}

TEST(DamBreakPlans, CustomIgnoresZIn2DAndTheOtherCasesIgnoreCustom)
{
  DamBreakParameters parameters = caseAt(DamBreakCase::Custom, 0);
  parameters.tankSize[2] = -1;
  parameters.waterSize[2] = kNaN;
  parameters.obstacles = { { 2, 2.2, 0, 0.2, 0, 0 } };
  parameters.heightGauges = { { 1, 99 } };
  parameters.pressureGauges = { { 2, 0.1, 99 } };
  EXPECT_EQ(planDamBreak(parameters).particles, 3042U);
  parameters.dimension = 7;
  parameters.testCase = DamBreakCase::Column2D;
  EXPECT_TRUE(planDamBreak(parameters).setup == planDamBreak({}).setup);
}

TEST(DamBreakPlans, BadValuesAreRefusedByName)
{
  using P = DamBreakParameters;
  const auto expectRefusal = [](const std::function<void(P&)>& spoil, const auto&... words)
  {
    P parameters = caseAt(DamBreakCase::Custom, 0);
    spoil(parameters);
    EXPECT_THAT([&] { planDamBreak(parameters); }, refusesWith(words...));
  };
  for (const double bad : { -1.0, kNaN, kInfinity })
  {
    expectRefusal([=](P& p) { p.spacing = bad; }, "Spacing is");
    expectRefusal([=](P& p) { p.endTime = bad; }, "EndTime is");
    expectRefusal([=](P& p) { p.frameInterval = bad; }, "FrameInterval is");
    expectRefusal([=](P& p) { p.smoothingRatio = bad; }, "SmoothingRatio is");
    expectRefusal([=](P& p) { p.soundSpeed = bad; }, "SoundSpeed is");
    expectRefusal([=](P& p) { p.tankSize[1] = bad; }, "TankSize in y");
    expectRefusal([=](P& p) { p.waterSize[0] = bad; }, "WaterSize in x");
    expectRefusal([=](P& p) { p.heightGauges = { { bad, 0 } }; }, "x of entry 1 of HeightGauges");
    expectRefusal(
      [=](P& p) {
        p.pressureGauges = { {}, { 0, bad, 0 } };
      },
      "y of entry 2 of Pressure");
    expectRefusal(
      [=](P& p) {
        p.obstacles = { { bad, -0.5, 0, 1, 0, 1 } };
      },
      "entry 1 of Obstacles");
  }
  expectRefusal([](P& p) { p.testCase = static_cast<DamBreakCase>(4); }, "Case is 4");
  expectRefusal([](P& p) { p.dimension = 1; }, "Dimension is 1");
  expectRefusal([](P& p) { p.waterSize[1] = 1.5; }, "WaterSize in y is 1.5", "TankSize is 1");
  expectRefusal([](P& p) { p.smoothingRatio = 0.9; }, "SmoothingRatio is 0.9");
  expectRefusal([](P& p) { p.spacing = 0.6; }, "Spacing is 0.6", "no larger than the water");
  expectRefusal([](P& p) { p.spacing = 1e-6; }, "Spacing is 1e-06", "500000000000 particles");
  expectRefusal([](P& p) { p.spacing = 1e-300; }, "Spacing is 1e-300", "particles");
  expectRefusal([](P& p) { p.tankSize[0] = 1e4; }, "Spacing", "float positions");
  expectRefusal([](P& p) { p.frameInterval = 1e6; }, "FrameInterval is 1e+06", "steps");
  expectRefusal([](P& p) { p.endTime = 1e6; }, "EndTime is 1e+06", "frames");
  expectRefusal([](P& p) { p.obstacles = { { 4, 5, 0, 1, 0, 1 } }; }, "reaches into the tank");
  expectRefusal([](P& p) { p.obstacles = { { 0, 2, 0, 1, 0, 1 } }; }, "no room for water");
  expectRefusal(
    [](P& p)
    {
      p.obstacles = { { 2, 2.5, 0, 0.5, 0, 1 } };
      p.pressureGauges = { { 2.2, 0.2, 0 } };
    },
    "PressureGauges", "inside an obstacle");
  expectRefusal(
    [](P& p)
    {
      p.obstacles = { { 2, 2.5, 0, 0.5, 0, 1 } };
      p.pressureGauges = { { 2, 0, 0 }, { 2.2, 0, 0 } };
    },
    "Entry 2 of PressureGauges");
}

TEST(DamBreakPlans, BadCallsAreRefused)
{
  DamBreak damBreak(caseAt(DamBreakCase::Column2D, 0.1));
  std::vector<float> tooFew(99);
  EXPECT_THAT([&] { damBreak.frame(-1); }, refusesWith("The frame is -1"));
  EXPECT_THAT(
    [&] {
      damBreak.frame(0, { {}, {}, hostSpan(tooFew), {} });
    },
    refusesWith("densities has 99"));
}

} // namespace
} // namespace spindrift::test
