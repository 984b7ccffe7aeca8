#include "engine/flow/tiles.h"

#include "core/base/space.h"
#include "engine/flow/tree_builder.h"
#include "engine/host/abortable.h"

#include <algorithm>
#include <unordered_map>

namespace spindrift::flow
{
namespace
{

/// In spacings. A floating body's patches also carry the balls with which it touches.
constexpr double kWallPitch = 1.5;
constexpr double kBodyPitch = 0.75;

constexpr std::size_t kMostWallsOnTile = 4;
constexpr int kMostCuts = 3;
constexpr std::size_t kTilesAtOnce = 8192;
/// The cosine between the normals of a tile and of a wall that stands on it is below this.
constexpr float kSteep = 0.8F;

constexpr double kFewestPatchesAllowed = 200000;
/// A coarsened tile is this many times narrower than it is far from the water.
constexpr double kDistancePerWidth = 64;

Bounds boundsOf(const Tile& tile)
{
  Bounds bounds;
  for (const Position& corner : tile)
  {
    bounds = bounds + boxOf(corner);
  }
  return bounds;
}

/// The parts behind and in front of a plane, either of which may be degenerate.
std::array<Tile, 2> split(const Tile& tile, const Position& normal, double at)
{
  std::array<Tile, 2> parts;
  for (std::size_t index = 0; index < tile.size(); ++index)
  {
    const Position& from = tile[index];
    const Position& to = tile[(index + 1) % tile.size()];
    const double first = dot(normal, from) - at;
    const double next = dot(normal, to) - at;
    for (const int side : { 0, 1 })
    {
      if (side == 0 ? first <= 0 : first >= 0)
      {
        parts[side].push_back(from);
      }
    }
    const bool isEdge = tile.size() > 2 || index == 0;
    if (isEdge && std::min(first, next) < 0 && std::max(first, next) > 0)
    {
      const Position crossing = from + first / (first - next) * (to - from);
      parts[0].push_back(crossing);
      parts[1].push_back(crossing);
    }
  }
  return parts;
}

void cut(const Tile& tile, double pitch, const std::function<double(const Bounds&)>& widestAt,
  const std::function<void(const Tile&)>& visit)
{
  // This margin, in cells, keeps rounding from cutting off slivers.
  constexpr double margin = 1e-6;
  const Bounds bounds = boundsOf(tile);
  std::size_t longest = 0;
  double mostCuts = 0;
  double middle = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double first = std::ceil(bounds.lower[axis] / pitch - kTilePhase + margin);
    const double cuts = std::floor(bounds.upper[axis] / pitch - kTilePhase - margin) - first + 1;
    if (cuts > mostCuts)
    {
      longest = axis;
      mostCuts = cuts;
      middle = (first + std::floor(cuts / 2) + kTilePhase) * pitch;
    }
  }
  if (mostCuts == 0 || bounds.largestExtent() < widestAt(bounds))
  {
    visit(tile);
    return;
  }
  Position across{};
  across[longest] = 1;
  for (const Tile& part : split(tile, across, middle))
  {
    cut(part, pitch, widestAt, visit);
  }
}

/// Tiles join in one patch if they are in one cell and lie in nearly the same plane, on one
/// side of the walls that stand on them.
using PatchKey = std::array<std::int32_t, 10>;

struct HashOfKey
{
  std::size_t operator()(const PatchKey& key) const
  {
    std::uint64_t hash = 0;
    for (const std::int32_t word : key)
    {
      hash = 1000003 * hash + static_cast<std::uint32_t>(word);
    }
    return scramble(hash);
  }
};

class Cutter
{
public:
  Cutter(const std::vector<int>& solidOfFacet, Scene& scene)
    : solidOfFacet_(solidOfFacet)
    , scene_(scene)
  {
  }

  double pitchOf(int solid) const
  {
    return (floats(solid) ? kBodyPitch : kWallPitch) * scene_.spacing;
  }

  void add(std::int32_t facet, const Tile& tile)
  {
    waiting_.emplace_back(facet, tile);
    if (waiting_.size() == kTilesAtOnce)
    {
      flush();
    }
  }

