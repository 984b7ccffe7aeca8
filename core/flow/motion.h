// Kick-drift-kick time integration, with one evaluation of the rates per step.
#pragma once

#include "core/flow/equations.h"

namespace spindrift::flow
{

/// Walls push only on water that is under pressure, so lone drops and thin sheets would pass them.
/// The guard keeps every particle its clearance away from its planes.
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
  bool hasGround;

  /// The nearest velocity with which the particle may take a step.
  SPINDRIFT_HD Vector allowed(
    std::size_t id, const Vector& place, Vector velocity, float step) const
  {
    if (!(rooms[id] < 1))
    {
      return velocity;
    }
    const PackedPlanes own = planes[id];
    velocity = keptClear(own, place, velocity, step);
    return hasGround ? shortened(own, velocity, step) : velocity;
  }

private:
  /// Of the Ground's facets a particle knows only the nearest. So it must not get as far as that
  /// one is, in any direction.
  SPINDRIFT_HD Vector shortened(const PackedPlanes& own, const Vector& velocity, float step) const
  {
    float free = support;
    for (int index = 0; own.has(index); ++index)
    {
      const Plane plane = own.at(index, support);
      free = plane.group == kFixedGroup ? lesser(free, plane.distance) : free;
    }
    const float most = greater(free / 2, 1e-3F * clearance) / step;
    const float speed = lengthOf(velocity);
    return speed > most ? most / speed * velocity : velocity;
  }

  SPINDRIFT_HD Vector keptClear(
    const PackedPlanes& own, const Vector& place, Vector velocity, float step) const
  {
    // How much too fast the particle approaches a plane, if it is to end at least `gap` away.
    const auto excessOver = [&](const Plane& plane, float gap)
    {
      const Vector wall = poses[plane.group].velocityAt(place - plane.distance * plane.normal);
      const float lack = gap - plane.distance;
      return lesser(lack / step, retreat * greater(lack, 0.0F) / clearance) -
        dot(velocity - wall, plane.normal);
    };
    const float wanted = clearanceAmong(own);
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
          ++corrected;
        }
      }
      if (corrected == 0 || !own.has(1))
      {
        return velocity;
      }
    }
    // The particle is wedged in. It slides out along the ground, which has the first plane.
    if (const Plane first = own.at(0, support); hasGround && first.group == kFixedGroup)
    {
      velocity =
        velocity + greater(excessOver(first, lesser(first.distance, wanted)), 0.0F) * first.normal;
    }
    // If it is being crushed, it is not pressed through a fixed wall.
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

  SPINDRIFT_HD float clearanceAmong(const PackedPlanes& own) const
  {
    float facing = 0;
    for (int index = 1; own.has(index); ++index)
    {
      for (int other = 0; other < index; ++other)
      {
        const Plane first = own.at(other, support);
        const Plane second = own.at(index, support);
        facing = greater(first.distance, second.distance) < 2 * clearance
          ? greater(facing, -dot(first.normal, second.normal))
          : facing;
      }
    }
    return clearance * (1 + (kWedgeClearance - 1) * lesser(2 * facing, 1.0F));
  }
};

/// The water's complete state, for each particle in the order of the ids.
struct Particles
{
  Vector* positions;
  /// The displacement that rounding has not yet added to the positions. Without it, slow water
  /// would not move at all.
  Vector* remainders;
  /// The velocities and pressures, half a step behind the positions.
  Field* fields;
  /// The fields extrapolated forward from `fields`. The rates are evaluated on these.
  Field* predicted;
};

/// Water that has fallen out of the scene is kept at one place below it, and is never a query.
struct Abyss
{
  std::size_t up;
  float top;
  Vector bottom;

  SPINDRIFT_HD bool holds(const Vector& place) const
  {
    return (up == 1 ? place[1] : place[2]) < top;
  }
};

/// The second kick of the last step, and the first kick and the drift of the next.
struct Advance
{
  Particles particles;
  const Field* rates;
  Guard guard;
  Abyss abyss;
  /// How far each particle can still go before a fixed wall may be in its reach.
  float* leeways;
  float kick;
  float step;
  /// The fraction of its velocity that a particle keeps. It is 1 unless the water is settling.
  float kept;
  /// Under more suction the water tears. Air enters sooner along a wall: without that, a jet that
  /// leaves an edge would cling to it.
  float suctionAtWalls;
  float suctionElsewhere;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const Vector position = particles.positions[id];
    if (abyss.holds(position))
    {
      return;
    }
    const Field rate = rates[id];
    const float leastPressure = -(guard.rooms[id] < 1 ? suctionAtWalls : suctionElsewhere);
    Field field = particles.fields[id].after(kick, rate);
    field.pressure = greater(field.pressure, leastPressure);
    const Vector wanted = kept * field.velocity;
    field.velocity = guard.allowed(id, position, wanted, step);
    const Vector way = step * field.velocity + particles.remainders[id];
    const Vector target = position + way;
    particles.positions[id] = abyss.holds(target) ? abyss.bottom : target;
    particles.remainders[id] = way - (target - position);
    particles.fields[id] = field;
    leeways[id] -= lengthOf(target - position);
    // The pressure is extrapolated half a step further than the velocity. That damps sound, as a
    // bulk viscosity would, and leaves incompressible flow alone. Otherwise the extrapolation would
    // amplify the fastest waves.
    const Vector guarded = field.velocity - wanted;
    const bool isFree = dot(guarded, guarded) == 0;
    particles.predicted[id] = { field.velocity + (isFree ? step / 2 : 0) * rate.velocity,
      greater(field.pressure + step * rate.pressure, leastPressure) };
  }
};

/// The fields at the time of the positions.
struct PresentField
{
  Particles particles;
  const Field* rates;
  Guard guard;
  float lag;

  SPINDRIFT_HD Field operator()(std::size_t id) const
  {
    Field field = particles.fields[id].after(lag, rates[id]);
    field.velocity = lag > 0 ? guard.allowed(id, particles.positions[id], field.velocity, 2 * lag)
                             : field.velocity;
    return field;
  }
};

} // namespace spindrift::flow
