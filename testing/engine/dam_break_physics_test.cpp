// What the water does. The comparison with measurements is in testing/validation.
#include "cuda/tuning.h"
#include "testing/support/backends.h"
#include "testing/support/frames.h"

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::ElementsAre;

class DamBreakPhysics : public OnEachBackend
{
protected:
  /// Plays every frame, and returns the last.
  static Frame expectSoundRun(DamBreak& damBreak)
  {
    for (std::int64_t index = 0; index < damBreak.plan().frames; ++index)
    {
      EXPECT_EQ(Frame(damBreak, index).lostParticles(), 0U) << "frame " << index;
    }
    EXPECT_LT(EnergyGrowth(damBreak.gauges()).overFirst, 0.01);
    return { damBreak, damBreak.plan().frames - 1 };
  }

  void expectStaysAtRest(const DamBreakParameters& parameters)
  {
    DamBreak damBreak(parameters, execution());
    for (std::int64_t index = 0; index < damBreak.plan().frames; ++index)
    {
      const Frame frame(damBreak, index);
      ASSERT_LT(frame.hydrostaticError(), 0.02) << "frame " << index;
      ASSERT_LT(frame.largestSpeed(), 0.01) << "frame " << index;
    }
  }
};

TEST_P(DamBreakPhysics, TenParticlesAcrossStayInTheTank)
{
  DamBreak damBreak(caseAt(DamBreakCase::Column2D, 0.1, 6), execution());
  ASSERT_EQ(damBreak.plan().particles, 100U);
  expectSoundRun(damBreak);
  for (const GaugeSample& sample : damBreak.gauges())
  {
    // Ritter's front, which no real one outruns.
    ASSERT_LE(sample.front, 1 + 2 * std::sqrt(kGravity) * sample.time + 1e-6);
  }
  EXPECT_THAT(damBreak.gauges(), ::testing::Contains(::testing::Field(&GaugeSample::front, 6)));
}

TEST_P(DamBreakPhysics, WaterThatSplashesAboveAShortTankStaysInIt)
{
  DamBreakParameters parameters = caseAt(DamBreakCase::Custom, 0.05, 2);
  parameters.tankSize = { 3, 0.5, 0 };
  parameters.waterSize = { 1, 0.5, 0 };
  DamBreak damBreak(parameters, execution());
  expectSoundRun(damBreak);
  const Frame splash(damBreak, 120);
  float highest = 0;
  for (std::size_t id = 0; id < splash.size(); ++id)
  {
    highest = std::max(highest, splash.positions[3 * id + 1]);
  }
  EXPECT_GT(highest, 0.5);
}

TEST_P(DamBreakPhysics, SizesNeedNotBeMultiplesOfTheSpacing)
{
  for (const int dimension : { 2, 3 })
  {
    const double spacing = dimension == 2 ? 0.031 : 0.071;
    DamBreakParameters parameters = caseAt(DamBreakCase::Custom, spacing, 1.2);
    parameters.dimension = dimension;
    parameters.tankSize = { 1.437, 0.529, 0.611 };
    parameters.waterSize = { 0.613, 0.457, 0.389 };
    DamBreak plain(parameters, execution());
    const double volume = 0.613 * 0.457 * (dimension == 2 ? 1 : 0.389);
    EXPECT_NEAR(plain.plan().particleMass * plain.plan().particles, 1000 * volume, 1e-9);

    // One in the water, two that overlap, and one through the far wall.
    parameters.obstacles = { { 0.207, 0.413, 0, 0.171, 0, 0.153 },
      { 0.901, 1.033, 0, 0.187, 0, 0.123 }, { 0.987, 1.119, 0.093, 0.259, 0, 0.201 },
      { 1.311, 2, -1, 0.107, -1, 0.099 } };
    DamBreak obstructed(parameters, execution());
    const double displaced = 0.206 * 0.171 * (dimension == 2 ? 1 : 0.153);
    const double floorLayer = spacing * 0.613 * (dimension == 2 ? 1 : 0.457);
    EXPECT_NEAR(obstructed.plan().particleMass * obstructed.plan().particles / 1000,
      volume - displaced, floorLayer);
    expectSoundRun(obstructed);
  }
}

TEST_P(DamBreakPhysics, APlateThinnerThanTheSpacingLetsNothingThrough)
{
  DamBreakParameters parameters = caseAt(DamBreakCase::Custom, 0.05, 2);
  parameters.obstacles = { { 1.5, 1.501, 0, 100, 0, 0 } };
  DamBreak damBreak(parameters, execution());
  const Frame last = expectSoundRun(damBreak);
  for (std::size_t id = 0; id < last.size(); ++id)
  {
    ASSERT_LT(last.positions[3 * id], 1.5);
  }
  EXPECT_NEAR(damBreak.gauges().back().front, 1.5, 0.05);
}

