// Marching cubes and squares (Lorensen and Cline 1987), with cases that join into a manifold.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace spindrift::mesh
{

/// The triangles or lines in one cell. A corner's number is x + 2 y + 4 z. An edge's number is the
/// number of its lower corner plus 8 times its axis.
struct alignas(16) CellCase
{
  std::uint8_t count;
  /// The cube edges that hold the vertices: three for each triangle, anticlockwise from outside the
  /// fluid, or two for each line, with the fluid on its left.
  std::array<std::uint8_t, 15> edges;
};

/// Bit k of a case's index says whether corner k is in the fluid.
std::vector<CellCase> cellCases(int dimension);

} // namespace spindrift::mesh
