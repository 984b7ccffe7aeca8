// What water does among thin walls, moving walls and floating bodies.
#include "testing/support/water_runs.h"

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::ElementsAre;

class WaterPhysics : public WaterRuns
{
};

TEST_P(WaterPhysics, APlateWithoutThicknessKeepsTwoLevelsApartAtAnyAngle)
{
  for (const double lean : { 0.0, 0.36, 1.0 })
  {
    SCOPED_TRACE(lean);
    WaterSimulationParameters given;
    given.walls = { polyline({ { 0.153, 0 }, { 0.153 + 0.35 * lean, 0.35 } }),
      trough(0.3 + 0.3 * lean, 0.35) };
    given.waterLevels = { { 0.05, 0, 0.3 }, { 0.29 + 0.3 * lean, 0, 0.15 } };
    given.heightGauges = { { 0.05, 0, 0 }, { 0.25 + 0.3 * lean, 0, 0 } };
    const Outcome outcome = run(given, 0.01, 0.3);
    const double load = kWeight * (0.3 * 0.3 - 0.15 * 0.15) / 2;
    EXPECT_NEAR(lateForce(outcome, 0, 0), load, 0.02 * load);
    EXPECT_NEAR(lateForce(outcome, 0, 2), -lean * load, 0.02 * load);
    EXPECT_LT(largestSpeedIn(outcome.last), 0.01 * std::sqrt(kGravity * 0.3));
    EXPECT_THAT(
      outcome.samples.back().heights, ElementsAre(DoubleNear(0.3, 3e-3), DoubleNear(0.15, 3e-3)));
  }
}

TEST_P(WaterPhysics, WaterStaysStillAroundALevelPlateAtAnyHeight)
{
  WaterSimulationParameters given;
  given.waterLevels = { { 0.02, 0, 0.14 } };
  for (const double height : { 0.0513, 0.0527, 0.055, 0.058 })
  {
    SCOPED_TRACE(height);
    given.walls = { polyline({ { 0.0913, height }, { 0.2113, height } }), trough(0.3, 0.5) };
    const Outcome outcome = run(given, 0.01, 0.4);
    EXPECT_LT(largestSpeedIn(outcome.last), 0.01 * std::sqrt(kGravity * 0.14));
    EXPECT_NEAR(lateForce(outcome, 0, 2), 0, 0.02 * kWeight * 0.12 * (0.14 - height));
  }
}

TEST_P(WaterPhysics, TheDrySideOfAThinWallReadsNothing)
{
  WaterSimulationParameters given;
  given.walls = { rectangle(0.2, 0.203, 0, 0.35), trough(0.4, 0.35) };
  given.waterLevels = { { 0.1, 0, 0.3 } };
  given.heightGauges = { { 0.204, 0, 0 } };
  given.pressureGauges = { { 0.2045, 0, 0.05 }, { 0.2, 0, 0.05 } };
  const Outcome outcome = run(given, 0.01, 0.1);
  EXPECT_THAT(outcome.samples.back().heights, ElementsAre(0));
  EXPECT_THAT(outcome.samples.back().pressures, ElementsAre(0, DoubleNear(0.25 * kWeight, 59)));
  const double moment = kWeight * 0.3 * 0.3 * 0.3 / 6;
  EXPECT_NEAR(outcome.samples.back().moments[0][1], moment, 0.03 * moment);
}

TEST_P(WaterPhysics, AnObliquePlateCarriesItsLoadIn3D)
{
  WaterSimulationParameters given;
  given.walls = { {}, tank(0.4, 0.12, 0.35) };
  addQuad(given.walls[0],
    { { { 0.11, 0, 0 }, { 0.16, 0.12, 0 }, { 0.23, 0.12, 0.35 }, { 0.18, 0, 0.35 } } });
  given.waterLevels = { { 0.05, 0.05, 0.3 } };
  const Outcome outcome = run(given, 0.015, 0.2);
  const double load = kWeight * 0.12 * 0.3 * 0.3 / 2;
  EXPECT_NEAR(lateForce(outcome, 0, 0), load, 0.02 * load);
  EXPECT_LT(largestSpeedIn(outcome.last), 0.01 * std::sqrt(kGravity * 0.3));
}

