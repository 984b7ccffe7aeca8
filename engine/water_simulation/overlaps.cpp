// A solid overlaps a body if it has a place that is deep in it. The balls find that place on a
// solid that lies along the surface. A tip or a sheet can pass between them, so the facets are
// crossed too. A small solid can lie wholly within the body, so its own facets are tried last.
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
/// How deep a solid may be in a thick body and in a sharp tip, in spacings.
constexpr float kLeeway = kLargestBall / 2;
constexpr float kLeewayInTip = 0.012F;
/// The cosine of the sharpest angle that counts as a tip, and enough steps to get out of that.
constexpr float kSharpestTip = 0.996F;
constexpr int kMostClimbingSteps = 16384;

struct HalfSpace
{
  Vector place;
  /// Of unit length.
  Vector inwards;
};

bool mayReachAll(const FacetNode& node, const std::vector<HalfSpace>& spaces, float slack)
{
  return std::all_of(spaces.begin(), spaces.end(),
    [&](const HalfSpace& space) { return node.mayReach(space.inwards, space.place, -slack); });
}

std::array<std::pair<Vector, Vector>, 3> edgesOf(const Facet& facet)
{
  return { { { facet.a, facet.b }, { facet.b, facet.c }, { facet.c, facet.a } } };
}

/// From a side of a facet, or an end of a line, to its inside.
Vector inwardsFrom(const Vector& from, const Vector& to, const Facet& facet, bool isLine)
{
  return isLine ? to - from : cross(facet.normal, to - from);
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
    const Vector inwards = inwardsFrom(from, to, other, areLines);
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

class Inspector
{
public:
  explicit Inspector(const Scene& scene)
    : scene_(scene)
    , trees_(scene.forest.view())
    , poses_(scene.startingPoses())
    , leeway_(kLeeway * static_cast<float>(scene.spacing))
    , noise_(scene.flatness() / 10)
    , near_(trees_.groups)
  {
    for (int group = kFirstBodyGroup; group < trees_.groups; ++group)
    {
      const FacetNode& root = trees_.nodes[trees_.roots[group]];
      for (int other = 0; other < trees_.groups; ++other)
      {
        if (other != group && other != kMouldGroup && trees_.roots[other] != FacetTrees::kEmpty &&
          trees_.nodes[trees_.roots[other]].squaredDistanceTo(moved(root.centre, group, other)) <=
            power<2>(root.halfDiagonal))
        {
          near_[group].push_back(other);
        }
      }
    }
  }

  int groups() const { return trees_.groups; }

  /// The other solids whose boxes reach that of a body.
  const std::vector<int>& solidsNear(int group) const { return near_[group]; }

  std::optional<Overlap> in(const Ball& ball, int other)
  {
    const float allowed = ball.radius - ball.core / 2;
    const Vector centre = moved(ball.centre, ball.group, other);
    return trees_.distanceFrom(other, centre, allowed) < allowed
      ? deepNear(nearestOn(other, centre), ball.group, other)
      : std::nullopt;
  }

  std::optional<Overlap> throughFacetsOf(int group, int other)
  {
    std::optional<Overlap> overlap;
    trees_.forEachIn(group,
      [&](const Facet& facet)
      {
        checkAbort();
        overlap = overlap ? overlap : through(facet, group, other);
      });
    return overlap;
  }

  std::optional<Overlap> within(int group, int other) const
  {
    const FacetNode& root = trees_.nodes[trees_.roots[group]];
    std::optional<Overlap> overlap;
    float reach = root.halfDiagonal;
    trees_.forEachNear(other, moved(root.centre, group, other), reach,
      [&](const Facet& facet)
      {
        checkAbort();
        if (const std::optional<Vector> place = deepPlaceOf(moved(facet, other, group), group))
        {
          overlap = { group, other, poses_[group].move(*place) };
          reach = 0;
        }
      });
    return overlap;
  }

  /// Whether a solid is between a ball and the thick of its body, and would hold the ball there.
  bool traps(int other, const Ball& ball) const
  {
    const Vector centre = moved(ball.centre, ball.group, other);
    float reach = 2 * leeway_;
    Vector offset{};
    trees_.findNearest(other, centre, reach, offset);
    if (reach == 2 * leeway_ ||
      dot(offset, turned(ball.outwards, ball.group, other)) > Ball::kPassed * reach)
    {
      return false;
    }
    bool isCrossed = false;
    climb(ball.group, ball.centre, offsetIn(ball.group, ball.centre),
      [&](const Vector& from, const Vector& step, float depth)
      {
        isCrossed = scene_.forest.blocks(other, widened(moved(from, ball.group, other)),
          widened(unitOf(turned(step, ball.group, other))), 0, lengthOf(step));
        return !isCrossed && depth < leeway_;
      });
    return isCrossed;
  }

  bool covers(int other, const Patch& patch, int group) const
  {
    // It is more than the leeway, so that no shift of a twin passes both checks.
    const float most = 2 * patch.depth / 3;
    return trees_.distanceFrom(other, moved(patch.place, group, other), most) < most;
  }

  /// Whether a solid reaches in under a body's box, below the centre of mass.
  bool isUnder(int other, int group) const
  {
    const FacetNode& box = trees_.nodes[trees_.roots[group]];
    std::vector<HalfSpace> column;
    const auto add = [&](const Vector& place, const Vector& inwards) {
      column.push_back({ moved(place, group, other), turned(inwards, group, other) });
    };
    for (std::size_t axis = 0; axis < scene_.up(); ++axis)
    {
      Vector along{};
      along[axis] = 1;
      const float half = box.halfSize[axis] - std::min(leeway_, box.halfSize[axis] / 2);
      add(box.centre - half * along, along);
      add(box.centre + half * along, -1.0F * along);
    }
    Vector down{};
    down[scene_.up()] = -1;
    add({}, down);
    float reach = std::numeric_limits<float>::infinity();
    trees_.forEachNear(
      other, column.back().place, reach,
      [&](const FacetNode& node) { return mayReachAll(node, column, 0); },
      [&](const Facet& facet)
      {
        const auto isReached = [&](const HalfSpace& space)
        {
          const auto depthOf = [&](const Vector& at)
          { return dot(at - space.place, space.inwards); };
          return std::max({ depthOf(facet.a), depthOf(facet.b), depthOf(facet.c) }) > 0;
        };
        reach = std::all_of(column.begin(), column.end(), isReached) ? 0 : reach;
      });
    return reach == 0;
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

  Facet moved(const Facet& facet, int from, int to) const
  {
    return { moved(facet.a, from, to), moved(facet.b, from, to), moved(facet.c, from, to),
      turned(facet.normal, from, to) };
  }

  /// The middle or a corner of a facet, if that is deep in a body.
  std::optional<Vector> deepPlaceOf(const Facet& facet, int group) const
  {
    const Vector middle = rounded(centroidOf(facet));
    if (trees_.nodes[trees_.roots[group]].squaredDistanceTo(middle) > 0 ||
      !isInside(group, middle, facet.normal))
    {
      return std::nullopt;
    }
    const Vector offset = offsetIn(group, middle);
    if (isDeep(group, middle, offset))
    {
      return middle;
    }
    for (const Vector& corner : { facet.a, facet.b, facet.c })
    {
      if (lengthOf(offset) + lengthOf(corner - middle) > leeway_ &&
        trees_.distanceFrom(group, corner, 2 * leeway_) > leeway_ &&
        isInside(group, corner, facet.normal))
      {
        return corner;
      }
    }
    return std::nullopt;
  }

  std::optional<Overlap> through(const Facet& facet, int group, int other)
  {
    const Facet own = moved(facet, group, other);
    std::vector<HalfSpace> around{ { own.a, own.normal }, { own.a, -1.0F * own.normal } };
    for (const auto& [from, to] : edgesOf(own))
    {
      if (const Vector inwards = inwardsFrom(from, to, own, trees_.areLines); lengthOf(inwards) > 0)
      {
        around.push_back({ from, unitOf(inwards) });
      }
    }
    std::optional<Overlap> overlap;
    float reach = std::max(lengthOf(own.b - own.a), lengthOf(own.c - own.a)) + noise_;
    trees_.forEachNear(
      other, own.a, reach, [&](const FacetNode& node) { return mayReachAll(node, around, noise_); },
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
        const Vector place = nearestOn(other, moved(middle, group, other));
        if (isInside(group, moved(place, other, group), turned(crossing.normal, other, group)))
        {
          overlap = deepNear(place, group, other);
          reach = overlap ? 0 : reach;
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

  /// From the nearest place on a body's surface.
  Vector offsetIn(int group, const Vector& place) const { return place - nearestOn(group, place); }

  /// It looks both ways along a line, since a body may have a small hole.
  bool isInside(int group, const Vector& place, const Vector& direction) const
  {
    const auto leavesFirst = [&](const Vector& way)
    {
      double leaving = kInfinity;
      double entering = kInfinity;
      scene_.forest.forEachCrossing(group, widened(place), widened(way), 0, kInfinity,
        [&](std::int32_t facet, double distance)
        {
          double& first = dot(trees_.facets[facet].normal, way) > 0 ? leaving : entering;
          first = std::min(first, distance);
        });
      return leaving + noise_ < entering;
    };
    return leavesFirst(direction) && leavesFirst(-1.0F * direction);
  }

  /// It starts from a place on the other solid that is within the body.
  std::optional<Overlap> deepNear(const Vector& start, int group, int other)
  {
    Vector place = moved(start, other, group);
    // The many facets of a cone all lead to one place.
    if (group == last_.group && other == last_.other && lengthOf(place - last_.place) < lastReach_)
    {
      return std::nullopt;
    }
    last_ = { group, other, place };
    Vector offset = offsetIn(group, place);
    lastReach_ = lengthOf(offset) / 8;
    Vector deepest = place;
    Vector longest = offset;
    for (int step = 1; step < 16; ++step)
    {
      place = moved(nearestOn(other, moved(place + 0.25F * offset, group, other)), other, group);
      offset = offsetIn(group, place);
      if (lengthOf(offset) > lengthOf(longest))
      {
        deepest = place;
        longest = offset;
      }
    }
    return isDeep(group, deepest, longest)
      ? std::optional(Overlap{ group, other, poses_[group].move(deepest) })
      : std::nullopt;
  }

  /// Beyond the leeway, or else with no place near it that is twice as deep. That gives a quarter
  /// of a thin body's thickness, and spares edges and corners. It spares a sharp tip only at its
  /// very end, since friction would jam a wall's edge within it.
  bool isDeep(int group, const Vector& place, const Vector& offset) const
  {
    const float depth = lengthOf(offset);
    if (depth <= noise_ || depth > leeway_)
    {
      return depth > leeway_;
    }
    // Under a flat face, one long step is enough.
    if (trees_.distanceFrom(group, place + 1.125F * offset, 3 * depth) > 2 * depth)
    {
      return false;
    }
    const float near = 2 * (depth < kLeewayInTip * scene_.spacing ? leeway_ : depth);
    bool isDoubled = false;
    climb(group, place, offset,
      [&](const Vector& from, const Vector& /*step*/, float reached)
      {
        isDoubled = reached > 2 * depth;
        return !isDoubled && lengthOf(from - place) < near;
      });
    return !isDoubled;
  }

  /// Walks to ever deeper places of a body, while goesOn(from, step, depth after the step). It
  /// zigzags along the middle of a tip, and stops between faces that are nearly parallel.
  template <class GoesOn>
  void climb(int group, Vector place, Vector offset, const GoesOn& goesOn) const
  {
    for (int count = 0; count < kMostClimbingSteps; ++count)
    {
      const Vector step = 0.125F * offset;
      offset = offsetIn(group, place + step);
      if (!goesOn(place, step, lengthOf(offset)) ||
        dot(unitOf(offset), unitOf(step)) < -kSharpestTip)
      {
        return;
      }
      place = place + step;
    }
  }

  const Scene& scene_;
  FacetTrees trees_;
  std::vector<Pose> poses_;
  float leeway_;
  float noise_;
  std::vector<std::vector<int>> near_;
  /// Where deepNear() last started, in the body's coordinates.
  Overlap last_{};
  float lastReach_ = 0;
};

std::optional<Overlap> findOverlap(Inspector& inspector, const Scene& scene)
{
  for (const Ball& ball : scene.balls)
  {
    for (const int other : inspector.solidsNear(ball.group))
    {
      if (const std::optional<Overlap> overlap = inspector.in(ball, other))
      {
        return overlap;
      }
    }
  }
  for (int group = kFirstBodyGroup; group < inspector.groups(); ++group)
  {
    for (const int other : inspector.solidsNear(group))
    {
      if (const std::optional<Overlap> overlap = inspector.throughFacetsOf(group, other))
      {
        return overlap;
      }
      if (const std::optional<Overlap> overlap = inspector.within(group, other))
      {
        return overlap;
      }
    }
  }
  return std::nullopt;
}

std::optional<Overlap> findDuplicate(const Inspector& inspector, const Scene& scene)
{
  std::vector<std::vector<const Patch*>> patches(inspector.groups());
  for (const Patch& patch : scene.patches)
  {
    patches[scene.solids[patch.solid].group].push_back(&patch);
  }
  for (int group = kFirstBodyGroup; group < inspector.groups(); ++group)
  {
    for (const int other : inspector.solidsNear(group))
    {
      if (!patches[group].empty() &&
        std::all_of(patches[group].begin(), patches[group].end(),
          [&](const Patch* patch) { return inspector.covers(other, *patch, group); }))
      {
        return Overlap{ group, other, scene.startingPoses()[group].move({}) };
      }
    }
  }
  return std::nullopt;
}

std::optional<int> findBodyOverNothing(const Inspector& inspector)
{
  const int groups = inspector.groups();
  for (int group = kFirstBodyGroup; group < groups; ++group)
  {
    int other = 0;
    while (other < groups &&
      (other == group || other == kMouldGroup || !inspector.isUnder(other, group)))
    {
      ++other;
    }
    if (other == groups)
    {
      return group;
    }
  }
  return std::nullopt;
}

void dropTrappedBalls(const Inspector& inspector, Scene& scene)
{
  const auto isTrapped = [&](const Ball& ball)
  {
    checkAbort();
    const std::vector<int>& near = inspector.solidsNear(ball.group);
    return std::any_of(
      near.begin(), near.end(), [&](int other) { return inspector.traps(other, ball); });
  };
  scene.balls.erase(
    std::remove_if(scene.balls.begin(), scene.balls.end(), isTrapped), scene.balls.end());
}

} // namespace

BodyFaults inspectBodies(Scene& scene)
{
  Inspector inspector(scene);
  BodyFaults faults;
  faults.duplicate = findDuplicate(inspector, scene);
  faults.overlap = faults.duplicate ? std::nullopt : findOverlap(inspector, scene);
  if (!faults.duplicate && !faults.overlap)
  {
    faults.overNothing = findBodyOverNothing(inspector);
    dropTrappedBalls(inspector, scene);
  }
  return faults;
}

} // namespace spindrift::flow
