// Meshes for water simulations. Up is z, and a 2-D case lies in the plane y = 0.
#pragma once

#include <spindrift/spindrift.h>

#include <cmath>

namespace spindrift::test
{

using Point = std::array<double, 3>;

/// Through points that are given as x and z.
inline WallMesh polyline(const std::vector<std::array<double, 2>>& corners)
{
  WallMesh mesh;
  for (const auto& [x, z] : corners)
  {
    const auto id = static_cast<std::int32_t>(mesh.points.size());
    mesh.points.push_back({ x, 0, z });
    if (id > 0)
    {
      mesh.lines.push_back({ id - 1, id });
    }
  }
  return mesh;
}

inline WallMesh rectangle(double left, double right, double bottom, double top)
{
  return polyline(
    { { left, bottom }, { right, bottom }, { right, top }, { left, top }, { left, bottom } });
}

/// A regular polygon, with a corner at this angle from the x axis.
inline WallMesh polygon(double x, double z, double radius, int corners, double angle = 0)
{
  std::vector<std::array<double, 2>> points;
  for (int corner = 0; corner <= corners; ++corner)
  {
    const double turn = angle + 2 * kPi * (corner % corners) / corners;
    points.push_back({ x + radius * std::cos(turn), z + radius * std::sin(turn) });
  }
  return polyline(points);
}

inline WallMesh trough(double length, double height)
{
  return polyline({ { 0, height }, { 0, 0 }, { length, 0 }, { length, height } });
}

/// Its two triangles face opposite ways, and share no points with the rest.
inline void addQuad(WallMesh& mesh, const std::array<Point, 4>& corners)
{
  const auto first = static_cast<std::int32_t>(mesh.points.size());
  mesh.points.insert(mesh.points.end(), corners.begin(), corners.end());
  mesh.triangles.push_back({ first, first + 1, first + 2 });
  mesh.triangles.push_back({ first, first + 3, first + 2 });
}

/// Upright walls and a floor, on four corners that are given as x and y.
inline WallMesh prism(const std::array<std::array<double, 2>, 4>& corners, double bottom,
  double top, bool hasLid = true)
{
  const auto at = [&](std::size_t corner, double z) {
    return Point{ corners[corner % 4][0], corners[corner % 4][1], z };
  };
  WallMesh mesh;
  for (std::size_t side = 0; side < 4; ++side)
  {
    addQuad(mesh, { at(side, bottom), at(side + 1, bottom), at(side + 1, top), at(side, top) });
  }
  addQuad(mesh, { at(0, bottom), at(1, bottom), at(2, bottom), at(3, bottom) });
  if (hasLid)
  {
    addQuad(mesh, { at(0, top), at(1, top), at(2, top), at(3, top) });
  }
  return mesh;
}

inline WallMesh block(const Box& box, bool hasLid = true)
{
  return prism(
    { { { box[0], box[2] }, { box[1], box[2] }, { box[1], box[3] }, { box[0], box[3] } } }, box[4],
    box[5], hasLid);
}

inline WallMesh tank(double length, double width, double height)
{
  return block({ 0, length, 0, width, 0, height }, false);
}

/// A grid of quads, from a function of two values that run from 0 to 1.
template <class PlaceAt>
WallMesh sheet(int columns, int rows, const PlaceAt& placeAt)
{
  WallMesh mesh;
  for (int row = 0; row <= rows; ++row)
  {
    for (int column = 0; column <= columns; ++column)
    {
      const auto id = static_cast<std::int32_t>(mesh.points.size());
      mesh.points.push_back(placeAt(1.0 * column / columns, 1.0 * row / rows));
      if (row > 0 && column > 0)
      {
        mesh.triangles.push_back({ id, id - 1, id - columns - 2 });
        mesh.triangles.push_back({ id, id - columns - 2, id - columns - 1 });
      }
    }
  }
  return mesh;
}

inline WallMesh ball(const Point& centre, double radius, int rows)
{
  return sheet(2 * rows, rows,
    [&](double around, double down)
    {
      const double angle = 2 * kPi * std::fmod(around, 1);
      const double ring = down < 1 ? radius * std::sin(kPi * down) : 0;
      return Point{ centre[0] + ring * std::cos(angle), centre[1] + ring * std::sin(angle),
        centre[2] + radius * std::cos(kPi * down) };
    });
}

/// Its axis is upright, and its base is at the height `base`.
inline WallMesh cone(const Point& tip, double base, double radius, int sides)
{
  return sheet(sides, 2,
    [&](double around, double along)
    {
      const double angle = 2 * kPi * std::fmod(around, 1);
      const double ring = along == 0.5 ? radius : 0;
      return Point{ tip[0] + ring * std::cos(angle), tip[1] + ring * std::sin(angle),
        along == 0 ? tip[2] : base };
    });
}

inline double largestSpeedIn(const SimulatedFrame& frame)
{
  double largest = 0;
  for (const auto& [x, y, z] : frame.velocities)
  {
    largest = std::max<double>(largest, std::hypot(x, y, z));
  }
  return largest;
}

/// The mean of valueOf(sample) over the later half of the samples.
template <class ValueOf>
double lateMean(const std::vector<GaugeSample>& samples, const ValueOf& valueOf)
{
  const std::size_t first = samples.size() / 2;
  double sum = 0;
  for (std::size_t row = first; row < samples.size(); ++row)
  {
    sum += valueOf(samples[row]);
  }
  return sum / static_cast<double>(samples.size() - first);
}

} // namespace spindrift::test