TEST_P(WaterPhysics, WaterAroundAVaneIsStillFromTheStartIn3D)
{
  WaterSimulationParameters given;
  given.walls = { tank(0.44, 0.3, 0.4), {} };
  addQuad(given.walls[1],
    { { { 0.25, 0, 0 }, { 0.32, 0.13, 0 }, { 0.37, 0.13, 0.4 }, { 0.3, 0, 0.4 } } });
  given.waterLevels = { { 0.01, 0.01, 0.3 } };
  given.spacing = 0.02;
  given.frameInterval = 0.05;
  const WaterScene scene(given);
  WaterSimulation simulation(scene, execution());
  const double unit = std::sqrt(kGravity * 0.3);
  for (int frame = 1; frame <= 5; ++frame)
  {
    EXPECT_LT(largestSpeedIn(simulation.frame(frame)), 0.01 * unit) << frame;
  }
  // The fastest particle is a matter of chance. The mean square shows how well all have settled.
  const double energy = simulation.gauges(5).back().kineticEnergy;
  EXPECT_LT(std::sqrt(2 * energy / (kWaterDensity * scene.plan().volume)), 0.0007 * unit);
}

TEST_P(WaterPhysics, ASolidWithSharpEdgesHasItsBuoyancyInDeepWater)
{
  for (const int corners : { 3, 4, 12 })
  {
    SCOPED_TRACE(corners);
    WaterSimulationParameters given;
    given.walls = { polygon(0.1513, 0.08, 0.05, corners, 0.3), trough(0.3, 0.35) };
    given.waterLevels = { { 0.03, 0, 0.3 } };
    const Outcome outcome = run(given, 0.01, 0.15);
    const double buoyancy = kWeight * corners * 0.05 * 0.05 * std::sin(2 * kPi / corners) / 2;
    // Half of the 2 % that the load on one side may be off by.
    const double tolerance = 0.01 * kWeight * 0.22 * 0.1;
    EXPECT_NEAR(lateForce(outcome, 0, 0), 0, tolerance);
    EXPECT_NEAR(lateForce(outcome, 0, 2), buoyancy, tolerance);
  }
}

TEST_P(WaterPhysics, ASolidWithBluntEdgesHasItsBuoyancy)
{
  constexpr double radius = 0.04;
  for (const int corners : { 6, 12, 14 })
  {
    SCOPED_TRACE(corners);
    WaterSimulationParameters given;
    given.walls = { trough(0.3, 0.4) };
    given.movingWalls = { polygon(0.151, 0.11, radius, corners, 0.2) };
    given.motion = { { 0 }, { 1 } };
    given.waterLevels = { { 0.02, 0, 0.23 } };
    const double area = corners * radius * radius * std::sin(2 * kPi / corners) / 2;
    EXPECT_NEAR(lateForce(run(given, 0.01, 0.3), 1, 2) / (kWeight * area), 1, 0.02);
  }
}

TEST_P(WaterPhysics, NoParticlePassesAWallWithSmallHoles)
{
  WaterSimulationParameters given;
  given.walls = { trough(1.5, 2) };
  for (int slat = 0; slat < 40; ++slat)
  {
    given.walls.push_back(polyline({ { 1, 0.05 * slat }, { 1, 0.05 * slat + 0.033 } }));
  }
  given.water = { rectangle(0, 0.3, 0, 0.5) };
  const Outcome outcome = run(given, 0.02, 1);
  ASSERT_EQ(outcome.last.ids.size(), outcome.plan.particles);
  for (const Point& place : outcome.last.positions)
  {
    ASSERT_LT(place[0], 1);
  }
}

TEST_P(WaterPhysics, WaterThatFallsFarStaysAboveAThinFloor)
{
  WaterSimulationParameters given;
  given.walls = { rectangle(0, 0.5, 0, 4.2) };
  given.water = { rectangle(0.2, 0.3, 4, 4.1) };
  const Outcome outcome = run(given, 0.02, 1.1);
  EXPECT_EQ(outcome.last.ids.size(), 25U);
  EXPECT_LT(outcome.samples.back().kineticEnergy, outcome.samples.front().potentialEnergy);
}

