#include "testing/support/oracle.h"

#include <algorithm>
#include <map>
#include <set>

namespace spindrift::test::oracle
{
namespace
{

double squaredDistance(const Scene& scene, std::size_t i, std::size_t j)
{
  const auto [dx, dy, dz] = separation(scene, i, j);
  return (dx * dx + dy * dy) + dz * dz;
}

double radiusFor(const Scene& scene, std::size_t i, std::size_t j)
{
  switch (scene.search.criterion)
  {
    case Criterion::Contact:
      return (scene.radii[i] + scene.radii[j]) + scene.search.skin;
    case Criterion::Support:
      return scene.search.radiusScale * scene.radii[i];
    default:
      return scene.search.radius;
  }
}

bool isSource(const Scene& scene, std::size_t i)
{
  return roleOf(scene, i) == Role::Particle || roleOf(scene, i) == Role::Source;
}

long double shapeAt(Kernel shape, long double u)
{
  const auto bracket = [](long double base, int exponent)
  { return base > 0 ? std::pow(base, exponent) : 0; };
  switch (shape)
  {
    case Kernel::CubicSpline:
      return bracket(1 - u, 3) - 4 * bracket(0.5L - u, 3);
    case Kernel::QuarticSpline:
      return bracket(1 - u, 4) - 5 * bracket(0.6L - u, 4) + 10 * bracket(0.2L - u, 4);
    case Kernel::QuinticSpline:
      return bracket(1 - u, 5) - 6 * bracket(2.0L / 3 - u, 5) + 15 * bracket(1.0L / 3 - u, 5);
    case Kernel::WendlandC2:
      return bracket(1 - u, 4) * (1 + 4 * u);
    case Kernel::WendlandC4:
      return bracket(1 - u, 6) * (1 + 6 * u + 35 * u * u / 3);
    case Kernel::WendlandC6:
      return bracket(1 - u, 8) * (1 + 8 * u + 25 * u * u + 32 * u * u * u);
    default:
      return bracket(1 - u * u, 3);
  }
}

/// Integrates the kernel's shape by Simpson's rule, with a node at every knot of the splines.
long double integralOf(Kernel shape, int dimension)
{
  constexpr int steps = 30000;
  const long double pi = std::acos(-1.0L);
  const std::array<long double, 3> surface{ 2, 2 * pi, 4 * pi };
  long double sum = 0;
  for (int step = 0; step <= steps; ++step)
  {
    const long double u = static_cast<long double>(step) / steps;
    const int weight = step == 0 || step == steps ? 1 : 2 + 2 * (step % 2);
    sum += weight * shapeAt(shape, u) * std::pow(u, dimension - 1);
  }
  return surface.at(dimension - 1) * sum / (3 * steps);
}

} // namespace

Point separation(const Scene& scene, std::size_t i, std::size_t j)
{
  const Point a = scene.point(i);
  const Point b = scene.point(j);
  Point d{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    d[axis] = a[axis] - b[axis];
    if (scene.search.box.periodic[axis])
    {
      const double length =
        scene.search.box.bounds[2 * axis + 1] - scene.search.box.bounds[2 * axis];
      d[axis] -= length * std::rint(d[axis] / length);
    }
  }
  return d;
}

double distance(const Scene& scene, std::size_t i, std::size_t j)
{
  return std::sqrt(squaredDistance(scene, i, j));
}

double nearestDistance(const Scene& scene, std::size_t i, std::size_t k)
{
  if (roleOf(scene, i) == Role::Hidden)
  {
    return kNaN;
  }
  const std::size_t self = originalOf(scene, i);
  std::vector<double> distances(k, kInfinity);
  for (std::size_t j = 0; j < scene.points.size(); ++j)
  {
    if (j != self && isSource(scene, j))
    {
      distances.push_back(distance(scene, i, j));
    }
  }
  const auto kth = distances.begin() + static_cast<std::ptrdiff_t>(k - 1);
  std::nth_element(distances.begin(), kth, distances.end());
  return *kth;
}

std::vector<PointId> neighborsOf(const Scene& scene, std::size_t i)
{
  std::vector<PointId> neighbors;
  if (!isQuery(scene, i))
  {
    return neighbors;
  }
  const std::size_t self = originalOf(scene, i);
  for (std::size_t j = 0; j < scene.points.size(); ++j)
  {
    const double r = radiusFor(scene, i, j);
    if (squaredDistance(scene, i, j) <= r * r && j != self && isSource(scene, j))
    {
      neighbors.push_back(static_cast<PointId>(j));
    }
  }
  return neighbors;
}

std::vector<PointId> neighborhoodOf(const Scene& scene, std::size_t i)
{
  std::vector<PointId> points = neighborsOf(scene, i);
  if (roleOf(scene, i) == Role::Particle || roleOf(scene, i) == Role::Duplicate)
  {
    points.push_back(static_cast<PointId>(i));
  }
  return points;
}

std::vector<std::pair<PointId, PointId>> pairsOf(const Scene& scene)
{
  std::set<std::pair<PointId, PointId>> pairs;
  for (PointId i = 0; i < static_cast<PointId>(scene.points.size()); ++i)
  {
    for (const PointId j : isCounted(scene, i) ? neighborsOf(scene, i) : std::vector<PointId>())
    {
      pairs.insert(std::minmax(i, j));
    }
  }
  return { pairs.begin(), pairs.end() };
}

bool isQuery(const Scene& scene, std::size_t i)
{
  return roleOf(scene, i) != Role::Hidden && roleOf(scene, i) != Role::Source;
}

bool isCounted(const Scene& scene, std::size_t i)
{
  return roleOf(scene, i) == Role::Particle || roleOf(scene, i) == Role::Query;
}

double kernel(Kernel shape, int dimension, double r, double support)
{
  static std::map<std::pair<Kernel, int>, long double> integrals;
  long double& integral = integrals[{ shape, dimension }];
  if (integral == 0)
  {
    integral = integralOf(shape, dimension);
  }
  const long double h = support;
  return static_cast<double>(shapeAt(shape, r / h) / (integral * std::pow(h, dimension)));
}

double densityOf(const Scene& scene, std::size_t i, int dimension, double stretch)
{
  const double support = radiusFor(scene, i, i);
  if (!isQuery(scene, i) || support == 0)
  {
    return kNaN;
  }
  long double sum = 0;
  for (const PointId j : neighborhoodOf(scene, i))
  {
    sum += massOf(scene, j) *
      kernel(scene.density.kernel, dimension, stretch * distance(scene, i, j), support);
  }
  return static_cast<double>(sum);
}

double kernelSlope(Kernel shape, int dimension, double r, double support)
{
  const double step = 1e-5 * support;
  return (kernel(shape, dimension, std::fabs(r - step), support) -
           kernel(shape, dimension, r + step, support)) /
    (2 * step);
}

Role roleOf(const Scene& scene, std::size_t i)
{
  const auto [x, y, z] = scene.point(i);
  if (!std::isfinite(x) || !std::isfinite(y) || !std::isfinite(z))
  {
    return Role::Hidden;
  }
  return scene.roles.empty() ? Role::Particle : scene.roles[i];
}

double supportOf(const Scene& scene, std::size_t i)
{
  return radiusFor(scene, i, i);
}

double massOf(const Scene& scene, std::size_t i)
{
  return scene.masses.empty() ? scene.density.mass : scene.masses[i];
}

std::size_t originalOf(const Scene& scene, std::size_t i)
{
  const Role wanted = roleOf(scene, i) == Role::Duplicate ? Role::Particle : Role::Query;
  const bool isCopy = isQuery(scene, i) && !isCounted(scene, i);
  for (std::size_t j = 0; isCopy && j < scene.points.size(); ++j)
  {
    if (roleOf(scene, j) == wanted && squaredDistance(scene, i, j) == 0)
    {
      return j;
    }
  }
  return i;
}

std::vector<double> volumesOf(const Scene& scene, int dimension)
{
  std::vector<double> volumes;
  for (std::size_t i = 0; i < scene.points.size(); ++i)
  {
    const double density = densityOf(scene, i, dimension);
    volumes.push_back(density > 0 ? massOf(scene, i) / density : 0);
  }
  return volumes;
}

} // namespace spindrift::test::oracle
