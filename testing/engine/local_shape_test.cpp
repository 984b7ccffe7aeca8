#include "spindrift/analyses/local_shape.h"
#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::IsNan;
using ::testing::Pointwise;

struct Shapes
{
  Shapes(const Scene& scene, const Execution& execution)
    : normals(scene, 3 * scene.points.size())
    , eigenvalues(normals)
    , shares{ { { scene, scene.points.size() }, { scene, scene.points.size() },
        { scene, scene.points.size() } } }
  {
    LocalShape shape;
    shape.normal.bind(normals.output());
    shape.eigenvalues.bind(eigenvalues.output());
    shape.linearity.bind(shares[0].output());
    shape.planarity.bind(shares[1].output());
    shape.sphericity.bind(shares[2].output());
    SceneSearch(scene, execution)->run(shape);
  }

  Point sharesOf(std::size_t id) const { return { shares[0][id], shares[1][id], shares[2][id] }; }

  Reals normals;
  Reals eigenvalues;
  std::array<Reals, 3> shares;
};

/// About the mean, in two passes.
std::array<Point, 3> covarianceOf(
  const Scene& scene, std::size_t id, const std::vector<PointId>& points)
{
  const auto count = static_cast<double>(points.size());
  Point mean{};
  for (const PointId other : points)
  {
    accumulate(mean, 1 / count, oracle::separation(scene, other, id));
  }
  std::array<Point, 3> rows{};
  for (const PointId other : points)
  {
    Point offset = oracle::separation(scene, other, id);
    accumulate(offset, -1, mean);
    for (std::size_t row = 0; row < 3; ++row)
    {
      accumulate(rows[row], offset[row] / count, offset);
    }
  }
  return rows;
}

using LocalShapes = SearchTest;

TEST_P(LocalShapes, AreTheEigensystemOfTheCovariance)
{
  for (int seed = 0; seed < 24; ++seed)
  {
    Scene scene;
    scene.points = Random(seed).box(500, { 100, 0, 0 }, { 101, 1, seed % 3 == 0 ? 0.02 : 1 });
    scene.radii = Random(seed).logUniforms(scene.points.size(), 0.05, 0.3);
    scene.search.criterion = seed % 5 == 0 ? Criterion::Support : Criterion::Radius;
    scene.search.radius = 0.14;
    scene.makePeriodic(1, 0, 1);
    scene.inFloat = seed % 2 == 0;
    scene = seed < 12 ? scene : withOneSidedRoles(scene, seed);
    const Shapes shapes(scene, execution());
    const double tolerance = scene.inFloat ? 2e-5 : 1e-12;
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      SCOPED_TRACE(text("seed ", seed, ", point ", id));
      const std::vector<PointId> points = oracle::neighborhoodOf(scene, id);
      const Point normal = shapes.normals.vector(id);
      if (points.size() < 3)
      {
        ASSERT_THAT((std::array{ normal, shapes.eigenvalues.vector(id), shapes.sharesOf(id) }),
          Each(Each(IsNan())));
        continue;
      }
      // The trace, the sum of the squares and the least eigenpair pin all three values.
      const auto [a, b, c] = shapes.eigenvalues.vector(id);
      const auto [x, y, z] = covarianceOf(scene, id, points);
      ASSERT_TRUE(a >= b && b >= c && c >= 0);
      ASSERT_NEAR(a + b + c, x[0] + y[1] + z[2], tolerance * a);
      ASSERT_NEAR(a * a + b * b + c * c, test::dot(x, x) + test::dot(y, y) + test::dot(z, z),
        tolerance * a * a);
      ASSERT_NEAR(test::dot(normal, normal), 1, tolerance);
      ASSERT_GE(normal[2], -1e-3);
      ASSERT_THAT((Point{ test::dot(x, normal), test::dot(y, normal), test::dot(z, normal) }),
        Pointwise(DoubleNear(tolerance * a), scaled(normal, c)));
      ASSERT_THAT(shapes.sharesOf(id),
        Pointwise(DoubleNear(tolerance), Point{ (a - b) / a, (b - c) / a, c / a }));
    }
  }
}

TEST_P(LocalShapes, AWallsNormalsAllTurnOneWay)
{
  Scene scene;
  scene.points = turned(lattice({ 1, 20, 20 }, 0.1), 0.3, 0);
  scene.search.radius = 0.25;
  scene.inFloat = true;
  const Shapes shapes(scene, execution());
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    ASSERT_THAT(
      shapes.normals.vector(id), Pointwise(DoubleNear(1e-5), turned(Point{ 1, 0, 0 }, 0.3, 0)));
  }
}

TEST_P(LocalShapes, CoincidentPointsHaveNoShape)
{
  Scene scene;
  scene.points.assign(5, { 1, 2, 3 });
  scene.search.criterion = Criterion::Nearest;
  scene.search.neighbors = 3;
  const Shapes shapes(scene, execution());
  EXPECT_THAT(shapes.eigenvalues.vector(0), Each(0));
  EXPECT_THAT((std::array{ shapes.normals.vector(0), shapes.sharesOf(0) }), Each(Each(IsNan())));
}

TEST_P(LocalShapes, VariancesBeyondFloatAreRefused)
{
  for (const double spacing : { 1e-25, 1e25 })
  {
    Scene scene;
    scene.points = lattice({ 3, 3, 3 }, spacing);
    scene.search.radius = 1.5 * spacing;
    EXPECT_THAT(
      Shapes(scene, execution()).sharesOf(13), Pointwise(DoubleNear(1e-12), Point{ 0, 0, 1 }));
    scene.inFloat = true;
    EXPECT_THAT([&] { Shapes(scene, execution()); }, refusesWith("Eigenvalues", "range of float"));
  }
}

SPINDRIFT_ON_EACH_BACKEND(LocalShapes);

} // namespace
} // namespace spindrift::test