TEST_P(WaterPhysics, WaterThatRunsOffAnEdgeIsCountedAsLost)
{
  WaterSimulationParameters given;
  given.walls = { polyline({ { 0, 0.3 }, { 0, 0 }, { 0.3, 0 } }) };
  given.water = { rectangle(0, 0.2, 0, 0.2) };
  const Outcome outcome = run(given, 0.02, 1);
  EXPECT_LT(outcome.last.ids.size(), 30U);
  EXPECT_NEAR(outcome.samples.back().lostVolume,
    0.02 * 0.02 * static_cast<double>(100 - outcome.last.ids.size()), 1e-6);
}

TEST_P(WaterPhysics, APistonRaisesTheLevelAndLetsNothingBehindIt)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.6, 0.5) };
  given.movingWalls = { polyline({ { 0.1, 0 }, { 0.1, 0.5 } }) };
  for (int row = 0; row <= 40; ++row)
  {
    given.motion.push_back({ 0.04 * row, { 0.05 * (1 - std::cos(kPi * row / 40)), 0, 0 } });
  }
  given.waterLevels = { { 0.3, 0, 0.2 } };
  given.heightGauges = { { 0.4, 0, 0 } };
  const Outcome outcome = run(given, 0.02, 1.8);
  EXPECT_NEAR(outcome.samples.back().heights[0], 0.25, 0.005);
  for (const Point& place : outcome.last.positions)
  {
    ASSERT_GT(place[0], 0.2);
  }
  EXPECT_NEAR(outcome.last.solidPoints.back()[0], 0.2, 1e-6);
}

TEST_P(WaterPhysics, AFastWallLetsNothingThrough)
{
  WaterSimulationParameters given;
  given.walls = { trough(3, 1) };
  given.movingWalls = { polyline({ { 0.1, 0 }, { 0.1, 3 } }) };
  given.motion = { { 0 }, { 0.05, { 1, 0, 0 } } };
  given.water = { rectangle(0.2, 0.4, 0, 0.1) };
  const Outcome outcome = run(given, 0.02, 0.04);
  ASSERT_EQ(outcome.last.ids.size(), 50U);
  for (const Point& place : outcome.last.positions)
  {
    ASSERT_GT(place[0], 0.9);
  }
}

TEST_P(WaterPhysics, ATankThatRollsKeepsItsWaterLevel)
{
  WaterSimulationParameters given;
  given.movingWalls = { trough(0.4, 0.4) };
  given.pivot = { 0.2, 0, 0.2 };
  for (int row = 0; row <= 40; ++row)
  {
    given.motion.push_back({ 0.05 * row, {}, { 0, 10 * (1 - std::cos(kPi * row / 40)), 0 } });
  }
  given.waterLevels = { { 0.2, 0, 0.2 } };
  const Outcome outcome = run(given, 0.02, 2.2);
  ASSERT_EQ(outcome.last.ids.size(), 200U);
  for (const Point& place : outcome.last.positions)
  {
    ASSERT_LT(place[2], 0.205);
  }
  EXPECT_NEAR(lateForce(outcome, 0, 2), -0.08 * kWeight, 0.03 * 0.08 * kWeight);
}

TEST_P(WaterPhysics, ATankThatSpeedsUpCarriesTheInertiaOfItsWater)
{
  constexpr double acceleration = 2;
  // A rise over two periods of the sloshing leaves none of it.
  constexpr double rise = 1.64;
  WaterSimulationParameters given;
  given.movingWalls = { trough(0.5, 0.7) };
  for (int row = 0; row <= 720; ++row)
  {
    const double time = 0.005 * row;
    const double way = std::pow(time, 3) - std::pow(std::max(time - rise, 0.0), 3);
    given.motion.push_back({ time, { acceleration / (6 * rise) * way, 0, 0 } });
  }
  given.waterLevels = { { 0.2, 0, 0.3 } };
  EXPECT_NEAR(lateForce(run(given, 0.015, 3.5), 0, 0) / (150 * acceleration), -1, 0.02);
}

TEST_P(WaterPhysics, DeepWaterInANarrowBasinDoesNotRing)
{
  WaterSimulationParameters given;
  given.walls = { polyline({ { -0.3, 4.4 }, { 0, 0 }, { 0.3, 4.4 } }) };
  given.waterLevels = { { 0, 0, 4 } };
  given.pressureGauges = { { 0, 0, 0.6 } };
  for (const GaugeSample& sample : run(given, 0.03, 0.3).samples)
  {
    ASSERT_NEAR(sample.pressures[0] / (3.4 * kWeight), 1, 0.01) << sample.time;
  }
}

