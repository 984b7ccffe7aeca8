#include "engine/flow/uneven_pieces.h"

#include "core/analyses/forest.h"
#include "engine/host/abortable.h"

#include <algorithm>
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
/// Where a piece goes on smoothly into steep facets, its copy would leave a seam. So the top of a
/// ring or a hull is no ground. This share of a piece may lie within a support of such a seam.
constexpr double kMostNearSeams = 0.1;
/// In units of the support radius. Tiles of a terrain that come this near share one copy, since
/// two would disagree between them.
constexpr double kMostGap = 0.5;

struct Tally
{
  std::int64_t ridges = 0;
  std::int64_t valleys = 0;
  double area = 0;
  double seamLength = 0;

  Tally operator+(const Tally& other) const
  {
    return { ridges + other.ridges, valleys + other.valleys, area + other.area,
      seamLength + other.seamLength };
  }
};

class Pieces
{
public:
  explicit Pieces(const Scene& scene)
    : scene_(scene)
    , parents_(scene.forest.facets().size())
    , joined_(parents_.size())
  {
    std::iota(parents_.begin(), parents_.end(), 0);
    tallies_.reserve(parents_.size());
    for (const Facet& facet : scene.forest.facets())
    {
      const Vector side = facet.b - facet.a;
      tallies_.push_back({ 0, 0,
        scene.dimension == 2 ? lengthOf(side) : lengthOf(cross(side, facet.c - facet.a)) / 2 });
    }
  }

  void add(const Joint& joint)
  {
    const auto [one, other] = joint.facets;
    const Position fold = joint.faces[0] + joint.faces[1];
    const double bend = lengthOf(fold);
    if (isGentle(one) != isGentle(other) && bend < kMostSmoothBend)
    {
      tallies_[rootOf(isGentle(one) ? one : other)].seamLength +=
        scene_.dimension == 2 ? 1 : lengthOf(joint.to - joint.from);
    }
    if (isGentle(one) && isGentle(other) && leavesLeft(joint, 0) != leavesLeft(joint, 1))
    {
      ++joined_[one];
      ++joined_[other];
      Tally& tally = unite(one, other);
      (fold[scene_.up()] > 0 ? tally.valleys : tally.ridges) += bend > kLeastBend ? 1 : 0;
    }
  }

  /// Unites the piece of a facet on a rim with each other candidate near it.
  void bridgeFrom(std::int32_t index, const std::vector<bool>& isCandidate)
  {
    if (joined_[index] == scene_.dimension)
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
    const auto [ridges, valleys, area, seamLength] = tallies_[root];
    return ridges + valleys > 0 && seamLength * scene_.supportRadius < kMostNearSeams * area;
  }

  bool isUneven(std::int32_t root) const
  {
    const Tally& tally = tallies_[root];
    return tally.ridges > 0 && tally.valleys > 0 && tally.ridges + tally.valleys >= kFewestBends;
  }

private:
  bool isGentle(std::int32_t facet) const
  {
    const double cosine = scene_.forest.facets()[facet].normal[scene_.up()];
    return cosine * cosine * (1 + kSteepestGround * kSteepestGround) > 1;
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
  std::vector<std::int32_t> parents_;
  /// How many of each facet's sides lead on within its piece.
  std::vector<std::uint8_t> joined_;
  /// Those of the roots count.
  std::vector<Tally> tallies_;
};

} // namespace

std::vector<std::vector<std::int32_t>> unevenPieces(const Joints& joints, const Scene& scene)
{
  Pieces pieces(scene);
  joints.forEach([&](const Joint& joint) { pieces.add(joint); });
  std::vector<bool> isCandidate(scene.forest.facets().size());
  std::vector<std::int32_t> facets;
  for (std::int32_t facet = 0; facet < static_cast<std::int32_t>(isCandidate.size()); ++facet)
  {
    if (pieces.mayBeGround(pieces.rootOf(facet)))
    {
      isCandidate[facet] = true;
      facets.push_back(facet);
    }
  }
  for (std::size_t index = 0; index < facets.size(); ++index)
  {
    checkAbort(index);
    pieces.bridgeFrom(facets[index], isCandidate);
  }
  std::map<std::int32_t, std::size_t> placeOfRoot;
  std::vector<std::vector<std::int32_t>> uneven;
  for (const std::int32_t facet : facets)
  {
    if (const std::int32_t root = pieces.rootOf(facet); pieces.isUneven(root))
    {
      const std::size_t place = placeOfRoot.try_emplace(root, uneven.size()).first->second;
      uneven.resize(placeOfRoot.size());
      uneven[place].push_back(facet);
    }
  }
  std::stable_sort(
    uneven.begin(), uneven.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return uneven;
}

} // namespace spindrift::flow