  void finish()
  {
    flush();
    for (const Sums& sums : sums_)
    {
      Patch& patch = scene_.patches.emplace_back(Patch{
        rounded(1 / sums.area * sums.moment), rounded(sums.vector), sums.solid, sums.sides, 0, 0 });
      if (const Sheets copy = scene_.groundCopy();
          sums.sheet != Sheet::kNone && copy.hasCopyAt(sums.sheet, patch.place))
      {
        patch.burial = copy.burialAt(sums.sheet, patch.place).share;
      }
    }
  }

  Tiles tiles;

private:
  struct Sums
  {
    int solid;
    std::int32_t sheet;
    std::uint8_t sides;
    double area = 0;
    Position vector{};
    Position moment{};
  };

  /// A tile or a part of one, and the patch that it belongs to.
  struct Shard
  {
    Tile tile;
    TileMeasure measure;
    Position normal;
    int solid;
    std::int32_t sheet;
    std::uint8_t sides;
    PatchKey key;
  };

  /// One side of a wall may be wet and the other dry, so a tile is cut where a wall stands on it.
  void examine(std::int32_t facet, const Tile& tile, int cutsLeft, std::vector<Shard>& shards) const
  {
    const TileMeasure measure(tile);
    if (!(measure.area > 0))
    {
      return;
    }
    const int solid = solidOfFacet_[facet];
    Position normal = widened(scene_.forest.facets()[facet].normal);
    std::int32_t region = 0;
    for (const auto& [across, at] :
      floats(solid) ? std::vector<Wall>() : wallsOn(facet, measure.centroid))
    {
      const auto heightOf = [&, across = across, at = at](const Position& place)
      { return dot(across, place) - at; };
      const auto isBeyond = [&](double sign)
      {
        return std::any_of(tile.begin(), tile.end(),
          [&](const Position& corner) { return sign * heightOf(corner) > scene_.flatness(); });
      };
      if (cutsLeft > 0 && isBeyond(1) && isBeyond(-1))
      {
        for (const Tile& part : split(tile, across, at))
        {
          examine(facet, part, cutsLeft - 1, shards);
        }
        return;
      }
      region |= facingOf((heightOf(measure.centroid) < 0 ? -1.0 : 1.0) * across);
    }
    const std::int32_t sheet = scene_.sheetOf(facet);
    if (sheet != Sheet::kNone ? normal[scene_.up()] < 0
                              : !floats(solid) && dot(normal, { 0.53, 0.61, 0.59 }) < 0)
    {
      normal = -1.0 * normal;
    }
    const std::uint8_t sides =
      floats(solid) ? std::uint8_t{ Patch::kFront } : openSidesAt(facet, measure.centroid, normal);
    shards.push_back({ tile, measure, normal, solid, sheet, sides,
      keyOf(solid, 4 * sheet + sides, region, measure.centroid, normal) });
  }

  void join(const Shard& shard)
  {
    const auto [entry, isNew] = numbers_.try_emplace(shard.key, sums_.size());
    if (isNew)
    {
      sums_.push_back({ shard.solid, shard.sheet, shard.sides });
    }
    Sums& sums = sums_[entry->second];
    sums.area += shard.measure.area;
    sums.vector = sums.vector + shard.measure.area * shard.normal;
    sums.moment = sums.moment + shard.measure.area * shard.measure.centroid;
    std::transform(
      shard.tile.begin(), shard.tile.end(), std::back_inserter(tiles.corners), rounded);
    tiles.starts.push_back(static_cast<std::int64_t>(tiles.corners.size()));
    tiles.patches.push_back(entry->second);
  }

  /// The shards join in the order of their tiles, whatever the number of threads.
  void flush()
  {
    constexpr std::size_t tilesPerTask = 64;
    std::vector<std::vector<Shard>> ofTask((waiting_.size() + tilesPerTask - 1) / tilesPerTask);
    inParallel(
      ofTask.size(),
      [&](std::size_t begin, std::size_t end)
      {
        const std::size_t last = std::min(end * tilesPerTask, waiting_.size());
        for (std::size_t index = begin * tilesPerTask; index < last; ++index)
        {
          examine(
            waiting_[index].first, waiting_[index].second, kMostCuts, ofTask[index / tilesPerTask]);
        }
      },
      1);
    for (const std::vector<Shard>& shards : ofTask)
    {
      std::for_each(shards.begin(), shards.end(), [&](const Shard& shard) { join(shard); });
    }
    waiting_.clear();
    checkAbort();
  }