TEST_P(DamBreakPhysics, WaterOverTheWholeFloorStaysAtRestIn2D)
{
  expectStaysAtRest(waterAtRest(2, 0.113, 0.0097));
}

TEST_P(DamBreakPhysics, WaterOverTheWholeFloorStaysAtRestIn3D)
{
  DamBreakParameters parameters = waterAtRest(3, 0.097, 0.0197);
  parameters.endTime = 2;
  expectStaysAtRest(parameters);
}

TEST_P(DamBreakPhysics, WaterAroundAnObstacleOffTheLatticeStaysAtRest)
{
  for (const double shift : { 0.001, 0.004, 0.005, 0.007 })
  {
    DamBreakParameters parameters = waterAtRest(2, 0.2, 0.01);
    parameters.endTime = 0.3;
    parameters.obstacles = { { 0.06 + shift, 0.13 + shift, 0, 0.1 + shift, 0, 0 } };
    parameters.pressureGauges = { { 0.1, 0.1 + shift, 0 } };
    expectStaysAtRest(parameters);
    DamBreak damBreak(parameters, execution());
    damBreak.frame(5);
    for (const GaugeSample& sample : damBreak.gauges())
    {
      ASSERT_NEAR(sample.pressures[0], 9810 * (0.2 - shift), 0.02 * 2943) << shift;
    }
  }
}

TEST_P(DamBreakPhysics, TheFrontStaysBeyondAWeirThatFallsDry)
{
  DamBreakParameters parameters = caseAt(DamBreakCase::Custom, 0.025, 2.5);
  parameters.tankSize = { 4, 1, 0 };
  parameters.obstacles = { { 1.5, 1.6, 0, 0.3, 0, 0 } };
  DamBreak damBreak(parameters, execution());
  damBreak.frame(damBreak.plan().frames - 1);
  for (const GaugeSample& sample : damBreak.gauges())
  {
    ASSERT_TRUE(sample.time < 1.5 || sample.front > 2) << sample.time << " " << sample.front;
  }
}

TEST_P(DamBreakPhysics, GaugesReadStillWater)
{
  DamBreakParameters parameters = waterAtRest(2, 0.6, 0.01);
  parameters.obstacles = { { 0.4, 0.5, 0, 0.1, 0, 0 } };
  // In the open, against a wall, and through the obstacle.
  parameters.heightGauges = { { 0.213, 0 }, { 0, 0 }, { 0.45, 0 } };
  // On the floor, on a wall, on the obstacle, above the surface, and in two corners.
  parameters.pressureGauges = { { 0.2, 0, 0 }, { 0.6, 0.15, 0 }, { 0.45, 0.1, 0 }, { 0.3, 0.32, 0 },
    { 0.6, 0.003, 0 }, { 0, 0, 0 } };
  DamBreak damBreak(parameters, execution());
  damBreak.frame(2);
  for (const GaugeSample& sample : { damBreak.gauges().front(), damBreak.gauges().back() })
  {
    EXPECT_THAT(sample.heights,
      ElementsAre(DoubleNear(0.3, 1e-3), DoubleNear(0.3, 1e-3), DoubleNear(0.2, 1e-3)));
    EXPECT_THAT(sample.pressures,
      ElementsAre(DoubleNear(2943, 59), DoubleNear(1471.5, 59), DoubleNear(1962, 59), 0,
        DoubleNear(2914, 59), DoubleNear(2943, 59)));
    EXPECT_NEAR(sample.front, 0.6, 1e-3);
  }
  // The water has settled around the obstacle's edges, and is no longer a lattice.
  const Frame start(damBreak, 0);
  ASSERT_EQ(start.size(), 60U * 30 - 10 * 10);
  double energy = 0;
  for (std::size_t id = 0; id < start.size(); ++id)
  {
    energy += 9810 * 0.01 * 0.01 * start.positions[3 * id + 1];
  }
  EXPECT_NEAR(damBreak.gauges().front().potentialEnergy, energy, 1e-3);
}

TEST_P(DamBreakPhysics, KineticEnergyIsThatOfTheFrame)
{
  DamBreak damBreak(caseAt(DamBreakCase::Column2D, 0.1), execution());
  const Frame frame(damBreak, 20);
  double energy = 0;
  for (std::size_t id = 0; id < frame.size(); ++id)
  {
    energy += 0.5 * 10 * frame.speedOf(id) * frame.speedOf(id);
  }
  EXPECT_GT(energy, 100);
  EXPECT_NEAR(damBreak.gauges().back().kineticEnergy, energy, 1e-5 * energy);
}

