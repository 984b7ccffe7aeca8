#include "engine/water/facets.h"

#include "engine/argument_checks.h"

#include <map>

namespace spindrift::water
{
namespace
{

using Line = std::array<Position, 2>;
using Triangle = std::array<Position, 3>;

/// Relative to a surface's size. Its points may be floats.
constexpr double kRounding = 1e-6;

Position areaOf(const Triangle& corners)
{
  return scaled(cross(difference(corners[1], corners[0]), difference(corners[2], corners[0])), 0.5);
}

/// The normal of the plane that points to someone who sees x to the right, and y or z up.
Position towardViewer(const CloudSummary::Plane& plane)
{
  return scaled(plane.normal, plane.normal[1] > 0.7 ? -1 : 1);
}

/// The lines that a 2-D run sees of the triangles.
std::vector<Line> sectionOf(
  const std::vector<Triangle>& triangles, const CloudSummary::Plane& plane)
{
  Range heights;
  double size = 0;
  for (const Triangle& triangle : triangles)
  {
    for (const Position& corner : triangle)
    {
      heights = heights + Range{ dot(plane.normal, corner), dot(plane.normal, corner) };
      size = greater(size, lengthOf(corner));
    }
  }
  const double tolerance = kRounding * size;
  std::vector<Line> lines;
  if (heights.most - heights.least <= tolerance)
  {
    // An inner edge is met once in each direction.
    std::map<Line, int> edges;
    for (const Triangle& triangle : triangles)
    {
      const int turn = dot(areaOf(triangle), towardViewer(plane)) > 0 ? 1 : -1;
      for (std::size_t corner = 0; corner < 3; ++corner)
      {
        const Position& a = triangle[corner];
        const Position& b = triangle[(corner + 1) % 3];
        edges[{ std::min(a, b), std::max(a, b) }] += a < b ? turn : -turn;
      }
    }
    for (const auto& [edge, count] : edges)
    {
      if (count != 0)
      {
        lines.push_back(count > 0 ? edge : Line{ edge[1], edge[0] });
      }
    }
    return lines;
  }

  // A surface that only touches the plane is cut just within itself.
  const double level =
    plane.offset + (heights.most - plane.offset > tolerance ? 1 : -1) * tolerance;
  for (const Triangle& triangle : triangles)
  {
    std::vector<Position> ends;
    for (std::size_t corner = 0; corner < 3; ++corner)
    {
      // Both triangles of an edge must get the same point.
      const auto [a, b] = std::minmax(triangle[corner], triangle[(corner + 1) % 3]);
      const double first = dot(plane.normal, a) - level;
      const double second = dot(plane.normal, b) - level;
      if ((first > 0) != (second > 0))
      {
        ends.push_back(along(a, first / (first - second), difference(b, a)));
      }
    }
    if (ends.size() == 2)
    {
      const Position right = cross(difference(ends[1], ends[0]), towardViewer(plane));
      lines.push_back(
        dot(right, areaOf(triangle)) > 0 ? Line{ ends[0], ends[1] } : Line{ ends[1], ends[0] });
    }
  }
  return lines;
}

template <class Cells>
void checkCorners(const Cells& cells)
{
  for (const auto& corners : cells)
  {
    if (!std::all_of(corners.begin(), corners.end(), [](const auto& at) { return isFinite(at); }))
    {
      throw Error("The Surface has a point with a NaN or infinite coordinate. Remove its cells.");
    }
  }
}

} // namespace

Bounds turnsOf(const WaterSurface& surface, const PeriodicBox& box)
{
  const Periods periods(box);
  Bounds all;
  const auto add = [&](const auto& cells)
  {
    checkCorners(cells);
    for (const auto& corners : cells)
    {
      for (const Position& corner : corners)
      {
        const Position turns = periods.turnsOf(difference(corner, originOf(box)));
        all = all + Bounds{ turns, turns };
      }
    }
  };
  add(surface.triangles);
  add(surface.lines);
  return all;
}

WaterFrame framedAround(const WaterSurface& surface, WaterFrame frame)
{
  if (!isPeriodic(frame.box))
  {
    return frame;
  }
  checkBox(frame.box);
  const auto [lower, upper] = turnsOf(surface, frame.box);
  Position turns{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const bool isWithin = lower[axis] > -kRounding && upper[axis] < 1 + kRounding;
    const bool covers = lower[axis] < kRounding && upper[axis] > 1 - kRounding;
    turns[axis] = isWithin || covers ? 0 : (lower[axis] + upper[axis] - 1) / 2;
  }
  const Position shift = Periods(frame.box).displacementBy(turns);
  for (std::size_t end = 0; end < 6; ++end)
  {
    frame.box.bounds[end] += shift[end / 2];
  }
  return frame;
}

Facets::Facets(const WaterView& water, const WaterSurface& surface)
{
  checkCorners(surface.triangles);
  checkCorners(surface.lines);
  const auto& plane = water.frame().plane;
  const auto add = [&](const Facet& facet)
  {
    if (lengthOf(facet.area) > 0)
    {
      all.push_back(facet);
    }
  };
  if (plane)
  {
    for (const std::vector<Line>& lines : { surface.lines, sectionOf(surface.triangles, *plane) })
    {
      for (const Line& line : lines)
      {
        const Position a = water.inPlane(line[0]);
        const Position b = water.inPlane(line[1]);
        add({ { a, b, b }, cross(difference(b, a), towardViewer(*plane)) });
      }
    }
  }
  for (std::size_t index = 0; !plane && index < surface.triangles.size(); ++index)
  {
    add({ surface.triangles[index], areaOf(surface.triangles[index]) });
  }
  if (all.empty())
  {
    throw Error(plane ? "The Surface has no lines, and no polygons that meet the plane of the 2-D "
                        "run. Give it a line, or move it into the plane."
                      : "The Surface has no polygons. Apply Extract Surface to it, or choose "
                        "another.");
  }

  const auto centreOf = [&](const Facet& facet)
  {
    const auto& [a, b, c] = facet.corners;
    return scaled(along(along(a, 1, b), plane ? 0 : 1, c), 1.0 / water.dimension());
  };
  for (const Facet& facet : all)
  {
    for (const Position& corner : facet.corners)
    {
      bounds = bounds + Bounds{ corner, corner };
    }
    size += lengthOf(facet.area);
    accumulate(area, 1, facet.area);
    accumulate(centre, lengthOf(facet.area), centreOf(facet));
  }
  centre = scaled(centre, 1 / size);
  isClosed = lengthOf(area) < 100 * kRounding * size;
  double volume = 0;
  for (const Facet& facet : all)
  {
    volume += dot(facet.area, difference(centreOf(facet), centre));
  }
  outward = volume < 0 ? -1 : 1;
}

} // namespace spindrift::water
