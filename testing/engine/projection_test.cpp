#include "spindrift/host_tools.h"
#include "spindrift/kernels.h"
#include "testing/engine/projected.h"
#include "testing/support/oracle.h"

#include <hwy/targets.h>

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Pointwise;

using Projections = SearchTest;

double massOf(const Scene& scene)
{
  return std::reduce(scene.masses.begin(), scene.masses.end());
}

/// Each particle is cut into small cubes, or squares for a disc, and each of those is shared among
/// the cells that it overlaps. The grid must hold all supports.
std::vector<double> diced(const Scene& scene, const ProjectionGrid& grid, int dimension)
{
  constexpr int steps = 60;
  constexpr double width = 2.0 / steps;
  constexpr double first = width / 2 - 1;
  const bool isPicture = grid.cells[2] == 1;
  std::vector<double> kernel(4000);
  for (std::size_t step = 0; step < kernel.size(); ++step)
  {
    kernel[step] = oracle::kernel(scene.density.kernel, dimension, (step + 0.5) / 2000, 1);
  }
  std::vector<double> masses(grid.size(), 0);
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    const Point& point = scene.points[id];
    const Point offset{ point[0] - grid.origin[0], point[1] - grid.origin[1],
      point[2] - grid.origin[2] };
    for (const Point& die : lattice({ steps, steps, dimension == 3 ? steps : 1 }, width,
           { first, first, dimension == 3 ? first : 0 }))
    {
      const double mass = scene.masses[id] * std::pow(width, dimension) *
        kernel[static_cast<std::size_t>(2000 * std::sqrt(dot(die, die)))];
      for (unsigned corner = 0; mass > 0 && corner < (isPicture ? 4 : 8); ++corner)
      {
        double share = 1;
        std::size_t cell = 0;
        for (int axis = isPicture ? 1 : 2; axis >= 0; --axis)
        {
          const double size = scene.radii[id] / grid.spacing[axis];
          const double start =
            dot(offset, grid.axes[axis]) / grid.spacing[axis] + size * (die[axis] - width / 2);
          const double inFirst = std::fmin(1, (std::floor(start) + 1 - start) / (size * width));
          const unsigned next = corner >> axis & 1U;
          share *= next != 0 ? 1 - inFirst : inFirst;
          cell = cell * grid.cells[axis] +
            std::clamp<int>(static_cast<int>(start) + next, 0, grid.cells[axis] - 1);
        }
        masses[cell] += share * mass;
      }
    }
  }
  return masses;
}

TEST_P(Projections, OneParticleGivesItsKernelsIntegralOverEachCell)
{
  Scene scene;
  scene.points = { { 0.37, -0.21, 0.13 } };
  scene.masses = { 3 };
  int round = 0;
  for (const auto& [axes, dimension] : { std::pair(2, 3), std::pair(2, 2), std::pair(3, 3) })
  {
    // The reach is in cells. The errors are shares of the peak.
    for (const auto& [reach, error] :
      { std::pair(0.3, 2e-3), std::pair(1.0, 2e-3), std::pair(3.9, 3e-3), std::pair(4.0, 2.5e-2),
        std::pair(8.0, 1e-2), std::pair(13.0, 1e-2) })
    {
      scene.density.kernel = static_cast<Kernel>(round++ % kKernelCount);
      scene.density.dimension = dimension;
      scene.radii = { reach };
      SCOPED_TRACE(::testing::Message() << axes << " " << dimension << " " << reach);
      ProjectionParameters parameters = gridOf(std::vector<int>(axes, 30));
      parameters.region = { { -15, 15, -15, 15, -15, 15 } };
      const Projected found(scene, parameters, execution());
      EXPECT_THAT(found.masses,
        Pointwise(DoubleNear(error * found.peak()), diced(scene, found.grid, dimension)));
      EXPECT_THAT(found.masses, Each(::testing::Ge(0)));
      EXPECT_EQ(found.masses.front(), 0);
    }
  }
}