TEST_P(WaterPhysics, NoParticlePassesTheTipOfAFunnel)
{
  WaterSimulationParameters given;
  given.waterLevels = { { 0, 0, 0.5 } };
  given.walls = { cone({ 0, 0, 0 }, 0.6, 0.07, 32) };
  const Outcome fixed = run(given, 0.02, 0.3);
  EXPECT_EQ(fixed.last.ids.size(), fixed.plan.particles);
  EXPECT_LT(largestSpeedIn(fixed.last), 0.01 * std::sqrt(kGravity * 0.5));

  // A moving wall is never taken for ground.
  std::swap(given.walls, given.movingWalls);
  given.motion = { { 0 }, { 1, { 0.01, 0, 0 } } };
  const Outcome moving = run(given, 0.02, 0.3);
  EXPECT_EQ(moving.last.ids.size(), moving.plan.particles);
  // It stirs, as the manual says, but it does not boil.
  EXPECT_LT(largestSpeedIn(moving.last), 0.3 * std::sqrt(kGravity * 0.5));
}

TEST_P(WaterPhysics, AFloorThatRunsUnderAWallCarriesTheWaterOnOneSide)
{
  for (const double shift : { 0.0, 0.017, 0.025, 0.04 })
  {
    WaterSimulationParameters given;
    given.walls = { {}, tank(1, 0.5, 0.5) };
    addQuad(given.walls[0],
      { { { -1 - shift, -1, 0 }, { 2, -1, 0 }, { 2, 2 + shift, 0 },
        { -1 - shift, 2 + shift, 0 } } });
    given.walls[1].triangles.resize(8);
    given.waterLevels = { { 0.5, 0.2, 0.3 } };
    EXPECT_NEAR(run(given, 0.05, 0.001).samples[0].forces[0][2] / (0.15 * kWeight), -1, 0.02);
  }
}

TEST_P(WaterPhysics, LoadsFollowGravityAndDensity)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.2, 0.4) };
  given.waterLevels = { { 0.1, 0, 0.3 } };
  given.gravity = { 0, 0, -1.62 };
  given.waterDensity = 13500;
  const double weight = 0.06 * 13500 * 1.62;
  EXPECT_NEAR(lateForce(run(given, 0.01, 0.3), 0, 2), -weight, 0.02 * weight);
}

TEST_P(WaterPhysics, ViscosityAndRoughnessSlowAFlood)
{
  WaterSimulationParameters given;
  given.walls = { trough(2, 0.3) };
  given.water = { rectangle(0, 0.2, 0, 0.1) };
  const auto wayOf = [&](double viscosity, double roughness)
  {
    given.viscosity = viscosity;
    given.roughness = roughness;
    double sum = 0;
    for (const Point& place : run(given, 0.01, 0.6).last.positions)
    {
      sum += place[0];
    }
    return sum / 200 - 0.1;
  };
  const double plain = wayOf(kWaterViscosity, 0);
  EXPECT_LT(wayOf(kWaterViscosity, 0.05), 0.8 * plain);
  EXPECT_LT(wayOf(0.01, 0), 0.6 * plain);
}

TEST_P(WaterPhysics, ASheetOnARoughSlopeGainsManningsSpeed)
{
  const double depth = 0.1;
  const double slope = 0.05;
  const double time = 3;
  WaterSimulationParameters given;
  given.walls = { trough(20, 0.6) };
  given.water = { rectangle(0, 10, 0, depth) };
  given.gravity = { slope * kGravity, 0, -kGravity };
  given.roughness = 0.05;
  given.soundSpeed = 15;
  const SimulatedFrame last = run(given, 0.025, time).last;
  double sum = 0;
  double count = 0;
  for (std::size_t index = 0; index < last.ids.size(); ++index)
  {
    // The waves from the ends have not come here.
    const bool isInMiddle = std::fabs(last.positions[index][0] - 7.5) < 1;
    sum += isInMiddle ? last.velocities[index][0] : 0;
    count += isInMiddle ? 1 : 0;
  }
  const double steady = std::pow(depth, 2.0 / 3) * std::sqrt(slope) / given.roughness;
  EXPECT_NEAR(sum / count / (steady * std::tanh(kGravity * slope * time / steady)), 1, 0.05);
}

