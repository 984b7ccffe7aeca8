// Where a floating body may start: what touches, what overlaps, and what hangs over nothing.
#include "testing/support/backends.h"
#include "testing/support/pond.h"

namespace spindrift::test
{
namespace
{

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A plank of 0.2 by 0.1 m over the water, with its corner at this x.
WallMesh plankAt(double x, double thickness)
{
  return block({ x, x + 0.2, 0.2, 0.3, 0.4, 0.4 + thickness });
}

/// A square pyramid on the floor, 0.01 m wide.
WallMesh spikeAt(double x, double y, double height)
{
  return { { { x, y, height }, { x - 0.005, y - 0.005, 0 }, { x + 0.005, y - 0.005, 0 },
             { x + 0.005, y + 0.005, 0 }, { x - 0.005, y + 0.005, 0 } },
    { { 0, 1, 2 }, { 0, 2, 3 }, { 0, 3, 4 }, { 0, 4, 1 } } };
}

std::string refusalOfBody(const WallMesh& body, const WallMesh& walls = tank(1, 0.5, 0.5))
{
  return refusalOf(
    [&](WaterSimulationParameters& given)
    {
      given.walls = { walls };
      given.waterLevels[0][1] = walls.lines.empty() ? 0.1 : 0;
      given.floatingBodies = { body };
    });
}

TEST(BodyStarts, RefuseAThinBodyThatASolidPassesThrough)
{
  using Given = WaterSimulationParameters;
  for (const double thickness : { 0.001, 0.004, 0.02 })
  {
    for (const double shift : { 0.0, 0.011, 0.023, 0.037 })
    {
      SCOPED_TRACE(testing::Message() << "thickness " << thickness << ", shift " << shift);
      const auto refusalWith = [&](const WallMesh& solid, std::vector<WallMesh> Given::*input)
      {
        return refusalOf(
          [&](Given& given)
          {
            given.floatingBodies = { plankAt(0.4 + shift, thickness) };
            (given.*input).push_back(solid);
          });
      };
      WallMesh slant;
      addQuad(
        slant, { { { 0.2, 0, 0.35 }, { 0.8, 0, 0.45 }, { 0.8, 0.5, 0.45 }, { 0.2, 0.5, 0.35 } } });
      for (const WallMesh& wall : { tank(0.5, 0.5, 0.5), slant, spikeAt(0.5, 0.243, 0.45),
             spikeAt(0.5, 0.243, 0.4 + 0.6 * thickness) })
      {
        EXPECT_THAT(refusalWith(wall, &Given::walls), HasSubstr("overlaps a wall"));
      }
      EXPECT_THAT(refusalWith(block({ 0.5, 0.501, 0.1, 0.4, 0.35, 0.45 }), &Given::floatingBodies),
        HasSubstr("Body 1 of FloatingBodies overlaps body 2"));
      EXPECT_THAT(
        refusalOfBody(rectangle(0.85 + shift, 1.05 + shift, 0.4, 0.4 + thickness), trough(1, 0.5)),
        HasSubstr("overlaps a wall at (1, 0, 0.4"));
    }
  }
}

TEST(BodyStarts, RefuseAThickBodyOnASpikeAtAnyPlace)
{
  for (int step = 0; step < 40; ++step)
  {
    EXPECT_THAT(refusalOf(
                  [&](WaterSimulationParameters& given)
                  {
                    given.floatingBodies = { plankAt(0.4, 0.08) };
                    given.walls.push_back(spikeAt(0.45 + 0.0023 * step, 0.23 + 0.001 * step, 0.43));
                  }),
      HasSubstr("overlaps a wall"))
      << step;
  }
}

TEST(BodyStarts, RefuseABodyThatHoldsAWholeWall)
{
  for (const double half : { 0.001, 0.01, 0.04 })
  {
    SCOPED_TRACE(half);
    WallMesh plate;
    addQuad(plate,
      { { { 0.5, 0.25 - half, 0.3 - half }, { 0.5, 0.25 + half, 0.3 - half },
        { 0.5, 0.25 + half, 0.3 + half }, { 0.5, 0.25 - half, 0.3 + half } } });
    for (const WallMesh& wall : { plate, ball({ 0.5, 0.25, 0.3 }, half, 6) })
    {
      const auto refusalAround = [&](const std::vector<WallMesh>& body)
      {
        return refusalOf(
          [&](WaterSimulationParameters& given)
          {
            given.walls.push_back(wall);
            given.floatingBodies = body;
          });
      };
      const WallMesh crate = block({ 0.3, 0.7, 0.05, 0.45, 0.1, 0.5 });
      EXPECT_THAT(refusalAround({ crate }), HasSubstr("overlaps a wall"));
      EXPECT_THAT(
        refusalAround({ ball({ 0.5, 0.25, 0.3 }, 0.15, 12) }), HasSubstr("overlaps a wall"));
      EXPECT_EQ(refusalAround({ crate, block({ 0.4, 0.6, 0.15, 0.35, 0.2, 0.4 }) }), "accepted");
    }
    EXPECT_THAT(
      refusalOf(
        [&](WaterSimulationParameters& given)
        {
          given.walls = { trough(1, 0.5), polyline({ { 0.5, 0.3 }, { 0.5 + half, 0.3 } }) };
          given.waterLevels[0][1] = 0;
          given.floatingBodies = { rectangle(0.3, 0.7, 0.1, 0.5) };
        }),
      HasSubstr("overlaps a wall"));
  }
}

TEST(BodyStarts, RefuseASpikeWithinABodyThatOnlyItsTipIsDeepIn)
{
  for (int step = 0; step < 20; ++step)
  {
    const auto refusalAt = [&](double spacings)
    {
      return refusalOf(
        [&](WaterSimulationParameters& given)
        {
          WallMesh spike =
            spikeAt(0.45 + 0.0023 * step, 0.23 + 0.001 * step, (spacings - 0.01) * given.spacing);
          for (auto& point : spike.points)
          {
            point[2] += 0.1 + 0.01 * given.spacing;
          }
          given.walls.push_back(spike);
          given.floatingBodies = { block({ 0.3, 0.7, 0.05, 0.45, 0.1, 0.5 }) };
        });
    };
    EXPECT_EQ(refusalAt(0.25), "accepted") << step;
    EXPECT_THAT(refusalAt(0.4), HasSubstr("overlaps a wall")) << step;
  }
}

TEST(BodyStarts, TakeAThinBodyThatOnlyTouches)
{
  for (const double thickness : { 0.001, 0.004, 0.02 })
  {
    for (const WallMesh& wall : { tank(0.6, 0.3, 0.5), block({ 0.45, 0.7, 0.25, 0.5, 0, 0.4 }),
           block({ 0.3, 0.4, 0.1, 0.2, 0, 0.4 }), spikeAt(0.5, 0.243, 0.4),
           spikeAt(0.5, 0.243, 0.4 + 0.1 * thickness), ball({ 0.5, 0.25, 0.3 }, 0.1, 40) })
    {
      EXPECT_EQ(refusalOf(
                  [&](WaterSimulationParameters& given)
                  {
                    given.walls.push_back(wall);
                    given.waterLevels[0][0] = 0.9;
                    given.floatingBodies = { plankAt(0.4, thickness),
                      block({ 0.45, 0.55, 0.2, 0.3, 0.4 + thickness, 0.4 + 2 * thickness }) };
                  }),
        "accepted")
        << thickness;
    }
  }
}

TEST(BodyStarts, TakeASharpTipThatIsSunkALittle)
{
  for (const double radius : { 0.03, 0.1, 0.2 })
  {
    for (const double depth : { 0.0002, 0.0005, 0.035 })
    {
      SCOPED_TRACE(testing::Message() << "radius " << radius << ", depth " << depth);
      const auto isRight = HasSubstr(depth < 0.015 ? "accepted" : "overlaps a wall");
      for (const int sides : { 3, 4, 64 })
      {
        EXPECT_THAT(refusalOfBody(cone({ 0.5, 0.25, -depth }, 0.3, radius, sides)), isRight)
          << sides;
      }
      const WallMesh wedge = polyline(
        { { 0.5, -depth }, { 0.5 + radius, 0.3 }, { 0.5 - radius, 0.3 }, { 0.5, -depth } });
      EXPECT_THAT(refusalOfBody(wedge, trough(1, 0.5)), isRight);
    }
  }
}

TEST(BodyStarts, RefuseAThreeSidedNeedleThatASheetCuts)
{
  for (const double radius : { 0.001, 0.004, 0.015 })
  {
    const WallMesh needle = sheet(3, 3,
      [&](double around, double along)
      {
        const double angle = 2 * kPi * std::fmod(around, 1);
        const double ring = along > 0 && along < 1 ? radius : 0;
        return Point{ along < 0.5 ? 0.35 : 0.65, 0.25 + ring * std::cos(angle),
          0.4 + ring * std::sin(angle) };
      });
    for (const double x : { 0.4, 0.46, 0.5, 0.53 })
    {
      WallMesh walls = tank(1, 0.5, 0.5);
      addQuad(walls, { { { x, 0, 0.35 }, { x, 0.5, 0.35 }, { x, 0.5, 0.5 }, { x, 0, 0.5 } } });
      EXPECT_THAT(refusalOfBody(needle, walls), HasSubstr("overlaps a wall"))
        << radius << ", " << x;
    }
  }
}

TEST(BodyStarts, TakeASharpRimThatIsSunkALittle)
{
  for (const double height : { 0.05, 0.2 })
  {
    for (const int sides : { 4, 64 })
    {
      EXPECT_EQ(refusalOfBody(cone({ 0.5, 0.25, height }, -0.0005, 0.2, sides)), "accepted");
      EXPECT_THAT(refusalOfBody(cone({ 0.5, 0.25, height }, -0.02, 0.2, sides)),
        HasSubstr("overlaps a wall"));
    }
  }
}

TEST(BodyStarts, TakeABodyThatStandsOnItsSmallHole)
{
  for (const double depth : { 0.001, 0.003, 0.005 })
  {
    // The lowest ring of triangles, which has a radius of 0.4 spacings.
    WallMesh body = ball({ 0.5, 0.25, 0.15 - depth }, 0.15, 24);
    body.triangles.resize(body.triangles.size() - 4 * 24);
    EXPECT_EQ(refusalOfBody(body), "accepted") << depth;
  }
}

TEST(BodyStarts, RefuseABodyThatIsGivenTwice)
{
  using Given = WaterSimulationParameters;
  for (const double shift : { 0.0, 0.001, 0.005, 0.012 })
  {
    const auto cubeAt = [](double x) { return block({ x, x + 0.2, 0.1, 0.3, 0.2, 0.4 }); };
    const auto ballAt = [](double x) { return ball({ x, 0.25, 0.3 }, 0.1, 12); };
    for (const auto& pair : { std::array{ cubeAt(0.4), cubeAt(0.4 + shift) },
           std::array{ ballAt(0.5), ballAt(0.5 + shift) } })
    {
      const auto refusalIn = [&](std::vector<WallMesh> Given::*input)
      {
        return refusalOf(
          [&](Given& given)
          {
            given.floatingBodies = { pair[0] };
            (given.*input).push_back(pair[1]);
          });
      };
      EXPECT_THAT(refusalIn(&Given::walls), HasSubstr("the same surface as a wall")) << shift;
      EXPECT_THAT(refusalIn(&Given::floatingBodies),
        HasSubstr(shift > 0 ? "the same surface as body" : "is there twice"))
        << shift;
    }
  }
}

TEST(BodyStarts, TakeABodyThatFillsASlot)
{
  EXPECT_EQ(refusalOfBody(block({ 0.8, 1, 0, 0.5, 0, 0.5 })), "accepted");
}

TEST(BodyStarts, WarnOfABodyWithNoWallUnderIt)
{
  WaterSimulationParameters given = pond();
  given.floatingBodies = { block({ 0.2, 0.4, 0.1, 0.3, 0, 0.2 }) };
  EXPECT_THAT(WaterScene(given).warnings(), ElementsAre());
  for (const double depth : { 0.0, 0.005, 0.012 })
  {
    for (const Box& outside :
      { Box{ 0.6, 0.8, 0.1, 0.3, depth - 0.2, depth }, Box{ 1 - depth, 1.2, 0.1, 0.3, 0.2, 0.4 } })
    {
      given.floatingBodies.resize(1);
      given.floatingBodies.push_back(block(outside));
      EXPECT_THAT(WaterScene(given).warnings(),
        ElementsAre(HasSubstr("Body 2 of FloatingBodies has no wall under it")));
    }
  }
}

TEST(BodyStarts, DoNotWarnOfBodiesThatBridgeAGap)
{
  WaterSimulationParameters given = pond();
  for (const double x : { 1.23, 1.77 })
  {
    addQuad(given.walls[0], { { { x, 0, 0 }, { x, 0.5, 0 }, { x, 0.5, 0.3 }, { x, 0, 0.3 } } });
  }
  given.floatingBodies = { block({ 1.1, 1.9, 0.1, 0.4, 0.3, 0.4 }),
    block({ 1.4, 1.6, 0.15, 0.35, 0.4, 0.6 }) };
  EXPECT_THAT(WaterScene(given).warnings(), ElementsAre());
}

} // namespace
} // namespace spindrift::test