TEST_P(Projections, OneParticleKeepsItsMassAtAnySizeAndPlace)
{
  Random random(1);
  Scene scene;
  scene.masses = { 1 };
  for (int axis = 0; axis < 3; ++axis)
  {
    scene.makePeriodic(axis, 0, 36);
  }
  for (int round = 0; round < 210; ++round)
  {
    scene.density.kernel = static_cast<Kernel>(round % kKernelCount);
    scene.density.dimension = round % 3 == 0 ? 2 : 3;
    scene.points = round % 4 == 0 ? std::vector<Point>{ { 0.5, 0.5, 0.5 } } : random.box(1);
    scene.radii = { round % 2 == 0 ? random.uniform(11, 14) : random.logUniform(1e-3, 40) };
    const Projected found(scene, gridOf(std::vector<int>(round % 3 == 2 ? 3 : 2, 36)), execution());
    EXPECT_NEAR(found.mass(), 1, 1e-5) << "round " << round << ", reach " << scene.radii[0];
  }
}

TEST_P(Projections, AnObliquePictureShowsEachParticleInItsPlace)
{
  Scene scene = mixedGas(6, 0.3);
  scene.radii = { 0.002, 0.02, 0.05, 0.1, 0.2, 0.3 };
  const Projected found(scene, gridOf({ 70, 53 }, { 1, -2, 3 }), execution());
  const auto& [right, up, sight] = found.grid.axes;
  EXPECT_NEAR(std::fabs(dot(sight, { 1, -2, 3 })), std::sqrt(14), 1e-12);
  EXPECT_THAT((Point{ dot(right, up), dot(up, sight), right[2] }), Each(DoubleNear(0, 1e-15)));
  EXPECT_GT(up[2], 0);
  EXPECT_DOUBLE_EQ(found.grid.spacing[0], found.grid.spacing[1]);
  const auto near = DoubleNear(2e-3 * found.peak());
  EXPECT_THAT(found.masses, Pointwise(near, diced(scene, found.grid, 3)));
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    scene.masses[id] *= scene.points[id][1];
  }
  EXPECT_THAT(found.loads, Pointwise(near, diced(scene, found.grid, 3)));
}

TEST_P(Projections, TheMassIsKeptAtEveryResolutionInEveryBox)
{
  Scene scene = mixedGas(1500, 0.3);
  scene.points[1] = { -3.5, 7.25, 0 };
  const PeriodicBox cube{ { true, true, true }, { 0, 1, 0, 1, 0, 1 } };
  for (const PeriodicBox& box : { PeriodicBox(), cube, withTilt(cube, { 0.3, -0.2, 0.4 }),
         PeriodicBox{ { true, false, true }, { 0, 0.2, 0, 0, -1, 3 } },
         boxOfEdges(cube.periodic, {}, { { { 0, 1, 1 }, { 1, 0, 1 }, { 1, 1, 0 } } }) })
  {
    scene.search.box = box;
    scene.inFloat = !scene.inFloat;
    for (const ProjectionParameters& grid : { gridOf({ 1, 1 }), gridOf({ 7, 7 }, { 1, 0, 0 }),
           gridOf({ 64, 64 }, { 1, 1, 0 }), gridOf({ 300, 300 }), gridOf({ 999, 3 }, { 0, -1, 0 }),
           gridOf({ 90, 90 }, { 3, 1, 2 }), gridOf({ 1, 1, 1 }), gridOf({ 30, 21, 45 }) })
    {
      EXPECT_NEAR(Projected(scene, grid, execution()).mass() / massOf(scene), 1, 2e-6)
        << ::testing::PrintToString(grid.resolution) << ::testing::PrintToString(edgesOf(box));
    }
  }
}

