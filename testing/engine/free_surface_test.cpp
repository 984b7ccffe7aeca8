#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

#include <algorithm>

namespace spindrift::test
{
namespace
{

struct Surface
{
  Reals measure;
  Reals normals;
};

/// A shape on a jittered lattice of unit spacing, with how deep each lattice site is in it.
struct Body
{
  template <class DepthOf>
  Body(int dimension, const DepthOf& depthOf)
  {
    const double corner = dimension == 3 ? -10.5 : 0;
    for (const Point& site :
      lattice({ 22, 22, dimension == 3 ? 22 : 1 }, 1, { -10.5, -10.5, corner }))
    {
      if (depthOf(site) > 0)
      {
        scene.points.push_back(site);
        depths.push_back(depthOf(site));
      }
    }
    scene.points = jittered(scene.points, 0.15, dimension);
    scene.inFloat = true;
  }

  Scene scene;
  std::vector<double> depths;
};

double lengthOf(const Point& point)
{
  return std::sqrt(dot(point, point));
}

class FreeSurface : public SearchTest
{
protected:
  Surface surfaceOf(const Scene& scene)
  {
    Surface surface{ { scene, scene.points.size() }, { scene, 3 * scene.points.size() } };
    SceneSearch(scene, execution())
      ->freeSurface(sphOf(scene), { surface.measure.output(), surface.normals.output() });
    return surface;
  }

  /// The outer layer is what lies less than a spacing deep.
  void expectOuterLayerAlone(int dimension, Body body)
  {
    int kernel = 0;
    // From 33 to 270 neighbors in 3-D, and from 14 in 2-D. With fewer, jitter can pass for a
    // surface.
    for (const double support : { dimension == 3 ? 2.0 : 2.1, 2.3, 2.6, 3.0, 3.0, 4.0, 2.15 })
    {
      body.scene.search.radius = support;
      body.scene.density.kernel = static_cast<Kernel>(kernel++);
      const Surface surface = surfaceOf(body.scene);
      double outer = 0;
      double flagged = 0;
      for (std::size_t id = 0; id < body.depths.size(); ++id)
      {
        ASSERT_TRUE(surface.measure[id] < 0.5 || body.depths[id] <= support) << support;
        outer += body.depths[id] < 1 ? 1 : 0;
        flagged += body.depths[id] < 1 && surface.measure[id] >= 0.5 ? 1 : 0;
      }
      EXPECT_GT(flagged / outer, 0.95) << support;
    }
  }
};

TEST_P(FreeSurface, OfABallAndABlockIsTheirOuterLayer)
{
  for (const int dimension : { 3, 2 })
  {
    SCOPED_TRACE(dimension);
    expectOuterLayerAlone(
      dimension, { dimension, [](const Point& at) { return 10 - lengthOf(at); } });
    expectOuterLayerAlone(
      dimension, { dimension, [](const Point& at) {
                    return 9 - std::max({ std::fabs(at[0]), std::fabs(at[1]), std::fabs(at[2]) });
                  } });
  }
}

TEST_P(FreeSurface, ACavityIsFoundAndItsNormalsPointIntoIt)
{
  Body body(3, [](const Point& at) { return std::min(10 - lengthOf(at), lengthOf(at) - 3); });
  body.scene.search.radius = 2.6;
  const Surface surface = surfaceOf(body.scene);
  int lining = 0;
  for (std::size_t id = 0; id < body.depths.size(); ++id)
  {
    const Point at = body.scene.points[id];
    if (body.depths[id] < 0.5)
    {
      const bool inCavity = lengthOf(at) < 6;
      lining += inCavity ? 1 : 0;
      ASSERT_GE(surface.measure[id], 0.5);
      ASSERT_GT((inCavity ? -1 : 1) * dot(surface.normals.vector(id), at) / lengthOf(at), 0.8);
    }
  }
  EXPECT_GT(lining, 20);
}

TEST_P(FreeSurface, SheetsAndSprayAreSurfaceAndAPeriodicFaceIsNot)
{
  Scene scene;
  scene.points = lattice({ 8, 8, 8 }, 1);
  scene.search.radius = 2.3;
  scene.makePeriodic(0, 0, 8);
  scene.makePeriodic(1, 0, 8);
  const std::vector<Point> sheet = lattice({ 8, 8, 1 }, 1, { 0, 0, 20 });
  scene.points.insert(scene.points.end(), sheet.begin(), sheet.end());
  scene.points.push_back({ 0, 0, 30 });
  const Surface surface = surfaceOf(scene);
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    const double z = scene.points[id][2];
    ASSERT_EQ(surface.measure[id] >= 0.5, z == 0 || z >= 7) << z;
    if (z == 0 || z >= 7)
    {
      ASSERT_NEAR(surface.normals.vector(id)[2], z == 0 ? -1 : z == 7 ? 1 : 0, 1e-12);
    }
  }
}

TEST_P(FreeSurface, NormalsOfRandomCloudsAgreeWithTheOracle)
{
  int compared = 0;
  for (int seed = 0; seed < 90; ++seed)
  {
    const Scene scene = randomScene(seed);
    if (scene.search.criterion == Criterion::Contact)
    {
      continue;
    }
    const Surface surface = surfaceOf(scene);
    for (std::size_t i = 0; i < scene.points.size(); ++i)
    {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", point " + std::to_string(i));
      const double support = oracle::supportOf(scene, i);
      const bool hasNone = oracle::roleOf(scene, i) == Role::Hidden || support == 0;
      ASSERT_TRUE(hasNone ? std::isnan(surface.measure[i])
                          : surface.measure[i] >= 0 && surface.measure[i] <= 1);
      if (!(surface.measure[i] > 0))
      {
        continue;
      }
      Point outward{};
      double mass = oracle::massOf(scene, i);
      for (const PointId j : oracle::neighborsOf(scene, i))
      {
        const double distance = oracle::distance(scene, i, j);
        const double slope = oracle::kernelSlope(scene.density.kernel, 1, distance / support, 1);
        for (std::size_t axis = 0; axis < 3 && distance > 0; ++axis)
        {
          outward[axis] +=
            oracle::massOf(scene, j) * slope * oracle::separation(scene, i, j)[axis] / distance;
        }
        mass += oracle::massOf(scene, j);
      }
      if (lengthOf(outward) > 0.05 * mass)
      {
        ASSERT_NEAR(dot(surface.normals.vector(i), outward) / lengthOf(outward), 1, 1e-6);
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 1000);
}

SPINDRIFT_ON_EACH_BACKEND(FreeSurface);

} // namespace
} // namespace spindrift::test
