// Floating bodies: how they float and move, and how the water moves around them.
#include "testing/support/water_runs.h"

namespace spindrift::test
{
namespace
{

class WaterAndBodies : public WaterRuns
{
protected:
  struct Stir
  {
    /// The highest in the later half of a run, in units of sqrt(g depth).
    double speed;
    std::vector<GaugeSample> samples;
  };

  Stir stirOf(WaterSimulationParameters given, double spacing, double endTime)
  {
    constexpr int frames = 10;
    given.spacing = spacing;
    given.frameInterval = endTime / frames;
    WaterSimulation simulation(WaterScene(given), execution());
    double most = 0;
    for (int frame = frames / 2; frame <= frames; ++frame)
    {
      most = std::max(most, largestSpeedIn(simulation.frame(frame)));
    }
    return { most / std::sqrt(kGravity * given.waterLevels[0][2]), simulation.gauges(frames) };
  }
};

double topSpeedOfBody(const std::vector<GaugeSample>& samples)
{
  double longest = 0;
  for (std::size_t row = 1; row < samples.size(); ++row)
  {
    const Point& to = samples[row].positions[0];
    const Point& from = samples[row - 1].positions[0];
    longest = std::max(longest, std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]));
  }
  return longest / samples[1].time;
}

constexpr double kHullArea = 0.24 * 0.01 + 2 * 0.09 * 0.01;

/// An open box, 0.24 m wide and 0.1 m high, whose walls are 0.01 m thick.
WallMesh hullAt(double left, double bottom)
{
  std::vector<std::array<double, 2>> corners{ { 0, 0.1 }, { 0, 0 }, { 0.24, 0 }, { 0.24, 0.1 },
    { 0.23, 0.1 }, { 0.23, 0.01 }, { 0.01, 0.01 }, { 0.01, 0.1 }, { 0, 0.1 } };
  for (auto& [x, z] : corners)
  {
    x += left;
    z += bottom;
  }
  return polyline(corners);
}

TEST_P(WaterAndBodies, ABoxFloatsAtArchimedesDraftOfThreeSpacings)
{
  for (const bool isFlat : { true, false })
  {
    SCOPED_TRACE(isFlat);
    WaterSimulationParameters given;
    given.walls = { isFlat ? trough(0.6, 0.3) : tank(0.32, 0.32, 0.3) };
    given.floatingBodies = { isFlat ? rectangle(0.2, 0.4, 0.08, 0.18)
                                    : block({ 0.08, 0.24, 0.08, 0.24, 0.08, 0.18 }) };
    given.bodyDensities = { 600 };
    given.waterLevels = { { 0.03, isFlat ? 0 : 0.03, 0.14 } };
    given.heightGauges = { { isFlat ? 0.1 : 0.04, isFlat ? 0 : 0.16, 0 } };
    const Outcome outcome = run(given, 0.02, 1);
    EXPECT_NEAR(outcome.plan.bodyMasses[0], isFlat ? 12 : 1.536, 1e-6);
    const double level =
      lateMean(outcome.samples, [](const GaugeSample& sample) { return sample.heights[0]; });
    EXPECT_NEAR(level - (lateHeight(outcome, 0) - 0.05), 0.06, 0.03 * 0.06);
  }
}

TEST_P(WaterAndBodies, ALogFloatsAtItsDraftAndDoesNotSpin)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.5, 0.3) };
  given.floatingBodies = { polygon(0.2513, 0.12, 0.03, 48) };
  given.waterLevels = { { 0.03, 0, 0.12 } };
  const Outcome outcome = run(given, 0.01, 2.5);
  EXPECT_NEAR(lateHeight(outcome, 0), 0.12, 0.03 * 0.03);
  EXPECT_NEAR(outcome.samples.back().rotations[0][1], 0, 5);
  EXPECT_NEAR(lateForce(outcome, 1, 2) / (outcome.plan.bodyMasses[0] * kGravity), 1, 0.01);
}