TEST_P(DamBreakPhysics, AStrayDropIsNotTheFront)
{
  // Obstacles leave of the water a block 0.4 long and, far beyond it, a drop of 3 x 3 particles.
  DamBreakParameters parameters = caseAt(DamBreakCase::Custom, 0.02);
  parameters.obstacles = { { 0.4, 0.94, 0, 1, 0, 0 }, { 0.94, 1, 0.06, 1, 0, 0 } };
  DamBreak damBreak(parameters, execution());
  ASSERT_EQ(damBreak.plan().particles, 20U * 25 + 9);
  damBreak.frame(0);
  EXPECT_NEAR(damBreak.gauges()[0].front, 0.4, 1e-6);
}

TEST_P(DamBreakPhysics, KleefsmansFrontIsMeasuredFromTheWetEnd)
{
  DamBreak damBreak(caseAt(DamBreakCase::Kleefsman3D, 0.1), execution());
  const Frame frame(damBreak, 10);
  float nose = 3.22F;
  for (std::size_t id = 0; id < frame.size(); ++id)
  {
    nose = std::min(nose, frame.positions[3 * id]);
  }
  EXPECT_LT(nose, 1.9);
  EXPECT_NEAR(damBreak.gauges().front().front, 1.228, 1e-6);
  EXPECT_NEAR(damBreak.gauges().back().front, 3.22 - nose + 1.228 / 12 / 2, 1e-6);
  EXPECT_THAT(damBreak.gauges().front().heights, ElementsAre(0, 0, 0, DoubleNear(0.55, 0.005)));
}

TEST_P(DamBreakPhysics, TinyAndHugeTanksDifferOnlyByViscosity)
{
  std::vector<double> fronts;
  for (const double depth : { 1e-4, 1.0, 1e5 })
  {
    DamBreakParameters parameters = caseAt(DamBreakCase::Custom, depth / 10);
    parameters.tankSize = { 4 * depth, 2 * depth, 0 };
    parameters.waterSize = { depth, depth, 0 };
    parameters.frameInterval = std::sqrt(depth / kGravity);
    DamBreak damBreak(parameters, execution());
    EXPECT_EQ(Frame(damBreak, 1).lostParticles(), 0U);
    fronts.push_back(damBreak.gauges().back().front / depth);
  }
  // Only the viscosity knows the scale. In the tiny tank the Reynolds number is 3.
  EXPECT_GT(fronts[1], 1.5);
  EXPECT_NEAR(fronts[2], fronts[1], 0.02);
  EXPECT_GT(fronts[0], 1.05);
  EXPECT_LT(fronts[0], 1.3);
}

SPINDRIFT_ON_EACH_BACKEND(DamBreakPhysics);

TEST(BackendsOfADamBreak, AgreeCloselyAtFirstAndInTheirGaugesLater)
{
  Workspace workspace;
  SPINDRIFT_SKIP_WITHOUT_GPU(workspace);
  for (const DamBreakParameters& parameters :
    { caseAt(DamBreakCase::Lobovsky2D, 0.015), caseAt(DamBreakCase::Kleefsman3D, 0.07) })
  {
    DamBreak cpu(parameters, { Backend::CPU, {}, nullptr, {} });
    DamBreak gpu(parameters, { Backend::GPU, {}, &workspace, {} });
    const Frame onCpu(cpu, 10);
    const Frame onGpu(gpu, 10);
    EXPECT_THAT(onGpu.positions,
      ::testing::Pointwise(::testing::FloatNear(1e-3 * parameters.spacing), onCpu.positions));

    // Through the impact and the splash.
    cpu.frame(150);
    gpu.frame(150);
    for (std::size_t gauge = 0; gauge < 4; ++gauge)
    {
      double difference = 0;
      for (std::size_t row = 0; row < cpu.gauges().size(); ++row)
      {
        difference +=
          std::fabs(cpu.gauges()[row].heights[gauge] - gpu.gauges()[row].heights[gauge]);
      }
      EXPECT_LT(difference / cpu.gauges().size(), parameters.spacing / 4) << "H" << gauge + 1;
    }
  }
}

TEST(BackendsOfADamBreak, AgreeOnARunTooLargeToBeRecorded)
{
  Workspace workspace;
  SPINDRIFT_SKIP_WITHOUT_GPU(workspace);
  DamBreakParameters parameters = caseAt(DamBreakCase::Column2D, 0.00095);
  parameters.frameInterval = 3e-5;
  DamBreak cpu(parameters, { Backend::CPU, {}, nullptr, {} });
  DamBreak automatic(parameters, { Backend::Auto, {}, &workspace, {} });
  EXPECT_EQ(automatic.backend(), Backend::GPU);
  EXPECT_GT(automatic.plan().particles, cuda::tuning::kMostPointsRecorded);
  const Frame onCpu(cpu, 1);
  EXPECT_THAT(Frame(automatic, 1).velocities,
    ::testing::Pointwise(::testing::FloatNear(1e-3 * onCpu.largestSpeed()), onCpu.velocities));
}

} // namespace
} // namespace spindrift::test
