#pragma once

#include "testing/support/scene.h"

#include <algorithm>

namespace spindrift::test
{

/// A random walk with steps of 0.1 that drifts through several periods of a box of length 5,
/// without wrapping. It stays over 0.11 from its own periodic images, so at that radius it unwraps
/// uniquely.
inline std::vector<Point> polymer(std::uint64_t seed)
{
  Random random(seed);
  const Point drift = random.box(1, { -1, -1, -1 })[0];
  std::vector<Point> chain = random.box(1, { 0, 0, 0 }, { 5, 5, 5 });
  const auto touchesImage = [&](const Point& next)
  {
    return std::any_of(chain.begin(), chain.end(),
      [&](const Point& bead)
      {
        const Point d{ next[0] - bead[0], next[1] - bead[1], next[2] - bead[2] };
        return std::hypot(d[0], d[1], d[2]) > 1 &&
          std::hypot(std::remainder(d[0], 5), std::remainder(d[1], 5), std::remainder(d[2], 5)) <
          0.12;
      });
  };
  while (chain.size() < 400)
  {
    Point step = random.box(1, { -1, -1, -1 })[0];
    step = { step[0] + drift[0], step[1] + drift[1], step[2] + drift[2] };
    const double scale = 0.1 / std::hypot(step[0], step[1], step[2]);
    const Point& last = chain.back();
    if (const Point next{
          last[0] + scale * step[0], last[1] + scale * step[1], last[2] + scale * step[2] };
        !touchesImage(next))
    {
      chain.push_back(next);
    }
  }
  return chain;
}

/// Wraps the points into the box from 0 to 5.
inline std::vector<Point> wrapped(std::vector<Point> points)
{
  for (Point& point : points)
  {
    for (double& x : point)
    {
      x -= 5 * std::floor(x / 5);
    }
  }
  return points;
}

inline Point meanOf(const std::vector<Point>& points)
{
  Point mean{};
  for (const Point& point : points)
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      mean[axis] += point[axis] / static_cast<double>(points.size());
    }
  }
  return mean;
}

} // namespace spindrift::test
