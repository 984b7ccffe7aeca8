// Scenes in any box, checked against a search over every image of every point.
#pragma once

#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"

#include <utility>

namespace spindrift::test
{

struct Link
{
  PointId first;
  PointId second;
  Shift shift;
  double distance;

  auto parts() const { return std::tie(first, second, shift, distance); }
  bool operator<(const Link& other) const { return parts() < other.parts(); }
  bool operator==(const Link& other) const { return parts() == other.parts(); }
};

/// A scene whose points are at most `mostTurns` edges from their neighbors' images.
struct BoxedScene : Scene
{
  BoxedScene() { search.allowsShortBox = true; }

  std::vector<std::int32_t> types;
  int mostTurns = 1;

  /// Negative if the two are never neighbors.
  double radiusFor(std::size_t i, std::size_t j) const
  {
    for (const auto& [first, second, radius] : search.typeCutoffs)
    {
      if (std::minmax(first, second) == std::minmax(types[i], types[j]))
      {
        return radius;
      }
    }
    return !search.typeCutoffs.empty()         ? -1
      : search.criterion == Criterion::Contact ? (radii[i] + radii[j]) + search.skin
      : search.criterion == Criterion::Support ? radii[i]
                                               : search.radius;
  }

  /// The images of every point that point i has as neighbors.
  std::vector<Link> linksOf(PointId i) const
  {
    const Edges edges = edgesOf(search.box);
    const auto most = [&](int axis) { return search.box.periodic[axis] ? mostTurns : 0; };
    const Point own = point(i);
    std::vector<Link> links;
    for (PointId j = 0; j < static_cast<PointId>(points.size()); ++j)
    {
      const Point other = point(j);
      const double radius = radiusFor(i, j);
      for (int a = -most(0); a <= most(0); ++a)
      {
        for (int b = -most(1); b <= most(1); ++b)
        {
          for (int c = -most(2); c <= most(2); ++c)
          {
            const auto along = [&](int axis)
            {
              return (own[axis] - other[axis]) -
                ((a * edges[0][axis] + b * edges[1][axis]) + c * edges[2][axis]);
            };
            const double squared =
              (along(0) * along(0) + along(1) * along(1)) + along(2) * along(2);
            if (radius >= 0 && squared <= radius * radius && (i != j || squared > 0))
            {
              links.push_back({ i, j, { a, b, c }, std::sqrt(squared) });
            }
          }
        }
      }
    }
    return links;
  }

  /// Puts the points, which are fractions of the edges, into the box.
  void place(const std::array<bool, 3>& periodic, const Point& origin, const Edges& edges)
  {
    search.box = boxOfEdges(periodic, origin, edges);
    for (Point& position : points)
    {
      const Point turns = std::exchange(position, origin);
      for (int edge = 0; edge < 3; ++edge)
      {
        for (int axis = 0; axis < 3; ++axis)
        {
          position[axis] += turns[edge] * edges[edge][axis];
        }
      }
    }
    if (!isTilted(search.box))
    {
      search.box.edges.reset();
    }
  }
};

/// Its edges are about `side` long, and at least a third as wide.
inline BoxedScene randomBox(int seed, double side, std::size_t points)
{
  Random random(seed);
  BoxedScene scene;
  scene.inFloat = random.chance(0.5);
  const double outside = random.chance(0.3) ? 0.5 : 0;
  scene.points = random.box(points, { -outside, 0, -outside }, { 1, 1 + outside, 1 });
  const bool onLattice = random.chance(0.3);
  for (Point& point : scene.points)
  {
    for (double& turns : point)
    {
      turns = onLattice ? std::round(8 * turns) / 8 : turns;
    }
  }
  const auto tilt = [&]
  { return side * (onLattice ? 0.5 * random.below(2) : random.uniform(-0.7, 0.7)); };
  Edges edges{ { { side, 0, 0 }, { tilt(), side, 0 }, { tilt(), tilt(), side } } };
  const bool isTurned = !onLattice && random.chance(0.5);
  for (Point& edge : edges)
  {
    edge = isTurned ? turned(edge, seed, 2 * seed) : edge;
  }
  if (random.chance(0.2))
  {
    std::swap(edges[0], edges[1]);
  }
  const double far = random.chance(0.2) ? 300 : 0;
  scene.place(
    { random.chance(0.8), random.chance(0.8), random.chance(0.8) }, { far, -1, 0 }, edges);
  scene.search.radius = 1;
  scene.search.criterion = static_cast<Criterion>(random.below(3));
  const double largest = scene.search.criterion == Criterion::Contact ? 0.5 : 1;
  scene.radii = random.logUniforms(points, largest / random.logUniform(1, 10), largest);
  scene.mostTurns = 2 + static_cast<int>(2.2 / side);
  return scene;
}

class BoxTest : public SearchTest
{
protected:
  static std::vector<Link> pairsOf(SceneSearch& search)
  {
    std::vector<Pair> pairs(search->count().pairs);
    std::vector<double> distances(pairs.size());
    std::vector<Shift> shifts(pairs.size());
    search->pairs({ hostSpan(pairs), hostSpan(distances), {}, {}, hostSpan(shifts) });
    EXPECT_EQ(search->countPairsInAnyOrder(), pairs.size());
    std::vector<Link> links;
    links.reserve(pairs.size());
    for (std::size_t index = 0; index < pairs.size(); ++index)
    {
      links.push_back({ pairs[index].first, pairs[index].second, shifts[index], distances[index] });
    }
    std::sort(links.begin(), links.end());
    return links;
  }

  /// Checks every `stride`-th point's row, pairs and density.
  void expectEveryImage(BoxedScene scene, std::size_t stride = 1, double memoryLimit = kInfinity)
  {
    scene.search.types = hostSpan(scene.types);
    scene.density.dimension = 3;
    Execution where = execution();
    where.deviceMemoryLimit = memoryLimit;
    SceneSearch search(scene, where);
    const Lists lists = search.lists();
    const bool hasPairs = isSymmetric(scene.search.criterion);
    const std::vector<Link> pairs = hasPairs ? pairsOf(search) : std::vector<Link>();
    const bool hasDensity = scene.search.criterion != Criterion::Contact && scene.types.empty();
    const Densities densities = hasDensity ? search.densities() : Densities();
    for (PointId i = 0; i < static_cast<PointId>(scene.points.size()); i += stride)
    {
      std::vector<PointId> row;
      std::vector<Link> listed;
      const auto weightAt = [&](double distance)
      { return oracle::kernel(scene.density.kernel, 3, distance, scene.radiusFor(i, i)); };
      double density = hasDensity ? weightAt(0) : 0;
      for (const Link& link : scene.linksOf(i))
      {
        row.push_back(link.second);
        density += hasDensity ? weightAt(link.distance) : 0;
        if (hasPairs && (i < link.second || (i == link.second && link.shift > Shift{})))
        {
          listed.push_back(link);
        }
      }
      ASSERT_EQ(lists.sortedRow(i), row) << "point " << i;
      const auto [first, last] = std::equal_range(pairs.begin(), pairs.end(), Link{ i, 0, {}, 0 },
        [](const Link& a, const Link& b) { return a.first < b.first; });
      ASSERT_TRUE(std::vector(first, last) == listed) << "point " << i;
      if (hasDensity)
      {
        ASSERT_NEAR(densities.values[i], density, (scene.inFloat ? 2e-5 : 1e-12) * density) << i;
      }
    }
    EXPECT_EQ(search->pieces() > 1, memoryLimit < kInfinity);
  }
};

} // namespace spindrift::test
