// Makes vertices and cells from the bricks' wet nodes, the nodes inside the fluid. A node owns the
// edges and the cell that start at it, so each vertex is made once, and is found by counting bits.
#pragma once

#include "core/analyses/mesh/cell_cases.h"
#include "core/analyses/mesh/field.h"

namespace spindrift::mesh
{

struct WetNodesOf
{
  Lattice lattice;
  const Brick* bricks;
  const BrickValues* values;

  SPINDRIFT_HD NodeMask operator()(std::size_t index) const
  {
    NodeMask wet = 0;
    for (int node = 0; node < kBrickNodes; ++node)
    {
      wet |= NodeMask{ values[index].nodes[node] >= kSurfaceLevel } << node;
    }
    for (int axis = 0; axis < 3; ++axis)
    {
      if (lattice.axes[axis].bricksPerPeriod != 0 && bricks[index][axis] == 0)
      {
        wet &= ~firstLayer(axis);
      }
    }
    return wet;
  }
};

/// Shifts a mask so that each node gets the bit of the next node along an axis. The last layer of
/// nodes gets its bits from the mask of the next brick.
SPINDRIFT_HD NodeMask nextAlong(int axis, NodeMask own, NodeMask next)
{
  const int stride = nodeStride(axis);
  return (own & ~firstLayer(axis)) >> stride |
    (next & firstLayer(axis)) << (kBrickSide - 1) * stride;
}

/// The cells of one brick. Bit n of wet[k] is corner k of the cell at node n.
struct Corners
{
  std::array<NodeMask, 8> wet;

  SPINDRIFT_HD NodeMask crossedEdges(int axis) const { return wet[0] ^ wet[1 << axis]; }

  SPINDRIFT_HD NodeMask crossedCells() const
  {
    NodeMask crossed = 0;
    for (int corner = 1; corner < 8; ++corner)
    {
      crossed |= wet[0] ^ wet[corner];
    }
    return crossed;
  }

  SPINDRIFT_HD int caseAt(int node, int dimension) const
  {
    int index = 0;
    for (int corner = 0; corner < 8; ++corner)
    {
      index |= static_cast<int>(wet[corner] >> node & 1U) << corner;
    }
    return dimension == 2 ? index % 16 : index;
  }
};

/// Which nodes of the whole lattice are in the fluid.
struct WetNodes
{
  BrickFinder finder;
  const NodeMask* masks;
  int dimension;

  /// The brick one step along each of the axes whose bits are set in `corner`.
  SPINDRIFT_HD PointId beside(PointId index, int corner, std::int64_t step = 1) const
  {
    const auto [x, y, z] = finder.bricks[index];
    return corner == 0 ? index
                       : finder.find({ x + step * (corner & 1), y + step * (corner >> 1 & 1),
                           z + step * (corner >> 2) });
  }

  SPINDRIFT_HD NodeMask maskOf(PointId index) const { return index == kNoBrick ? 0 : masks[index]; }

  SPINDRIFT_HD Corners cornersOf(PointId index) const
  {
    Corners corners{};
    auto& wet = corners.wet;
    SPINDRIFT_UNROLL
    for (int corner = 0; corner < 8; ++corner)
    {
      wet[corner] = maskOf(beside(index, corner));
    }
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      SPINDRIFT_UNROLL
      for (int corner = 0; corner < 8; ++corner)
      {
        // In 2-D the upper corners repeat the lower ones, so the surface crosses no edge along z.
        if (const int lower = corner - (1 << axis); (corner >> axis & 1) != 0)
        {
          wet[corner] = axis < dimension ? nextAlong(axis, wet[lower], wet[corner]) : wet[lower];
        }
      }
    }
    return corners;
  }

  /// Whether the surface crosses one of the brick's cells, or an edge that ends in it.
  SPINDRIFT_HD bool operator()(std::size_t brick) const
  {
    const auto index = static_cast<PointId>(brick);
    NodeMask crossed = cornersOf(index).crossedCells();
    for (int axis = 0; axis < dimension; ++axis)
    {
      const NodeMask before = maskOf(beside(index, 1 << axis, -1));
      crossed |= (before >> (kBrickSide - 1) * nodeStride(axis) ^ masks[index]) & firstLayer(axis);
    }
    return crossed != 0;
  }
};

/// The edges that the surface crosses in one brick, for each axis, and its number of mesh cells.
struct Crossings
{
  std::array<NodeMask, 3> edges;
  std::int64_t cells;

  /// The index within the brick of the vertex on this edge. Vertices are sorted by axis, then node.
  SPINDRIFT_HD int verticesBefore(int axis, int node) const
  {
    int count = bitCount(edges[axis] & ((NodeMask{ 1 } << node) - 1));
    for (int earlier = 0; earlier < axis; ++earlier)
    {
      count += bitCount(edges[earlier]);
    }
    return count;
  }
};

