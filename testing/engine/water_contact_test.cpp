// Floating bodies: how they rest on, slide along and bump into other solids.
#include "testing/support/water_runs.h"

namespace spindrift::test
{
namespace
{

class BodyContacts : public WaterRuns
{
protected:
  static double riseOfBody(const Outcome& outcome)
  {
    return outcome.samples.back().positions[0][2] - outcome.samples.front().positions[0][2];
  }
};

/// A trough that is dry from x = 0.1 on. A scene must have some water.
WaterSimulationParameters dryTrough(double length, double height)
{
  WaterSimulationParameters given;
  given.walls = { trough(length, height), polyline({ { 0.1, 0 }, { 0.1, height } }) };
  given.waterLevels = { { 0.05, 0, 0.05 } };
  return given;
}

/// Turned about the y axis, by the right-hand rule, and then shifted.
WallMesh placed(WallMesh mesh, double degrees, const Point& shift)
{
  const double cosine = std::cos(degrees * kPi / 180);
  const double sine = std::sin(degrees * kPi / 180);
  for (Point& at : mesh.points)
  {
    at = { shift[0] + cosine * at[0] + sine * at[2], shift[1] + at[1],
      shift[2] + cosine * at[2] - sine * at[0] };
  }
  return mesh;
}

/// How far a point is within a convex outline that runs counterclockwise in x and z.
double depthIn(const WallMesh& outline, const Point& point)
{
  double depth = std::numeric_limits<double>::infinity();
  for (const auto& [from, to] : outline.lines)
  {
    const Point& a = outline.points[from];
    const Point& b = outline.points[to];
    depth = std::min(depth,
      ((b[0] - a[0]) * (point[2] - a[2]) - (b[2] - a[2]) * (point[0] - a[0])) /
        std::hypot(b[0] - a[0], b[2] - a[2]));
  }
  return depth;
}

TEST_P(BodyContacts, DryBodiesComeToRestOnTheFloorAndOnEachOther)
{
  WaterSimulationParameters given = dryTrough(1, 0.5);
  given.floatingBodies = { rectangle(0.4, 0.7, 0.03, 0.13), rectangle(0.48, 0.64, 0.2, 0.3) };
  const Outcome outcome = run(given, 0.02, 1);
  EXPECT_NEAR(lateHeight(outcome, 0), 0.05, 2e-4);
  EXPECT_NEAR(lateHeight(outcome, 1) - lateHeight(outcome, 0), 0.1, 2e-4);
  EXPECT_NEAR(outcome.samples.back().positions[1][0], 0.56, 0.001);
  EXPECT_NEAR(outcome.samples.back().rotations[1][1], 0, 0.1);
}

TEST_P(BodyContacts, ABlockSticksOrSlidesByCoulombsLaw)
{
  for (const bool isFlat : { true, false })
  {
    for (const double slope : { 0.48, 0.55, 0.8 })
    {
      SCOPED_TRACE(testing::Message() << "slope " << slope << ", flat " << isFlat);
      WaterSimulationParameters given;
      const double down = kGravity / std::hypot(1, slope);
      given.gravity = { slope * down, 0, -down };
      given.walls = { isFlat ? trough(0.6, 0.2) : tank(0.6, 0.2, 0.2),
        isFlat ? polyline({ { 0.08, 0 }, { 0.08, 0.2 } }) : tank(0.08, 0.08, 0.2) };
      given.water = { isFlat ? rectangle(0, 0.08, 0, 0.04) : block({ 0, 0.08, 0, 0.08, 0, 0.04 }) };
      given.floatingBodies = { isFlat ? rectangle(0.2, 0.3, 0, 0.05)
                                      : block({ 0.2, 0.3, 0.05, 0.15, 0, 0.05 }) };
      const double acceleration = std::max(slope - 0.5, 0.0) * down;
      EXPECT_NEAR(run(given, 0.02, 0.4).samples.back().positions[0][0] - 0.25,
        acceleration * 0.4 * 0.4 / 2, 1e-4);
    }
  }
}

/// A pond 0.4 m deep, with one body.
WaterSimulationParameters pondWith(const WallMesh& body)
{
  WaterSimulationParameters given;
  const bool isFlat = !body.lines.empty();
  given.walls = { isFlat ? trough(0.6, 0.6) : tank(0.6, 0.6, 0.6) };
  given.waterLevels = { { 0.05, isFlat ? 0 : 0.05, 0.4 } };
  given.floatingBodies = { body };
  return given;
}

TEST_P(BodyContacts, AWedgeThatStandsOnItsTipHasItsWholeBuoyancy)
{
  for (const double halfWidth : { 0.03, 0.08 })
  {
    WaterSimulationParameters given = pondWith(
      polyline({ { 0.3, 0 }, { 0.3 + halfWidth, 0.2 }, { 0.3 - halfWidth, 0.2 }, { 0.3, 0 } }));
    given.bodyDensities = { 2000 };
    EXPECT_NEAR(lateForce(run(given, 0.01, 0.1), 1, 2) / (kWeight * 0.2 * halfWidth), 1, 0.05)
      << halfWidth;
  }
}

TEST_P(BodyContacts, TheWaterDoesNotPinASmallBodyToTheFloor)
{
  const std::vector<WallMesh> bodies{ block({ 0.275, 0.325, 0.275, 0.325, 0, 0.1 }),
    block({ 0.26, 0.335, 0.26, 0.335, 0, 0.075 }), cone({ 0.3, 0.3, 0.1 }, 0, 0.045, 4) };
  for (const WallMesh& body : bodies)
  {
    EXPECT_GT(riseOfBody(run(pondWith(body), 0.05, 0.3)), 0.02) << &body - bodies.data();
  }
}

TEST_P(BodyContacts, AnEdgeThatStartsSunkDoesNotAnchorItsBody)
{
  const std::vector<WallMesh> bodies{ cone({ 0.3, 0.3, 0.1 }, -0.0005, 0.1, 24),
    cone({ 0.3, 0.3, -0.001 }, 0.2, 0.08, 24), cone({ 0.3, 0.3, -0.012 }, 0.2, 0.2, 24),
    block({ 0.21, 0.39, 0.22, 0.37, -0.013, 0.11 }) };
  for (const WallMesh& body : bodies)
  {
    EXPECT_GT(riseOfBody(run(pondWith(body), 0.05, 0.5)), 0.05) << &body - bodies.data();
  }
}

TEST_P(BodyContacts, ALogRollsWithoutSlipping)
{
  WaterSimulationParameters given = dryTrough(0.8, 0.3);
  given.waterLevels = {};
  given.water = { rectangle(0, 0.1, 0, 0.04) };
  given.gravity = { 0.6 * kGravity, 0, -0.8 * kGravity };
  given.floatingBodies = { polygon(0.25, 0.1, 0.1, 360) };
  // A disc has a third of its kinetic energy in its spin.
  const double way = 2.0 / 3 * 0.6 * kGravity * 0.3 * 0.3 / 2;
  const GaugeSample last = run(given, 0.01, 0.3).samples.back();
  EXPECT_NEAR((last.positions[0][0] - 0.25) / way, 1, 0.02);
  EXPECT_NEAR(last.rotations[0][1] * kPi / 180 * 0.1 / way, 1, 0.02);
}

TEST_P(BodyContacts, AHeavyBodyDoesNotPressLightOnesIntoEachOther)
{
  for (const double drop : { 0.0, 1.0 })
  {
    SCOPED_TRACE(drop);
    WaterSimulationParameters given = dryTrough(1.2, 2);
    given.floatingBodies = { rectangle(0.55, 0.75, 0, 0.06), rectangle(0.55, 0.75, 0.0601, 0.1201),
      rectangle(0.45, 0.85, 0.1202 + drop, 0.5202 + drop) };
    given.bodyDensities = { 150, 150, 7850 };
    const GaugeSample last = run(given, 0.025, 0.7).samples.back();
    EXPECT_NEAR(last.positions[0][2], 0.03, 0.001);
    EXPECT_NEAR(last.positions[2][2], 0.32, 0.001);
  }
}

TEST_P(BodyContacts, FoamCarriesSteelOfFiftyThousandTimesItsMass)
{
  WaterSimulationParameters given = dryTrough(1.2, 2);
  given.floatingBodies = { rectangle(0.55, 0.75, 0, 0.06), rectangle(0.55, 0.75, 0.0601, 0.1201),
    rectangle(0.45, 0.85, 0.5, 0.9) };
  given.bodyDensities = { 2, 2, 7850 };
  // Where it takes ballast, a contact may overlap by 0.06 spacings.
  EXPECT_NEAR(run(given, 0.025, 0.4).samples.back().positions[2][2], 0.32, 3 * 0.06 * 0.025);
}

TEST_P(BodyContacts, AHeapOfSharpAndThinBodiesFallsTheSameWayEachTime)
{
  // Each has its centroid at the origin.
  const std::array shapes{ rectangle(-0.05, 0.05, -0.03, 0.03), polygon(0, 0, 0.04, 24),
    polyline({ { -0.035, -0.02 }, { 0.07, 0 }, { -0.035, 0.02 }, { -0.035, -0.02 } }),
    rectangle(-0.06, 0.06, -0.01, 0.01), polygon(0, 0, 0.06, 3) };
  constexpr int count = 10;
  const auto turnOf = [](int body) { return 67.0 * body; };
  WaterSimulationParameters given = dryTrough(0.42, 1);
  given.bodyDensities = {};
  for (int body = 0; body < count; ++body)
  {
    const int row = body / 2;
    given.floatingBodies.push_back(
      placed(shapes[body % 5], turnOf(body), { 0.18 + 0.15 * (body % 2), 0, 0.15 + 0.16 * row }));
    given.bodyDensities.push_back(200 + 300 * body);
  }
  const GaugeSample last = run(given, 0.01, 0.7).samples.back();
  const auto outlineOf = [&](int body) {
    return placed(shapes[body % 5], turnOf(body) + last.rotations[body][1], last.positions[body]);
  };
  for (int body = 0; body < count; ++body)
  {
    for (const Point& corner : outlineOf(body).points)
    {
      // The balls round off a corner by up to a tenth of a spacing.
      EXPECT_GT(corner[2], -0.001);
      for (int other = 0; other < count; ++other)
      {
        EXPECT_LT(other != body ? depthIn(outlineOf(other), corner) : 0, 0.001);
      }
    }
  }
  EXPECT_EQ(run(given, 0.01, 0.7).samples.back().positions, last.positions);
}

TEST_P(BodyContacts, ABargeCarriesAllTheWeightOfAStack)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.6, 0.6) };
  given.waterLevels = { { 0.03, 0, 0.25 } };
  given.floatingBodies = { rectangle(0.1, 0.5, 0.15, 0.3), rectangle(0.2, 0.4, 0.3001, 0.3301),
    rectangle(0.2, 0.4, 0.3302, 0.3602), rectangle(0.2, 0.4, 0.3603, 0.3903) };
  given.bodyDensities = { 200, 20, 20, 4627 };
  EXPECT_NEAR(lateForce(run(given, 0.025, 0.5), 1, 2) / (40 * kGravity), 1, 0.01);
}