TEST_P(WaterPhysics, AGapOfFourSpacingsPassesAsMuchAsOneOfEight)
{
  WaterSimulationParameters given;
  given.walls = { rectangle(0.6, 0.7, 0.1, 0.8), trough(2.5, 0.8) };
  given.water = { rectangle(0, 0.6, 0, 0.5) };
  const auto passedAt = [&](double spacing)
  {
    const std::vector<Point> places = run(given, spacing, 0.6).last.positions;
    return spacing * spacing *
      static_cast<double>(
        std::count_if(places.begin(), places.end(), [](const Point& at) { return at[0] > 0.7; }));
  };
  EXPECT_NEAR(passedAt(0.025) / passedAt(0.0125), 1, 0.04);
}

TEST_P(WaterPhysics, WaterStaysStillAroundEdgesAndCorners)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.3, 0.25), polygon(0.1513, 0.08, 0.045, 6, 0.2) };
  given.waterLevels = { { 0.03, 0, 0.16 } };
  EXPECT_LT(largestSpeedIn(run(given, 0.01, 1).last), 0.01 * std::sqrt(kGravity * 0.16));

  given.walls = { tank(0.24, 0.24, 0.3),
    prism({ { { 0.12, 0.06 }, { 0.18, 0.1 }, { 0.14, 0.16 }, { 0.08, 0.12 } } }, 0, 0.08) };
  given.waterLevels = { { 0.02, 0.02, 0.18 } };
  EXPECT_LT(largestSpeedIn(run(given, 0.015, 0.4).last), 0.01 * std::sqrt(kGravity * 0.18));
}

TEST_P(WaterPhysics, WaterStaysStillAtLowSteps)
{
  WaterSimulationParameters given;
  given.waterLevels = { { 0.015, 0, 0.16 } };
  for (const double height : { 0.001, 0.006, 0.02 })
  {
    given.walls = { trough(0.4, 0.3), rectangle(0.153, 0.25, 0, height) };
    EXPECT_LT(largestSpeedIn(run(given, 0.01, 0.6).last), 0.01 * std::sqrt(kGravity * 0.16))
      << height;
  }
}

TEST_P(WaterPhysics, AJetThatLeavesAnEdgeDrawsNoSuction)
{
  WaterSimulationParameters given;
  given.walls = { trough(1.6, 2), rectangle(1.1, 1.2, 0, 0.12) };
  given.water = { rectangle(0, 0.5, 0, 0.4) };
  given.pressureGauges = { { 1.1, 0, 0.1 } };
  double highest = 0;
  for (const GaugeSample& sample : run(given, 0.02, 0.7).samples)
  {
    ASSERT_GT(sample.pressures[0], -500) << sample.time;
    highest = std::max(highest, sample.pressures[0]);
  }
  EXPECT_GT(highest, 1000);
}

TEST_P(WaterPhysics, TheLoadsAreTheMomentumThatTheWaterLoses)
{
  WaterSimulationParameters given;
  given.walls = { trough(1.6, 3) };
  given.water = { rectangle(0, 0.6, 0, 0.3) };
  // The loads leave out friction.
  given.viscosity = 0;
  // The jet that runs up the far wall must be several particles thick, or it reads partly dry.
  const Outcome outcome = run(given, 0.0075, 1.2);
  Point impulse{};
  for (std::size_t row = 1; row < outcome.samples.size(); ++row)
  {
    impulse[0] += outcome.samples[row].forces[0][0] * outcome.samples[1].time;
    impulse[2] += outcome.samples[row].forces[0][2] * outcome.samples[1].time;
  }
  for (const auto& velocity : outcome.last.velocities)
  {
    impulse[0] += outcome.plan.particleMass * velocity[0];
    impulse[2] += outcome.plan.particleMass * velocity[2];
  }
  // The water gains some 150 N s along x, and the far wall takes that back.
  EXPECT_NEAR(impulse[0], 0, 5);
  EXPECT_NEAR(impulse[2] / (0.18 * kWeight * 1.2), -1, 0.03);
}

SPINDRIFT_ON_EACH_BACKEND(WaterPhysics);

} // namespace
} // namespace spindrift::test
