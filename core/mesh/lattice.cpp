#include "core/mesh/lattice.h"

#include "core/error.h"
#include "core/pair_rule.h"
#include "core/text.h"

#include <algorithm>

namespace spindrift::mesh
{
namespace
{

constexpr double kUsualCellsPerSupport = 4;
constexpr double kMostCellsPerSupport = 32;
constexpr double kFewestCellsPerSupport = 0.5;
/// Within this many cells of the origin, a double places a node to a small part of a cell.
constexpr double kFarthestCell = 1e12;

double chooseCellSize(const LatticeRequest& request)
{
  const double support = request.largestSupport;
  if (request.cellSize == 0)
  {
    return std::max(
      request.smallestSupport / kUsualCellsPerSupport, 2 * support / kMostCellsPerSupport);
  }
  const double least = support / kMostCellsPerSupport;
  const double most = support / kFewestCellsPerSupport;
  if (request.cellSize < least || request.cellSize > most)
  {
    throw Error(text("CellSize is ", request.cellSize, ". For a support radius of ", support,
      " it must be from ", least, " to ", most, ", or 0 for automatic."));
  }
  return request.cellSize;
}

int flatAxisOf(const LatticeRequest& request)
{
  if (request.cloudDimension == 3 && request.bounds.largestExtent() > 0)
  {
    throw Error("Dimension is 2, and the particles lie in no axis-aligned plane. Use Auto or 3, or "
                "turn them into such a plane.");
  }
  int flat = 2;
  for (const int axis : { 1, 0 })
  {
    flat = request.bounds.extent(axis) < request.bounds.extent(flat) ? axis : flat;
  }
  return flat;
}

LatticeAxis planAxis(const LatticeRequest& request, std::size_t axis, double cell)
{
  const bool periodic = request.box.periodic[axis];
  const double start = periodic ? request.box.bounds[2 * axis] : 0;
  const double end = periodic ? request.box.bounds[2 * axis + 1] : 0;
  for (const double x : { request.bounds.lower[axis], request.bounds.upper[axis], start, end })
  {
    if (std::fabs(x) > kFarthestCell * cell)
    {
      throw Error(text("The particles or PeriodicBox reach ", "xyz"[axis], " = ", x,
        ", which is more than ", kFarthestCell, " times the CellSize of ", cell,
        ". Remove the stray points, or move the data nearer to the origin."));
    }
  }
  LatticeAxis planned;
  planned.cell = cell;
  if (periodic)
  {
    planned.bricksPerPeriod =
      static_cast<std::int64_t>(std::ceil(((end - start) / cell + 1) / kBrickSide));
    planned.cell = (end - start) / static_cast<double>(kBrickSide * planned.bricksPerPeriod - 1);
    planned.origin = start - planned.cell / 2;
  }
  return planned;
}

} // namespace

Lattice planLattice(const LatticeRequest& request)
{
  const double cell = chooseCellSize(request);
  Lattice lattice;
  if (request.dimension == 2)
  {
    const int flat = flatAxisOf(request);
    lattice.dimension = 2;
    lattice.turn = (flat + 1) % 3;
    lattice.axes[2].origin = request.bounds.lower[flat] + request.bounds.extent(flat) / 2;
  }
  for (int axis = 0; axis < lattice.dimension; ++axis)
  {
    lattice.axes[axis] = planAxis(request, (axis + lattice.turn) % 3, cell);
  }

  const double reach = request.largestSupport + lattice.brickRadius();
  const Position periods = Periods(request.box).length;
  if (const double period = *std::min_element(periods.begin(), periods.end()); period <= 2 * reach)
  {
    throw Error(text("PeriodicBox is only ", period, " long, and with a CellSize of ", cell,
      " the mesh needs more than ", 2 * reach, ". Use smaller cells or a smaller support."));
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