TEST_P(Projections, APeriodicLatticeIsEvenUpToTheFaces)
{
  Scene scene;
  scene.points = lattice({ 8, 8, 8 }, 1, { -20.3, 0.1, 3 });
  scene.search.radius = 3;
  scene.density.kernel = Kernel::QuinticSpline;
  for (const Point& tilt : { Point{}, Point{ 3, -2, 1 } })
  {
    scene.search.box = withTilt({ { true, true, true }, { 0, 8, 0, 8, 0, 8 } }, tilt);
    for (const ProjectionParameters& grid : { gridOf({ 5, 5 }), gridOf({ 50, 50 }),
           gridOf({ 20, 20 }, { 1, 0, 0 }), gridOf({ 13, 13, 13 }) })
    {
      const Projected found(scene, grid, execution());
      const double even = 512.0 / static_cast<double>(found.grid.size());
      EXPECT_THAT(found.masses, Each(DoubleNear(even, 5e-3 * even)));
    }
  }
}

TEST_P(Projections, ARegionTakesItsDepthAndWrapsAroundItself)
{
  Scene scene;
  scene.points = { { 0.5, 0.5, 9.5 }, { 9.5, 0.5, 0.5 }, { 0.5, 9.5, 3 }, { 9.5, 9.5, 0 } };
  scene.masses = { 1, 2, 4, 8 };
  scene.roles = { Role::Particle, Role::Source, Role::Particle, Role::Duplicate };
  scene.search.radius = 0.1;
  scene.search.box = { { true, true, true }, { 0, 10, 0, 10, 0, 10 } };
  ProjectionParameters parameters = gridOf({ 2, 2 });
  parameters.region = { { -1, 1, -1, 1, -1, 1 } };
  const Projected found(scene, parameters, execution());
  EXPECT_THAT(found.masses, Pointwise(DoubleNear(1e-6), { 0, 0, 2, 1 }));
  EXPECT_THAT(found.grid.origin, ElementsAre(-1, -1, 0));
}

TEST_P(Projections, AFlatCloudIsSeenFromTheFrontAsDiscs)
{
  Scene scene;
  scene.points = lattice({ 9, 1, 7 }, 1, { 0, 2, 0 });
  scene.search.radius = 2;
  const Projected found(scene, gridOf({ 20, 20 }), execution());
  EXPECT_EQ(found.dimension, 2);
  EXPECT_THAT(found.grid.axes, ElementsAre(Point{ 1, 0, 0 }, Point{ 0, 0, 1 }, Point{ 0, -1, 0 }));
  EXPECT_DOUBLE_EQ(found.grid.origin[1], 2);
  EXPECT_EQ(Projected(scene, gridOf({ 20, 20 }, { 0, 0, 1 }), execution()).dimension, 3);
  scene.points = turned(scene.points, 0.3, 0.5);
  const Point normal = turned(Point{ 0, 1, 0 }, 0.3, 0.5);
  EXPECT_EQ(Projected(scene, gridOf({ 20, 20 }, normal), execution()).dimension, 2);
}

TEST_P(Projections, ACrowdedGridHasTheSameBytesOnAnyNumberOfThreads)
{
  Scene scene = mixedGas(30000, 0.3);
  heapUp(scene.points, 1e-3);
  for (const ProjectionParameters& grid : { gridOf({ 300, 300 }), gridOf({ 200, 200 }) })
  {
    const Projected expected(scene, grid, execution());
    EXPECT_NEAR(expected.mass() / massOf(scene), 1, 1e-6);
    withThreads(
      1, [&] { EXPECT_TRUE(Projected(scene, grid, execution()).masses == expected.masses); });
  }
}

TEST_P(Projections, AProcessorWithNarrowVectorsAgrees)
{
  for (const std::size_t count : { 300, 5000 })
  {
    const Scene scene = mixedGas(count, 0.3);
    const Projected expected(scene, gridOf({ 90, 90 }), execution());
    Execution onCpu;
    onCpu.backend = Backend::CPU;
    hwy::SetSupportedTargetsForTest(hwy::SupportedAndGeneratedTargets().back());
    const Projected found(scene, gridOf({ 90, 90 }), onCpu);
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_THAT(found.masses, Pointwise(DoubleNear(2e-5 * expected.peak()), expected.masses));
  }
}

