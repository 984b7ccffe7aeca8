// The voxels are exact, by the divergence theorem: each piece of a body's surface adds the prism
// under it if it faces up, and takes that prism away if it faces down.
#include "engine/flow/voxels.h"

#include "engine/flow/tiles.h"
#include "engine/host/abortable.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

/// In units of the support radius. Through more, water hardly feels the other side.
constexpr double kLeastThickness = 0.45;
/// Of a body's area.
constexpr double kMostThinPart = 0.05;
/// More particles allow as many voxels. Beyond that a body is so large that planes serve it well.
constexpr double kFewestVoxelsAllowed = 4e6;

/// For each body, the part of its area behind which another side lies too near.
std::vector<double> thinPartsOf(const Scene& scene)
{
  std::vector<double> thin(scene.bodies.size());
  std::vector<double> whole(scene.bodies.size());
  for (const Patch& patch : scene.patches)
  {
    if (const int group = scene.solids[patch.solid].group; group >= kFirstBodyGroup)
    {
      const Vector inwards = -1.0F * unitOf(patch.area);
      bool isThin = false;
      scene.forest.forEachCrossing(group, widened(patch.place), widened(inwards), -scene.flatness(),
        kLeastThickness * scene.supportRadius,
        [&](std::int32_t facet, double /*distance*/)
        { isThin = isThin || dot(scene.forest.facets()[facet].normal, inwards) > kParallel; });
      whole[group - kFirstBodyGroup] += lengthOf(patch.area);
      thin[group - kFirstBodyGroup] += isThin ? lengthOf(patch.area) : 0;
    }
  }
  std::transform(thin.begin(), thin.end(), whole.begin(), thin.begin(), std::divides());
  return thin;
}

/// It fits the body's box, so that the sides of a crate get whole cells.
VoxelGrid gridAround(int group, const Scene& scene)
{
  Bounds bounds;
  scene.forest.view().forEachIn(
    group, [&](const Facet& facet) { bounds = bounds + boundsOf(facet); });
  VoxelGrid grid{ rounded(bounds.lower), { 1, 1, 1 }, { 1, 1, 1 }, scene.voxels.size() };
  for (int axis = 0; axis < scene.dimension; ++axis)
  {
    const double count = std::max(2.0, std::round(bounds.extent(axis) / scene.spacing));
    grid.counts[axis] = static_cast<std::int32_t>(count);
    grid.pitch[axis] = static_cast<float>(bounds.extent(axis) / count);
  }
  return grid;
}

/// Works in units of the cells.
class Filler
{
public:
  Filler(const VoxelGrid& grid, int dimension)
    : grid_(grid)
    , up_(dimension - 1)
    , layer_(static_cast<std::size_t>(grid.counts[0]) * (dimension == 3 ? grid.counts[1] : 1))
    , changes_(layer_ * grid.counts[up_])
  {
  }

  void add(const Facet& facet)
  {
    const double facing = facet.normal[up_] < 0 ? -1 : 1;
    forEachTile(
      Facet{ inCells(facet.a), inCells(facet.b), inCells(facet.c), {} }, up_ == 1, 1,
      [](const Bounds&) { return 0; }, [&](const Tile& tile) { add(tile, facing); });
  }

  void appendTo(std::vector<Voxel>& voxels)
  {
    for (std::size_t cell = changes_.size() - layer_; cell-- > 0;)
    {
      changes_[cell].add(1, changes_[cell + layer_]);
    }
    const auto stepsOf = [](double part)
    { return static_cast<std::uint8_t>(std::lround(clamped(part, 0.0, 1.0) * Voxel::kSteps)); };
    for (const auto& [volume, moment] : changes_)
    {
      const Position centroid = stepsOf(volume) > 0 ? 1 / volume * moment : Position{};
      voxels.push_back(
        { stepsOf(volume), { stepsOf(centroid[0]), stepsOf(centroid[1]), stepsOf(centroid[2]) } });
    }
  }

private:
  struct Content
  {
    double volume = 0;
    /// About the cell's lowest corner.
    Position moment{};

