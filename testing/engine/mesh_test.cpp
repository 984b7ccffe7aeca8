// The fluid's surface as a mesh.
#include "testing/support/mesh.h"

#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"

namespace spindrift::test
{
namespace
{

class Meshes : public SearchTest
{
protected:
  Meshes() { scene.search.radius = 2.3; }

  /// Whatever else a test asks, the mesh must be a closed manifold.
  Mesh meshOf(const MeshParameters& parameters = {})
  {
    SceneSearch search(scene, execution());
    ResampleParameters fields;
    fields.volumes.sph = sphOf(scene);
    fields.volumes.densities = hostSpan(densities);
    search->setFields(fields);
    Mesh mesh;
    search->mesh(parameters,
      [&](const MeshSize& size)
      {
        mesh = { std::vector<double>(3 * size.points), std::vector<double>(3 * size.points),
          std::vector<PointId>(size.cells * size.pointsPerCell, -1),
          static_cast<std::size_t>(size.pointsPerCell) };
        cellSize = size.cellSize;
        return MeshOutputs{ hostSpan(mesh.points), hostSpan(mesh.normals), hostSpan(mesh.cells) };
      });
    EXPECT_EQ(mesh.flaws(), 0U);
    EXPECT_EQ(mesh.distinctPoints(), mesh.size());
    return mesh;
  }

  double fieldAt(const Point& place, const std::vector<double>& volumes, int dimension) const
  {
    Scene probed = scene;
    probed.inFloat = false;
    probed.points = { place, place };
    double sum = 0;
    for (std::size_t id = 0; id < volumes.size(); ++id)
    {
      probed.points[1] = scene.point(id);
      const double distance = oracle::distance(probed, 0, 1);
      const double support = oracle::supportOf(scene, id);
      if (oracle::roleOf(scene, id) == Role::Particle && distance < support)
      {
        sum += volumes[id] * oracle::kernel(scene.density.kernel, dimension, distance, support);
      }
    }
    return sum;
  }

  /// Along every edge of the lattice in this box, a vertex is where the oracle's field crosses.
  void expectTheOraclesVertices(double cell, int first, int last)
  {
    const Mesh mesh = meshOf({ cell, 0.6 });
    const auto volumes = oracle::volumesOf(scene, 3);
    const int side = last - first + 1;
    const auto nodes =
      lattice({ side, side, side }, cell, { first * cell, first * cell, first * cell });
    std::vector<double> values;
    values.reserve(nodes.size());
    for (const Point& node : nodes)
    {
      values.push_back(fieldAt(node, volumes, 3) - 0.6);
    }
    std::size_t crossings = 0;
    for (int axis = 0, stride = 1; axis < 3; ++axis, stride *= side)
    {
      for (std::size_t node = 0; node + stride < nodes.size(); ++node)
      {
        const double drop = values[node] - values[node + stride];
        if ((values[node] >= 0) == (values[node + stride] >= 0))
        {
          continue;
        }
        ++crossings;
        Point expected = nodes[node];
        expected[axis] += cell * std::clamp(values[node] / drop, 0.01, 0.99);
        double least = kInfinity;
        for (std::size_t id = 0; id < mesh.size(); ++id)
        {
          const auto [x, y, z] = mesh.point(id);
          least = std::min(least, std::hypot(x - expected[0], y - expected[1], z - expected[2]));
        }
        ASSERT_LE(least, cell * (2e-6 + 2e-5 * 0.6 / std::fabs(drop))) << node;
      }
    }
    EXPECT_GT(crossings, 100U);
    EXPECT_EQ(mesh.size(), crossings);
  }