TEST_P(BodyContacts, APostTipsOnlyWhereItsWeightFallsBesideItsBase)
{
  for (const double part : { 0.9, 1.1 })
  {
    SCOPED_TRACE(part);
    WaterSimulationParameters given = dryTrough(0.8, 0.4);
    given.gravity = { part * 0.2 * kGravity, 0, -kGravity };
    given.floatingBodies = { rectangle(0.3, 0.36, 0, 0.3) };
    const double lean = run(given, 0.02, 0.5).samples.back().rotations[0][1];
    EXPECT_TRUE(part < 1 ? std::fabs(lean) < 0.05 : lean > 5) << lean;
  }
}

TEST_P(BodyContacts, AThinPlankRestsOnTwoWallsWithoutThickness)
{
  for (const double left : { 0.3, 0.304, 0.309 })
  {
    WaterSimulationParameters given = dryTrough(0.8, 0.4);
    given.walls.push_back(polyline({ { 0.35, 0 }, { 0.35, 0.1 } }));
    given.walls.push_back(polyline({ { 0.45, 0 }, { 0.45, 0.1 } }));
    given.floatingBodies = { rectangle(left, left + 0.2, 0.15, 0.152) };
    EXPECT_NEAR(run(given, 0.02, 0.3).samples.back().positions[0][2], 0.101, 4e-4) << left;
  }
}

