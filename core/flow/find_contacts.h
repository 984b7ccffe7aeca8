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
      const auto add = [&](const Meeting& meeting)
      {
        if (meeting.gap < kMargin * spacing && count < kMostForBall)
        {
          contacts[addAtomically(size, 1)] = { meeting.place, meeting.normal, meeting.gap,
            greater(ball.core, 4 * kSkin * spacing), ball.group, other,
            static_cast<int>(index) * kMostForBall + count++ };
        }
      };
      const Planes planes = walls.planesOf(other, centre, reach);
      for (int next = 0; next < planes.count; ++next)
      {
        Plane plane = planes.all[next];
        if (!(ball.isThin && plane.isOnRim))
        {
          add(withBall(ball, plane, centre));
          plane = ball.isThin && next == 0 ? crestBeside(ball, plane, centre) : Plane{};
        }
        if (plane.isOnRim)
        {
          add(withRim(ball, plane, centre));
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
    return dot(plane.normal, walls.poses[ball.group].turn(ball.outwards)) < Ball::kPassed
      ? Meeting{ centre - plane.distance * plane.normal, plane.normal,
          plane.distance - ball.radius }
      : Meeting{};
  }

  /// The flank of a wedge can be nearer to a ball than the crest, which is under its patch. The
  /// result is on a rim only if there is such a crest.
  SPINDRIFT_HD Plane crestBeside(const Ball& ball, const Plane& flank, const Vector& centre) const
  {
    const Pose& pose = walls.poses[flank.group];
    const Vector place = pose.moveBack(centre);
    const Vector outwards = pose.turnBack(walls.poses[ball.group].turn(ball.outwards));
    const float reach = ball.radius + kPatchRadius * spacing;
    float least = lesser(flank.distance - kSkin * spacing, ball.radius + kMargin * spacing);
    Plane crest{};
    const auto consider = [&](const Vector& from, const Vector& to)
    {
      const Separation rim = walls.trees.areLines ? Separation{ place - from, false }
                                                  : Separation::fromEdge(from, to, place);
      const float distance = lengthOf(rim.offset);
      if (const float below = -dot(rim.offset, outwards);
          below > 0 && below < least && distance < reach)
      {
        least = below;
        crest = { 1 / distance * rim.offset, distance, flank.group, true, rim.edge };
      }
    };
    walls.trees.forEachNear(
      flank.group, place, reach, [&](const Facet& facet) { forEachEdge(facet, consider); });
    return crest.turnedBy(pose);
  }

  template <class Visit>
  SPINDRIFT_HD static void forEachEdge(const Facet& facet, const Visit& visit)
  {
    visit(facet.a, facet.b);
    visit(facet.b, facet.c);
    visit(facet.c, facet.a);
  }

  /// An edge or a tip would slip between the balls of a thin body, so it meets the facets.
  SPINDRIFT_HD Meeting withRim(const Ball& ball, const Plane& plane, const Vector& centre) const
  {
    const Vector foot = centre - plane.distance * plane.normal;
    const Meeting nearest = withPoint(ball.group, plane.group, foot);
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
    const Meeting crossed = withPoint(ball.group, plane.group, crossing - other.turn(beyond));
    return crossed.gap < nearest.gap ? crossed : nearest;
  }

  SPINDRIFT_HD Meeting withPoint(int group, int other, const Vector& point) const
  {
    const Pose& pose = walls.poses[group];
    const Vector local = pose.moveBack(point);
    const float skin = kSkin * spacing;
    const float reach = kMargin * spacing + skin;
    const Vector drift = walls.poses[other].velocityAt(point) - pose.velocityAt(point);
    const float speed = lengthOf(drift);
    const bool isConvex = walls.trees.nodes[walls.trees.roots[group]].isConvex;
    bool glides = false;
    Meeting best;
    float least = reach;
    walls.trees.forEachNear(group, local, reach,
      [&](const Facet& facet)
      {
        const Vector offset = walls.trees.separation(facet, local).offset;
        const float distance = lengthOf(offset);
        const float height = dot(offset, facet.normal);
        glides = glides ||
          (distance < reach && height > -skin / 2 && (isConvex || height < skin / 2) &&
            std::fabs(dot(pose.turn(facet.normal), drift)) < 0.02F * speed);
        // Of the facets at an edge, the one that faces the point most tells whether it is inside.
        if (const float score = distance - 0.01F * std::fabs(height); score < least)
        {
          least = score;
          const float side = height < 0 ? -1 : 1;
          const Vector outwards = distance > skin / 8 ? side / distance * offset : facet.normal;
          best = { point, -1.0F * pose.turn(outwards), side * distance - skin };
        }
      });
    // The edge of a flush joint passes along a face, and must not stop the face beside that.
    return glides && dot(best.normal, drift) > 0.3F * speed ? Meeting{} : best;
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
    walls.trees.forEachNear(
      group, start, most + least, [&](const Facet& facet) { forEachEdge(facet, consider); });
    return best;
  }
};

} // namespace spindrift::flow
