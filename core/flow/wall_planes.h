// The walls around a place, as a few planes that have all nearby surfaces behind them.
//
// The first plane touches the nearest point of any surface. Each further one touches the nearest
// surface that is still in front of all earlier planes. So a wall needs no thickness, no normals
// and no particles of its own.
#pragma once

#include "core/flow/body_sieve.h"
#include "core/flow/facet_grid.h"

namespace spindrift::flow
{

constexpr int kMostPlanes = 4;

struct Plane
{
  /// Towards the place.
  Vector normal;
  float distance;
  int group = kFixedGroup;
  /// Whether it touches only the rim of a facet.
  bool isOnRim = false;
  /// See Separation.
  Vector edge{};

  /// At a fixed facet's nearest point.
  SPINDRIFT_HD static Plane touching(
    const FacetTrees& trees, const Facet& facet, const Vector& place)
  {
    const Separation separation = trees.separation(facet, place);
    const float distance = lengthOf(separation.offset);
    return distance > 0 ? Plane{ 1 / distance * separation.offset, distance, kFixedGroup,
      !separation.isOverFace, separation.edge }
                        : Plane{ facet.normal, 0 };
  }

  SPINDRIFT_HD Plane turnedBy(const Pose& pose) const
  {
    return { pose.turn(normal), distance, group, isOnRim, pose.turn(edge) };
  }

  /// The height above the plane of the point at this offset from the place.
  SPINDRIFT_HD float heightAt(const Vector& offset) const { return distance + dot(normal, offset); }

  /// How the normal changes as the place moves by `way`. It turns only around a rim.
  SPINDRIFT_HD Vector turningFor(const Vector& way) const
  {
    if (!isOnRim)
    {
      return {};
    }
    const float squaredLength = dot(edge, edge);
    const float sliding = squaredLength > 0 ? dot(way, edge) / squaredLength : 0;
    return 1 / distance * (way - dot(way, normal) * normal - sliding * edge);
  }
};

/// That of the wall, where the plane of this place touches it.
SPINDRIFT_HD Vector velocityOf(const Plane& plane, const Pose* poses, const Vector& place)
{
  return poses[plane.group].velocityAt(place - plane.distance * plane.normal);
}

struct Planes
{
  std::array<Plane, kMostPlanes> all;
  int count = 0;

  /// Whether one of the first `end` planes is on a group.
  SPINDRIFT_HD bool touch(int group, int end) const
  {
    bool isOn = false;
    for (int index = 0; index < end; ++index)
    {
      isOn = isOn || all[index].group == group;
    }
    return isOn;
  }

  SPINDRIFT_HD bool isFirstOfGroup(int index) const { return !touch(all[index].group, index); }

  /// If there is no room, the last one is dropped.
  SPINDRIFT_HD void putFirst(const Plane& plane)
  {
    count = lesser(count + 1, int{ kMostPlanes });
    for (int index = count - 1; index > 0; --index)
    {
      all[index] = all[index - 1];
    }
    all[0] = plane;
  }
};

struct Walls
{
  FacetTrees trees;
  const Pose* poses;
  /// A surface that rises less than this above a plane is a part of it.
  float flatness;
  FacetGrid grid{};
  /// See isTooAlike().
  int planesOfAnyAngle = 2;
  BodySieve sieve{};

  SPINDRIFT_HD Planes planesAround(const Vector& place, float reach) const
  {
    return planesAround(place, reach, grid.listAt(place));
  }

  /// If it is known, `fixed` must have all the fixed facets in reach.
  SPINDRIFT_HD Planes planesAround(const Vector& place, float reach, FacetList fixed) const
  {
    Shortlist found;
    fixed = fixed.isKnown() ? fixed : listFixed(place, reach, found);
    // No group outside this range is in reach.
    int firstMoved = trees.groups;
    int lastMoved = 0;
    for (int group = kFixedGroup + 1; group < trees.groups; group = sieve.after(group, place))
    {
      if (trees.roots[group] != FacetTrees::kEmpty &&
        mayReach(group, poses[group].moveBack(place), reach))
      {
        firstMoved = lesser(firstMoved, group);
        lastMoved = group;
      }
    }
    return planesAmong(fixed, firstMoved, lastMoved, place, reach);
  }

  /// As if there were no other group.
  SPINDRIFT_HD Planes planesOf(int group, const Vector& place, float reach) const
  {
    return planesAmong({ nullptr, 0 }, group, group, place, reach);
  }

  /// For a group with facets, and a place in its coordinates.
  SPINDRIFT_HD bool mayReach(int group, const Vector& place, float reach) const
  {
    return trees.nodes[trees.roots[group]].squaredDistanceTo(place) < reach * reach;
  }

  /// `most` if no fixed wall is nearer.
  SPINDRIFT_HD float distanceToFixed(const Vector& place, float most) const
  {
    return trees.distanceFrom(kFixedGroup, place, most);
  }

private:
  /// Facets that share an edge are equally near, but for rounding.
  static constexpr float kTie = 1 + 0x1p-12F;