TEST_P(BodyContacts, AThinRodRestsAslantOnTwoWallsWithoutThickness)
{
  WaterSimulationParameters given;
  given.walls = { tank(0.5, 0.4, 0.3), tank(0.06, 0.06, 0.3), {} };
  for (const double x : { 0.213, 0.307 })
  {
    addQuad(given.walls[2], { { { x, 0, 0 }, { x, 0.4, 0 }, { x, 0.4, 0.1 }, { x, 0, 0.1 } } });
  }
  given.waterLevels = { { 0.03, 0.03, 0.04 } };
  given.floatingBodies = { prism(
    { { { 0.16, 0.1 }, { 0.36, 0.3 }, { 0.357, 0.303 }, { 0.157, 0.103 } } }, 0.12, 0.122) };
  EXPECT_NEAR(run(given, 0.02, 0.25).samples.back().positions[0][2], 0.101, 4e-4);
}

TEST_P(BodyContacts, AThinSheetRestsOnTheCrestsOfTwoWedges)
{
  for (const double left : { 0.3, 0.304, 0.309 })
  {
    WaterSimulationParameters given = dryTrough(0.8, 0.4);
    given.walls.push_back(
      polyline({ { 0.25, 0 }, { 0.35, 0.1 }, { 0.4, 0.05 }, { 0.45, 0.1 }, { 0.55, 0 } }));
    given.floatingBodies = { rectangle(left, left + 0.2, 0.1, 0.101) };
    EXPECT_NEAR(run(given, 0.02, 0.2).samples.back().positions[0][2], 0.1005, 4e-4) << left;
  }
}

