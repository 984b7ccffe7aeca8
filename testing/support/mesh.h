// Measurements of a mesh that use only its points and cells.
#pragma once

#include "testing/support/scene.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace spindrift::test
{

struct Mesh
{
  std::vector<double> points;
  std::vector<double> normals;
  std::vector<PointId> cells;
  std::size_t pointsPerCell = 3;

  std::size_t size() const { return points.size() / 3; }
  Point point(std::size_t id) const
  {
    return { points[3 * id], points[3 * id + 1], points[3 * id + 2] };
  }

  /// Counts the points whose triangles do not form one oriented ring or, for lines, that do not
  /// have one line in and one out. If there are none, no edge is open or shared by over two
  /// triangles.
  std::size_t flaws() const
  {
    std::vector<std::multimap<PointId, PointId>> rims(size());
    for (std::size_t place = 0; place < cells.size(); ++place)
    {
      const std::size_t first = place - place % pointsPerCell;
      const auto after = [&](std::size_t step)
      { return cells[first + (place + step) % pointsPerCell]; };
      const auto end = static_cast<PointId>(place % 2);
      rims.at(cells[place])
        .insert(pointsPerCell == 3 ? std::pair(after(1), after(2)) : std::pair(end, 1 - end));
    }
    return std::count_if(rims.begin(), rims.end(),
      [](auto& rim)
      {
        const PointId start = rim.empty() ? -1 : rim.begin()->first;
        PointId next = start;
        do
        {
          const auto side = rim.find(next);
          if (side == rim.end())
          {
            return true;
          }
          next = side->second;
          rim.erase(side);
        } while (next != start);
        return !rim.empty();
      });
  }

  std::size_t distinctPoints() const
  {
    std::set<Point> distinct;
    for (std::size_t id = 0; id < size(); ++id)
    {
      distinct.insert(point(id));
    }
    return distinct.size();
  }

  /// The signed volume. For lines it is the signed area, as seen from the direction `above`.
  double volume(const Point& above = { 0, 0, 1 }) const
  {
    double sum = 0;
    for (std::size_t first = 0; first < cells.size(); first += pointsPerCell)
    {
      const auto corner = [&](std::size_t place)
      {
        const Point p = point(cells[first + place]);
        return Point{ p[0] - points[0], p[1] - points[1], p[2] - points[2] };
      };
      const Point a = corner(0);
      const Point b = corner(1);
      const Point c = pointsPerCell == 3 ? corner(2) : above;
      sum += c[0] * (a[1] * b[2] - a[2] * b[1]) + c[1] * (a[2] * b[0] - a[0] * b[2]) +
        c[2] * (a[0] * b[1] - a[1] * b[0]);
    }
    return sum / (pointsPerCell == 3 ? 6 : 2);
  }

  std::size_t components() const
  {
    std::vector<PointId> parents(size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto rootOf = [&](PointId id)
    {
      while (parents[id] != id)
      {
        id = parents[id] = parents[parents[id]];
      }
      return id;
    };
    std::size_t count = size();
    for (std::size_t place = 0; place < cells.size(); ++place)
    {
      const PointId a = rootOf(cells[place]);
      const PointId b = rootOf(cells[place - place % pointsPerCell]);
      count -= a != b ? 1 : 0;
      parents[a] = b;
    }
    return count;
  }
};

} // namespace spindrift::test
