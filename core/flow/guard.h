// Walls push only on water that is under pressure, so lone drops and thin sheets would pass them.
// The guard keeps every particle its clearance away from its planes.
#pragma once

#include "core/flow/gap.h"

namespace spindrift::flow
{

struct Guard
{
  const PackedPlanes* planes;
  const float* rooms;
  const Pose* poses;
  float support;
  float clearance;
  /// At this speed a particle leaves a wall that it touches. It slows as it nears its clearance,
  /// or it would rattle in a groove.
  float retreat;
  /// A particle that is pressed this near to one of two solids is crushed.
  float crushedAt;
  bool hasGround;
  /// Of unit length.
  Vector down;

  struct Move
  {
    Vector velocity;
    /// A gap that closes drives its last water out ever faster. One layer of particles cannot do
    /// that by its pressure, so it is carried this far in the step, and gains no energy by it.
    Vector extrusion{};
    /// It has found no way out, and would be pressed through a wall.
    bool isCrushed = false;
  };

  /// The nearest velocity with which the particle may take a step. `before` is that of the last.
  /// Calls note(group, change) for each change of the velocity that a plane makes.
  template <class Note>
  SPINDRIFT_HD Move allowed(std::size_t id, const Vector& place, const Vector& before,
    Vector velocity, float step, const Note& note) const
  {
    if (!(rooms[id] < 1))
    {
      return { velocity };
    }
    const PackedPlanes own = planes[id];
    const Gap gap(own, poses, place, support, clearance, step);
    velocity = hasGround && !gap.canClose() ? heldInPit(own, velocity) : velocity;
    velocity = keptClear(own, place, velocity, gap.clearance(), step, note);
    Vector extrusion{};
    if (const float lack = gap.lack(); lack > 0)
    {
      const Vector way = gap.wayOut(own, before);
      // So the next step takes the same way.
      const float gain =
        greater(retreat * lack / clearance - dot(velocity - gap.velocity(), way), 0.0F);
      const float part = freePartOf((2 * lack + step * gain) * way, own, step * velocity);
      velocity = velocity + part * gain * way;
      extrusion = part * 2 * lack * way;
    }
    else
    {
      velocity = gap.held(velocity);
    }
    if (hasGround)
    {
      const float most = strideOnGround(own);
      velocity = shortened(velocity, most / step);
      extrusion = shortened(extrusion, most / 2);
    }
    velocity = heldInFunnel(own, place, velocity, step);
    bool isCrushed = false;
    for (int index = 0; gap.canClose() && own.has(index); ++index)
    {
      const Plane plane = own.at(index, support);
      isCrushed = isCrushed ||
        plane.heightAt(step * (velocity - velocityOf(plane, poses, place))) < crushedAt;
    }
    return { velocity, extrusion, isCrushed };
  }

  SPINDRIFT_HD Move allowed(
    std::size_t id, const Vector& place, const Vector& before, Vector velocity, float step) const
  {
    return allowed(id, place, before, velocity, step, [](int, const Vector&) {});
  }

private:
  /// In units of the clearance, and of the speed of retreat. See heldInFunnel().
  static constexpr float kTipRadius = 3.3F;
  static constexpr float kSpeedAcrossTip = 0.3F;

  /// The part of a way that takes the particle at most halfway to a plane, after its `drift`.
  SPINDRIFT_HD float freePartOf(
    const Vector& way, const PackedPlanes& own, const Vector& drift) const
  {
    float part = 1;
    for (int index = 0; own.has(index); ++index)
    {
      const Plane plane = own.at(index, support);
      const float free = greater(lesser(plane.heightAt(drift), plane.distance), 0.0F) / 2;
      const float approach = -dot(way, plane.normal);
      part = approach * part > free ? free / approach : part;
    }
    return part;
  }

  SPINDRIFT_HD static Vector shortened(const Vector& vector, float most)
  {
    const float length = lengthOf(vector);
    return length > most ? most / length * vector : vector;
  }