/// The arrays that the contouring steps share. A brick's "place" is its index among the bricks near
/// the surface. `crossings`, `firstVertex` and `firstCell` are indexed by place.
struct Contour
{
  Lattice lattice;
  WetNodes wet;
  const CellCase* cases;
  const PointId* brickAtPlace;
  PointId* placeOfBrick;
  Crossings* crossings;
  const std::int64_t* firstVertex;
  const std::int64_t* firstCell;
};

struct CountCrossings
{
  Contour contour;

  SPINDRIFT_HD void operator()(std::size_t place) const
  {
    const PointId brick = contour.brickAtPlace[place];
    const Corners corners = contour.wet.cornersOf(brick);
    Crossings found{ { corners.crossedEdges(0), corners.crossedEdges(1), corners.crossedEdges(2) },
      0 };
    for (NodeMask left = corners.crossedCells(); left != 0; left &= left - 1)
    {
      found.cells += contour.cases[corners.caseAt(lowestBit(left), contour.wet.dimension)].count;
    }
    contour.crossings[place] = found;
    contour.placeOfBrick[brick] = static_cast<PointId>(place);
  }
};

/// A brick's number of vertices or cells. It is 0 past the last place, so that a prefix sum ends
/// with the total.
struct CountAtPlace
{
  const Crossings* crossings;
  std::size_t places;
  bool ofCells;

  SPINDRIFT_HD std::int64_t operator()(std::size_t place) const
  {
    if (place == places)
    {
      return 0;
    }
    const auto [edges, cells] = crossings[place];
    return ofCells ? cells : bitCount(edges[0]) + bitCount(edges[1]) + bitCount(edges[2]);
  }
};

/// Locates the node one step from `from` along each axis whose bit is set in `corner`: the adjacent
/// brick that holds it, and its number in that brick.
struct NodeBeside
{
  int brickCorner = 0;
  int node = 0;

  SPINDRIFT_HD NodeBeside(int from, int corner)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      const int along = from / nodeStride(axis) % kBrickSide + (corner >> axis & 1);
      brickCorner |= along / kBrickSide << axis;
      node += along % kBrickSide * nodeStride(axis);
    }
  }
};

struct PlaceVertices
{
  /// Vertices stay this fraction of an edge away from the nodes, so that no two coincide.
  static constexpr double kClearance = 0.01;

  Contour contour;
  const BrickValues* values;
  /// Whether `values` is indexed by place. Otherwise it has an entry for every brick.
  bool valuesByPlace;
  Vertex* vertices;

  SPINDRIFT_HD double levelAt(PointId brick, int node) const
  {
    return brick == kNoBrick
      ? 0
      : lesser(
          values[valuesByPlace ? contour.placeOfBrick[brick] : brick].nodes[node], kHighestLevel);
  }

  SPINDRIFT_HD void operator()(std::size_t place) const
  {
    const PointId index = contour.brickAtPlace[place];
    const Brick brick = contour.wet.finder.bricks[index];
    Vertex* next = vertices + contour.firstVertex[place];
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      const PointId nextBrick = contour.wet.beside(index, 1 << axis);
      for (NodeMask left = contour.crossings[place].edges[axis]; left != 0; left &= left - 1)
      {
        const int node = lowestBit(left);
        const auto stepsAlong = [&](int along) {
          return (kBrickSide * brick[along] + node / nodeStride(along) % kBrickSide) *
            kStepsPerCell;
        };
        Vertex vertex{ stepsAlong(0), stepsAlong(1), stepsAlong(2) };
        double share = 0.5;
        if (!contour.lattice.axes[axis].isOnFace(vertex[axis] + kStepsPerCell / 2))
        {
          const NodeBeside end(node, 1 << axis);
          const double start = levelAt(index, node);
          share = (kSurfaceLevel - start) /
            (levelAt(end.brickCorner != 0 ? nextBrick : index, end.node) - start);
        }
        vertex[axis] += static_cast<std::int64_t>(
          greater(kClearance, lesser(1 - kClearance, share)) * kStepsPerCell);
        *next++ = vertex;
      }
    }
  }
};

struct JoinVertices
{
  Contour contour;
  PointId* cells;

  SPINDRIFT_HD void operator()(std::size_t place) const
  {
    const int dimension = contour.wet.dimension;
    const PointId index = contour.brickAtPlace[place];
    const Corners corners = contour.wet.cornersOf(index);
    PointId* next = cells + dimension * contour.firstCell[place];
    for (NodeMask left = corners.crossedCells(); left != 0; left &= left - 1)
    {
      const int node = lowestBit(left);
      const CellCase& cell = contour.cases[corners.caseAt(node, dimension)];
      for (int point = 0; point < dimension * cell.count; ++point)
      {
        const int edge = cell.edges[point];
        const NodeBeside start(node, edge % 8);
        const PointId owner = contour.placeOfBrick[contour.wet.beside(index, start.brickCorner)];
        *next++ = static_cast<PointId>(contour.firstVertex[owner] +
          contour.crossings[owner].verticesBefore(edge / 8, start.node));
      }
    }
  }
};

} // namespace spindrift::mesh
