#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

#include <algorithm>

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::Pointwise;

struct Derivatives
{
  Reals gradient;
  std::vector<std::uint8_t> rank;
  Reals divergence;
  Reals vorticity;
  Reals qCriterion;
};

class Gradient : public SearchTest
{
protected:
  Derivatives derivativesOf(const Scene& scene, const Reals& field, int components)
  {
    const std::size_t size = scene.points.size();
    const std::size_t vectors = components == 3 ? size : 0;
    Derivatives result{ { scene, 3 * size * components }, std::vector<std::uint8_t>(size, 7),
      { scene, vectors }, { scene, 3 * vectors }, { scene, vectors } };
    SceneSearch(scene, execution())
      ->gradient({ sphOf(scene), {} }, { field.input(), components },
        { result.gradient.output(), hostSpan(result.rank), result.divergence.output(),
          result.vorticity.output(), result.qCriterion.output() });
    return result;
  }

  static Reals linearField(const Scene& scene, const std::vector<Point>& slopes)
  {
    std::vector<double> values;
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      for (const Point& slope : slopes)
      {
        values.push_back(0.5 + dot(slope, scene.point(id)));
      }
    }
    return { scene, values };
  }
};

TEST_P(Gradient, OfRandomCloudsSolvesTheCorrectedEquations)
{
  int solved = 0;
  for (int seed = 0; seed < 90; ++seed)
  {
    const Scene scene = randomScene(seed);
    if (scene.search.criterion == Criterion::Contact)
    {
      continue;
    }
    const int components = 1 + seed % 5;
    const int dimension = scene.density.dimension;
    const Reals field(scene, Random(seed).logUniforms(scene.points.size() * components, 1, 2));
    const Derivatives found = derivativesOf(scene, field, components);
    const std::vector<double> volumes = oracle::volumesOf(scene, dimension);
    for (std::size_t i = 0; i < scene.points.size(); ++i)
    {
      const std::size_t component = i % components;
      const Point slope = found.gradient.vector(i * components + component);
      const double support = oracle::supportOf(scene, i);
      ASSERT_EQ(std::isnan(slope[0]), oracle::roleOf(scene, i) == Role::Hidden || support == 0);
      if (found.rank[i] < 3)
      {
        continue;
      }
      // The sum of V (f_i - f_j - slope . r) grad W vanishes.
      Point residual{};
      double scale = 0;
      for (const PointId j : oracle::neighborsOf(scene, i))
      {
        const Point r = oracle::separation(scene, i, j);
        const double distance = oracle::distance(scene, i, j);
        const double change = field[i * components + component] - field[j * components + component];
        const double weight = distance == 0 ? 0
                                            : volumes[j] / distance *
            oracle::kernelSlope(scene.density.kernel, dimension, distance, support);
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
          residual[axis] += weight * (change - dot(slope, r)) * r[axis];
        }
        scale += volumes[j] * (std::fabs(change) + std::sqrt(dot(slope, slope)) * distance) *
          oracle::kernel(scene.density.kernel, dimension, 0, support) / support;
      }
      ASSERT_LE(std::sqrt(dot(residual, residual)), (scene.inFloat ? 2e-5 : 1e-8) * scale)
        << "seed " << seed << ", point " << i;
      ++solved;
    }
  }
  EXPECT_GT(solved, 1000);
}

TEST_P(Gradient, OfALinearFieldIsExactUpToTheSurface)
{
  const std::vector<Point> slopes{ { 1, -2, 3 }, { 0, 0.5, 0 }, { -1, 0, 1 }, { 2, 2, 2 } };
  Scene scene;
  scene.points = jittered(lattice({ 8, 7, 6 }, 0.1), 0.02);
  scene.search.radius = 0.23;
  for (int kernel = 0; kernel < 7; ++kernel)
  {
    for (const bool inFloat : { true, false })
    {
      scene.density.kernel = static_cast<Kernel>(kernel);
      scene.inFloat = inFloat;
      const Derivatives found = derivativesOf(scene, linearField(scene, slopes), 4);
      EXPECT_THAT(found.rank, ::testing::Each(3));
      for (std::size_t index = 0; index < 4 * scene.points.size(); ++index)
      {
        ASSERT_THAT(found.gradient.vector(index),
          Pointwise(DoubleNear(inFloat ? 2e-5 : 1e-12), slopes[index % 4]));
      }
    }
  }
}

TEST_P(Gradient, ARigidRotationHasTwiceItsRateAsVorticity)
{
  // The rate (1, 2, 3) across the position, and a stretch of 0.5 along x.
  Scene scene;
  scene.points = Random(1).box(800);
  scene.search.radius = 0.3;
  const Derivatives found =
    derivativesOf(scene, linearField(scene, { { 0.5, -3, 2 }, { 3, 0, -1 }, { -2, 1, 0 } }), 3);
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    ASSERT_THAT(found.vorticity.vector(id), Pointwise(DoubleNear(1e-11), Point{ 2, 4, 6 }));
    ASSERT_NEAR(found.divergence[id], 0.5, 1e-11);
    ASSERT_NEAR(found.qCriterion[id], 14 - 0.125, 1e-10);
  }
}

TEST_P(Gradient, HasNoPartAcrossAPlaneOrALine)
{
  // A tilted sheet, a slanted line, a lone point and two that coincide.
  Scene scene;
  scene.search.radius = 0.3;
  for (const Point& point : lattice({ 4, 4, 1 }, 0.1))
  {
    scene.points.push_back({ point[0], point[1], point[0] });
  }
  scene.points.insert(
    scene.points.end(), { { 5, 5, 0 }, { 5.1, 5.1, 0 }, { 9, 0, 0 }, { 0, 9, 0 }, { 0, 9, 0 } });
  const Derivatives found = derivativesOf(scene, linearField(scene, { { 1, 2, 3 } }), 1);
  for (const auto& [id, rank, slope] : { std::tuple(5, 2, Point{ 2, 2, 2 }),
         { 16, 1, { 1.5, 1.5, 0 } }, { 18, 0, {} }, { 20, 0, {} } })
  {
    EXPECT_EQ(found.rank[id], rank);
    EXPECT_THAT(found.gradient.vector(id), Pointwise(DoubleNear(1e-12), slope));
  }
}

TEST_P(Gradient, BeyondTheRangeOfFloatIsRefused)
{
  Scene scene;
  scene.inFloat = true;
  scene.points = { { 0, 0, 0 }, { 1e-3, 0, 0 } };
  scene.search.radius = 2e-3;
  EXPECT_THAT(
    [&] {
      derivativesOf(scene, { scene, std::vector{ 0, 1e37 } }, 1);
    },
    refusesWith("range of float"));
}

SPINDRIFT_ON_EACH_BACKEND(Gradient);

} // namespace
} // namespace spindrift::test