  Scene scene;
  std::vector<double> densities;
  double cellSize = 0;
};

TEST_P(Meshes, VerticesAreWhereTheOraclesFieldCrossesTheLattice)
{
  Random random(1);
  scene.points = random.box(60, { -2, -2, -2 }, { 3, 3, 3 });
  scene.search.radius = 1.5;
  for (int kernel = 0; kernel < 7; ++kernel)
  {
    SCOPED_TRACE(kernel);
    scene.density.kernel = static_cast<Kernel>(kernel);
    scene.inFloat = kernel % 2 == 0;
    expectTheOraclesVertices(0.37, -11, 14);
  }
  scene.search.criterion = Criterion::Support;
  scene.radii = random.logUniforms(60, 0.3, 1.8);
  scene.radii[5] = 0;
  scene.masses = random.logUniforms(60, 1, 5);
  scene.roles.assign(60, Role::Particle);
  scene.roles[7] = Role::Hidden;
  scene.roles[8] = Role::Duplicate;
  expectTheOraclesVertices(0.37, -12, 15);
}

TEST_P(Meshes, ABallKeepsItsVolumeAndFacesOutward)
{
  scene.points = ball(14, 0.2);
  const auto volume = static_cast<double>(scene.points.size());
  for (const double support : { 2.0, 2.3, 3.0 })
  {
    scene.search.radius = support;
    for (const int smoothing : { 0, 20 })
    {
      const Mesh mesh = meshOf({ 0, 0.6, smoothing });
      EXPECT_EQ(cellSize, support / 4);
      EXPECT_NEAR(mesh.volume(), volume, 0.03 * volume) << support << " " << smoothing;
      EXPECT_EQ(mesh.components(), 1U);
      for (std::size_t id = 0; id < mesh.size(); ++id)
      {
        const Point normal{ mesh.normals[3 * id], mesh.normals[3 * id + 1],
          mesh.normals[3 * id + 2] };
        ASSERT_NEAR(dot(normal, normal), 1, 1e-12);
        ASSERT_GT(dot(normal, mesh.point(id)), 0);
      }
    }
  }
}

TEST_P(Meshes, ASolversDensitiesGiveTheVolumeAtOneHalf)
{
  scene.points = ball(14, 0.1);
  scene.density.mass = 1000;
  densities.assign(scene.points.size(), 1000);
  const auto volume = static_cast<double>(scene.points.size());
  EXPECT_NEAR(meshOf({ 0, 0.5 }).volume(), volume, 0.03 * volume);
}

TEST_P(Meshes, SmoothingTurnsTheNormalsTowardTheBalls)
{
  scene.points = ball(10, 0.3);
  const auto roughness = [&](int smoothing)
  {
    const Mesh mesh = meshOf({ 0, 0.6, smoothing });
    double sum = 0;
    for (std::size_t id = 0; id < mesh.size(); ++id)
    {
      const Point point = mesh.point(id);
      sum += 1 -
        dot(point, { mesh.normals[3 * id], mesh.normals[3 * id + 1], mesh.normals[3 * id + 2] }) /
          std::sqrt(dot(point, point));
    }
    return sum;
  };
  EXPECT_LT(roughness(30), 0.8 * roughness(0));
}

TEST_P(Meshes, FoamThatHasEveryKindOfCellIsAManifold)
{
  // One particle on each of half the nodes, reaching no other.
  Random random(2);
  for (const Point& node : lattice({ 24, 24, 24 }, 1, { -9, -9, -9 }))
  {
    if (random.chance(0.5))
    {
      scene.points.push_back(node);
    }
  }
  scene.search.radius = 0.9;
  EXPECT_GT(meshOf({ 1, 0.5 }).volume(), 0.4 * 24 * 24 * 24);
  scene.points = random.box(3000, { 0, 0, 0 }, { 60, 60, 0 });
  EXPECT_GT(meshOf({ 1, 0.3 }).volume(), 0);
}

TEST_P(Meshes, CavitiesAndFarDropsHaveTheirOwnSurfaces)
{
  for (const Point& point : ball(9, 0))
  {
    if (dot(point, point) > 4)
    {
      scene.points.push_back(point);
    }
  }
  const Mesh hollow = meshOf();
  EXPECT_EQ(hollow.components(), 2U);
  scene.points.push_back({ 3e10, -7e9, 1e10 });
  const Mesh withDrop = meshOf({ 0, 0.6, 0, 8e6 });
  EXPECT_EQ(withDrop.components(), 3U);
  EXPECT_LT(withDrop.size(), hollow.size() + 100);
}

TEST_P(Meshes, ATiltedPlaneGetsClosedLinesToo)
{
  const auto square = jittered(lattice({ 40, 40, 1 }, 1, { -20, -20, 5 }), 0.2, 2);
  for (const double tilt : { 1e-4, 0.7, 1.2, 3.0 })
  {
    scene.points = turned(square, 0.4, tilt);
    scene.inFloat = tilt > 1;
    const Mesh mesh = meshOf({ 0, 0.6, 2 });
    const Point normal = turned(Point{ 0, 0, 1 }, 0.4, tilt);
    ASSERT_EQ(mesh.pointsPerCell, 2U);
    // It runs anticlockwise as seen from the side where the normal's largest component is positive.
    EXPECT_NEAR(mesh.volume(normal), tilt < 1 ? 1600 : -1600, 0.03 * 1600);
    EXPECT_EQ(mesh.components(), 1U);
    for (std::size_t id = 0; id < mesh.size(); ++id)
    {
      const Point outward{ mesh.normals[3 * id], mesh.normals[3 * id + 1],
        mesh.normals[3 * id + 2] };
      ASSERT_NEAR(dot(mesh.point(id), normal), 5, 1e-4);
      ASSERT_NEAR(dot(outward, normal), 0, 1e-5);
      ASSERT_GT(dot(outward, mesh.point(id)), 0);
    }
  }
}

TEST_P(Meshes, AFlatCloudGetsClosedLinesInItsPlane)
{
  for (std::size_t flat = 0; flat < 3; ++flat)
  {
    scene.points.clear();
    for (const auto& [u, v, w] : jittered(lattice({ 41, 41, 1 }, 1, { -20, -20, 0 }), 0.2, 2))
    {
      if (const double distance = std::hypot(u, v); distance < 19 && distance > 6)
      {
        Point& point = scene.points.emplace_back();
        point[flat] = 5;
        point[(flat + 1) % 3] = u;
        point[(flat + 2) % 3] = v;
      }
    }
    const Mesh mesh = meshOf({ 0, 0.6, 2 });
    Point above{};
    above[flat] = 1;
    const auto area = static_cast<double>(scene.points.size());
    ASSERT_EQ(mesh.pointsPerCell, 2U);
    EXPECT_NEAR(mesh.volume(above), area, 0.03 * area);
    EXPECT_EQ(mesh.components(), 2U);
    for (std::size_t id = 0; id < mesh.size(); ++id)
    {
      Point point = mesh.point(id);
      ASSERT_EQ(std::exchange(point[flat], 0), 5);
      const double outward =
        dot(point, { mesh.normals[3 * id], mesh.normals[3 * id + 1], mesh.normals[3 * id + 2] });
      ASSERT_EQ(outward > 0, dot(point, point) > 144);
    }
  }
}

TEST_P(Meshes, APeriodicBoxClosesTheMeshAtItsFaces)
{
  // A ball about a corner of the box, whose particles lie several boxes away.
  scene.points = ball(8, 0.2);
  const double whole = meshOf().volume();
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double length = 21 + 2 * static_cast<double>(axis);
    scene.makePeriodic(axis, 3 * length, 4 * length);
  }
  for (const int smoothing : { 0, 10 })
  {
    const Mesh mesh = meshOf({ 0, 0.6, smoothing });
    EXPECT_EQ(mesh.components(), 8U);
    EXPECT_NEAR(mesh.volume(), whole, 0.02 * whole);
    EXPECT_NEAR(*std::min_element(mesh.points.begin(), mesh.points.end()), 63, 0.05);
  }