TEST_P(WaterAndBodies, ATiltedBoxRollsOnWithItsOwnPeriod)
{
  const double tilt = 12;
  WaterSimulationParameters given;
  given.walls = { trough(0.6, 0.2) };
  given.floatingBodies = { rectangle(-0.05, 0.05, -0.025, 0.025) };
  const double cosine = std::cos(tilt * kPi / 180);
  const double sine = std::sin(tilt * kPi / 180);
  for (Point& at : given.floatingBodies[0].points)
  {
    at = { 0.3 + cosine * at[0] - sine * at[2], 0, 0.091 + sine * at[0] + cosine * at[2] };
  }
  given.bodyDensities = { 680 };
  given.waterLevels = { { 0.03, 0, 0.1 } };
  const Outcome outcome = run(given, 0.005, 0.8);
  const GaugeSample& back = *std::min_element(
    outcome.samples.begin() + static_cast<int>(outcome.samples.size()) / 2, outcome.samples.end(),
    [](const auto& a, const auto& b) { return a.rotations[0][1] < b.rotations[0][1]; });
  // The metacentric height gives 0.505 s, and the water adds up to 60 % to the box's inertia.
  EXPECT_GT(back.time, 0.505);
  EXPECT_LT(back.time, 0.505 * std::sqrt(1.6));
  EXPECT_GT(tilt - back.rotations[0][1], tilt / 3);
  for (const Point& place : outcome.last.positions)
  {
    ASSERT_EQ(place[1], 0);
  }
}

TEST_P(WaterAndBodies, AVeryLightBodyComesToRest)
{
  for (const double density : { 1.0, 100.0 })
  {
    WaterSimulationParameters given;
    given.walls = { trough(0.6, 0.5) };
    given.floatingBodies = { rectangle(0.2, 0.4, 0.16, 0.26) };
    given.bodyDensities = { density };
    given.waterLevels = { { 0.03, 0, 0.14 } };
    EXPECT_LT(largestSpeedIn(run(given, 0.02, 8).last), 0.04 * std::sqrt(kGravity * 0.14))
      << density;
  }
}

TEST_P(WaterAndBodies, AWaveDoesNotShootASheetOfFoamOffTheFloor)
{
  WaterSimulationParameters given;
  given.walls = { trough(1.5, 1.5) };
  given.water = { rectangle(0, 0.3, 0, 0.3) };
  given.floatingBodies = { rectangle(0.5, 0.7, 0, 0.002) };
  given.bodyDensities = { 30 };
  EXPECT_LT(topSpeedOfBody(run(given, 0.02, 0.4).samples), 2 * std::sqrt(kGravity * 0.3));
}

TEST_P(WaterAndBodies, AWaveCarriesANeedleNoFasterThanItself)
{
  WaterSimulationParameters given;
  given.walls = { tank(0.8, 0.32, 0.6) };
  given.water = { block({ 0, 0.24, 0, 0.32, 0, 0.2 }) };
  given.floatingBodies = { prism(
    { { { 0.3, 0.06 }, { 0.45, 0.26 }, { 0.447, 0.262 }, { 0.297, 0.062 } } }, 0.1, 0.104) };
  given.bodyDensities = { 700 };
  EXPECT_LT(topSpeedOfBody(run(given, 0.04, 0.6).samples), 2 * std::sqrt(kGravity * 0.2));
}

TEST_P(WaterAndBodies, AStoneSinksToTheFloorAndWoodLeavesIt)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.8, 0.5) };
  given.waterLevels = { { 0.02, 0, 0.2 } };
  given.floatingBodies = { rectangle(0.1, 0.26, 0.1, 0.18), rectangle(0.5, 0.66, 0, 0.08) };
  given.bodyDensities = { 2500, 500 };
  const Outcome outcome = run(given, 0.02, 2);
  EXPECT_LT(outcome.samples.back().positions[0][2], 0.04 + 0.025);
  EXPECT_GT(outcome.samples.back().positions[0][2], 0.04 - 0.003);
  EXPECT_NEAR(lateHeight(outcome, 1), 0.19, 0.02);
  EXPECT_EQ(outcome.last.ids.size(), outcome.plan.particles);
}

