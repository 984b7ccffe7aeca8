#include "engine/flow/uneven_pieces.h"

#include "core/analyses/forest.h"
#include "engine/flow/steep_walls.h"
#include "engine/host/abortable.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>

namespace spindrift::flow
{
namespace
{

/// These two are in radians.
constexpr double kLeastBend = 2e-3;
constexpr double kMostSmoothBend = 0.5;
/// With fewer bends, as a flume or a ramp has, the planes and the creases are exact.
constexpr std::int64_t kFewestBends = 6;
/// Where a piece curves on into a wall or an overhang under water, its copy would leave a seam. So
/// a weir or a hull is no ground, unless it bends by this many radians in all for each such seam.
/// Only the water within a bowl meets no seam.
constexpr double kLeastTurningPerSeam = 20;
/// In units of the support radius. Tiles of a terrain that come this near share one copy, since
/// two would disagree between them.
constexpr double kMostGap = 0.5;

struct Tally
{
  std::int64_t ridges = 0;
  std::int64_t valleys = 0;
  /// The sum of each bend times its length.
  double turning = 0;
  double seamLength = 0;
  /// Of the seams that bend down.
  double brinkLength = 0;

  Tally operator+(const Tally& other) const
  {
    return { ridges + other.ridges, valleys + other.valleys, turning + other.turning,
      seamLength + other.seamLength, brinkLength + other.brinkLength };
  }
};

class Pieces
{
public:
  Pieces(const Joints& joints, const Bounds& water, const Scene& scene)
    : scene_(scene)
    , wetTop_(water.upper[scene.up()] + scene.supportRadius)
    , parents_(scene.forest.facets().size())
    , joined_(parents_.size())
    , isWall_(findSteepWalls(joints, scene))
    , tallies_(parents_.size())
  {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void add(const Joint& joint)
  {
    const auto [one, other] = joint.facets;
    const double bend = lengthOf(joint.faces[0] + joint.faces[1]);
    const double length = scene_.dimension == 2 ? 1 : lengthOf(joint.to - joint.from);
    if (!isWall_[one] && !isWall_[other] && leavesLeft(joint, 0) != leavesLeft(joint, 1))
    {
      ++joined_[one];
      ++joined_[other];
      Tally& tally = unite(one, other);
      (riseAcross(joint, 0) > 0 ? tally.valleys : tally.ridges) += bend > kLeastBend ? 1 : 0;
      tally.turning += bend * length;
    }
    else if (bend < kMostSmoothBend &&
      std::min(joint.from[scene_.up()], joint.to[scene_.up()]) < wetTop_)
    {
      for (const std::size_t side : { 0, 1 })
      {
        Tally& tally = tallies_[rootOf(joint.facets[side])];
        tally.seamLength += length;
        tally.brinkLength += bend > kLeastBend && !(riseAcross(joint, side) > 0) ? length : 0;
      }
    }
  }

  void addRepeat(std::int32_t repeat, std::int32_t original)
  {
    joined_[repeat] = joined_[original];
    unite(repeat, original);
  }

  /// Unites the piece of a facet on a rim with each other candidate near it.
  void bridgeFrom(std::int32_t index, const std::vector<bool>& isCandidate)
  {
    if (!isCandidate[index] || joined_[index] == scene_.dimension)
    {
      return;
    }
    const FacetTrees trees = scene_.forest.view();
    const auto reach = static_cast<float>(kMostGap * scene_.supportRadius);
    const Facet& own = trees.facets[index];
    for (const Vector& corner : { own.a, own.b, own.c })
    {
      trees.forEachNear(kFixedGroup, corner, reach,
        [&](const Facet& facet)
        {
          if (const auto other = static_cast<std::int32_t>(&facet - trees.facets);
              isCandidate[other] && rootOf(other) != rootOf(index) &&
              lengthOf(trees.separation(facet, corner).offset) < reach)
          {
            unite(index, other);
          }
        });
    }
  }

  std::int32_t rootOf(std::int32_t facet) { return Forest{ parents_.data() }.rootOf(facet); }

  bool mayBeGround(std::int32_t root) const
  {
    const Tally& tally = tallies_[root];
    return tally.ridges + tally.valleys > 0 &&
      tally.turning > kLeastTurningPerSeam * tally.brinkLength;
  }

  bool isBowl(std::int32_t root) const
  {
    return !(tallies_[root].turning > kLeastTurningPerSeam * tallies_[root].seamLength);
  }

  /// Planes do justice to a piece that has only ridges.
  bool isUneven(std::int32_t root) const
  {
    const Tally& tally = tallies_[root];
    return tally.valleys > 0 && tally.ridges + tally.valleys >= kFewestBends;
  }

private:
  /// Positive if the other facet leads to the upper side of this side's.
  double riseAcross(const Joint& joint, std::size_t side) const
  {
    const Position normal = widened(scene_.forest.facets()[joint.facets[side]].normal);
    return dot(joint.faces[1 - side], normal) * normal[scene_.up()];
  }

  /// Seen from above.
  bool leavesLeft(const Joint& joint, std::size_t side) const
  {
    const Position& face = joint.faces[side];
    return (scene_.dimension == 2 ? face[0] : cross(widened(joint.to - joint.from), face)[2]) > 0;
  }

  /// Returns the tally of the united piece.
  Tally& unite(std::int32_t facet, std::int32_t other)
  {
    const std::int32_t first = rootOf(facet);
    const std::int32_t second = rootOf(other);
    Tally& tally = tallies_[Forest{ parents_.data() }.join(first, second)];
    return first == second ? tally : tally = tallies_[first] + tallies_[second];
  }

  const Scene& scene_;
  double wetTop_;
  std::vector<std::int32_t> parents_;
  /// How many of each facet's sides lead on within its piece.
  std::vector<std::uint8_t> joined_;
  std::vector<bool> isWall_;
  /// Those of the roots count.
  std::vector<Tally> tallies_;
};

/// Whether most of a piece has another surface close under it.
bool hasOuterSkin(const Piece& piece, const Scene& scene)
{
  std::size_t backed = 0;
  for (const std::int32_t index : piece.facets)
  {
    checkAbort(index);
    const Facet& facet = scene.forest.facets()[index];
    const Position down = (facet.normal[scene.up()] > 0 ? -1 : 1) * widened(facet.normal);
    const bool isBacked = scene.forest.blocks(
      kFixedGroup, centroidOf(facet), down, scene.flatness() / 10, kMostGap * scene.supportRadius);
    backed += isBacked ? 1 : 0;
  }
  return 2 * backed > piece.facets.size();
}

/// A hull or a pipeline has the shape of a bowl, but the water is outside. So a bowl must start
/// with water within it, and none under it. A second skin would push that water besides the copy.
void dropFalseBowls(std::vector<Piece>& pieces, const Scene& scene)
{
  if (std::none_of(pieces.begin(), pieces.end(), [](const Piece& piece) { return piece.isBowl; }))
  {
    return;
  }
  enum Side : std::uint8_t
  {
    kOver = 1,
    kUnder = 2
  };
  const FacetTrees trees = scene.forest.view();
  std::vector<std::atomic<std::uint8_t>> wetSides(scene.forest.facets().size());
  inParallel(scene.positions.size(),
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t id = begin; id < end; ++id)
      {
        const Vector& place = scene.positions[id];
        auto reach = static_cast<float>(scene.spacing);
        const Facet* nearest = nullptr;
        trees.forEachNear(kFixedGroup, place, reach,
          [&](const Facet& facet)
          {
            const float distance = lengthOf(trees.separation(facet, place).offset);
            nearest = distance < reach ? &facet : nearest;
            reach = lesser(reach, distance);
          });
        // Beside a facet's rim, its plane does not tell the side.
        if (const float height = nearest != nullptr ? trees.heightOver(*nearest, place) : 0;
            std::fabs(height) > kParallel * reach)
        {
          wetSides[nearest - trees.facets] |= height > 0 ? kOver : kUnder;
        }
      }
    });
  const auto isFalse = [&](const Piece& piece)
  {
    if (!piece.isBowl)
    {
      return false;
    }
    unsigned sides = 0;
    for (const std::int32_t facet : piece.facets)
    {
      sides |= wetSides[facet];
    }
    return sides != kOver || hasOuterSkin(piece, scene);
  };
  pieces.erase(std::remove_if(pieces.begin(), pieces.end(), isFalse), pieces.end());
}

} // namespace

