// Near a convex edge, a particle's plane also stands for the water around the corner. Counted
// twice, that water would push the particle away, as if the edge had a bulge a spacing high. So the
// sharp edges are listed as creases, and each puts its two true faces in the place of that plane.
#pragma once

#include "core/flow/wall_shadow.h"

namespace spindrift::flow
{

/// In units of the support radius. Farther away, a plane is as good as the faces.
constexpr double kCreaseReach = 0.8;
/// In the same units. Over this length a crease fades out at each end.
constexpr double kCreaseFade = 0.4;

/// Completes a Facet from `a` to `b` whose normal halves the angle between the faces' normals. In
/// 2-D, a crease crosses the plane.
struct Crease
{
  /// From `a` to `b`. In 2-D it is exact, so that no force leaves the plane.
  Vector along;
  /// Of half that angle.
  float cosine;
  float sine;
  /// Below 1 for a wedge so thin that thin_walls.h takes over.
  float weight;
};

struct Creases
{
  FacetTrees trees;
  const Crease* creases;
  FacetGrid grid;
  const Pose* poses;
  const ShadowTable* shadows;
  float support;

  /// Of the creases of one group.
  SPINDRIFT_HD Relief reliefAt(
    const Vector& place, const Planes& planes, int group, const Head& head) const
  {
    Relief relief;
    const Pose& pose = poses[group];
    const auto add = [&](const Facet& line)
    {
      const Crease& crease = creases[&line - trees.facets];
      const Line seen{ pose.move(line.a) - place, pose.move(line.b) - place,
        pose.turn(crease.along), pose.turn(line.normal), group };
      addTo(relief, seen, crease, planes, head);
    };
    const float reach = this->reach();
    group == kFixedGroup ? forEachFixed(trees, grid.listAt(place), place, reach, add)
                         : trees.forEachNear(group, pose.moveBack(place), reach, add);
    return relief;
  }

private:
  struct Line
  {
    /// From the place to the ends.
    Vector from;
    Vector to;
    Vector along;
    Vector normal;
    int group;
  };

  SPINDRIFT_HD float reach() const { return static_cast<float>(kCreaseReach) * support; }

  /// From 0 to 1. A crease that lies on another solid has no water around it.
  SPINDRIFT_HD float exposureOf(const Line& line, const Planes& planes) const
  {
    float exposure = 1;
    for (int index = 0; index < planes.count; ++index)
    {
      if (const Plane& plane = planes.all[index]; plane.group != line.group)
      {
        const float gap = greater(plane.heightAt(line.from), plane.heightAt(line.to));
        exposure = lesser(exposure, 2 * gap / support);
      }
    }
    return exposure;
  }

  /// How much a crease counts at a place that is this far from its ends, with the first two
  /// derivatives of that.
  SPINDRIFT_HD Vector fadeBetween(float behind, float ahead) const
  {
    const float width = static_cast<float>(kCreaseFade) * support;
    const float rise = clamped(behind / width, 0.0F, 1.0F);
    const float fall = clamped(1 - ahead / width, 0.0F, 1.0F);
    const auto bendOf = [](float part) { return part > 0 && part < 1 ? 1 - 2 * part : 0; };
    return { rise * rise * (3 - 2 * rise) - fall * fall * (3 - 2 * fall),
      6 * (rise * (1 - rise) - fall * (1 - fall)) / width,
      6 * (bendOf(rise) - bendOf(fall)) / (width * width) };
  }

  SPINDRIFT_HD void addTo(Relief& relief, const Line& line, const Crease& crease,
    const Planes& planes, const Head& head) const
  {
    const Vector& normal = line.normal;
    const Vector& along = line.along;
    const Vector away = dot(line.from, along) * along - line.from;
    const float distance = lengthOf(away);
    Vector side = cross(along, normal);
    side = (dot(away, side) < 0 ? -1.0F : 1.0F) * side;
    const Vector nearer = crease.cosine * normal + crease.sine * side;
    const auto [share, slope, bend] = fadeBetween(-dot(line.from, along), dot(line.to, along));
    // From within its wedge, as in a tank's corner, a crease is concave.
    const float weight = dot(away, nearer) > 0 && distance < reach() && share > 0
      ? crease.weight * exposureOf(line, planes)
      : 0;
    if (!(weight > 0))
    {
      return;
    }
    const bool isOverFace = crease.cosine * dot(away, side) > crease.sine * dot(away, normal);
    const Vector tangent = isOverFace ? nearer : (1 / distance) * away;
    const Plane plane{ tangent, dot(away, tangent), line.group, !isOverFace, along };
    const ShadowTable::Face ofPlane = shadows->faceOf(plane);
    Relief whole{ shadows->shareBehind(plane.distance), -ofPlane.push * tangent,
      -head.supportFrom(*shadows, ofPlane, plane) * tangent - head.swayFrom(ofPlane, plane) };
    for (const float way : { 1.0F, -1.0F })
    {
      const Vector outwards = crease.cosine * normal + way * crease.sine * side;
      const Vector inwards = way * crease.cosine * side - crease.sine * normal;
      const float sign = dot(away, outwards) < 0 ? -1.0F : 1.0F;
      const Plane own{ sign * outwards, sign * dot(away, outwards) };
      const Plane end{ inwards, dot(away, inwards) };
      const ShadowTable::Face face = shadows->cut(shadows->faceOf(own), own, end);
      whole.room -= sign * shadows->shareHiddenBy(own.distance, end.distance);
      whole.push = whole.push + face.push * outwards;
      whole.support = whole.support + head.supportFrom(*shadows, face, own) * outwards;
    }

    const Vector towardsMiddle = weight * whole.room * slope * along;
    relief.room += weight * share * whole.room;
    relief.push = relief.push + weight * share * whole.push + towardsMiddle;
    // The fading changes the push on the way down. See Head::swayFrom().
    const float down = dot(head.gravity, along);
    const Vector sway = slope * down * whole.push +
      (slope * dot(head.gravity, whole.push) + bend * down * whole.room) * along;
    relief.support = relief.support + head.supportFrom(towardsMiddle) +
      weight * (share * whole.support + head.submersion * head.variance * sway);
  }
};

} // namespace spindrift::flow
