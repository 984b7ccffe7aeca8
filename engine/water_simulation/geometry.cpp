#include "engine/water_simulation/geometry.h"

#include "core/analyses/forest.h"
#include "core/base/space.h"
#include "engine/host/abortable.h"
#include "spindrift/require.h"

#include <algorithm>
#include <iomanip>
#include <map>
#include <numeric>
#include <tuple>

namespace spindrift::flow
{
namespace
{

/// Within these sizes, in metres, every term of the equations fits a float.
constexpr double kSmallestSize = 1e-6;
constexpr double kLargestSize = 1e6;

/// Calls visit(id) for each corner of each cell.
template <class Visit>
void forEachCorner(const WallMesh& mesh, const Visit& visit)
{
  for (const auto& triangle : mesh.triangles)
  {
    std::for_each(triangle.begin(), triangle.end(), visit);
  }
  for (const auto& line : mesh.lines)
  {
    std::for_each(line.begin(), line.end(), visit);
  }
}

Bounds checkedBoundsOf(const std::vector<WallMesh>& meshes, const char* name)
{
  Bounds bounds;
  for (const WallMesh& mesh : meshes)
  {
    forEachCorner(mesh,
      [&](std::int32_t id)
      {
        if (static_cast<std::size_t>(id) >= mesh.points.size())
        {
          throw Error(text("A cell of ", name, " has the point ", id, ", and there are only ",
            mesh.points.size(), "."));
        }
        if (!isFinite(mesh.points[id]))
        {
          throw Error(text("Point ", id, " of ", name,
            " has a NaN or infinite coordinate. Fill in the value, or remove its cells. On a "
            "terrain, do that after Warp By Scalar."));
        }
        bounds = bounds + boxOf(mesh.points[id]);
      });
  }
  return bounds;
}

/// The axis across a flat geometry. A straight line leaves a choice, which gravity then decides.
std::optional<std::size_t> flatAxisOf(const Bounds& bounds, const Position& gravity)
{
  std::optional<std::size_t> flat;
  for (const std::size_t axis : { 2, 1, 0 })
  {
    const double noise = 1e-6 * bounds.largestExtent() + 1e-12 * std::fabs(bounds.upper[axis]);
    if (bounds.extent(axis) <= noise && (!flat || (gravity[*flat] != 0 && gravity[axis] == 0)))
    {
      flat = axis;
    }
  }
  return flat;
}

/// For each point, the first that is at the same place.
std::vector<std::int32_t> weldsOf(const WallMesh& mesh)
{
  std::vector<std::int32_t> order(mesh.points.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::int32_t> welds = order;
  const auto isUnused = [&](std::int32_t id) { return !isFinite(mesh.points[id]); };
  order.erase(std::remove_if(order.begin(), order.end(), isUnused), order.end());
  sortAbortably(order,
    [&](std::int32_t a, std::int32_t b)
    { return std::tie(mesh.points[a], a) < std::tie(mesh.points[b], b); });
  for (std::size_t index = 1; index < order.size(); ++index)
  {
    if (mesh.points[order[index]] == mesh.points[order[index - 1]])
    {
      welds[order[index]] = welds[order[index - 1]];
    }
  }
  return welds;
}

using Cell = std::array<std::int32_t, 3>;

/// The lines, and the outlines of the areas.
std::vector<Cell> linesOf(const WallMesh& mesh, const std::vector<std::int32_t>& welds)
{
  std::vector<Cell> cells;
  cells.reserve(mesh.lines.size());
  for (const auto& [from, to] : mesh.lines)
  {
    cells.push_back({ from, to, to });
  }
  std::map<std::pair<std::int32_t, std::int32_t>, int> uses;
  for (const Cell& triangle : mesh.triangles)
  {
    for (std::size_t side = 0; side < 3; ++side)
    {
      ++uses[std::minmax(welds[triangle[side]], welds[triangle[(side + 1) % 3]])];
    }
  }
  for (const auto& [edge, count] : uses)
  {
    if (count == 1)
    {
      cells.push_back({ edge.first, edge.second, edge.second });
    }
  }
  return cells;
}

/// Turns `parents` from the welds into a point of each point's connected part.
void connect(const std::vector<Cell>& cells, std::vector<std::int32_t>& parents)
{
  const Forest forest{ parents.data() };
  for (const Cell& cell : cells)
  {
    for (const std::int32_t corner : cell)
    {
      forest.join(corner, cell[0]);
    }
  }
  for (std::size_t id = 0; id < parents.size(); ++id)
  {
    parents[id] = forest.rootOf(static_cast<std::int32_t>(id));
  }
}

} // namespace

View::View(const WaterSimulationParameters& parameters)
{
  const Bounds bounds = checkedBoundsOf(parameters.walls, "Input") +
    checkedBoundsOf(parameters.movingWalls, "MovingWalls") +
    checkedBoundsOf(parameters.floatingBodies, "FloatingBodies") +
    checkedBoundsOf(parameters.water, "Water");
  if (!(bounds.largestExtent() > 0))
  {
    throw Error("There are no walls. Give surfaces, or for a 2-D case lines in an axis plane.");
  }
  require(bounds.largestExtent() >= kSmallestSize && bounds.largestExtent() <= kLargestSize,
    "The size of the geometry", bounds.largestExtent(),
    text("from ", kSmallestSize, " to ", kLargestSize, " m"));
  Position down = parameters.gravity;
  gravity = lengthOf(down);
  require(gravity >= 1e-6 && gravity <= 1e6, "The magnitude of Gravity", gravity,
    "from 1e-06 to 1e+06 m/s^2");

  const std::optional<std::size_t> flat = flatAxisOf(bounds, down);
  dimension = flat ? 2 : 3;
  if (flat == 2U && down[0] == 0 && down[1] == 0)
  {
    std::swap(down[1], down[2]);
  }
  Position across{};
  const Position up = -1.0 * unitOf(down);
  if (flat)
  {
    require(down[*flat] == 0, text("The ", "xyz"[*flat], " of Gravity"), down[*flat],
      text("0, since the geometry is 2-D, at one value of ", "xyz"[*flat]));
    across[*flat] = 1;
    toWorld = RigidMap<double>{ { cross(up, across), up, across } }.inverse();
  }
  else
  {
    // The first axis stays as near to x as it can, so that a box on a slope keeps one direction.
    across[std::fabs(up[0]) < 0.8 ? 0 : 1] = 1;
    const Position second = unitOf(cross(up, across));
    toWorld = RigidMap<double>{ { cross(second, up), second, up } }.inverse();
  }
  toWorld.origin = 0.5 * (bounds.lower + bounds.upper);
  for (const double end : bounds.ends())
  {
    farthest = std::max(farthest, std::fabs(end));
  }
}

Position View::fromWorld(const Position& place) const
{
  Position own = toWorld.moveBack(place);
  own[2] = dimension == 2 ? 0 : own[2];
  return own;
}

std::string View::nameOf(const Position& place) const
{
  const double size = lengthOf(place) + farthest;
  const auto shown = [&](double value) { return std::fabs(value) < 1e-6 * size ? 0 : value; };
  const auto [x, y, z] = toWorld.move(place);
  return text(
    std::setprecision(farthest > 1000 ? 9 : 4), "(", shown(x), ", ", shown(y), ", ", shown(z), ")");
}

std::vector<Part> partsOf(
  const std::vector<WallMesh>& meshes, bool splits, const View& view, const char* name)
{
  std::vector<Part> parts;
  for (const WallMesh& mesh : meshes)
  {
    const bool isFlat = view.dimension == 2;
    std::vector<std::int32_t> owners =
      splits || isFlat ? weldsOf(mesh) : std::vector<std::int32_t>();
    const std::vector<Cell> cells = isFlat ? linesOf(mesh, owners) : mesh.triangles;
    if (splits)
    {
      connect(cells, owners);
    }
    std::map<std::int32_t, std::size_t> numbers;
    for (const Cell& cell : cells)
    {
      const std::array corners{ view.fromWorld(mesh.points[cell[0]]),
        view.fromWorld(mesh.points[cell[1]]), view.fromWorld(mesh.points[cell[2]]) };
      if (FacetForest::facetOf(corners, view.dimension))
      {
        const auto [entry, isNew] = numbers.try_emplace(splits ? owners[cell[0]] : 0, parts.size());
        parts.resize(parts.size() + (isNew ? 1 : 0));
        parts[entry->second].push_back(corners);
      }
    }
    if (numbers.empty())
    {
      throw Error(text(name,
        meshes.size() > 1 ? text(", in block ", &mesh - meshes.data() + 1, ",") : "",
        isFlat ? " has no lines, and no areas with an outline."
               : " has no surface. Lines are walls only if all geometry lies in one axis plane."));
    }
  }
  return parts;
}

Bounds boundsOf(const Part& part)
{
  Bounds bounds;
  for (const auto& [a, b, c] : part)
  {
    bounds = bounds + boxOf(a) + boxOf(b) + boxOf(c);
  }
  return bounds;
}

void addPart(const Part& part, const Position& origin, int dimension, int solid, Surfaces& group)
{
  for (const auto& [a, b, c] : part)
  {
    group.add({ a - origin, b - origin, c - origin }, dimension, solid);
  }
}

} // namespace spindrift::flow
