// What becomes of the water between two solids that close.
#include "core/flow/guard.h"
#include "testing/support/water_runs.h"

namespace spindrift::test
{
namespace
{

template <class HeightAt>
WallMesh bedOf(double length, const HeightAt& heightAt)
{
  std::vector<std::array<double, 2>> corners;
  for (int corner = 0; corner <= 80; ++corner)
  {
    const double x = length * corner / 80;
    corners.push_back({ x, heightAt(x) });
  }
  return polyline(corners);
}

std::ptrdiff_t countBetween(const SimulatedFrame& frame, double left, double right)
{
  return std::count_if(frame.positions.begin(), frame.positions.end(),
    [&](const Point& place) { return place[0] > left && place[0] < right; });
}

class WaterInGaps : public WaterRuns
{
protected:
  /// The gate's left side is at kLeft, and it comes down to z = 0.
  static constexpr double kLeft = 0.403;

  static WaterSimulationParameters closingGate(double thickness, double time)
  {
    WaterSimulationParameters given;
    given.walls = { trough(1, 0.6) };
    given.movingWalls = { rectangle(kLeft, kLeft + thickness, 0.1, 0.6) };
    given.motion = { { 0 }, { time, { 0, 0, -0.1 } } };
    given.waterLevels = { { 0.2, 0, 0.25 } };
    return given;
  }
};

TEST_P(WaterInGaps, AGateThatClosesDrivesAllWaterOut)
{
  for (const double thickness : { 0.03, 0.1, 0.3 })
  {
    for (const double time : { 0.2, 1.0 })
    {
      SCOPED_TRACE(testing::Message() << thickness << " m thick, in " << time << " s");
      const Outcome outcome = run(closingGate(thickness, time), 0.02, time + 0.1);
      EXPECT_EQ(countBetween(outcome.last, kLeft, kLeft + thickness), 0);
      EXPECT_EQ(outcome.last.ids.size(), outcome.plan.particles);
    }
  }
}

TEST_P(WaterInGaps, TheLastLayerUnderAGateTakesNoGreatPressure)
{
  constexpr double thickness = 0.3;
  constexpr double speed = 0.1;
  constexpr double spacing = 0.02;
  double most = 0;
  for (const GaugeSample& sample : run(closingGate(thickness, 1), spacing, 1.1).samples)
  {
    most = std::max(most, sample.forces[1][2]);
  }
  // The lift, and the force that drives an ideal fluid out of a gap of half a spacing.
  const double squeeze =
    kWaterDensity * speed * speed * std::pow(thickness, 3) / (6 * std::pow(spacing / 2, 2));
  EXPECT_LT(most, 2 * (kWeight * 0.3 * thickness + squeeze));
}

TEST_P(WaterInGaps, WaterFindsItsWayOutBetweenTheSidesOfAChannel)
{
  WaterSimulationParameters given;
  given.walls = { tank(0.6, 0.18, 0.4) };
  given.movingWalls = { block({ 0.153, 0.453, -0.02, 0.2, 0.045, 0.4 }) };
  given.motion = { { 0 }, { 0.4, { 0, 0, -0.045 } } };
  given.waterLevels = { { 0.05, 0.1, 0.12 } };
  const Outcome outcome = run(given, 0.03, 0.45);
  EXPECT_EQ(countBetween(outcome.last, 0.153, 0.453), 0);
  EXPECT_EQ(outcome.last.ids.size(), outcome.plan.particles);
}

TEST_P(WaterInGaps, WaterThatAGateSealsInAHollowIsCountedAsLost)
{
  const auto heightAt = [](double x) { return 0.012 + 0.01 * std::sin(40 * kPi * x); };
  WaterSimulationParameters given = closingGate(0.2, 0.2);
  given.walls.push_back(bedOf(1, heightAt));
  const Outcome outcome = run(given, 0.02, 0.3);
  EXPECT_EQ(countBetween(outcome.last, kLeft, kLeft + 0.2), 0);
  for (const Point& place : outcome.last.positions)
  {
    ASSERT_GT(place[2], 0.002);
  }
  const double lost = static_cast<double>(outcome.plan.particles - outcome.last.ids.size()) *
    outcome.plan.particleMass / kWaterDensity;
  EXPECT_NEAR(outcome.samples.back().lostVolume, lost, 1e-9);
  EXPECT_GT(lost, 0);
  // No more than lies below a spacing over the hollows' mean.
  EXPECT_LT(lost, 0.2 * 0.03);
}

TEST_P(WaterInGaps, AGateThatShutsWaterInASlotEndsTheRunAndSaysWhy)
{
  WaterSimulationParameters given = closingGate(0.1, 0.5);
  given.walls = { polyline({ { 0, 0.6 }, { 0, 0.06 }, { 0.4, 0.06 }, { 0.4, 0 }, { 0.506, 0 },
    { 0.506, 0.06 }, { 1, 0.06 }, { 1, 0.6 } }) };
  EXPECT_THAT([&] { run(given, 0.02, 0.5); },
    ::testing::ThrowsMessage<Error>(::testing::HasSubstr("as a gate does in a slot")));
}

TEST_P(WaterInGaps, AStoneThatLandsTakesNoWaterIn)
{
  WaterSimulationParameters given;
  given.bodyDensities = { 2000 };
  given.waterLevels = { { 0.2, 0, 0.4 } };
  const auto heightAt = [](double x)
  { return 0.05 + 0.03 * std::sin(17 * x) + 0.02 * std::sin(41 * x); };
  for (const bool isRough : { false, true })
  {
    given.walls = { trough(2, 1.5) };
    if (isRough)
    {
      given.walls.push_back(bedOf(2, heightAt));
    }
    for (const double left : { 0.5, 0.665, 0.718, 0.773, 1.045 })
    {
      SCOPED_TRACE(testing::Message() << "at " << left << ", rough " << isRough);
      given.floatingBodies = { rectangle(left, left + 0.4, 0.9, 1.1) };
      const Outcome outcome = run(given, 0.03, 1);
      const Point& centre = outcome.samples.back().positions[0];
      const double angle = outcome.samples.back().rotations[0][1] * kPi / 180;
      for (const Point& place : outcome.last.positions)
      {
        const double x = place[0] - centre[0];
        const double z = place[2] - centre[2];
        ASSERT_TRUE(std::fabs(x * std::cos(angle) - z * std::sin(angle)) > 0.2 ||
          std::fabs(z * std::cos(angle) + x * std::sin(angle)) > 0.1);
      }
      EXPECT_TRUE(isRough || outcome.last.ids.size() == outcome.plan.particles);
    }
  }
}

TEST(WaterGuard, LetsNoParticleSlideAsFarAsTheGroundIs)
{
  // A particle may start this near. The next facet, of which it has no plane, may be no farther.
  constexpr float distance = 0.02F;
  constexpr float support = 3;
  flow::Planes planes;
  planes.all[planes.count++] = { { 0, 0, 1 }, distance };
  const auto packed = flow::PackedPlanes::of(planes, support);
  const float room = 0.5;
  const flow::Pose pose;
  const flow::Guard guard{ &packed, &room, &pose, support, 0.4F, 0.1F, 0, true, { 0, 0, -1 } };
  const flow::Vector way = guard.allowed(0, {}, {}, { 0.3F, 0, -0.3F }, 1).velocity;
  EXPECT_LT(flow::lengthOf(way), distance);
  EXPECT_GT(way[2], 0);
}

SPINDRIFT_ON_EACH_BACKEND(WaterInGaps);

} // namespace
} // namespace spindrift::test