TEST_P(BodyContacts, AThinPlankSlidesAcrossAFlushJoint)
{
  WaterSimulationParameters given = dryTrough(1.2, 0.4);
  given.gravity = { 0.6 * kGravity, 0, -0.8 * kGravity };
  given.walls.push_back(rectangle(0.15, 0.45, 0, 0.1));
  given.movingWalls = { rectangle(0.45, 1.1, 0, 0.1) };
  given.motion = { { 0 }, { 1 } };
  given.floatingBodies = { rectangle(0.2, 0.4, 0.1, 0.104) };
  const double way = (0.6 - 0.5 * 0.8) * kGravity * 0.6 * 0.6 / 2;
  EXPECT_NEAR((run(given, 0.02, 0.6).samples.back().positions[0][0] - 0.3) / way, 1, 0.01);
}

TEST_P(BodyContacts, ADryBodyFallsFreelyHoweverLight)
{
  WaterSimulationParameters given = dryTrough(0.8, 1);
  given.floatingBodies = { rectangle(0.3, 0.36, 0.9, 0.96) };
  given.bodyDensities = { 20 };
  EXPECT_NEAR(
    run(given, 0.02, 0.3).samples.back().positions[0][2], 0.93 - kGravity * 0.3 * 0.3 / 2, 1e-6);
}

TEST_P(BodyContacts, EachOfManyBodiesFindsTheOneUnderIt)
{
  constexpr int stacks = 40;
  WaterSimulationParameters given = dryTrough(0.2 + 0.2 * stacks, 0.3);
  for (const double bottom : { 0.0, 0.11 })
  {
    for (int stack = 1; stack <= stacks; ++stack)
    {
      given.floatingBodies.push_back(
        rectangle(0.2 * stack, 0.2 * stack + 0.1, bottom, bottom + 0.1));
    }
  }
  const GaugeSample last = run(given, 0.025, 0.15).samples.back();
  for (int body = stacks; body < 2 * stacks; ++body)
  {
    EXPECT_NEAR(last.positions[body][2], 0.15, 2e-4) << body;
  }
}

TEST_P(BodyContacts, BodiesMayFallOutOfTheSceneAtOnePlace)
{
  WaterSimulationParameters given;
  given.walls = { trough(0.1, 1) };
  given.waterLevels = { { 0.05, 0, 0.05 } };
  given.floatingBodies = { rectangle(0.3, 0.4, 0.1, 0.2), rectangle(0.3, 0.4, 0.3, 0.4) };
  const Outcome outcome = run(given, 0.02, 0.8);
  EXPECT_LT(lateHeight(outcome, 0), -0.1);
  EXPECT_NEAR(lateHeight(outcome, 1), lateHeight(outcome, 0), 0.002);
}

TEST_P(BodyContacts, APistonPushesARowOfBodies)
{
  WaterSimulationParameters given = dryTrough(1.2, 0.5);
  given.movingWalls = { rectangle(0.2, 0.25, 0.01, 0.3) };
  given.motion = { { 0 }, { 0.4, { 0.3, 0, 0 } } };
  given.floatingBodies = { rectangle(0.3, 0.45, 0, 0.06), rectangle(0.5, 0.65, 0, 0.06) };
  const GaugeSample last = run(given, 0.02, 0.4).samples.back();
  EXPECT_NEAR(last.positions[0][0], 0.625, 0.001);
  EXPECT_NEAR(last.positions[1][0], 0.775, 0.001);
}

TEST_P(BodyContacts, AGateThatCrushesABodyEndsTheRun)
{
  for (const double thickness : { 0.1, 0.005 })
  {
    SCOPED_TRACE(thickness);
    WaterSimulationParameters given = dryTrough(1.2, 0.5);
    given.floatingBodies = { rectangle(0.2, 0.4, 0, 0.1), rectangle(0.5, 0.8, 0, thickness) };
    given.movingWalls = { rectangle(0.6, 0.7, 0.15, 0.4) };
    given.motion = { { 0 }, { 0.3, { 0, 0, -0.15 } } };
    EXPECT_THAT([&] { run(given, 0.025, 0.4); },
      ::testing::ThrowsMessage<Error>(::testing::HasSubstr("Body 2 of FloatingBodies is crushed")));
  }
}

SPINDRIFT_ON_EACH_BACKEND(BodyContacts);

} // namespace
} // namespace spindrift::test