std::vector<Piece> unevenPieces(const Joints& joints, const Bounds& water, const Scene& scene)
{
  Pieces pieces(joints, water, scene);
  joints.forEach([&](const Joint& joint) { pieces.add(joint); });
  for (const auto& [repeat, original] : joints.repeats())
  {
    pieces.addRepeat(repeat, original);
  }
  std::vector<bool> isCandidate(scene.forest.facets().size());
  std::vector<std::int32_t> facets;
  for (std::int32_t facet = 0; facet < static_cast<std::int32_t>(isCandidate.size()); ++facet)
  {
    if (const std::int32_t root = pieces.rootOf(facet); pieces.mayBeGround(root))
    {
      // A bowl stays alone. It is no tile of the terrain that it stands on.
      isCandidate[facet] = !pieces.isBowl(root);
      facets.push_back(facet);
    }
  }
  for (std::size_t index = 0; index < facets.size(); ++index)
  {
    checkAbort(index);
    pieces.bridgeFrom(facets[index], isCandidate);
  }
  std::map<std::int32_t, std::size_t> placeOfRoot;
  std::vector<Piece> uneven;
  for (const std::int32_t facet : facets)
  {
    if (const std::int32_t root = pieces.rootOf(facet); pieces.isUneven(root))
    {
      const std::size_t place = placeOfRoot.try_emplace(root, uneven.size()).first->second;
      uneven.resize(placeOfRoot.size());
      uneven[place].facets.push_back(facet);
      uneven[place].isBowl = pieces.isBowl(root);
    }
  }
  dropFalseBowls(uneven, scene);
  std::stable_sort(uneven.begin(), uneven.end(),
    [](const auto& a, const auto& b) { return a.facets.size() > b.facets.size(); });
  return uneven;
}

} // namespace spindrift::flow