  struct Candidate
  {
    Plane plane;
    /// The distance to its facet, times kTie.
    float reach;
  };

  /// A coarse mesh has so few facets in reach that one walk of its tree serves all planes.
  using Shortlist = std::array<std::int32_t, 12>;

  SPINDRIFT_HD FacetList listFixed(const Vector& place, float reach, Shortlist& list) const
  {
    std::size_t count = 0;
    trees.forEachNear(kFixedGroup, place, reach,
      [&](const Facet& facet)
      {
        list[count++] = static_cast<std::int32_t>(&facet - trees.facets);
        reach = count < list.size() ? reach : 0;
      });
    return count < list.size() ? FacetList{ list.data(), static_cast<int>(count) } : FacetList{};
  }

  SPINDRIFT_HD Planes planesAmong(
    FacetList fixed, int firstMoved, int lastMoved, const Vector& place, float reach) const
  {
    Planes planes;
    while (planes.count < kMostPlanes)
    {
      Candidate best{ {}, reach };
      best.plane.group = -1;
      for (int index = 0; index < fixed.count; ++index)
      {
        consider(trees.facets[fixed.facets[index]], kFixedGroup, place, planes, best);
      }
      if (!fixed.isKnown())
      {
        search(kFixedGroup, place, planes, best);
      }
      for (int group = firstMoved; group <= lastMoved; group = sieve.after(group, place))
      {
        if (trees.roots[group] != FacetTrees::kEmpty)
        {
          searchMoved(group, place, planes, best);
        }
      }
      if (best.plane.group < 0)
      {
        break;
      }
      planes.all[planes.count++] =
        best.plane.group != kFixedGroup ? best.plane.turnedBy(poses[best.plane.group]) : best.plane;
    }
    return planes;
  }

  SPINDRIFT_HD void searchMoved(
    int group, const Vector& world, const Planes& planes, Candidate& best) const
  {
    if (trees.nodes[trees.roots[group]].isConvex && planes.touch(group, planes.count))
    {
      return;
    }
    const Vector place = poses[group].moveBack(world);
    if (mayReach(group, place, best.reach))
    {
      Planes turned = planes;
      for (int index = 0; index < planes.count; ++index)
      {
        turned.all[index].normal = poses[group].turnBack(planes.all[index].normal);
      }
      search(group, place, turned, best);
    }
  }

  /// reaches(direction, length) tells whether a shape gets that far from the place.
  template <class Reaches>
  SPINDRIFT_HD bool risesAboveAll(const Planes& planes, const Reaches& reaches) const
  {
    bool rises = true;
    for (int index = 0; rises && index < planes.count; ++index)
    {
      rises = reaches(planes.all[index].normal, flatness - planes.all[index].distance);
    }
    return rises;
  }

  /// The gentle facets of a terrain would take all the planes, and leave none for a wall on it. So
  /// from the third on, a plane must turn by 35 degrees against all before.
  SPINDRIFT_HD bool isTooAlike(const Planes& planes, const Vector& towardsPlace) const
  {
    bool isAlike = false;
    for (int index = 0; planes.count >= planesOfAnyAngle && index < planes.count; ++index)
    {
      const float along = dot(towardsPlace, planes.all[index].normal);
      isAlike = isAlike || (along > 0 && along * along > 0.67F * dot(towardsPlace, towardsPlace));
    }
    return isAlike;
  }

  /// This and consider() work in the group's coordinates.
  SPINDRIFT_HD void search(
    int group, const Vector& place, const Planes& planes, Candidate& best) const
  {
    trees.forEachNear(
      group, place, best.reach,
      [&](const FacetNode& node)
      {
        const bool isFlat = node.high - node.low < flatness;
        return !(isFlat &&
                 isTooAlike(planes, dot(place - node.centre, node.across) * node.across)) &&
          risesAboveAll(planes,
            [&](const Vector& up, float length) { return node.mayReach(up, place, length); });
      },
      [&](const Facet& facet) { consider(facet, group, place, planes, best); });
  }

