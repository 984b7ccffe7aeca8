#include "core/analyses/mesh/lattice.h"

#include "spindrift/detail/pair_rule.h"
#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <algorithm>

namespace spindrift::mesh
{
namespace
{

constexpr double kUsualCellsPerSupport = 4;
constexpr double kMostCellsPerSupport = 32;
constexpr double kFewestCellsPerSupport = 0.5;
/// Within this many cells of the origin, a double resolves a small fraction of a cell.
constexpr double kFarthestCell = 1e12;

double extentOf(const CloudSummary& cloud, std::size_t axis)
{
  return cloud.bounds[2 * axis + 1] - cloud.bounds[2 * axis];
}

std::size_t flatAxisOf(const CloudSummary& cloud)
{
  std::size_t flat = 2;
  for (const std::size_t axis : { 1, 0 })
  {
    flat = extentOf(cloud, axis) < extentOf(cloud, flat) ? axis : flat;
  }
  if (cloud.dimension == 3 && extentOf(cloud, flat) > 0)
  {
    throw Error("Dimension is 2, and the particles lie in no plane. Use Auto or 3.");
  }
  return flat;
}

/// A brick must meet only one periodic image of a particle, so a short box needs small cells.
double cellThatFits(double asked, const CloudSummary& cloud, const PeriodicBox& box)
{
  const Position periods = Periods(box).length;
  const auto* shortest = std::min_element(periods.begin(), periods.end());
  const double cell = chooseCellSize(asked, cloud);
  const double most =
    0.99 * (*shortest - 2 * cloud.largestRadius) / ((kBrickSide - 1) * std::sqrt(3.0));
  const bool canFit = most >= cloud.largestRadius / kMostCellsPerSupport;
  if (cell > most && (asked != 0 || !canFit))
  {
    throw Error(text("PeriodicBox is only ", *shortest, " long in ",
      "xyz"[shortest - periods.begin()], ", which is too short for a CellSize of ", cell,
      " and a support radius of ", cloud.largestRadius, ". Use ",
      canFit ? text("cells smaller than ", most, ", or ") : "", "a smaller support."));
  }
  return std::min(cell, most);
}

void checkIsNearOrigin(
  const CloudSummary& cloud, const PeriodicBox& box, std::size_t axis, double cell)
{
  const bool periodic = box.periodic[axis];
  const double start = periodic ? box.bounds[2 * axis] : 0;
  const double end = periodic ? box.bounds[2 * axis + 1] : 0;
  for (const double x : { cloud.bounds[2 * axis], cloud.bounds[2 * axis + 1], start, end })
  {
    if (std::fabs(x) > kFarthestCell * cell)
    {
      throw Error(text("The particles or PeriodicBox reach ", "xyz"[axis], " = ", x,
        ", which is more than ", kFarthestCell, " times the CellSize of ", cell,
        ". Remove the stray points, or move the data nearer to the origin."));
    }
  }
}

LatticeAxis planAxis(
  const CloudSummary& cloud, const PeriodicBox& box, std::size_t axis, double cell)
{
  checkIsNearOrigin(cloud, box, axis, cell);
  LatticeAxis planned;
  planned.cell = cell;
  if (box.periodic[axis])
  {
    const double start = box.bounds[2 * axis];
    const double end = box.bounds[2 * axis + 1];
    planned.bricksPerPeriod =
      static_cast<std::int64_t>(std::ceil(((end - start) / cell + 1) / kBrickSide));
    planned.cell = (end - start) / static_cast<double>(kBrickSide * planned.bricksPerPeriod - 1);
    planned.origin = start - planned.cell / 2;
  }
  return planned;
}

} // namespace

double chooseCellSize(double asked, const CloudSummary& cloud)
{
  const double least = cloud.largestRadius / kMostCellsPerSupport;
  const double most = cloud.largestRadius / kFewestCellsPerSupport;
  const double cell = asked != 0 ? asked : cloud.typicalRadius / kUsualCellsPerSupport;
  if (cell < least && cloud.typicalRadius < cloud.largestRadius)
  {
    throw Error(text("CellSize is ", cell, asked != 0 ? "" : " (automatic)",
      ", and the largest support radius, ", cloud.largestRadius, ", is more than ",
      kMostCellsPerSupport,
      " times that. Limit the supports with "
      "the Calculator, so that strays do not swell, or use a CellSize of at least ",
      least, "."));
  }
  if (cell < least || cell > most)
  {
    throw Error(text("CellSize is ", cell, ". For a support radius of ", cloud.largestRadius,
      " it must be from ", least, " to ", most, ", or 0 for automatic."));
  }
  return cell;
}

Lattice planLattice(
  double cellSize, const CloudSummary& cloud, int dimension, const PeriodicBox& box)
{
  if (isTilted(box))
  {
    throw Error("The periodic box is tilted, and a surface needs an orthogonal one. To mesh the "
                "points as an open cloud, turn BoxFromData and Periodic off.");
  }
  const double cell = cellThatFits(cellSize, cloud, box);
  Lattice lattice;
  // A lattice in a tilted plane cannot be aligned with a periodic box, so that case stays 3-D.
  lattice.dimension = dimension == 2 && !(cloud.tiltedPlane && isPeriodic(box)) ? 2 : 3;
  if (lattice.dimension == 2 && cloud.tiltedPlane)
  {
    const Position& normal = cloud.tiltedPlane->normal;
    const Position second = unit(cross(normal, axisMostAcross(normal)));
    lattice.isTilted = true;
    lattice.directions = { cross(second, normal), second, normal };
    lattice.axes[2].origin = cloud.tiltedPlane->offset;
    checkIsNearOrigin(cloud, box, 2, cell);
  }
  else if (lattice.dimension == 2)
  {
    const std::size_t flat = flatAxisOf(cloud);
    lattice.turn = static_cast<int>(flat + 1) % 3;
    lattice.axes[2].origin = cloud.bounds[2 * flat] + extentOf(cloud, flat) / 2;
  }
  for (int axis = 0; axis < lattice.dimension; ++axis)
  {
    lattice.axes[axis] = planAxis(cloud, box, (axis + lattice.turn) % 3, cell);
  }
  return lattice;
}

void checkRoom(const MeshParameters& parameters, const Lattice& lattice, std::size_t count,
  std::size_t bytesEach)
{
  const double bytes = static_cast<double>(count) * static_cast<double>(bytesEach);
  if (count >= kMaximumPoints || bytes > parameters.memoryLimit)
  {
    throw Error(text("With a CellSize of ", lattice.axes[0].cell, " the mesh needs ",
      count >= kMaximumPoints
        ? "more than 32-bit ids can count"
        : text(bytes, " bytes or more, and has room for ", parameters.memoryLimit),
      ". Use larger cells."));
  }
}

} // namespace spindrift::mesh
