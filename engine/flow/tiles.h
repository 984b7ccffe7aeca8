// Cuts the solids' surfaces along a grid, into the patches on which loads are read.
#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// The tiles' grid is shifted by this part of a cell, since walls tend to stand at round numbers.
constexpr double kTilePhase = 0.381966;

/// The facets of one rigid group, each with the number of its solid.
struct Surfaces
{
  /// In place of a solid, for facets whose load nobody wants.
  static constexpr int kUnloaded = -1;

  /// Leaves out a facet without area.
  void add(const std::array<Position, 3>& corners, int dimension, int solid);

  std::vector<Facet> facets;
  std::vector<int> solids;
};

/// Makes the scene's forest. Returns the solid of each of the forest's facets.
std::vector<int> plant(const std::vector<Surfaces>& groups, Scene& scene);

/// The part of a facet in one cell of the grid: a convex polygon or, in 2-D, a line.
using Tile = std::vector<Position>;

/// Calls visit(tile) for the tiles of a facet. A piece is not cut further once it lies in one cell,
/// or once it is narrower than widestAt(its bounds).
void forEachTile(const Facet& facet, bool isLine, double pitch,
  const std::function<double(const Bounds&)>& widestAt,
  const std::function<void(const Tile&)>& visit);

struct TileMeasure
{
  explicit TileMeasure(const Tile& tile);

  double area = 0;
  Position centroid{};
};

/// The surfaces for drawing, in their groups' coordinates.
struct Tiles
{
  std::vector<Vector> corners;
  /// For each tile, the index of its first corner, and then the number of corners in all.
  std::vector<std::int64_t> starts{ 0 };
  std::vector<std::int32_t> patches;
};

/// Makes the scene's patches. The facets of its floating bodies must face outwards. A solid that
/// would have too many patches gets wider ones far from the `water`.
Tiles cutIntoPatches(const std::vector<int>& solidOfFacet, const Bounds& water, Scene& scene);

} // namespace spindrift::flow
