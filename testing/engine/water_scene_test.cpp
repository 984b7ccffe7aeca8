// Filling, refusals, and frames that can be repeated and resumed.
#include "testing/support/backends.h"
#include "testing/support/pond.h"

#include <spindrift/host_tools.h>

#include <filesystem>
#include <fstream>

namespace spindrift::test
{
namespace
{

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Two blocks in one mesh.
WallMesh joined(WallMesh first, const WallMesh& second)
{
  for (auto corner = second.points.begin(); corner != second.points.end(); corner += 4)
  {
    addQuad(first, { corner[0], corner[1], corner[2], corner[3] });
  }
  return first;
}

TEST(WaterScenes, FillOnlyTheBasinOfTheLevel)
{
  WaterSimulationParameters given = pond();
  given.walls.push_back(block({ 0.6, 0.61, 0, 0.5, 0, 0.4 }));
  given.walls.push_back(ball({ 0.3, 0.25, 0.15 }, 0.12, 24));
  given.spacing = 0.02;
  const double volume = 0.6 * 0.5 * 0.3 - 4 * kPi / 3 * std::pow(0.12, 3);
  EXPECT_NEAR(WaterScene(given).plan().volume, volume, 0.005 * volume);
}

TEST(WaterScenes, FillATerrainAndNotItsBoundingBox)
{
  WaterSimulationParameters given;
  given.walls = { sheet(60, 60,
                    [](double u, double v)
                    {
                      const double x = 2 * u - 1;
                      const double y = 2 * v - 1;
                      return Point{ 5e5 + x, 4e6 + y, 0.5 * (x * x + y * y) };
                    }),
    block({ 5e5 + 500, 5e5 + 501, 4e6 + 500, 4e6 + 501, 0, 50 }) };
  given.waterLevels = { { 5e5, 4e6, 0.3 } };
  given.spacing = 0.03;
  const WaterSimulationPlan plan = WaterScene(given).plan();
  EXPECT_NEAR(plan.volume, kPi * 0.3 * 0.3, 0.02 * kPi * 0.3 * 0.3);
  EXPECT_TRUE(plan.needsDoubles);
  EXPECT_LT(plan.bytes, 50U << 20U);
}

TEST(WaterScenes, SmoothAWideTerrainOnlyNearTheWater)
{
  WaterSimulationParameters given;
  given.walls = { sheet(20, 20,
                    [](double u, double v) {
                      return Point{ 300 * u, 300 * v, -3 - std::sin(20 * u) * std::cos(20 * v) };
                    }),
    tank(0.3, 0.3, 0.3) };
  given.waterLevels = { { 0.1, 0.1, 0.1 } };
  given.spacing = 0.02;
  // The whole terrain would take 900 MB.
  EXPECT_LT(WaterScene(given).plan().bytes, 100U << 20U);
}

TEST(WaterScenes, FillATiltedTankToWithinAFewParticles)
{
  WaterSimulationParameters given = pond();
  for (const double tilt : { 0.0, 0.05 })
  {
    given.gravity = { 1, 10 * tilt, -10 };
    const double volume = 0.5 * (0.3 + 0.1 * 0.4 + tilt * 0.15);
    EXPECT_NEAR(WaterScene(given).plan().volume, volume, 0.005 * volume);
  }
}

TEST(WaterScenes, FillAClosedSurface)
{
  WaterSimulationParameters given = pond();
  given.waterLevels.clear();
  given.water = { ball({ 0.5, 0.25, 0.25 }, 0.2, 40) };
  given.spacing = 0;
  const double volume = 4 * kPi / 3 * 0.008;
  EXPECT_NEAR(WaterScene(given).plan().volume, volume, 0.01 * volume);
}

TEST(WaterScenes, FillTheOutsideOfABuildingThatTheLevelIsOn)
{
  for (const Point& level : { Point{ 0.4, 0.25, 0.3 }, { 0.7, 0.25, 0.3 }, { 0.5, 0.4, 0.3 } })
  {
    WaterSimulationParameters given = pond();
    given.walls.push_back(block({ 0.4, 0.7, 0.1, 0.4, 0, 0.45 }));
    given.waterLevels = { level };
    EXPECT_NEAR(WaterScene(given).plan().volume, 0.123, 1e-3);
  }
}

TEST(WaterScenes, FillAroundAFloatingBodyThatTheLevelIsIn)
{
  // The second body lies against the tank's end.
  for (const double left : { 0.35, 0.7 })
  {
    WaterSimulationParameters given = pond();
    given.floatingBodies = { block({ left, left + 0.3, 0.1, 0.4, 0.1, 0.4 }) };
    given.waterLevels = { { left + 0.15, 0.25, 0.3 } };
    EXPECT_NEAR(WaterScene(given).plan().volume, 0.15 - 0.3 * 0.3 * 0.2, 1e-3);
  }
}

TEST(WaterScenes, FillAroundABoatOrARaftThatTheLevelIsIn)
{
  WaterSimulationParameters given;
  given.walls = { trough(2, 1) };
  given.spacing = 0.02;
  given.floatingBodies = { polyline({ { 0.7, 0.7 }, { 0.7, 0.3 }, { 1.3, 0.3 }, { 1.3, 0.7 },
    { 1.2, 0.7 }, { 1.2, 0.4 }, { 0.8, 0.4 }, { 0.8, 0.7 }, { 0.7, 0.7 } }) };
  for (const double x : { 0.75, 1.25 })
  {
    given.waterLevels = { { x, 0, 0.5 } };
    EXPECT_NEAR(WaterScene(given).plan().volume, 1 - 0.6 * 0.2, 0.005) << x;
  }
  given.floatingBodies = { rectangle(0.7, 0.9, 0.3, 0.7), rectangle(0.9001, 1.1, 0.3, 0.7),
    rectangle(1.1001, 1.3, 0.3, 0.7) };
  given.waterLevels = { { 1, 0, 0.5 } };
  EXPECT_NEAR(WaterScene(given).plan().volume, 1 - 0.6 * 0.2, 0.005);
}

TEST(WaterScenes, FillASmallBasinInALargeScene)
{
  WaterSimulationParameters given = pond();
  given.walls.push_back(block({ 2, 2.1, 0, 0.1, 0, 1000 }));
  EXPECT_NEAR(WaterScene(given).plan().volume, 0.15, 1e-3);
}

TEST(WaterScenes, WeighAHollowBodyAndOneOfTwoPieces)
{
  WaterSimulationParameters given = pond();
  given.floatingBodies = { block({ 0.45, 0.55, 0.2, 0.3, 0.25, 0.35 }),
    block({ 0.4, 0.6, 0.15, 0.35, 0.2, 0.4 }) };
  EXPECT_THAT(WaterScene(given).plan().bodyMasses, ElementsAre(DoubleNear(3.5, 1e-5)));

  given.floatingBodies = { joined(
    block({ 0.3, 0.5, 0.1, 0.3, 0.2, 0.4 }), block({ 0.5, 0.7, 0.1, 0.3, 0.2, 0.4 })) };
  const WaterScene scene(given);
  EXPECT_THAT(scene.plan().bodyMasses, ElementsAre(DoubleNear(8, 1e-5)));
  EXPECT_THAT(WaterSimulation(scene).gauges(0)[0].positions[0],
    ElementsAre(DoubleNear(0.5, 1e-6), DoubleNear(0.2, 1e-6), DoubleNear(0.3, 1e-6)));
}

TEST(WaterScenes, WarnThatAStackWhoseBoxesShareCornersIsOneBody)
{
  const auto sceneWithGap = [](double gap)
  {
    WaterSimulationParameters given = pond();
    given.spacing = 0.02;
    given.floatingBodies = { joined(
      block({ 0.3, 0.5, 0.1, 0.3, 0.2, 0.3 }), block({ 0.3, 0.5, 0.1, 0.3, 0.3 + gap, 0.4 })) };
    return WaterScene(given);
  };
  EXPECT_THAT(sceneWithGap(0).warnings(), ElementsAre(HasSubstr("will move as one")));
  const WaterScene apart = sceneWithGap(1e-5);
  EXPECT_THAT(apart.warnings(), ElementsAre());
  EXPECT_EQ(apart.plan().bodyMasses.size(), 2U);
}

TEST(WaterScenes, SayWhereABasinLeaks)
{
  const std::string message = refusalOf(
    [](WaterSimulationParameters& given)
    {
      given.walls = { polyline({ { 0, 0.5 }, { 0, 0 }, { 0.7, 0 } }),
        polyline({ { 0.8, 0 }, { 1, 0 }, { 1, 0.5 } }) };
      given.waterLevels = { { 0.1, 0, 0.3 } };
      given.spacing = 0.02;
    });
  EXPECT_THAT(message, AllOf(HasSubstr("Entry 1 of WaterLevels"), HasSubstr("(0.6")));
}

TEST(WaterScenes, RefuseBadValuesAndBadGeometryByName)
{
  using Given = WaterSimulationParameters;
  const WallMesh gate = block({ 0.8, 0.81, 0, 0.5, 0, 0.5 });
  const std::vector<std::pair<const char*, std::function<void(Given&)>>> faults{
    { "Spacing", [](Given& given) { given.spacing = -1; } },
    { "Spacing", [](Given& given) { given.spacing = 2e-5; } },
    { "Spacing", [](Given& given) { given.spacing = 2; } },
    { "Gravity", [](Given& given) { given.gravity = {}; } },
    { "WaterDensity", [](Given& given) { given.waterDensity = 0; } },
    { "Viscosity", [](Given& given) { given.viscosity = NAN; } },
    { "Roughness", [](Given& given) { given.roughness = 30; } },
    { "no water", [](Given& given) { given.waterLevels.clear(); } },
    { "no walls", [](Given& given) { given.walls.clear(); } },
    { "runs out", [](Given& given) { given.waterLevels[0][2] = 0.7; } },
    { "outside",
      [](Given& given) {
        given.pressureGauges.push_back({ 9, 0, 0 });
      } },
    { "NaN", [](Given& given) { given.walls[0].points[3][1] = NAN; } },
    { "point 99", [](Given& given) { given.walls[0].triangles[0][0] = 99; } },
    { "needs Motion", [&](Given& given) { given.movingWalls.push_back(gate); } },
    { "row 2 of Motion",
      [&](Given& given)
      {
        given.movingWalls.push_back(gate);
        given.motion.resize(2);
      } },
    { "between two basins",
      [](Given& given)
      {
        given.walls.push_back(block({ 0.1, 0.4, 0.1, 0.4, 0, 0.5 }, false));
        given.waterLevels[0][1] = 0.2;
      } },
    { "off that plane", [](Given& given) { given.walls.assign(1, trough(1, 0.5)); } },
    { "twice",
      [](Given& given) {
        given.floatingBodies.assign(2, block({ 0.2, 0.4, 0.1, 0.3, 0.2, 0.4 }));
      } },
    { "Body 1",
      [](Given& given) {
        given.floatingBodies.push_back(block({ 0.2, 0.4, 0.1, 0.3, 0.2, 0.4 }, false));
      } },
    { "overlaps a wall",
      [](Given& given) {
        given.floatingBodies.push_back(block({ 0.9, 1.1, 0.1, 0.3, 0.2, 0.4 }));
      } }
  };
  for (const auto& [words, change] : faults)
  {
    EXPECT_THAT(refusalOf(change), HasSubstr(words));
  }
}

TEST(WaterScenes, AreTheSameWithAnyNumberOfThreads)
{
  WaterSimulationParameters given = pond();
  given.floatingBodies = { ball({ 0.5, 0.25, 0.3 }, 0.15, 140) };
  const auto cellsWith = [&](int threads)
  {
    std::vector<std::int64_t> starts;
    withThreads(threads, [&] { starts = WaterScene(given).solidCells().starts; });
    return starts;
  };
  EXPECT_EQ(cellsWith(1), cellsWith(0));
}

class WaterRuns : public OnEachBackend
{
protected:
  ~WaterRuns() override { std::filesystem::remove(path_); }