/// The CPU paints a picture with many points for its pixels in another way.
TEST_P(Projections, HiddenPointsChangeNoPicture)
{
  Scene few = mixedGas(400, 0.6);
  few.roles.assign(few.points.size(), Role::Particle);
  Scene many = mixedGas(6000, 0.6);
  many.roles.assign(many.points.size(), Role::Hidden);
  for (std::size_t id = 0; id < few.points.size(); ++id)
  {
    many.points[15 * id] = few.points[id];
    many.radii[15 * id] = few.radii[id];
    many.masses[15 * id] = few.masses[id];
    many.roles[15 * id] = Role::Particle;
  }
  for (const bool isPeriodic : { false, true })
  {
    few.search.box = many.search.box = { { isPeriodic, isPeriodic, false }, { 0, 1, 0, 1, 0, 1 } };
    for (ProjectionParameters grid :
      { gridOf({ 97, 103 }), gridOf({ 400, 9 }), gridOf({ 30, 300 }) })
    {
      grid.region = { { 0.1, 0.95, -0.1, 0.8, 0, 1 } };
      const Projected expected(few, grid, execution());
      const Projected found(many, grid, execution());
      EXPECT_THAT(found.masses, Pointwise(DoubleNear(2e-6 * expected.peak()), expected.masses));
      EXPECT_THAT(found.loads, Pointwise(DoubleNear(2e-6 * expected.peak()), expected.loads));
      EXPECT_THAT(found.masses, Each(::testing::Ge(0)));
    }
  }
}

TEST_P(Projections, AnyUnitsAndOriginWillDo)
{
  const Scene plain = mixedGas(300, 0.3);
  const Projected expected(plain, gridOf({ 40, 40 }), execution());
  Scene scene = plain;
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    const auto [x, y, z] = plain.points[id];
    scene.points[id] = { 3e24 * (x + 1e6), 3e24 * y, 3e24 * z };
    scene.radii[id] *= 3e24;
    scene.masses[id] *= 1e45;
  }
  std::vector<double> masses = Projected(scene, gridOf({ 40, 40 }), execution()).masses;
  std::for_each(masses.begin(), masses.end(), [](double& mass) { mass /= 1e45; });
  EXPECT_THAT(masses, Pointwise(DoubleNear(1e-5 * expected.peak()), expected.masses));
}

TEST_P(Projections, BadInputIsRefusedByName)
{
  Scene scene = mixedGas(10, 0.1);
  const auto projecting = [&](const ProjectionParameters& grid)
  { return [&, grid] { Projected(scene, grid, execution()); }; };
  EXPECT_THAT(projecting(gridOf({ 4, 0 })), refusesWith("Resolution is 0"));
  EXPECT_THAT(projecting(gridOf({ 2000, 2000, 2000 })), refusesWith("Resolution", "2^30"));
  EXPECT_THAT(projecting(gridOf({ 4, 4 }, { 0, kNaN, 1 })), refusesWith("Direction"));
  ProjectionParameters zoomed = gridOf({ 4, 4 });
  zoomed.region = { { 0, 1, 1, 0, 0, 1 } };
  EXPECT_THAT(projecting(zoomed), refusesWith("Region runs from 1 to 0 in y"));
  zoomed.region = { { 0, 1, 1, 1, 0, 1 } };
  EXPECT_THAT(projecting(zoomed), refusesWith("from 1 to 1", "Region"));
  scene.makePeriodic(0, 0, 1e-6);
  EXPECT_THAT(projecting({}), refusesWith("images", "PeriodicBox"));
  scene.radii[4] = -1;
  EXPECT_THAT(projecting({}), refusesWith("-1 at point 4"));
}

SPINDRIFT_ON_EACH_BACKEND(Projections);

} // namespace
} // namespace spindrift::test
