#include "engine/dam_break/layout.h"

#include "engine/flow/features.h"
#include "engine/flow/settling.h"
#include "engine/flow/tiles.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

/// Height gauges, and the loads on obstacles, end at this multiple of the initial water depth. Only
/// spray and thin sheets get higher.
constexpr double kCeilingPerDepth = 3;

/// Walls are stacks of panels that end at these multiples of the depth, since a float would not
/// resolve one as tall as all. No water that is still stable flies higher.
constexpr std::array kPanelTops{ kCeilingPerDepth, 60.0, 1200.0 };

constexpr double kMostSlabs = 4096;

double ceilingOf(const DamBreakSetup& setup)
{
  return kCeilingPerDepth * setup.depth();
}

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

/// The obstacles as the water meets them. An obstacle that touches the water is snapped to the
/// water's cells, so that the water starts in balance.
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

/// Adds one face of a box: 0 to 5 as in Box.
void addFace(const Box& box, std::size_t face, int dimension, int solid, Surfaces& surfaces)
{
  const std::size_t axis = face / 2;
  const auto corner = [&](std::size_t first, std::size_t second)
  {
    Position place{};
    const std::size_t along = (axis + 1) % dimension;
    place[axis] = box[face];
    place[along] = box[2 * along + first];
    if (const std::size_t across = (axis + 2) % 3; dimension == 3)
    {
      place[across] = box[2 * across + second];
    }
    return place;
  };
  surfaces.add({ corner(0, 0), corner(1, 0), corner(1, 1) }, dimension, solid);
  if (dimension == 3)
  {
    surfaces.add({ corner(0, 0), corner(1, 1), corner(0, 1) }, dimension, solid);
  }
}

void addBox(const DamBreakSetup& setup, const Box& box, int solid, Surfaces& surfaces)
{
  const std::size_t bottom = 2 * setup.up();
  const std::size_t top = bottom + 1;
  Box panel = box;
  addFace(box, bottom, setup.dimension, solid, surfaces);
  for (const double depths : kPanelTops)
  {
    panel[top] = std::min(box[top], depths * setup.depth());
    const int owner = depths == kCeilingPerDepth ? solid : Surfaces::kUnloaded;
    for (std::size_t face = 0; panel[top] > panel[bottom] && face < bottom; ++face)
    {
      addFace(panel, face, setup.dimension, owner, surfaces);
    }
    if (panel[top] == box[top])
    {
      addFace(panel, top, setup.dimension, owner, surfaces);
      return;
    }
    panel[bottom] = std::max(panel[bottom], panel[top]);
  }
}

/// A snapped face never recedes so far that water could enter the true obstacle.
std::vector<Box> wallsOfObstacles(const DamBreakSetup& setup, double clearance)
{
  std::vector<Box> boxes = filledBoxes(setup);
  for (std::size_t index = 0; index < boxes.size(); ++index)
  {
    for (std::size_t face = 0; face <= 2 * setup.up(); face += 2)
    {
      const Box& given = setup.obstacles[index];
      boxes[index][face] = std::min(boxes[index][face], given[face] + 0.95 * clearance);
      boxes[index][face + 1] = std::max(boxes[index][face + 1], given[face + 1] - 0.95 * clearance);
    }
  }
  return boxes;
}

void placeProbes(const DamBreakSetup& setup, const std::vector<Box>& walls, Scene& scene)
{
  std::vector<Vector> places;
  std::transform(
    setup.pressureGauges.begin(), setup.pressureGauges.end(), std::back_inserter(places), rounded);
  // The obstacles are shrunk slightly, so that a gauge may stand against an obstacle's side.
  std::vector<Box> interiors;
  interiors.reserve(setup.obstacles.size());
  for (const Box& obstacle : setup.obstacles)
  {
    interiors.push_back(grown(obstacle, setup, -1e-3));
  }
  for (const Position& foot : setup.heightGauges)
  {
    scene.columnStarts.push_back(places.size());
    appendFreeCells(probeColumn(setup, foot), interiors, places);
  }
  scene.columnStarts.push_back(places.size());
  scene.probePitch = pitchOf(setup)[setup.up()];
  for (const Vector& place : places)
  {
    // A snapped face may have moved past a gauge.
    const auto holds = [&](const Box& box)
    {
      return box[0] <= place[0] && place[0] <= box[1] && box[2] <= place[1] && place[1] <= box[3] &&
        box[4] <= place[2] && place[2] <= box[5];
    };
    const bool isBuried = std::any_of(walls.begin(), walls.end(), holds);
    scene.probes.push_back(
      { place, isBuried ? static_cast<float>(0.6 * scene.spacing) : scene.flatness(), isBuried });
  }
}

