#include "core/flow/layout.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

/// A length cut into equal cells. The count is a double, so that a tiny spacing cannot overflow it.
struct Ruler
{
  double start;
  double cells;
  double pitch;

  double centre(std::int64_t cell) const
  {
    return start + (static_cast<double>(cell) + 0.5) * pitch;
  }

  std::int64_t size() const { return static_cast<std::int64_t>(cells); }

  /// The number of cell centres at or below x.
  std::int64_t centresUpTo(double x) const
  {
    return static_cast<std::int64_t>(std::clamp(std::floor((x - start) / pitch + 0.5), 0.0, cells));
  }
};

using Lattice = std::array<Ruler, 3>;

Lattice latticeOf(const Box& box, const Position& pitch)
{
  Lattice lattice{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double length = box[2 * axis + 1] - box[2 * axis];
    const double cells = std::max(1.0, std::round(length / pitch[axis]));
    lattice[axis] = { box[2 * axis], cells, length / cells };
  }
  return lattice;
}

double cellsIn(const Lattice& lattice)
{
  return lattice[0].cells * lattice[1].cells * lattice[2].cells;
}

Lattice waterLattice(const DamBreakSetup& setup)
{
  return latticeOf(
    setup.water, { setup.spacing, setup.spacing, setup.dimension == 2 ? 1 : setup.spacing });
}

Vector rounded(const Position& position)
{
  return { static_cast<float>(position[0]), static_cast<float>(position[1]),
    static_cast<float>(position[2]) };
}

/// Calls visit(first, end, y, z) for each run of cells along x whose centres are in none of the
/// boxes.
template <class Visit>
void forEachFreeRun(const Lattice& lattice, const std::vector<Box>& boxes, const Visit& visit)
{
  std::vector<std::pair<std::int64_t, std::int64_t>> covered;
  for (std::int64_t layer = 0; layer < lattice[2].size(); ++layer)
  {
    for (std::int64_t row = 0; row < lattice[1].size(); ++row)
    {
      const double y = lattice[1].centre(row);
      const double z = lattice[2].centre(layer);
      covered.assign(1, { lattice[0].size(), lattice[0].size() });
      for (const Box& box : boxes)
      {
        if (box[2] < y && y <= box[3] && box[4] < z && z <= box[5])
        {
          covered.emplace_back(lattice[0].centresUpTo(box[0]), lattice[0].centresUpTo(box[1]));
        }
      }
      std::sort(covered.begin(), covered.end());
      std::int64_t next = 0;
      for (const auto& [first, end] : covered)
      {
        if (next < first)
        {
          visit(next, first, y, z);
        }
        next = std::max(next, end);
      }
    }
  }
}

void appendFreeCells(
  const Lattice& lattice, const std::vector<Box>& boxes, std::vector<Vector>& positions)
{
  forEachFreeRun(lattice, boxes,
    [&](std::int64_t first, std::int64_t end, double y, double z)
    {
      for (std::int64_t cell = first; cell < end; ++cell)
      {
        positions.push_back(rounded({ lattice[0].centre(cell), y, z }));
      }
    });
}

/// The box with each face moved outwards by this many cells.
Box grown(Box box, const DamBreakSetup& setup, double cells)
{
  const Position pitch = pitchOf(setup);
  for (std::size_t axis = 0; axis <= setup.up(); ++axis)
  {
    box[2 * axis] -= cells * pitch[axis];
    box[2 * axis + 1] += cells * pitch[axis];
  }
  return box;
}

/// The obstacles as their particles fill them. An obstacle that touches the water is snapped to the
/// water's cells, since the pressure would take seconds to close a gap between the two lattices.
std::vector<Box> filledBoxes(const DamBreakSetup& setup)
{
  const Lattice water = waterLattice(setup);
  std::vector<Box> boxes = setup.obstacles;
  for (Box& box : boxes)
  {
    bool meetsWater = true;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      meetsWater = meetsWater && box[2 * axis] <= setup.water[2 * axis + 1] &&
        box[2 * axis + 1] >= setup.water[2 * axis];
    }
    for (std::size_t axis = 0; meetsWater && axis <= setup.up(); ++axis)
    {
      const Ruler& ruler = water[axis];
      const double lower = (box[2 * axis] - ruler.start) / ruler.pitch;
      const double upper = (box[2 * axis + 1] - ruler.start) / ruler.pitch;
      // A cell whose centre is on a face goes to the obstacle, and a thin plate takes one cell.
      constexpr double clearance = 0.02;
      double first = std::round(lower - clearance);
      double end = std::round(upper + clearance);
      if (first == end && upper <= ruler.cells)
      {
        first = std::floor((lower + upper) / 2);
        end = first + 1;
      }
      box[2 * axis] = ruler.start + first * ruler.pitch;
      box[2 * axis + 1] =
        upper <= ruler.cells ? ruler.start + end * ruler.pitch : box[2 * axis + 1];
    }
  }
  return boxes;
}

/// Enough layers that the support of a fluid particle beside a wall does not reach through it.
double wallLayers(const DamBreakSetup& setup)
{
  return std::max(2.0, std::ceil(2 * setup.smoothingRatio - 1));
}