  /// Of the Ground's facets a particle knows only the nearest. So it must not get as far as that
  /// one is, in any direction.
  SPINDRIFT_HD float strideOnGround(const PackedPlanes& own) const
  {
    float free = support;
    for (int index = 0; own.has(index); ++index)
    {
      const Plane plane = own.at(index, support);
      free = plane.group == kFixedGroup ? lesser(free, plane.distance) : free;
    }
    return greater(free / 2, 1e-3F * clearance);
  }

  /// Pushed from one side of a narrow pit to the other, it would slide on to the bottom and through
  /// it. The ground nowhere overhangs, so it gets no nearer while it keeps its height.
  SPINDRIFT_HD Vector heldInPit(const PackedPlanes& own, const Vector& velocity) const
  {
    const Plane nearest = own.at(0, support);
    const float sinking = dot(velocity, down);
    const bool isInPit = own.copy() > 0 && nearest.distance < 0.9F * clearance;
    return isInPit && sinking * dot(nearest.normal, down) < 0 ? velocity - sinking * down
                                                              : velocity;
  }

  /// In the tip of a funnel, all planes can be on one side. So a particle must not get as far as
  /// the nearest one is, in any direction.
  SPINDRIFT_HD Vector heldInFunnel(
    const PackedPlanes& own, const Vector& place, const Vector& velocity, float step) const
  {
    const Plane nearest = own.at(0, support);
    for (int index = 1; index < kMostPlanes; ++index)
    {
      if (!own.has(index) || own.at(index, support).group != nearest.group)
      {
        return velocity;
      }
    }
    const Vector wall = velocityOf(nearest, poses, place);
    const float most = nearest.distance / (2 * step);
    const Plane last = own.at(kMostPlanes - 1, support);
    // Their push flips as it crosses the axis, and would make the water boil.
    if (const float cosine = dot(last.normal, nearest.normal);
        last.distance < kTipRadius * clearance && cosine > 0.1F && cosine < 0.9F)
    {
      const Vector axis = unitOf(cross(last.normal, nearest.normal));
      const Vector along = dot(velocity - wall, axis) * axis;
      const Vector across = shortened(velocity - wall - along, kSpeedAcrossTip * retreat);
      return wall + shortened(along + across, most);
    }
    return lengthOf(velocity - wall) > most ? wall + shortened(velocity - wall, most) : velocity;
  }

  template <class Note>
  SPINDRIFT_HD Vector keptClear(const PackedPlanes& own, const Vector& place, Vector velocity,
    float wanted, float step, const Note& note) const
  {
    // How much too fast the particle approaches a plane, if it is to end at least `gap` away.
    const auto excessOver = [&](const Plane& plane, float gap)
    {
      const float lack = gap - plane.distance;
      return lesser(lack / step, retreat * greater(lack, 0.0F) / clearance) -
        dot(velocity - velocityOf(plane, poses, place), plane.normal);
    };
    constexpr int mostSweeps = 4;
    for (int sweep = 0; sweep < mostSweeps; ++sweep)
    {
      int corrected = 0;
      for (int index = 0; own.has(index); ++index)
      {
        const Plane plane = own.at(index, support);
        if (const float excess = excessOver(plane, wanted); excess > 0)
        {
          velocity = velocity + excess * plane.normal;
          note(plane.group, excess * plane.normal);
          ++corrected;
        }
      }
      if (corrected == 0 || !own.has(1))
      {
        return velocity;
      }
    }
    // A particle that is wedged in is not pressed through a fixed wall.
    for (int index = 0; own.has(index); ++index)
    {
      if (const Plane plane = own.at(index, support); plane.group == kFixedGroup &&
          excessOver(plane, lesser(plane.distance, 0.99F * wanted)) > 1e-3F * retreat)
      {
        return {};
      }
    }
    return velocity;
  }
};

} // namespace spindrift::flow