  SPINDRIFT_HD void consider(
    const Facet& facet, int group, const Vector& place, const Planes& planes, Candidate& best) const
  {
    const float height = dot(place - facet.a, facet.normal);
    const auto facetReaches = [&](const Vector& up, float length)
    {
      return dot(up, facet.a - place) > length || dot(up, facet.b - place) > length ||
        dot(up, facet.c - place) > length;
    };
    // Of equally near facets the first counts, but a face goes before a rim.
    const bool hasFace = best.plane.group >= 0 && !best.plane.isOnRim;
    if (!(std::fabs(height) * (hasFace ? kTie * kTie : 1) < best.reach) ||
      !risesAboveAll(planes, facetReaches) || isTooAlike(planes, height * facet.normal))
    {
      return;
    }
    const Separation separation = trees.separation(facet, place);
    const Vector& offset = separation.offset;
    const float distance = lengthOf(offset);
    if (!(distance < best.reach))
    {
      return;
    }
    Plane plane{ (height < 0 ? -1.0F : 1.0F) * facet.normal, std::fabs(height), group };
    if (!separation.isOverFace && distance > 0)
    {
      if (risesAboveAll(
            planes, [&](const Vector& up, float length) { return -dot(up, offset) > length; }))
      {
        plane = { (1 / distance) * offset, distance, group, true, separation.edge };
      }
      else if (plane.distance * kTie < planes.all[0].distance ||
        dot(plane.normal, planes.all[0].normal) < -0.8F)
      {
        // Otherwise the facet continues an earlier wall, at an angle, and its own plane serves.
        // That plane must not pass over the place, or it would pin a particle to the wall.
        return;
      }
    }
    if (best.plane.group < 0 || distance * (kTie * kTie) < best.reach ||
      (!hasFace && !plane.isOnRim))
    {
      best = { plane, lesser(best.reach, distance * kTie) };
    }
  }
};

/// A particle's planes in little memory. A missing one has no normal, and is a support away.
struct alignas(8) PackedPlanes
{
  static constexpr float kSteps = 32767;
  static constexpr std::int16_t kMissing = -3;
  /// The copy of the ground, from either side. It guards nothing.
  static constexpr std::int16_t kUnderCopy = -2;
  static constexpr std::int16_t kOverCopy = -1;

  std::array<std::array<std::int16_t, 4>, kMostPlanes> numbers;
  /// See codeOf().
  std::array<std::int16_t, kMostPlanes> groups;

  SPINDRIFT_HD static std::array<std::int16_t, 4> numbersOf(const Plane& plane, float support)
  {
    const auto whole = [](float share)
    { return static_cast<std::int16_t>(share * kSteps + (share < 0 ? -0.5F : 0.5F)); };
    return { whole(plane.normal[0]), whole(plane.normal[1]), whole(plane.normal[2]),
      whole(lesser(plane.distance / support, 1.0F)) };
  }

  SPINDRIFT_HD static std::int16_t codeOf(const Plane& plane, bool isOfVoxels)
  {
    return static_cast<std::int16_t>(
      4 * plane.group + (isOfVoxels ? 2 : 0) + (plane.isOnRim ? 1 : 0));
  }

  SPINDRIFT_HD static PackedPlanes of(const Planes& planes, float support)
  {
    PackedPlanes packed{};
    for (int index = 0; index < kMostPlanes; ++index)
    {
      if (index >= planes.count)
      {
        packed.numbers[index] = { 0, 0, 0, static_cast<std::int16_t>(kSteps) };
        packed.groups[index] = kMissing;
        continue;
      }
      const Plane& plane = planes.all[index];
      packed.numbers[index] = numbersOf(plane, support);
      packed.groups[index] = codeOf(plane, false);
    }
    return packed;
  }

  /// Adds the copy of the first plane, which is on the ground, if there is room for it.
  SPINDRIFT_HD void addCopy(int index, const Plane& copy, bool isUnder, float support)
  {
    if (index < kMostPlanes)
    {
      numbers[index] = numbersOf(copy, support);
      groups[index] = isUnder ? kUnderCopy : kOverCopy;
    }
  }

  /// If there is no room, the farthest is dropped. The first stays first, and the copy last.
  SPINDRIFT_HD void insertOfVoxels(const Plane& plane, float support)
  {
    std::array<std::int16_t, 4> carried = numbersOf(plane, support);
    std::int16_t code = codeOf(plane, true);
    SPINDRIFT_UNROLL
    for (int index = 0; index < kMostPlanes; ++index)
    {
      if (code != kMissing &&
        (groups[index] < 0 || (index > 0 && code >= 0 && carried[3] < numbers[index][3])))
      {
        const std::array<std::int16_t, 4> next = numbers[index];
        const std::int16_t nextCode = groups[index];
        numbers[index] = carried;
        groups[index] = code;
        carried = next;
        code = nextCode;
      }
    }
  }

  /// The index of the ground's copy, or 0.
  SPINDRIFT_HD int copy() const
  {
    int found = 0;
    for (int index = 1; index < kMostPlanes; ++index)
    {
      found = groups[index] == kUnderCopy || groups[index] == kOverCopy ? index : found;
    }
    return found;
  }

  SPINDRIFT_HD bool has(int index) const { return index < kMostPlanes && groups[index] >= 0; }
  SPINDRIFT_HD bool hasOrIsCopy(int index) const
  {
    return index < kMostPlanes && groups[index] != kMissing;
  }

  /// Whether it keeps water from feeling the water behind it. That of a body with voxels does not.
  SPINDRIFT_HD bool parts(int index) const { return groups[index] < 0 || groups[index] % 4 < 2; }

  SPINDRIFT_HD Plane at(int index, float support) const
  {
    const auto share = [&](int part)
    { return static_cast<float>(numbers[index][part]) * (1 / kSteps); };
    return { { share(0), share(1), share(2) }, share(3) * support,
      greater<int>(groups[index], 0) / 4, groups[index] % 2 > 0 };
  }
};

} // namespace spindrift::flow