  bool floats(int solid) const { return scene_.solids[solid].group >= kFirstBodyGroup; }

  /// A normal, and its dot product with the plane's points.
  using Wall = std::pair<Position, double>;

  /// The planes of the steep facets near a place on a facet.
  std::vector<Wall> wallsOn(std::int32_t own, const Position& middle) const
  {
    const Vector place = rounded(middle);
    const Vector& normal = scene_.forest.facets()[own].normal;
    const auto reach = static_cast<float>(kWallPitch * scene_.spacing);
    const auto rise = static_cast<float>(scene_.clearance);
    // The ground's own slopes are no walls on it.
    const FacetTrees trees =
      (scene_.sheetOf(own) != Sheet::kNone ? scene_.besideGround : scene_.forest).view();
    std::vector<Wall> walls;
    trees.forEachNear(
      scene_.solids[solidOfFacet_[own]].group, place, reach,
      [&](const FacetNode& node)
      {
        // The steep facets of a flat sheet are its roughness.
        const bool isSheet = node.high - node.low < rise && node.halfDiagonal > rise &&
          std::fabs(dot(place - node.centre, node.across)) < rise &&
          std::fabs(dot(node.across, normal)) > kSteep;
        return walls.size() < kMostWallsOnTile && !isSheet &&
          (node.mayReach(normal, place, rise) || node.mayReach(-1.0F * normal, place, rise));
      },
      [&](const Facet& facet)
      {
        const Wall wall{ widened(facet.normal), dot(widened(facet.normal), widened(facet.a)) };
        const auto isKnown = [&](const Wall& other)
        {
          return std::fabs(dot(other.first, wall.first)) > 0.9 &&
            std::fabs(dot(other.first, widened(facet.a)) - other.second) < rise;
        };
        if (std::fabs(dot(facet.normal, normal)) < kSteep &&
          std::none_of(walls.begin(), walls.end(), isKnown) &&
          lengthOf(trees.separation(facet, place).offset) < reach)
        {
          walls.push_back(wall);
        }
      });
    return walls;
  }

  /// A bit for the signed axis that is nearest to a direction.
  static std::int32_t facingOf(const Position& direction)
  {
    const auto* longest = std::max_element(direction.begin(), direction.end(),
      [](double a, double b) { return std::fabs(a) < std::fabs(b); });
    return (*longest < 0 ? 1 : 2) << 2 * (longest - direction.begin());
  }

  PatchKey keyOf(
    int solid, int kind, int region, const Position& place, const Position& normal) const
  {
    PatchKey key{ solid, kind };
    double height = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double cells = place[axis] / pitchOf(solid) - kTilePhase;
      key[2 + axis] = static_cast<std::int32_t>(std::floor(cells));
      key[5 + axis] = static_cast<std::int32_t>(std::lround(2 * normal[axis]));
      height += (cells - key[2 + axis]) * key[5 + axis] / 2;
    }
    key[8] = static_cast<std::int32_t>(std::floor(4 * height));
    key[9] = region;
    return key;
  }

  /// Whether one facet of the ground lies straight above or below a place on another.
  bool isStacked(std::int32_t other, const Position& place) const
  {
    Position up{};
    up[scene_.up()] = 1;
    bool isMet = false;
    scene_.forest.forEachCrossing(kFixedGroup, place, up, -scene_.spacing, scene_.spacing,
      [&](std::int32_t met, double /*distance*/) { isMet = isMet || met == other; });
    return isMet;
  }

  /// A side is shut if another facet is so near that water behind it would seem to be in front. Of
  /// facets that coincide, only the first is open.
  std::uint8_t openSidesAt(std::int32_t facet, const Position& place, const Position& normal) const
  {
    // A curved shell's far skin bends towards the water, and so is seen through more thickness.
    constexpr double ofOneShell = 0.98;
    const double reach = 2 * kWedgeClearance * scene_.clearance;
    const double rounding = 1e-3 * scene_.spacing + 0x1p-22 * lengthOf(place);
    unsigned sides = Patch::kFront | Patch::kBack;
    scene_.forest.forEachCrossing(scene_.solids[solidOfFacet_[facet]].group, place, normal, -reach,
      reach,
      [&](std::int32_t other, double distance)
      {
        const double cosine = dot(widened(scene_.forest.facets()[other].normal), normal);
        const bool isParallel = std::fabs(cosine) >
          (std::fabs(distance) > 1.02 * scene_.clearance ? ofOneShell : kParallel);
        if (other != facet && isParallel && std::fabs(distance) > rounding)
        {
          const bool isGroove = scene_.areOnOneSheet(facet, other) && !isStacked(other, place);
          const unsigned left = distance > 0 ? Patch::kBack : Patch::kFront;
          sides &= isGroove ? sides : left;
        }
        else if (other < facet && isParallel && solidOfFacet_[other] != Surfaces::kUnloaded)
        {
          sides = 0;
        }
      });
    return static_cast<std::uint8_t>(sides);
  }

