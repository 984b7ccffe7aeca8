// A test's cloud and parameters, and seeded ways to make clouds.
#pragma once

#include <spindrift/spindrift.h>

#include <random>
#include <vector>

namespace spindrift::test
{

using Point = std::array<double, 3>;

struct Scene
{
  std::vector<Point> points;
  /// If set, the points are rounded to float, for the code under test and the oracle alike.
  bool inFloat = false;
  std::vector<Role> roles;
  std::vector<double> radii;
  std::vector<double> masses;
  SearchParameters search;
  DensityParameters density;

  Point point(std::size_t id) const
  {
    Point result = points[id];
    for (double& coordinate : result)
    {
      // Volatile, since GCC 12 drops a vectorized conversion to float and back.
      const volatile auto rounded = static_cast<float>(coordinate);
      coordinate = inFloat ? rounded : coordinate;
    }
    return result;
  }

  void makePeriodic(std::size_t axis, double lower, double upper)
  {
    search.box.periodic[axis] = true;
    search.box.bounds[2 * axis] = lower;
    search.box.bounds[2 * axis + 1] = upper;
  }
};

class Random
{
public:
  explicit Random(std::uint64_t seed)
    : engine_(seed)
  {
  }

  /// Avoids std::uniform_real_distribution, so that a seed gives the same cloud with every standard
  /// library.
  double uniform(double lower = 0, double upper = 1)
  {
    return lower + (upper - lower) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }

  double logUniform(double lower, double upper)
  {
    return lower * std::pow(upper / lower, uniform());
  }
  std::size_t below(std::size_t count) { return engine_() % count; }
  bool chance(double probability) { return uniform() < probability; }

  std::vector<Point> box(
    std::size_t count, const Point& lower = { 0, 0, 0 }, const Point& upper = { 1, 1, 1 })
  {
    std::vector<Point> points(count);
    for (Point& point : points)
    {
      point = { uniform(lower[0], upper[0]), uniform(lower[1], upper[1]),
        uniform(lower[2], upper[2]) };
    }
    return points;
  }

  std::vector<double> logUniforms(std::size_t count, double lower, double upper)
  {
    std::vector<double> values(count);
    for (double& value : values)
    {
      value = logUniform(lower, upper);
    }
    return values;
  }

private:
  std::mt19937_64 engine_;
};

inline std::vector<Point> lattice(
  const std::array<int, 3>& counts, double spacing, const Point& origin = { 0, 0, 0 })
{
  std::vector<Point> points;
  for (int z = 0; z < counts[2]; ++z)
  {
    for (int y = 0; y < counts[1]; ++y)
    {
      for (int x = 0; x < counts[0]; ++x)
      {
        points.push_back(
          { origin[0] + x * spacing, origin[1] + y * spacing, origin[2] + z * spacing });
      }
    }
  }
  return points;
}

/// Moves each coordinate along the first `dimension` axes by up to `most`.
inline std::vector<Point> jittered(std::vector<Point> points, double most, int dimension = 3)
{
  Random random(7);
  for (Point& point : points)
  {
    for (int axis = 0; axis < dimension; ++axis)
    {
      point[axis] += random.uniform(-most, most);
    }
  }
  return points;
}

/// Turns a point about z and then about x, by angles in radians.
inline Point turned(const Point& point, double aboutZ, double aboutX)
{
  const double y = std::sin(aboutZ) * point[0] + std::cos(aboutZ) * point[1];
  return { std::cos(aboutZ) * point[0] - std::sin(aboutZ) * point[1],
    std::cos(aboutX) * y - std::sin(aboutX) * point[2],
    std::sin(aboutX) * y + std::cos(aboutX) * point[2] };
}

inline std::vector<Point> turned(std::vector<Point> points, double aboutZ, double aboutX)
{
  for (Point& point : points)
  {
    point = turned(point, aboutZ, aboutX);
  }
  return points;
}

/// Moves two of every three points to within `width` of the first point. Under Contact, grid cells
/// sized for the largest spheres are then too crowded, so the search uses several grid levels.
inline void heapUp(std::vector<Point>& points, double width)
{
  const std::vector<Point> heap = jittered(std::vector<Point>(points.size(), points[0]), width);
  for (std::size_t id = 0; id < points.size(); ++id)
  {
    points[id] = id % 3 == 0 ? points[id] : heap[id];
  }
}

/// Points spread evenly over a sphere about the origin.
inline std::vector<Point> sphere(std::size_t count, double radius)
{
  std::vector<Point> points(count);
  for (std::size_t index = 0; index < count; ++index)
  {
    const double z = 1 - (2 * static_cast<double>(index) + 1) / static_cast<double>(count);
    const double angle = static_cast<double>(index) * kPi * (3 - std::sqrt(5.0));
    const double ring = radius * std::sqrt(1 - z * z);
    points[index] = { ring * std::cos(angle), ring * std::sin(angle), radius * z };
  }
  return points;
}

/// The points of a lattice of spacing 1 that lie within `radius` of the origin, jittered.
inline std::vector<Point> ball(int radius, double jitter)
{
  const int side = 2 * radius + 1;
  const double corner = -radius;
  std::vector<Point> points;
  for (const Point& point : lattice({ side, side, side }, 1, { corner, corner, corner }))
  {
    if (std::hypot(point[0], point[1], point[2]) <= radius)
    {
      points.push_back(point);
    }
  }
  return jittered(points, jitter);
}

/// A star cluster of scale radius 1 (Plummer 1911). It is not truncated, so its outliers lie about
/// sqrt(count) from the centre.
inline std::vector<Point> plummerSphere(std::size_t count, std::uint64_t seed)
{
  Random random(seed);
  std::vector<Point> points(count);
  for (Point& point : points)
  {
    const double radius = 1 / std::sqrt(std::pow(random.uniform(), -2.0 / 3) - 1);
    const double z = random.uniform(-1, 1);
    const double angle = random.uniform(0, 2 * kPi);
    const double ring = radius * std::sqrt(1 - z * z);
    point = { ring * std::cos(angle), ring * std::sin(angle), radius * z };
  }
  return points;
}

template <class Real>
std::vector<Real> flatten(const std::vector<Point>& points)
{
  std::vector<Real> values;
  values.reserve(3 * points.size());
  for (const Point& point : points)
  {
    values.insert(values.end(), point.begin(), point.end());
  }
  return values;
}

} // namespace spindrift::test