Slabs slabsOf(const DamBreakSetup& setup)
{
  const Position pitch = pitchOf(setup);
  const double length = setup.tank[1];
  const auto count = static_cast<int>(std::clamp(length / setup.supportRadius(), 1.0, kMostSlabs));
  const double rows = setup.dimension == 3 ? setup.water[3] / pitch[1] : 1;
  return { setup.water[0] == 0 ? 0 : length, length, count, rows * length / pitch[0] / count,
    pitch[0] / 2 };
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
  for (const Box& obstacle : filledBoxes(setup))
  {
    const auto [x, y, z] = latticeOf(belowCeiling(obstacle, setup), pitch);
    size.fixed += 2 * (x.cells * y.cells * (setup.dimension - 2) + (x.cells + y.cells) * z.cells);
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

Scene sceneOf(const DamBreakPlan& plan)
{
  const DamBreakSetup& setup = plan.setup;
  const std::size_t up = setup.up();
  const Position pitch = pitchOf(setup);
  Scene scene;
  scene.dimension = setup.dimension;
  scene.spacing = setup.spacing;
  scene.supportRadius = setup.supportRadius();
  scene.soundSpeed = setup.soundSpeed;
  scene.timeStep = plan.timeStep();
  scene.gravity = kGravity;
  scene.density = kWaterDensity;
  scene.viscosity = kWaterViscosity;
  scene.clearance = kClearancePerPitch * *std::min_element(pitch.begin(), pitch.begin() + up + 1);
  scene.particleVolume = pitch[0] * pitch[1] * pitch[2];
  appendFreeCells(waterLattice(setup), filledBoxes(setup), scene.positions);
  for (const Vector& position : scene.positions)
  {
    const float head = static_cast<float>(kGravity) * static_cast<float>(setup.depth()) -
      static_cast<float>(kGravity) * position[up];
    scene.pressures.push_back(static_cast<float>(kWaterDensity) * head);
  }

  scene.bounds = { {}, {} };
  for (std::size_t axis = 0; axis <= up; ++axis)
  {
    scene.bounds.upper[axis] = axis == up ? ceilingOf(setup) : setup.tank[2 * axis + 1];
  }
  scene.abyss = -scene.supportRadius;
  Box tank = setup.tank;
  tank[2 * up + 1] = kInfinity;
  std::vector<Surfaces> groups(kFirstBodyGroup);
  addBox(setup, tank, Surfaces::kUnloaded, groups[kFixedGroup]);
  const std::vector<Box> walls = wallsOfObstacles(setup, scene.clearance);
  for (const Box& box : walls)
  {
    const Box& given = setup.obstacles[scene.solids.size()];
    Position pivot{ (given[0] + given[1]) / 2, (given[2] + given[3]) / 2,
      (given[4] + given[5]) / 2 };
    pivot[up] = given[2 * up];
    addBox(setup, box, static_cast<int>(scene.solids.size()), groups[kFixedGroup]);
    scene.solids.push_back({ kFixedGroup, rounded(pivot) });
  }
  const std::vector<int> solidOfFacet = plant(groups, scene);
  findFeatures(scene);
  cutIntoPatches(solidOfFacet, Bounds::from(setup.water), scene);
  const bool coversFloor =
    std::equal(setup.water.begin(), setup.water.begin() + 2 * up, setup.tank.begin());
  if (walls != filledBoxes(setup) || leavesLattice(scene, coversFloor))
  {
    scene.settling = settlingFor(scene, setup.depth(), scene.timeStep);
  }
  placeProbes(setup, walls, scene);
  scene.slabs = slabsOf(setup);
  return scene;
}

} // namespace spindrift::flow