  scene.points = lattice({ 21, 23, 25 }, 1);
  EXPECT_NEAR(meshOf().volume(), 21 * 23 * 25, 15);
}

TEST_P(Meshes, TheOrderOfTheParticlesChangesNoBit)
{
  scene.points = ball(7, 0.3);
  densities.assign(scene.points.size(), 1);
  const Mesh forward = meshOf({ 0, 0.6, 3 });
  std::reverse(scene.points.begin(), scene.points.end());
  const Mesh backward = meshOf({ 0, 0.6, 3 });
  const auto sorted = [](std::vector<double> values)
  {
    std::sort(values.begin(), values.end());
    return values;
  };
  EXPECT_EQ(sorted(forward.points), sorted(backward.points));
  EXPECT_EQ(sorted(forward.normals), sorted(backward.normals));
}

TEST_P(Meshes, AFluidTooLargeForOneBatchIsMeshedAlike)
{
  scene.points = ball(24, 0.2);
  const auto volume = static_cast<double>(scene.points.size());
  const Mesh mesh = meshOf({ 0.13 });
  EXPECT_NEAR(mesh.volume(), meshOf({ 0.26 }).volume(), 1e-3 * volume);
  EXPECT_EQ(mesh.components(), 1U);
}

TEST_P(Meshes, FewParticlesAreNoError)
{
  EXPECT_EQ(meshOf().size(), 0U);
  scene.points = { { kNaN, 0, 0 } };
  EXPECT_EQ(meshOf().size(), 0U);
  scene.points = { { 1, 2, 3 } };
  EXPECT_EQ(meshOf().components(), 1U);
  EXPECT_EQ(meshOf({ 0, 5 }).size(), 0U);
  scene.points = lattice({ 20, 1, 1 }, 1);
  const Mesh tube = meshOf();
  EXPECT_EQ(tube.pointsPerCell, 3U);
  EXPECT_EQ(tube.components(), 1U);
}

TEST_P(Meshes, BadParametersAreRefused)
{
  scene.points = ball(5, 0);
  const auto with = [&](const MeshParameters& parameters) { return [=] { meshOf(parameters); }; };
  EXPECT_THAT(with({ -1 }), refusesWith("CellSize is -1"));
  EXPECT_THAT(with({ 0.001 }), refusesWith("CellSize is 0.001", "from 0.071875 to 4.6"));
  EXPECT_THAT(with({ 50 }), refusesWith("CellSize is 50"));
  EXPECT_THAT(with({ 0, 0 }), refusesWith("IsoValue is 0"));
  EXPECT_THAT(with({ 0, kNaN }), refusesWith("IsoValue"));
  EXPECT_THAT(with({ 0, 0.6, 101 }), refusesWith("SmoothingIterations is 101"));
  EXPECT_THAT(with({ 0.1, 0.6, 0, 1e6 }), refusesWith("CellSize of 0.1", "larger cells"));
  scene.density.dimension = 2;
  EXPECT_THAT(with({}), refusesWith("Dimension is 2", "plane"));
  scene.density.dimension = 0;
  scene.makePeriodic(0, 0, 5);
  EXPECT_THAT(with({ 0.5 }), refusesWith("PeriodicBox is only 5 long in x", "smaller than 0.076"));
  EXPECT_GT(meshOf().volume(), 0);
  scene.search.box = {};
  scene.search.criterion = Criterion::Support;
  scene.radii.assign(scene.points.size(), 2);
  scene.radii[0] = 200;
  EXPECT_THAT(with({}), refusesWith("(automatic)", "Limit the supports"));
  scene.search.criterion = Criterion::Radius;
  scene.points.push_back({ 0, 1e20, 0 });
  EXPECT_THAT(with({}), refusesWith("y = 1e+20", "stray"));
}

SPINDRIFT_ON_EACH_BACKEND(Meshes);

} // namespace
} // namespace spindrift::test