TEST_P(WaterAndBodies, DeepWaterLiftsASmallBodyOffTheFloorAndHoldsANeutralOne)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.3, 0.5) };
  given.waterLevels = { { 0.01, 0, 0.4 } };
  given.floatingBodies = { rectangle(0.04, 0.1, 0, 0.06), polygon(0.22, 0.25, 0.03, 48) };
  given.bodyDensities = { 600, 1000 };
  const Outcome outcome = run(given, 0.01, 0.4);
  EXPECT_GT(outcome.samples.back().positions[0][2], 0.05);
  EXPECT_NEAR(outcome.samples[0].forces[2][2] / (outcome.plan.bodyMasses[1] * kGravity), 1, 0.02);
}

TEST_P(WaterAndBodies, AWetBodyFallsNoFasterThanADryOne)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.6, 2) };
  given.floatingBodies = { rectangle(0.27, 0.33, 1.5, 1.56) };
  given.water = { rectangle(0.24, 0.36, 1.5, 1.6) };
  const double drop = 1.53 - run(given, 0.01, 0.3).samples.back().positions[0][2];
  EXPECT_NEAR(drop / (kGravity * 0.3 * 0.3 / 2), 1, 0.02);
}

TEST_P(WaterAndBodies, ABodyRisesStraightOffTheFloor)
{
  for (const double left : { 0.04, 0.0453, 0.1036, 0.1142 })
  {
    SCOPED_TRACE(left);
    WaterSimulationParameters given;
    given.walls = { trough(0.24, 0.5) };
    given.waterLevels = { { 0.01, 0, 0.4 } };
    given.floatingBodies = { rectangle(left, left + 0.06, 0, 0.06) };
    given.bodyDensities = { 600 };
    const Point centre = run(given, 0.01, 0.3).samples.back().positions[0];
    // With a square's added mass of 1.19 times its water, and no drag, it would rise by 0.099 m.
    EXPECT_NEAR(centre[2] - 0.03, 0.08, 0.019);
    EXPECT_NEAR(centre[0], left + 0.03, 0.02);
  }
}

TEST_P(WaterAndBodies, WaterStaysStillBetweenABoxAndItsNeighbor)
{
  for (const bool isFixed : { false, true })
  {
    for (const double gap : { 0.0001, 0.008, 0.02 })
    {
      SCOPED_TRACE(testing::Message() << "gap " << gap << ", fixed " << isFixed);
      WaterSimulationParameters given;
      given.walls = { trough(0.72, 0.5) };
      given.floatingBodies = { rectangle(0.123, 0.323, 0.13, 0.25) };
      (isFixed ? given.walls : given.floatingBodies)
        .push_back(rectangle(0.323 + gap, 0.523 + gap, 0.13, 0.25));
      given.bodyDensities = { 1000 * 0.07 / 0.12 };
      given.waterLevels = { { 0.03, 0, 0.2 } };
      EXPECT_LT(stirOf(given, 0.02, 1.2).speed, 0.015);
    }
  }
}

TEST_P(WaterAndBodies, WaterStaysStillWhereACratesEdgeTouchesAnother)
{
  WaterSimulationParameters given;
  given.walls = { tank(0.42, 0.26, 0.4) };
  given.floatingBodies = { block({ 0.063, 0.203, 0.06, 0.2, 0.08, 0.18 }),
    prism(
      { { { 0.2031, 0.13 }, { 0.288, 0.05 }, { 0.368, 0.135 }, { 0.283, 0.215 } } }, 0.08, 0.18) };
  given.bodyDensities = { 600 };
  given.waterLevels = { { 0.03, 0.02, 0.14 } };
  EXPECT_LT(stirOf(given, 0.02, 0.6).speed, 0.02);
}