  const std::vector<int>& solidOfFacet_;
  Scene& scene_;
  std::unordered_map<PatchKey, std::int32_t, HashOfKey> numbers_;
  std::vector<Sums> sums_;
  std::vector<std::pair<std::int32_t, Tile>> waiting_;
};

Tile wholeOf(const Facet& facet, bool isLine)
{
  Tile tile{ widened(facet.a), widened(facet.b), widened(facet.c) };
  tile.resize(isLine ? 2 : 3);
  return tile;
}

} // namespace

void Surfaces::add(const std::array<Position, 3>& corners, int dimension, int solid)
{
  if (const std::optional<Facet> facet = FacetForest::facetOf(corners, dimension))
  {
    facets.push_back(*facet);
    solids.push_back(solid);
  }
}

std::vector<int> plant(const std::vector<Surfaces>& groups, Scene& scene)
{
  scene.forest = FacetForest(scene.dimension);
  std::vector<int> solids;
  for (const Surfaces& group : groups)
  {
    checkAbort();
    for (const std::int32_t index : addGroup(group.facets, scene.forest))
    {
      solids.push_back(group.solids[index]);
    }
  }
  return solids;
}

void forEachTile(const Facet& facet, bool isLine, double pitch,
  const std::function<double(const Bounds&)>& widestAt,
  const std::function<void(const Tile&)>& visit)
{
  cut(wholeOf(facet, isLine), pitch, widestAt, visit);
}

TileMeasure::TileMeasure(const Tile& tile)
{
  if (tile.size() == 2)
  {
    area = lengthOf(tile[1] - tile[0]);
    centroid = 0.5 * (tile[0] + tile[1]);
    return;
  }
  for (std::size_t index = 2; index < tile.size(); ++index)
  {
    const double part = lengthOf(cross(tile[index - 1] - tile[0], tile[index] - tile[0])) / 2;
    area += part;
    centroid = centroid + part / 3 * (tile[0] + tile[index - 1] + tile[index]);
  }
  centroid = 1 / area * centroid;
}

Tiles cutIntoPatches(const std::vector<int>& solidOfFacet, const Bounds& water, Scene& scene)
{
  const std::vector<Facet>& facets = scene.forest.facets();
  const bool areLines = scene.dimension == 2;
  Cutter cutter(solidOfFacet, scene);
  std::vector<double> cells(scene.solids.size());
  for (std::size_t facet = 0; facet < facets.size(); ++facet)
  {
    if (const int solid = solidOfFacet[facet]; solid != Surfaces::kUnloaded)
    {
      cells[solid] += TileMeasure(wholeOf(facets[facet], areLines)).area /
        std::pow(cutter.pitchOf(solid), scene.dimension - 1);
    }
  }
  const double allowed =
    std::max(kFewestPatchesAllowed, static_cast<double>(scene.positions.size()));
  const Space open({}, water.ends());
  for (std::size_t facet = 0; facet < facets.size(); ++facet)
  {
    if (const int solid = solidOfFacet[facet]; solid != Surfaces::kUnloaded)
    {
      const bool coarsens = cells[solid] > allowed && scene.solids[solid].group == kFixedGroup;
      forEachTile(
        facets[facet], areLines, cutter.pitchOf(solid),
        [&](const Bounds& bounds)
        { return coarsens ? std::sqrt(open.squaredGap(bounds, water)) / kDistancePerWidth : 0; },
        [&](const Tile& tile) { cutter.add(static_cast<std::int32_t>(facet), tile); });
    }
  }
  cutter.finish();
  return std::move(cutter.tiles);
}

} // namespace spindrift::flow
