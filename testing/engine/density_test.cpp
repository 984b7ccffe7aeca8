#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"

namespace spindrift::test
{
namespace
{

using Density = SearchTest;

TEST_P(Density, EveryKernelInEveryDimension)
{
  for (int dimension = 1; dimension <= 3; ++dimension)
  {
    Random random(dimension);
    Scene scene;
    scene.points =
      random.box(400, { 0, 0, 0 }, { dimension > 2 ? 1.0 : 0, dimension > 1 ? 1.0 : 0, 1 });
    scene.search.radius = 0.1 * dimension - 0.05;
    scene.density.mass = 0.37;
    for (int kernel = 0; kernel < 7; ++kernel)
    {
      SCOPED_TRACE("kernel " + std::to_string(kernel) + ", dimension " + std::to_string(dimension));
      scene.density.kernel = static_cast<Kernel>(kernel);
      for (const bool inFloat : { true, false })
      {
        scene.inFloat = inFloat;
        scene.masses.clear();
        expectRightDensity(scene, dimension);
        scene.masses = random.logUniforms(400, 1, 3);
        expectRightDensity(scene, dimension);
      }
    }
  }
}

TEST_P(Density, Poly6InAPlaneIsTheTextbookSum)
{
  const double mass = 2.5;
  const double h = 0.11;
  Scene scene;
  scene.points = Random(1).box(600, { 0, 0, 0 }, { 1, 1, 0 });
  scene.search.radius = h;
  scene.density.kernel = Kernel::Poly6;
  scene.density.mass = mass;
  const Densities result = SceneSearch(scene, execution()).densities();
  for (std::size_t i = 0; i < scene.points.size(); ++i)
  {
    double expected = 4 * mass / (kPi * h * h);
    for (const PointId j : oracle::neighborsOf(scene, i))
    {
      const double r = oracle::distance(scene, i, j);
      expected += 4 * mass * std::pow(h * h - r * r, 3) / (kPi * std::pow(h, 8));
    }
    ASSERT_NEAR(result.values[i], expected, 1e-12 * expected);
  }
}

TEST_P(Density, APeriodicLatticeOfWaterWeighsAThousand)
{
  Scene scene;
  scene.points = lattice({ 12, 12, 12 }, 0.1);
  scene.search.radius = 0.5;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    scene.makePeriodic(axis, 0, 1.2);
  }
  for (int kernel = 0; kernel < 7; ++kernel)
  {
    scene.density.kernel = static_cast<Kernel>(kernel);
    EXPECT_THAT(SceneSearch(scene, execution()).densities().values,
      ::testing::Each(::testing::DoubleNear(1000, 2)));
  }
}

TEST_P(Density, EachPointHasItsOwnSupport)
{
  Random random(2);
  Scene scene;
  scene.points = random.box(2000);
  scene.radii = random.logUniforms(2000, 0.002, 0.2);
  scene.radii[17] = 0;
  scene.search.criterion = Criterion::Support;
  scene.search.radiusScale = 1.825742;
  expectAllRight(scene);
  EXPECT_EQ(SceneSearch(scene, execution())->summary().zeroRadii, 1);
}

TEST_P(Density, HeavyNeighborsAtTheEdgeOfTheSupport)
{
  for (const double ratio : { 8.0, 1e9 })
  {
    for (const double edge : { 0.8, 0.97, 0.999 })
    {
      Scene scene;
      scene.inFloat = true;
      scene.points = sphere(3000, edge);
      scene.masses.assign(3000, ratio);
      scene.points[0] = { 0, 0, 0 };
      scene.masses[0] = 1;
      scene.search.radius = 1;
      for (const Kernel kernel : { Kernel::Poly6, Kernel::CubicSpline, Kernel::WendlandC6 })
      {
        scene.density.kernel = kernel;
        expectRightDensity(scene, 3, 3000);
      }
    }
  }
}

TEST_P(Density, MassesOfAnyScaleAndOfZero)
{
  Random random(3);
  Scene scene;
  scene.inFloat = true;
  scene.points = random.box(500, { 0, 0, 0 }, { 1e11, 1e11, 1e11 });
  scene.search.radius = 2e10;
  scene.masses = random.logUniforms(500, 1e45, 2e45);
  expectRightDensity(scene);
  scene.masses[3] = 0;
  expectRightDensity(scene);
  scene.masses.assign(500, 0);
  expectRightDensity(scene);
}

TEST_P(Density, ResultsOutsideFloatAreRefusedWhilePairsStayExact)
{
  for (const double scale : { 1e-20, 1e20 })
  {
    Scene scene;
    scene.points = Random(4).box(300, { 0, 0, 0 }, { scale, scale, scale });
    scene.search.radius = 0.2 * scale;
    expectRightDensity(scene);
    scene.inFloat = true;
    expectExactLists(scene);
    EXPECT_THAT([&] { SceneSearch(scene, execution()).densities(); },
      refusesWith("range of float", "Rescale", "double"));
  }
}

TEST_P(Density, TheDimensionSeesThroughNoiseAndStrays)
{
  Scene scene;
  scene.search.radius = 0.1;
  scene.points = Random(5).box(300, { 0, 0, 0 }, { 1, 1e-16, 1 });
  expectRightDensity(scene, 2);
  scene.points = Random(5).box(300, { 0, 100, 0 }, { 1, 100.00002, 1 });
  expectRightDensity(scene, 2);
  scene.density.dimension = 3;
  expectRightDensity(scene, 3);

  scene.density.dimension = 0;
  scene.points = Random(6).box(300);
  scene.points[0][0] = 1e30;
  expectRightDensity(scene, 3);
}

TEST_P(Density, APlaneOrALineMayLieInAnyDirection)
{
  Scene scene;
  scene.search.radius = 0.1;
  const auto sheet = Random(5).box(400, { 0, 0, 2 }, { 1, 1, 2 });
  for (const double tilt : { 1e-4, 0.7, kPi / 4, 2.0 })
  {
    for (const bool inFloat : { false, true })
    {
      scene.inFloat = inFloat;
      scene.points = turned(sheet, 0.3, tilt);
      expectRightDensity(scene, 2);
      scene.points = turned(lattice({ 100, 1, 1 }, 0.03), 0.3, inFloat ? tilt : 0);
      expectRightDensity(scene, 1);
    }
  }

  // As a text file with six digits has it.
  scene.inFloat = false;
  scene.points = turned(jittered(sheet, 5e-6), 0.3, 0.7);
  expectRightDensity(scene, 2);
  // One point is enough to leave the plane, unless it takes no part.
  scene.points[123][2] += 0.01;
  expectRightDensity(scene, 3);
  scene.roles.assign(400, Role::Particle);
  scene.roles[123] = Role::Hidden;
  expectRightDensity(scene, 2);
}

TEST_P(Density, NeitherAFewPointsNorAFarStrayMakeACloudFlat)
{
  Scene scene;
  scene.search.radius = 0.5;
  scene.points = Random(6).box(3);
  expectRightDensity(scene, 3);
  scene.points = Random(6).box(300);
  for (const double far : { 1e5, 1e12, 1e30 })
  {
    scene.points[0] = { far, far, far };
    expectRightDensity(scene, 3);
  }
}

SPINDRIFT_ON_EACH_BACKEND(Density);

} // namespace
} // namespace spindrift::test
