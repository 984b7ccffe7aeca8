// The last steps on a closed mesh, per vertex: smoothing, normals, and world coordinates.
#pragma once

#include "core/analyses/mesh/lattice.h"
#include "core/base/progress.h"
#include "core/search/cell_list.h"

namespace spindrift::mesh
{

/// A step toward the neighbors' mean and a slightly longer one back keep a large body's volume
/// (Taubin 1995).
constexpr std::array<double, 2> kSmoothingSteps{ 0.5, -0.53 };

/// The cells around each vertex, given as the indices at which the vertex occurs in `cells`.
struct Stars
{
  const PointId* cells;
  int pointsPerCell;
  const Slot* starts;
  const PointId* places;

  /// The vertex that comes `step` later in the cell at this slot, wrapping around.
  SPINDRIFT_HD PointId pointAfter(Slot slot, int step) const
  {
    const PointId place = places[slot];
    const int own = pointsPerCell == 2 ? place % 2 : place % 3;
    return cells[place + (own + step < pointsPerCell ? step : step - pointsPerCell)];
  }
};

struct PointAtPlace
{
  const PointId* cells;

  SPINDRIFT_HD std::uint32_t operator()(std::size_t place) const { return cells[place]; }
};

SPINDRIFT_HD Vertex difference(const Vertex& a, const Vertex& b)
{
  return { a[0] - b[0], a[1] - b[1], a[2] - b[2] };
}

struct SmoothedVertex
{
  Lattice lattice;
  Stars stars;
  const Vertex* vertices;
  double step;

  SPINDRIFT_HD Vertex operator()(std::size_t id) const
  {
    Vertex vertex = vertices[id];
    Vertex pull{};
    for (Slot slot = stars.starts[id]; slot < stars.starts[id + 1]; ++slot)
    {
      const Vertex edge = difference(vertices[stars.pointAfter(slot, 1)], vertex);
      pull = { pull[0] + edge[0], pull[1] + edge[1], pull[2] + edge[2] };
    }
    const double share = step / (stars.starts[id + 1] - stars.starts[id]);
    for (int axis = 0; axis < 3; ++axis)
    {
      if (!lattice.axes[axis].isOnFace(vertex[axis]))
      {
        vertex[axis] += static_cast<std::int64_t>(share * static_cast<double>(pull[axis]));
      }
    }
    return vertex;
  }
};

struct StoreVertex
{
  Lattice lattice;
  Stars stars;
  const Vertex* vertices;
  RealWriter points;
  RealWriter normals;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const auto nodeAlong = [&](int axis)
    { return static_cast<double>(vertices[id][axis]) / kStepsPerCell; };
    const Position position = lattice.positionOf({ nodeAlong(0), nodeAlong(1), nodeAlong(2) });
    const Position normal = lattice.toSpace(normalOf(id));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      points.set(3 * id + axis, position[axis]);
      normals.set(3 * id + axis, normal[axis]);
    }
  }

private:
  /// The unit normal at a vertex: the mean of its cells' normals, weighted by the cells' sizes.
  SPINDRIFT_HD Position normalOf(std::size_t id) const
  {
    Vertex sum{};
    for (Slot slot = stars.starts[id]; slot < stars.starts[id + 1]; ++slot)
    {
      const Vertex a = difference(vertices[stars.pointAfter(slot, 1)], vertices[id]);
      // A line's normal is the cross product of its direction and the plane's normal.
      const Vertex b = stars.pointsPerCell == 2
        ? Vertex{ 0, 0, stars.places[slot] % 2 == 0 ? 1 : -1 }
        : difference(vertices[stars.pointAfter(slot, 2)], vertices[id]);
      sum = { sum[0] + a[1] * b[2] - a[2] * b[1], sum[1] + a[2] * b[0] - a[0] * b[2],
        sum[2] + a[0] * b[1] - a[1] * b[0] };
    }
    const auto inSpace = [&](int axis)
    {
      return sum[axis] == 0
        ? 0
        : static_cast<double>(sum[axis]) * (lattice.axes[0].cell / lattice.axes[axis].cell);
    };
    const Position normal{ inSpace(0), inSpace(1), inSpace(2) };
    const double length = greater(std::sqrt(squaredLength(normal)), 0x1p-20);
    return { normal[0] / length, normal[1] / length, normal[2] / length };
  }
};

template <class Device>
void finishMesh(Device& device, const Lattice& lattice, BufferOf<Device, Vertex> vertices,
  const Span<PointId>& cells, int smoothingIterations, const MeshOutputs& outputs,
  const Progress& progress)
{
  const std::size_t size = vertices.size();
  auto places = tabulate(device, cells.size, Identity{});
  const auto starts = device.template allocate<Slot>(size + 1);
  device.sortIntoCells(tabulate(device, cells.size, PointAtPlace{ cells.data }), places, starts);
  const Stars stars{ cells.data, lattice.dimension, starts.data(), places.data() };

  for (int iteration = 0; iteration < smoothingIterations; ++iteration)
  {
    progress.report(static_cast<double>(iteration) / smoothingIterations);
    for (const double step : kSmoothingSteps)
    {
      vertices = tabulate(device, size, SmoothedVertex{ lattice, stars, vertices.data(), step });
    }
  }

  const StagedOutput<Device> points(device, outputs.points);
  const StagedOutput<Device> normals(device, outputs.normals);
  device.forEach(
    size, StoreVertex{ lattice, stars, vertices.data(), points.writer(), normals.writer() });
  points.deliver(device);
  normals.deliver(device);
}

} // namespace spindrift::mesh
