// A solid overlaps a body if it reaches half way into the core. The balls show that for a solid
// that lies along the surface. A tip or a sheet can pass between them, so the facets are crossed
// too.
#include "engine/water_simulation/overlaps.h"

#include "engine/flow/balls.h"
#include "engine/host/abortable.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

/// Facets that meet at an angle with a smaller sine lie along each other, which the balls show.
constexpr float kLeastSine = 1e-3F;

std::array<std::pair<Vector, Vector>, 3> edgesOf(const Facet& facet)
{
  return { { { facet.a, facet.b }, { facet.b, facet.c }, { facet.c, facet.a } } };
}

/// The middle of the line along which two facets cross.
std::optional<Vector> meetingOf(const Facet& facet, const Facet& other, bool areLines)
{
  std::array<Vector, 2> ends{};
  std::size_t count = 0;
  for (const auto& [from, to] : edgesOf(facet))
  {
    const float first = dot(from - other.a, other.normal);
    const float last = dot(to - other.a, other.normal);
    if ((first > 0) != (last > 0))
    {
      ends[count++] = from + first / (first - last) * (to - from);
    }
  }
  if (count == 0)
  {
    return std::nullopt;
  }
  for (const auto& [from, to] : edgesOf(other))
  {
    const Vector inwards = areLines ? to - from : cross(other.normal, to - from);
    const float first = dot(ends[0] - from, inwards);
    const float last = dot(ends[1] - from, inwards);
    if (first < 0 && last < 0)
    {
      return std::nullopt;
    }
    if (first < 0 || last < 0)
    {
      ends[first < 0 ? 0 : 1] = ends[0] + first / (first - last) * (ends[1] - ends[0]);
    }
  }
  return 0.5F * (ends[0] + ends[1]);
}

class OverlapFinder
{
public:
  explicit OverlapFinder(const Scene& scene)
    : scene_(scene)
    , trees_(scene.forest.view())
    , poses_(scene.startingPoses())
    , noise_(scene.flatness() / 10)
  {
  }

  /// The other solids whose boxes reach a body's.
  std::vector<int> solidsNear(int group) const
  {
    const FacetNode& root = trees_.nodes[trees_.roots[group]];
    std::vector<int> near;
    for (int other = 0; other < trees_.groups; ++other)
    {
      if (other != group && other != kMouldGroup && trees_.roots[other] != FacetTrees::kEmpty &&
        trees_.nodes[trees_.roots[other]].squaredDistanceTo(moved(root.centre, group, other)) <=
          power<2>(root.halfDiagonal))
      {
        near.push_back(other);
      }
    }
    return near;
  }

  std::optional<Overlap> in(const Ball& ball, int other) const
  {
    const float allowed = ball.radius - ball.core / 2;
    const Vector centre = moved(ball.centre, ball.group, other);
    return trees_.distanceFrom(other, centre, allowed) < allowed
      ? std::optional(Overlap{ ball.group, other, poses_[other].move(nearestOn(other, centre)) })
      : std::nullopt;
  }

  std::optional<Overlap> throughFacetsOf(int group, int other) const
  {
    std::optional<Overlap> overlap;
    std::size_t steps = 0;
    trees_.forEachIn(group,
      [&](const Facet& facet)
      {
        checkAbort(steps++);
        overlap = overlap ? overlap : through(facet, group, other);
      });
    return overlap;
  }

private:
  Vector moved(const Vector& place, int from, int to) const
  {
    return poses_[to].moveBack(poses_[from].move(place));
  }

  Vector turned(const Vector& direction, int from, int to) const
  {
    return poses_[to].turnBack(poses_[from].turn(direction));
  }