  static WaterSimulationParameters sluice()
  {
    WaterSimulationParameters given;
    given.walls = { trough(1, 0.4) };
    given.movingWalls = { polyline({ { 0.41, 0 }, { 0.45, 0.4 } }) };
    given.motion = { { 0 }, { 0.3, { 0, 0, 0.2 } } };
    given.floatingBodies = { rectangle(0.1, 0.25, 0.2, 0.3) };
    given.waterLevels = { { 0.02, 0, 0.25 } };
    given.heightGauges = { { 0.6, 0, 0 } };
    given.spacing = 0.025;
    given.frameInterval = 0.05;
    return given;
  }

  static void expectSame(const SimulatedFrame& frame, const SimulatedFrame& other)
  {
    EXPECT_EQ(frame.positions, other.positions);
    EXPECT_EQ(frame.velocities, other.velocities);
    EXPECT_EQ(frame.solidPoints, other.solidPoints);
    EXPECT_EQ(frame.solidPressures, other.solidPressures);
  }

  const std::string path_ = ::testing::TempDir() + "spindrift_water.run";
};

TEST_P(WaterRuns, GiveTheSameFramesInAnyOrder)
{
  const WaterScene scene(sluice());
  WaterSimulation straight(scene, execution());
  const SimulatedFrame wanted = straight.frame(5);
  WaterSimulation scrubbed(WaterScene(sluice()), execution());
  scrubbed.setCheckpointBudget(0);
  for (const int frame : { 2, 8, 0 })
  {
    scrubbed.frame(frame);
  }
  expectSame(scrubbed.frame(5), wanted);
  straight.frame(8);
  expectSame(straight.frame(5), wanted);
}

TEST_P(WaterRuns, FlowTheSameWayHoweverTheSearchIsDivided)
{
  // An odd number of particles, in a block and in a thin jet.
  WaterSimulationParameters given;
  given.walls = { tank(0.6, 0.26, 0.4) };
  given.water = { block({ 0, 0.3, 0, 0.26, 0, 0.22 }), block({ 0.4, 0.42, 0, 0.24, 0.3, 0.32 }) };
  given.spacing = 0.02;
  given.frameInterval = 0.02;
  WaterSimulationParameters vast = given;
  // These fold the grid of cells.
  vast.walls.push_back(block({ -9, -8, -9, -8, 0, 0.4 }));
  vast.walls.push_back(block({ 8.6, 9.6, 8.26, 9.26, 0, 0.4 }));
  // With the second ratio, a GPU's queue of hits does not hold all of them at once.
  for (const double ratio : { 1.5, 3.0 })
  {
    given.smoothingRatio = vast.smoothingRatio = ratio;
    const SimulatedFrame wanted =
      WaterSimulation(WaterScene(given), { Backend::CPU, {}, nullptr, {} }).frame(2);
    for (const WaterSimulationParameters& each : { given, vast })
    {
      const SimulatedFrame found = WaterSimulation(WaterScene(each), execution()).frame(2);
      ASSERT_EQ(found.ids, wanted.ids);
      for (std::size_t index = 0; index < found.ids.size(); ++index)
      {
        ASSERT_THAT(found.positions[index],
          ::testing::Pointwise(DoubleNear(1e-3 * given.spacing), wanted.positions[index]));
      }
    }
  }
}

TEST_P(WaterRuns, ResumeWithTheSameBytes)
{
  WaterSimulation first(WaterScene(sluice()), execution());
  EXPECT_EQ(first.resume(path_), std::nullopt);
  first.save(path_, 4);
  WaterSimulation second(WaterScene(sluice()), execution());
  EXPECT_EQ(second.resume(path_), 4);
  expectSame(second.frame(8), first.frame(8));
  EXPECT_EQ(second.stepsTaken(), 4 * second.scene().plan().stepsPerFrame());
  const std::vector<GaugeSample> wanted = first.gauges(8);
  const std::vector<GaugeSample> found = second.gauges(8);
  for (std::size_t row = 0; row < wanted.size(); ++row)
  {
    ASSERT_EQ(found[row].forces, wanted[row].forces);
    ASSERT_EQ(found[row].positions, wanted[row].positions);
    ASSERT_EQ(found[row].heights, wanted[row].heights);
  }
  expectSame(second.frame(1), first.frame(1));
}

TEST_P(WaterRuns, RefuseAFileThatIsDamagedOrOfAnotherCase)
{
  WaterSimulation run(WaterScene(sluice()), execution());
  run.save(path_, 1);
  WaterSimulationParameters other = sluice();
  other.roughness = 0.02;
  EXPECT_THROW(WaterSimulation(WaterScene(other), execution()).resume(path_), Error);

  const auto isDamaged = ThrowsMessage<Error>(HasSubstr("damaged"));
  std::fstream(path_, std::ios::in | std::ios::out | std::ios::binary).seekp(900) << "spoilt";
  EXPECT_THAT([&] { run.resume(path_); }, isDamaged);
  std::filesystem::resize_file(path_, 500);
  EXPECT_THAT([&] { run.resume(path_); }, isDamaged);
}

SPINDRIFT_ON_EACH_BACKEND(WaterRuns);

} // namespace
} // namespace spindrift::test