TEST_P(WaterAndBodies, ThinHullsFloatSideBySide)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.8, 0.5) };
  given.floatingBodies = { hullAt(0.1, 0.14), hullAt(0.36, 0.14) };
  given.bodyDensities = { 1000 * 0.24 * 0.06 / kHullArea };
  given.waterLevels = { { 0.03, 0, 0.2 } };
  const auto [speed, samples] = stirOf(given, 0.02, 1.2);
  EXPECT_LT(speed, 0.05);
  EXPECT_NEAR(lateMean(samples, [](const GaugeSample& sample) { return sample.positions[0][2]; }),
    samples[0].positions[0][2], 0.03 * 0.06);
}

TEST_P(WaterAndBodies, ABoatCarriesDryCargoAtArchimedesDraft)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.5, 0.5) };
  given.floatingBodies = { hullAt(0.1, 0.14), rectangle(0.18, 0.26, 0.15, 0.21) };
  given.bodyDensities = { 1000 * (0.24 * 0.06 - 0.08 * 0.06) / kHullArea, 1000 };
  given.waterLevels = { { 0.03, 0, 0.2 } };
  const Outcome outcome = run(given, 0.02, 1);
  EXPECT_NEAR(lateHeight(outcome, 0), outcome.samples[0].positions[0][2], 0.03 * 0.06);
}

TEST_P(WaterAndBodies, ABoxThatSinksStaysWhereItLands)
{
  for (const double density : { 1100, 1300 })
  {
    SCOPED_TRACE(density);
    WaterSimulationParameters given;
    given.walls = { trough(0.5, 0.4) };
    given.floatingBodies = { rectangle(0.2037, 0.3037, 0.04, 0.08) };
    given.bodyDensities = { density };
    given.waterLevels = { { 0.01, 0, 0.15 } };
    const Outcome outcome = run(given, 0.01, 1.6);
    EXPECT_NEAR(outcome.samples.back().positions[0][0], 0.2537, 0.03);
    EXPECT_NEAR(outcome.samples.back().positions[0][2], 0.02, 0.003);
    EXPECT_EQ(outcome.last.ids.size(), outcome.plan.particles);
  }
}

TEST_P(WaterAndBodies, WaterDoesNotFeelABodyBehindAThinWall)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.6, 0.5), polyline({ { 0.3, 0 }, { 0.3, 0.4 } }) };
  given.waterLevels = { { 0.03, 0, 0.2 } };
  const SimulatedFrame alone = run(given, 0.02, 0.3).last;
  given.floatingBodies = { rectangle(0.301, 0.401, 0, 0.1) };
  const Outcome outcome = run(given, 0.02, 0.3);
  EXPECT_EQ(lateForce(outcome, 2, 0), 0);
  ASSERT_EQ(outcome.last.ids, alone.ids);
  for (std::size_t id = 0; id < alone.ids.size(); ++id)
  {
    ASSERT_NEAR(outcome.last.positions[id][0], alone.positions[id][0], 1e-6);
  }
}

TEST_P(WaterAndBodies, ALogThatIsNotQuiteRoundTurnsOntoItsFlatSide)
{
  constexpr double tilt = 0.6;
  std::vector<std::array<double, 2>> corners;
  for (int corner = 0; corner <= 48; ++corner)
  {
    const double along = 0.053 * std::cos(2 * kPi * (corner % 48) / 48);
    const double across = 0.05 * std::sin(2 * kPi * (corner % 48) / 48);
    corners.push_back({ 0.15 + along * std::cos(tilt) - across * std::sin(tilt),
      0.12 + along * std::sin(tilt) + across * std::cos(tilt) });
  }
  WaterSimulationParameters given;
  given.walls = { trough(0.3, 0.3) };
  given.floatingBodies = { polyline(corners) };
  given.waterLevels = { { 0.02, 0, 0.12 } };
  // The metacentre lies 4 (a^2 - b^2) / (3 pi b) above the centre, for a period of 1.4 s.
  EXPECT_NEAR(run(given, 0.01, 0.4).samples.back().rotations[0][1], tilt * 180 / kPi, 10);
}

SPINDRIFT_ON_EACH_BACKEND(WaterAndBodies);

} // namespace
} // namespace spindrift::test