    void add(double weight, const Content& other)
    {
      volume += weight * other.volume;
      moment = moment + weight * other.moment;
    }
  };

  /// Shifted to the grid along which tiles are cut.
  Vector inCells(const Vector& place) const
  {
    Vector cells{};
    for (std::size_t axis = 0; axis <= up_; ++axis)
    {
      cells[axis] = static_cast<float>(
        (double{ place[axis] } - grid_.origin[axis]) / grid_.pitch[axis] + kTilePhase);
    }
    return cells;
  }

  /// Both rules of quadrature are exact for the moments.
  void add(const Tile& tile, double facing)
  {
    const Position middle = 0.5 * (tile[0] + tile[tile.size() / 2]);
    if (up_ == 1)
    {
      const double width = facing * std::fabs(tile[1][0] - tile[0][0]);
      addPrism(middle, middle, 4 * width / 6);
      addPrism(middle, tile[0], width / 6);
      addPrism(middle, tile[1], width / 6);
    }
    for (std::size_t index = 2; index < tile.size(); ++index)
    {
      const std::array corners{ tile[0], tile[index - 1], tile[index] };
      const double area =
        facing * std::fabs(cross(corners[1] - corners[0], corners[2] - corners[0])[2]) / 2;
      const Position centroid = 1.0 / 3 * (corners[0] + corners[1] + corners[2]);
      for (std::size_t side = 0; side < 3; ++side)
      {
        addPrism(centroid, 0.5 * (corners[side] + corners[(side + 1) % 3]), area / 3);
      }
    }
  }

  /// Under `top`, which is in the cell that holds `inner`.
  void addPrism(const Position& inner, const Position& top, double base)
  {
    std::size_t cell = 0;
    Position within{};
    for (std::size_t axis = up_ + 1; axis-- > 0;)
    {
      const double index =
        clamped(std::floor(inner[axis] - kTilePhase), 0.0, grid_.counts[axis] - 1.0);
      cell = cell * grid_.counts[axis] + static_cast<std::size_t>(index);
      within[axis] = top[axis] - kTilePhase - index;
    }
    const auto upTo = [&](double height)
    {
      Position middle = within;
      middle[up_] = height / 2;
      return Content{ height, height * middle };
    };
    changes_[cell].add(base, upTo(within[up_]));
    if (cell >= layer_)
    {
      changes_[cell - layer_].add(base, upTo(1));
      changes_[cell - layer_].add(-base, upTo(within[up_]));
    }
  }

  VoxelGrid grid_;
  std::size_t up_;
  std::size_t layer_;
  /// What each cell holds more than the one above it.
  std::vector<Content> changes_;
};

} // namespace

void fillBodies(Scene& scene)
{
  const std::vector<double> thinParts = thinPartsOf(scene);
  const double allowed =
    std::max(kFewestVoxelsAllowed, static_cast<double>(scene.positions.size()));
  scene.voxelGrids.resize(scene.bodies.size());
  for (std::size_t body = 0; body < scene.bodies.size(); ++body)
  {
    if (thinParts[body] >= kMostThinPart)
    {
      continue;
    }
    const int group = kFirstBodyGroup + static_cast<int>(body);
    const VoxelGrid grid = gridAround(group, scene);
    const double count = 1.0 * grid.counts[0] * grid.counts[1] * grid.counts[2];
    if (static_cast<double>(grid.first) + count <= allowed)
    {
      Filler filler(grid, scene.dimension);
      scene.forest.view().forEachIn(group,
        [&](const Facet& facet)
        {
          checkAbort();
          filler.add(facet);
        });
      filler.appendTo(scene.voxels);
      scene.voxelGrids[body] = grid;
    }
  }
}

} // namespace spindrift::flow
