// Finds where the floating bodies touch other solids.
#pragma once

#include "core/flow/contacts.h"
#include "core/flow/scene.h"
#include "spindrift/detail/atomics.h"

namespace spindrift::flow
{

/// For each Ball: adds its contacts to a list, in no particular order.
struct FindContacts
{
  static constexpr int kMostForBall = 3;
  /// The rest is in spacings. No solid comes so much nearer within a step.
  static constexpr float kMargin = 0.2F;
  /// No point of a patch is farther from its middle.
  static constexpr float kPatchRadius = 0.65F;
  /// A rim keeps this distance from a thin body, so that the way between them has a direction.
  static constexpr float kSkin = 0.01F;

  Walls walls;
  const Ball* balls;
  float spacing;
  Contact* contacts;
  std::int64_t* size;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const Ball& ball = balls[index];
    const Pose& pose = walls.poses[ball.group];
    const Vector centre = pose.move(ball.centre);
    const float reach = ball.radius + (kMargin + (ball.isThin ? kPatchRadius : 0)) * spacing;
    int count = 0;
    for (int other = 0; other < walls.trees.groups; other = walls.sieve.after(other, centre))
    {
      if (other == ball.group || other == kMouldGroup)
      {
        continue;
      }
      const Planes planes = walls.planesOf(other, centre, reach);
      for (int next = 0; next < planes.count && count < kMostForBall; ++next)
      {
        const Plane& plane = planes.all[next];
        const Meeting meeting = ball.isThin && plane.isOnRim ? withRim(ball, plane, centre)
                                                             : withBall(ball, plane, centre);
        if (meeting.gap < kMargin * spacing)
        {
          contacts[addAtomically(size, 1)] = { meeting.place, meeting.normal, meeting.gap,
            greater(ball.core, 4 * kSkin * spacing), ball.group, other,
            static_cast<int>(index) * kMostForBall + count++ };
        }
      }
    }
  }

private:
  /// As in Contact.
  struct Meeting
  {
    Vector place{};
    Vector normal{};
    float gap = std::numeric_limits<float>::infinity();
  };

  SPINDRIFT_HD Meeting withBall(const Ball& ball, const Plane& plane, const Vector& centre) const
  {
    // A small ball that has passed through a surface must not be held behind it.
    return dot(plane.normal, walls.poses[ball.group].turn(ball.outwards)) < 0.3F
      ? Meeting{ centre - plane.distance * plane.normal, plane.normal,
          plane.distance - ball.radius }
      : Meeting{};
  }

  /// An edge or a tip would slip between the balls of a thin body, so it meets the facets.
  SPINDRIFT_HD Meeting withRim(const Ball& ball, const Plane& plane, const Vector& centre) const
  {
    const Vector foot = centre - plane.distance * plane.normal;
    const Meeting nearest = withPoint(ball.group, foot);
    if (dot(plane.edge, plane.edge) == 0)
    {
      return nearest;
    }
    const Vector along = unitOf(plane.edge);
    const Vector crossing = foot + wayToEdges(ball.group, foot, along) * along;
    // The rim may end before that.
    const Pose& other = walls.poses[plane.group];
    float reach = 2 * kPatchRadius * spacing;
    Vector beyond{};
    walls.trees.findNearest(plane.group, other.moveBack(crossing), reach, beyond);
    const Meeting crossed = withPoint(ball.group, crossing - other.turn(beyond));
    return crossed.gap < nearest.gap ? crossed : nearest;
  }

  SPINDRIFT_HD Meeting withPoint(int group, const Vector& point) const
  {
    const Pose& pose = walls.poses[group];
    const Vector local = pose.moveBack(point);
    const float skin = kSkin * spacing;
    const float reach = kMargin * spacing + skin;
    Meeting best;
    float least = reach;
    walls.trees.forEachNear(group, local, reach,
      [&](const Facet& facet)
      {
        const Vector offset = walls.trees.separation(facet, local).offset;
        const float distance = lengthOf(offset);
        const float height = dot(offset, facet.normal);
        // Of the facets at an edge, the one that faces the point most tells whether it is inside.
        if (const float score = distance - 0.01F * std::fabs(height); score < least)
        {
          least = score;
          const float side = height < 0 ? -1 : 1;
          const Vector outwards = distance > skin / 8 ? side / distance * offset : facet.normal;
          best = { point, -1.0F * pose.turn(outwards), side * distance - skin };
        }
      });
    return best;
  }

  /// How far along a line it comes nearest to the edges of a body's facets, within a patch's
  /// radius.
  SPINDRIFT_HD float wayToEdges(int group, const Vector& origin, const Vector& direction) const
  {
    const Vector start = walls.poses[group].moveBack(origin);
    const Vector along = walls.poses[group].turnBack(direction);
    const float most = kPatchRadius * spacing;
    float least = kMargin * spacing;
    float best = 0;
    const auto across = [&](const Vector& way) { return way - dot(way, along) * along; };
    const auto consider = [&](const Vector& from, const Vector& to)
    {
      const Vector edge = across(to - from);
      const float squared = dot(edge, edge);
      const float part = squared > 0 ? clamped(dot(start - from, edge) / squared, 0.0F, 1.0F) : 0;
      const Vector offset = from + part * (to - from) - start;
      if (const float distance = lengthOf(across(offset));
          distance < least && std::fabs(dot(offset, along)) < most)
      {
        least = distance;
        best = dot(offset, along);
      }
    };
    walls.trees.forEachNear(group, start, most + least,
      [&](const Facet& facet)
      {
        consider(facet.a, facet.b);
        consider(facet.b, facet.c);
        consider(facet.c, facet.a);
      });
    return best;
  }
};

} // namespace spindrift::flow