/// The floor, the sides and the tank's edges between them, as boxes that do not overlap.
std::vector<Box> tankSlabs(const DamBreakSetup& setup)
{
  Box inside = setup.tank;
  inside[2 * setup.up() + 1] = ceilingOf(setup);
  const Box outside = grown(inside, setup, wallLayers(setup));
  std::vector<Box> slabs{ inside };
  for (std::size_t face = 0; face <= 2 * setup.up(); ++face)
  {
    const std::size_t opposite = face ^ 1U;
    for (std::size_t index = 0, before = slabs.size(); index < before; ++index)
    {
      if (Box slab = slabs[index]; slab[face] == inside[face])
      {
        slab[opposite] = inside[face];
        slab[face] = outside[face];
        slabs.push_back(slab);
      }
    }
  }
  slabs.erase(slabs.begin());
  return slabs;
}

Box belowCeiling(Box box, const DamBreakSetup& setup)
{
  double& top = box[2 * setup.up() + 1];
  top = std::min(top, std::max(box[2 * setup.up()], ceilingOf(setup)));
  return box;
}

Lattice probeColumn(const DamBreakSetup& setup, const Position& foot)
{
  Box line{ foot[0], foot[0], foot[1], foot[1], foot[2], foot[2] };
  line[2 * setup.up() + 1] = ceilingOf(setup);
  Lattice lattice = latticeOf(line, pitchOf(setup));
  // A line has no width to divide into cells, so each horizontal axis gets one unit cell.
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (axis != setup.up())
    {
      lattice[axis] = { foot[axis] - 0.5, 1, 1 };
    }
  }
  return lattice;
}

} // namespace

Position pitchOf(const DamBreakSetup& setup)
{
  const Lattice lattice = waterLattice(setup);
  return { lattice[0].pitch, lattice[1].pitch, lattice[2].pitch };
}

double particleMassOf(const DamBreakSetup& setup)
{
  const Position pitch = pitchOf(setup);
  return kWaterDensity * pitch[0] * pitch[1] * pitch[2];
}

LayoutSize boundLayoutSize(const DamBreakSetup& setup)
{
  const Position pitch = pitchOf(setup);
  LayoutSize size{ cellsIn(waterLattice(setup)), static_cast<double>(setup.pressureGauges.size()) };
  size.fixed += static_cast<double>(setup.heightGauges.size()) * cellsIn(probeColumn(setup, {}));
  for (const Box& slab : tankSlabs(setup))
  {
    size.fixed += cellsIn(latticeOf(slab, pitch));
  }
  for (const Box& obstacle : filledBoxes(setup))
  {
    size.fixed += cellsIn(latticeOf(belowCeiling(obstacle, setup), pitch));
  }
  return size;
}

std::size_t countFluid(const DamBreakSetup& setup)
{
  if (setup.obstacles.empty())
  {
    return static_cast<std::size_t>(cellsIn(waterLattice(setup)));
  }
  std::size_t count = 0;
  forEachFreeRun(waterLattice(setup), filledBoxes(setup),
    [&](std::int64_t first, std::int64_t end, double /*y*/, double /*z*/)
    { count += end - first; });
  return count;
}

std::vector<Vector> placeFluid(const DamBreakSetup& setup)
{
  std::vector<Vector> positions;
  appendFreeCells(waterLattice(setup), filledBoxes(setup), positions);
  return positions;
}

WallLayout placeWalls(const DamBreakSetup& setup)
{
  const Position pitch = pitchOf(setup);
  WallLayout walls;
  const auto fill = [&](const Box& box, const std::vector<Box>& leftOut)
  {
    const Lattice lattice = latticeOf(box, pitch);
    appendFreeCells(lattice, leftOut, walls.positions);
    const double volume = lattice[0].pitch * lattice[1].pitch * lattice[2].pitch;
    walls.masses.resize(
      walls.positions.size(), static_cast<float>(volume / (pitch[0] * pitch[1] * pitch[2])));
  };
  for (const Box& slab : tankSlabs(setup))
  {
    fill(slab, {});
  }
  std::vector<Box> filled;
  for (const Box& obstacle : filledBoxes(setup))
  {
    if (obstacle[2 * setup.up()] < ceilingOf(setup))
    {
      // An obstacle is left hollow, since its core is beyond the reach of the water.
      filled.push_back(grown(obstacle, setup, -wallLayers(setup)));
      fill(belowCeiling(obstacle, setup), filled);
      filled.back() = obstacle;
    }
  }
  return walls;
}

ProbeLayout placeProbes(const DamBreakSetup& setup)
{
  ProbeLayout probes;
  for (const Position& gauge : setup.pressureGauges)
  {
    probes.positions.push_back(rounded(gauge));
  }
  // The obstacles are shrunk slightly, so that a gauge may stand against an obstacle's side.
  std::vector<Box> interiors;
  interiors.reserve(setup.obstacles.size());
  for (const Box& obstacle : setup.obstacles)
  {
    interiors.push_back(grown(obstacle, setup, -1e-3));
  }
  for (const Position& foot : setup.heightGauges)
  {
    probes.columnStarts.push_back(probes.positions.size());
    appendFreeCells(probeColumn(setup, foot), interiors, probes.positions);
  }
  probes.columnStarts.push_back(probes.positions.size());
  return probes;
}

} // namespace spindrift::flow