  std::optional<Overlap> through(const Facet& facet, int group, int other) const
  {
    const Facet own{ moved(facet.a, group, other), moved(facet.b, group, other),
      moved(facet.c, group, other), turned(facet.normal, group, other) };
    std::optional<Overlap> overlap;
    float reach = std::max(lengthOf(own.b - own.a), lengthOf(own.c - own.a)) + noise_;
    trees_.forEachNear(
      other, own.a, reach,
      [&](const FacetNode& node)
      {
        return node.mayReach(own.normal, own.a, -noise_) &&
          node.mayReach(-1.0F * own.normal, own.a, -noise_);
      },
      [&](const Facet& crossing)
      {
        const Vector inwards = dot(own.normal, crossing.normal) * crossing.normal - own.normal;
        const std::optional<Vector> meeting = meetingOf(own, crossing, trees_.areLines);
        if (!meeting || lengthOf(inwards) < kLeastSine)
        {
          return;
        }
        const Vector middle = middleOfChord(
          group, moved(*meeting, other, group), turned(unitOf(inwards), other, group));
        if (const Vector place = nearestOn(other, moved(middle, group, other));
            isInCore(group, moved(place, other, group)))
        {
          overlap = { group, other, poses_[other].move(place) };
          reach = 0;
        }
      });
    return overlap;
  }

  /// Half way from a place on a body's surface to where the direction leaves the body.
  Vector middleOfChord(int group, const Vector& place, const Vector& direction) const
  {
    double length = kInfinity;
    scene_.forest.forEachCrossing(group, widened(place), widened(direction), noise_, kInfinity,
      [&](std::int32_t /*facet*/, double distance) { length = std::min(length, distance); });
    return length < kInfinity ? place + static_cast<float>(length / 2) * direction : place;
  }

  Vector nearestOn(int group, const Vector& place) const
  {
    float reach = std::numeric_limits<float>::infinity();
    Vector offset{};
    trees_.findNearest(group, place, reach, offset);
    return place - offset;
  }

  /// Whether a place is in a body, and more than half way into its Ball::core.
  bool isInCore(int group, const Vector& place) const
  {
    const Vector offset = place - nearestOn(group, place);
    const float depth = lengthOf(offset);
    if (depth <= noise_)
    {
      return false;
    }
    double leaving = kInfinity;
    double entering = kInfinity;
    scene_.forest.forEachCrossing(group, widened(place), widened(unitOf(offset)), 0, kInfinity,
      [&](std::int32_t facet, double distance)
      {
        double& first = dot(trees_.facets[facet].normal, offset) > 0 ? leaving : entering;
        first = std::min(first, distance);
      });
    const double core = std::min((depth + leaving) / 2, kLargestBall * scene_.spacing);
    return leaving + noise_ < entering && depth > core / 2;
  }

  const Scene& scene_;
  FacetTrees trees_;
  std::vector<Pose> poses_;
  float noise_;
};

} // namespace

std::optional<Overlap> findOverlap(const Scene& scene)
{
  const OverlapFinder finder(scene);
  std::vector<std::vector<int>> near(kFirstBodyGroup);
  while (near.size() < scene.forest.roots().size())
  {
    near.push_back(finder.solidsNear(static_cast<int>(near.size())));
  }
  for (const Ball& ball : scene.balls)
  {
    for (const int other : near[ball.group])
    {
      if (const std::optional<Overlap> overlap = finder.in(ball, other))
      {
        return overlap;
      }
    }
  }
  for (int group = kFirstBodyGroup; group < static_cast<int>(near.size()); ++group)
  {
    for (const int other : near[group])
    {
      if (const std::optional<Overlap> overlap = finder.throughFacetsOf(group, other))
      {
        return overlap;
      }
    }
  }
  return std::nullopt;
}

std::optional<int> findBodyOverNothing(const Scene& scene)
{
  const std::vector<Pose> poses = scene.startingPoses();
  Vector down{};
  down[scene.up()] = -1;
  std::vector<bool> isOverWall(poses.size());
  for (const Ball& ball : scene.balls)
  {
    for (const int walls : { kFixedGroup, kMovingGroup })
    {
      if (!isOverWall[ball.group])
      {
        scene.forest.forEachCrossing(walls,
          widened(poses[walls].moveBack(poses[ball.group].move(ball.centre))),
          widened(poses[walls].turnBack(down)), 0, kInfinity,
          [&](std::int32_t /*facet*/, double /*distance*/) { isOverWall[ball.group] = true; });
      }
    }
  }
  const auto first = std::find(isOverWall.begin() + kFirstBodyGroup, isOverWall.end(), false);
  return first != isOverWall.end() ? std::optional(static_cast<int>(first - isOverWall.begin()))
                                   : std::nullopt;
}

} // namespace spindrift::flow
