// What water does on uneven ground.
#include "testing/support/water_runs.h"

#include <random>

namespace spindrift::test
{
namespace
{

/// From 0 to 1, without a pattern, and the same wherever a mesh repeats the place.
double bumpAt(double u, double v)
{
  std::mt19937 random(std::lround(1000 * u) * 1001 + std::lround(1000 * v));
  return static_cast<double>(random()) / std::mt19937::max();
}

/// From x = `from` on, with a corner every `pitch`.
WallMesh roughLine(double from, int segments, double pitch, double height, double roughness)
{
  std::vector<std::array<double, 2>> corners;
  for (int corner = 0; corner <= segments; ++corner)
  {
    corners.push_back({ from + corner * pitch, height + roughness * bumpAt(0.001 * corner, 0) });
  }
  return polyline(corners);
}

class WaterOnGround : public WaterRuns
{
protected:
  static constexpr double kLevel = 0.16;

  /// `bed` runs from x = 0 to 0.3, and `walls` is a mesh of it.
  void expectStillAndCarried(const WallMesh& bed, const WallMesh& walls)
  {
    WaterSimulationParameters given;
    given.waterLevels = { { 0.015, 0, kLevel } };
    given.walls = { walls, trough(0.3, 0.3) };
    const Outcome outcome = run(given, 0.01, 0.5);
    EXPECT_LT(largestSpeedIn(outcome.last), 0.01 * std::sqrt(kGravity * 0.14));
    double area = 0;
    for (const auto& [from, to] : bed.lines)
    {
      const Point& left = bed.points[from];
      const Point& right = bed.points[to];
      area += (right[0] - left[0]) * (kLevel - (left[2] + right[2]) / 2);
    }
    EXPECT_NEAR(-lateForce(outcome, 0, 2) / (kWeight * area), 1, 0.02);
  }
};

TEST_P(WaterOnGround, WaterStaysStillOnRoughGroundWhichCarriesItsWeight)
{
  for (const int segments : { 10, 30, 100 })
  {
    for (const double slope : { 0.4, 3.0 })
    {
      SCOPED_TRACE(testing::Message() << segments << " segments, slope " << slope);
      const double pitch = 0.3 / segments;
      const WallMesh bed = roughLine(0, segments, pitch, 0.02, slope * pitch);
      expectStillAndCarried(bed, bed);
    }
  }
}

TEST_P(WaterOnGround, WaterStaysStillAroundABuildingThatIsPartOfTheGround)
{
  WallMesh bed = roughLine(0, 30, 0.01, 0.01, 0.002);
  for (int corner = 13; corner < 22; ++corner)
  {
    bed.points[corner][2] += 0.05;
  }
  expectStillAndCarried(bed, bed);
}

TEST_P(WaterOnGround, FacetsMayBeDoubledOrNotQuiteWelded)
{
  const WallMesh bed = roughLine(0, 30, 0.01, 0.02, 0.008);
  WallMesh doubled = bed;
  WallMesh loose;
  for (const auto& [from, to] : bed.lines)
  {
    doubled.lines.push_back({ to, from });
    loose.points.push_back(bed.points[from]);
    loose.points.push_back({ bed.points[to][0] + 2e-6, 0, bed.points[to][2] - 1e-6 });
    loose.lines.push_back({ 2 * from, 2 * from + 1 });
  }
  expectStillAndCarried(bed, doubled);
  expectStillAndCarried(bed, loose);
}

TEST_P(WaterOnGround, AThinLeveeInTheGroundKeepsTwoLevelsApart)
{
  WaterSimulationParameters given;
  // The tank has a lid, which must not pass for ground behind the levee.
  given.walls = { roughLine(0, 64, 0.005, 0, 0.002), rectangle(0, 0.32, 0, 0.4) };
  given.walls[0].points[32][2] = 0.17;
  given.waterLevels = { { 0.015, 0, 0.16 }, { 0.3, 0, 0.08 } };
  const Outcome outcome = run(given, 0.01, 0.5);
  EXPECT_LT(largestSpeedIn(outcome.last), 0.01 * std::sqrt(kGravity * 0.16));
  const double load = kWeight * 0.159 * 0.159 / 2;
  EXPECT_NEAR(lateForce(outcome, 0, 0), load - kWeight * 0.079 * 0.079 / 2, 0.02 * load);
}

/// Appends points on a circle, between two angles in degrees.
void addArc(std::vector<std::array<double, 2>>& corners, const Point& centre, double radius,
  double from, double to)
{
  constexpr int segments = 30;
  for (int corner = 0; corner <= segments; ++corner)
  {
    const double angle = (from + (to - from) * corner / segments) * kPi / 180;
    corners.push_back(
      { centre[0] + radius * std::cos(angle), centre[2] + radius * std::sin(angle) });
  }
}

TEST_P(WaterOnGround, WaterStaysStillOnBothSidesOfARoundFlume)
{
  std::vector<std::array<double, 2>> corners{ { 0.05, 0.25 } };
  addArc(corners, { 0.12, 0, 0.11 }, 0.07, 180, 360);
  corners.push_back({ 0.19, 0.25 });
  WaterSimulationParameters given;
  given.walls = { polyline(corners), trough(0.24, 0.3) };
  given.waterLevels = { { 0.12, 0, 0.2 }, { 0.02, 0, 0.2 } };
  EXPECT_LT(largestSpeedIn(run(given, 0.01, 0.5).last), 0.01 * std::sqrt(kGravity * 0.16));
}

TEST_P(WaterOnGround, WaterStaysStillOverARoundedWeir)
{
  std::vector<std::array<double, 2>> corners{ { 0.1, 0 } };
  addArc(corners, { 0.16, 0, 0.08 }, 0.06, 180, 45);
  addArc(corners, { 0.275, 0, 0.135 }, 0.06, 225, 270);
  corners.push_back({ 0.45, corners.back()[1] });
  WaterSimulationParameters given;
  given.walls = { polyline(corners), trough(0.45, 0.4) };
  given.waterLevels = { { 0.02, 0, 0.24 } };
  EXPECT_LT(largestSpeedIn(run(given, 0.01, 0.3).last), 0.01 * std::sqrt(kGravity * 0.24));
}

TEST_P(WaterOnGround, WaterStaysStillWhereTilesOfGroundMeet)
{
  WaterSimulationParameters given;
  given.waterLevels = { { 0.015, 0, 0.16 } };
  const auto tile = [](double from, int segments, double pitch)
  {
    WallMesh line = roughLine(from, segments, pitch, 0, 0);
    for (Point& corner : line.points)
    {
      corner[2] = 0.03 + 0.005 * std::sin(120 * corner[0]) + 0.01 * std::sin(47 * corner[0]);
    }
    return line;
  };
  for (const double overlap : { 1e-5, 0.02 })
  {
    given.walls = { tile(0, 20, 0.0075), tile(0.15 - overlap, 30, 0.006), trough(0.3, 0.3) };
    EXPECT_LT(largestSpeedIn(run(given, 0.01, 0.5).last), 0.01 * std::sqrt(kGravity * 0.13))
      << overlap;
  }
}

TEST_P(WaterOnGround, WaterStaysStillOnATerrainBetweenWallsAndAtABuilding)
{
  WaterSimulationParameters given;
  given.walls = { tank(0.15, 0.15, 0.3),
    sheet(10, 10,
      [](double u, double v) {
        return Point{ 0.15 * u, 0.15 * v, 0.005 + 0.009 * bumpAt(u, v) };
      }),
    prism({ { { 0.08, 0.04 }, { 0.125, 0.07 }, { 0.095, 0.115 }, { 0.05, 0.085 } } }, 0, 0.2) };
  given.waterLevels = { { 0.02, 0.02, 0.15 } };
  // On the facets' own planes, it would boil at over 20 %.
  EXPECT_LT(largestSpeedIn(run(given, 0.015, 0.25).last), 0.015 * std::sqrt(kGravity * 0.14));
}

TEST_P(WaterOnGround, WaterStaysStillAboveAndBelowARoughSheet)
{
  WaterSimulationParameters given;
  given.walls = { roughLine(0.1, 20, 0.01, 0.07, 0.003), trough(0.4, 0.3) };
  given.waterLevels = { { 0.015, 0, 0.16 } };
  const Outcome outcome = run(given, 0.01, 0.5);
  EXPECT_LT(largestSpeedIn(outcome.last), 0.03 * std::sqrt(kGravity * 0.16));
  // Pressures are good to half a spacing of head.
  EXPECT_NEAR(lateForce(outcome, 0, 2), 0, kWeight * 0.2 * 0.005);
}

TEST_P(WaterOnGround, WaterThatFallsOnJaggedGroundStaysAboveIt)
{
  WaterSimulationParameters given;
  given.walls = { roughLine(0, 60, 0.01, 0.1, 0.018), trough(0.6, 2) };
  given.water = { rectangle(0, 0.2, 0.4, 0.55) };
  for (const Point& position : run(given, 0.01, 1).last.positions)
  {
    ASSERT_GT(position[2], 0.1);
  }
}

/// Half a circle from x = -radius to radius, with upright sides.
WallMesh roundFlume(double radius, int segments, double bottom)
{
  std::vector<std::array<double, 2>> corners{ { -radius, 0.3 } };
  for (int corner = 0; corner <= segments; ++corner)
  {
    const double angle = kPi * corner / segments;
    corners.push_back({ -radius * std::cos(angle), bottom + radius * (1 - std::sin(angle)) });
  }
  corners.push_back({ radius, 0.3 });
  return polyline(corners);
}

TEST_P(WaterOnGround, WaterStaysStillInARoundFlumeAndAroundAHull)
{
  constexpr double radius = 0.04;
  for (const int segments : { 9, 40 })
  {
    for (const bool isWithin : { true, false })
    {
      SCOPED_TRACE(testing::Message() << segments << " segments, within " << isWithin);
      WaterSimulationParameters given;
      given.walls = { roundFlume(radius, segments, 0.04),
        polyline({ { -0.12, 0.3 }, { -0.12, 0 }, { 0.12, 0 }, { 0.12, 0.3 } }) };
      given.waterLevels = { { isWithin ? 0 : 0.1, 0, 0.2 } };
      const Outcome outcome = run(given, 0.01, 0.5);
      EXPECT_LT(largestSpeedIn(outcome.last), 0.01 * std::sqrt(kGravity * 0.16));
      const double area = radius * (2 * 0.12 + radius * segments / 2 * std::sin(kPi / segments));
      EXPECT_NEAR(lateForce(outcome, 0, 2) / (kWeight * area), isWithin ? -1 : 1, 0.02);
    }
  }
}

TEST_P(WaterOnGround, ACurvedShellCarriesItsWaterOnceAtAnyThickness)
{
  for (const double thickness : { 0.0001, 0.002, 0.005, 0.007, 0.012 })
  {
    for (const bool hasSides : { false, true })
    {
      SCOPED_TRACE(testing::Message() << thickness << " m thick, sides " << hasSides);
      WaterSimulationParameters given;
      given.walls = { roundFlume(0.1, 32, 0.04),
        roundFlume(0.1 + thickness, 32, 0.04 - thickness) };
      for (WallMesh& skin : given.walls)
      {
        skin.lines = { skin.lines.begin() + (hasSides ? 0 : 1),
          skin.lines.end() - (hasSides ? 0 : 1) };
      }
      given.waterLevels = { { 0, 0, hasSides ? 0.17 : 0.13 } };
      const Outcome outcome = run(given, 0.01, 0.3);
      const double load = lateForce(outcome, 0, 2) + lateForce(outcome, 1, 2);
      EXPECT_NEAR(-load / (kWeight * outcome.plan.volume), 1, 0.02);
    }
  }
}

TEST_P(WaterOnGround, AFloodCalmsDownAroundAFullFlumeAsAroundAnEmptyOne)
{
  WaterSimulationParameters given;
  given.walls = { roundFlume(0.04, 30, 0.04),
    polyline({ { -0.12, 0.5 }, { -0.12, 0 }, { 0.12, 0 }, { 0.12, 0.5 } }) };
  given.water = { rectangle(-0.12, -0.06, 0, 0.26), rectangle(0.06, 0.12, 0, 0.26) };
  // So the sloshing dies down soon.
  given.viscosity = 0.0005;
  const auto speedOutside = [&]
  {
    const SimulatedFrame frame = run(given, 0.01, 2).last;
    double squares = 0;
    for (std::size_t index = 0; index < frame.ids.size(); ++index)
    {
      const auto [u, v, w] = frame.velocities[index];
      squares += std::fabs(frame.positions[index][0]) > 0.04 ? u * u + v * v + w * w : 0;
    }
    return std::sqrt(squares);
  };
  const double aroundEmpty = speedOutside();
  given.waterLevels = { { 0, 0, 0.2 } };
  EXPECT_LT(speedOutside(), 2 * aroundEmpty);
}

TEST_P(WaterOnGround, BumpsFarBelowTheSpacingHardlySlowAFlood)
{
  const auto wayOver = [&](double roughness)
  {
    WaterSimulationParameters given;
    given.walls = { roughLine(0, 500, 0.003, 0.01, roughness), trough(1.5, 0.5) };
    given.water = { rectangle(0, 0.3, 0.01, 0.16) };
    const std::vector<Point> positions = run(given, 0.01, 0.6).last.positions;
    double sum = 0;
    for (const Point& position : positions)
    {
      sum += position[0] - 0.15;
    }
    return sum / static_cast<double>(positions.size());
  };
  EXPECT_NEAR(wayOver(0.001) / wayOver(0), 1, 0.05);
}

SPINDRIFT_ON_EACH_BACKEND(WaterOnGround);

} // namespace
} // namespace spindrift::test
