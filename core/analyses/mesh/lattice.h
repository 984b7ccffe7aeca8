// The nodes at which a fluid's field is sampled, in bricks of 4 x 4 x 4, or 4 x 4 in a plane.
//
// Along an open axis the nodes lie at whole multiples of the cell size, wherever the particles are.
// Along a periodic axis they lie at the centres of cells that divide the box evenly. Node 0 and the
// node after the last are then outside the box. They count as dry, that is outside the fluid, which
// closes the mesh at the faces of the box.
#pragma once

#include "core/base/survey.h"
#include "spindrift/fields.h"
#include "spindrift/symmetric_matrix.h"

namespace spindrift::mesh
{

constexpr int kBrickSide = 4;
constexpr int kBrickPlane = kBrickSide * kBrickSide;
constexpr int kBrickNodes = kBrickSide * kBrickPlane;

/// A brick's number along each of the lattice's axes.
using Brick = std::array<std::int64_t, 3>;

/// One bit for each node of a brick: x + 4 y + 16 z.
using NodeMask = std::uint64_t;

SPINDRIFT_HD int nodeStride(int axis)
{
  return 1 << (2 * axis);
}

/// The mask of a brick's first layer of nodes along an axis.
SPINDRIFT_HD NodeMask firstLayer(int axis)
{
  return axis == 0 ? 0x1111111111111111U : axis == 1 ? 0x000f000f000f000fU : 0xffffU;
}

/// A position on the lattice in fixed point, with kStepsPerCell steps per cell. Integer sums do not
/// depend on their order, so two ranks that mesh the same fluid agree to the last bit.
using Vertex = std::array<std::int64_t, 3>;
constexpr std::int64_t kStepsPerCell = std::int64_t{ 1 } << 20U;

struct LatticeAxis
{
  double origin = 0;
  /// The cell size. It is 0 along the normal of a 2-D lattice.
  double cell = 0;
  /// 0 on an open axis.
  std::int64_t bricksPerPeriod = 0;

  SPINDRIFT_HD double at(double node) const { return origin + roundedProduct(node, cell); }

  SPINDRIFT_HD std::int64_t wrapped(std::int64_t brick) const
  {
    return bricksPerPeriod != 0 ? brick % bricksPerPeriod : brick;
  }

  /// Whether a vertex lies in a face of the periodic box.
  SPINDRIFT_HD bool isOnFace(std::int64_t steps) const
  {
    return bricksPerPeriod != 0 &&
      (steps == kStepsPerCell / 2 ||
        steps == kBrickSide * bricksPerPeriod * kStepsPerCell - kStepsPerCell / 2);
  }

  /// The brick that holds the node just before the first node that a particle at `x` reaches.
  SPINDRIFT_HD std::int64_t firstBrick(double x, double support) const
  {
    if (cell == 0)
    {
      return 0;
    }
    double node = (x - support - origin) / cell - kSlack;
    if (bricksPerPeriod != 0)
    {
      const auto period = static_cast<double>(kBrickSide * bricksPerPeriod - 1);
      node -= period * std::floor((node - 0.5) / period);
    }
    return wrapped(static_cast<std::int64_t>(std::floor(node / kBrickSide)));
  }

  /// How many bricks, starting at firstBrick(), cover all the nodes that a particle reaches.
  int bricksReached(double support) const
  {
    const int nodes =
      static_cast<int>(2 * (support / cell + kSlack)) + (bricksPerPeriod != 0 ? 3 : 2);
    return (nodes + kBrickSide - 2) / kBrickSide + 1;
  }

private:
  /// A margin, in cells, that exceeds the rounding error of a node's position.
  static constexpr double kSlack = 1.0 / 64;
};

/// The lattice's axes are the world axes, permuted cyclically so that a plane's normal comes last.
struct Lattice
{
  std::array<LatticeAxis, 3> axes;
  /// The world axis along which the lattice's first axis runs.
  int turn = 0;
  int dimension = 3;
  /// In a tilted plane the axes run along `directions` instead.
  bool isTilted = false;
  std::array<Position, 3> directions{};

  SPINDRIFT_HD Position fromSpace(const Position& vector) const
  {
    return isTilted ? Position{ dot(directions[0], vector), dot(directions[1], vector),
      dot(directions[2], vector) }
                    : turned(vector, turn);
  }

  SPINDRIFT_HD Position toSpace(const Position& vector) const
  {
    if (!isTilted)
    {
      return turned(vector, (3 - turn) % 3);
    }
    Position sum = scaled(directions[0], vector[0]);
    accumulate(sum, vector[1], directions[1]);
    accumulate(sum, vector[2], directions[2]);
    return sum;
  }

  SPINDRIFT_HD Position positionOf(const Position& node) const
  {
    return toSpace({ axes[0].at(node[0]), axes[1].at(node[1]), axes[2].at(node[2]) });
  }

  /// The largest distance from a brick's centre to one of its nodes.
  double brickRadius() const
  {
    return 0.5 * (kBrickSide - 1) * std::hypot(axes[0].cell, axes[1].cell, axes[2].cell);
  }

private:
  SPINDRIFT_HD static Position turned(const Position& vector, int by)
  {
    const auto [x, y, z] = vector;
    return by == 0 ? vector : by == 1 ? Position{ y, z, x } : Position{ z, x, y };
  }
};

/// The cell size for the request `asked`, where 0 is automatic, before it is fitted to a periodic
/// box. Throws if it is out of range.
double chooseCellSize(double asked, const CloudSummary& cloud);

/// `dimension` is that of the SPH kernel. Throws if the cells do not suit the cloud or the box.
Lattice planLattice(
  double cellSize, const CloudSummary& cloud, int dimension, const PeriodicBox& box);

/// Throws if `count` items overflow 32-bit ids, or exceed the memory limit at `bytesEach` each.
void checkRoom(const MeshParameters& parameters, const Lattice& lattice, std::size_t count,
  std::size_t bytesEach);

} // namespace spindrift::mesh
