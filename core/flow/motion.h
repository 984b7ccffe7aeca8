// Kick-drift-kick time integration, with one evaluation of the rates per step.
#pragma once

#include "core/flow/equations.h"
#include "core/flow/guard.h"
#include "core/flow/ledger.h"

namespace spindrift::flow
{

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

/// Water that has fallen out of the scene or is crushed is kept at one place below it, and is never
/// a query.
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
  Ledger ledger;
  float particleMass;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const Vector position = particles.positions[id];
    if (abyss.holds(position))
    {
      return;
    }
    const Field rate = rates[id];
    const float leastPressure = -(guard.rooms[id] < 1 ? suctionAtWalls : suctionElsewhere);
    const Field before = particles.fields[id];
    Field field = before.after(kick, rate);
    field.pressure = greater(field.pressure, leastPressure);
    const Vector wanted = kept * field.velocity;
    const Guard::Move move = guard.allowed(id, position, before.velocity, wanted, step,
      [&](int group, const Vector& change)
      {
        // A body that pushed water aside for free would propel itself.
        if (group >= kFirstBodyGroup)
        {
          const float mass = particleMass * FluidRates::inertiaOf(guard.rooms[id]);
          ledger.addForce(ledger.solidOf(group), Ledger::kReaction, widened(-mass / kick * change),
            position - guard.poses[group].origin);
        }
      });
    field.velocity = move.velocity;
    if (dot(move.extrusion, move.extrusion) > 0)
    {
      // It gives way, and so is not compressed.
      field.pressure = lesser(field.pressure, before.pressure);
    }
    const Vector way = step * field.velocity + particles.remainders[id] + move.extrusion;
    const Vector target = position + way;
    particles.positions[id] = move.isCrushed || abyss.holds(target) ? abyss.bottom : target;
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
    const Field before = particles.fields[id];
    Field field = before.after(lag, rates[id]);
    field.velocity = lag > 0
      ? guard.allowed(id, particles.positions[id], before.velocity, field.velocity, 2 * lag)
          .velocity
      : field.velocity;
    return field;
  }
};

} // namespace spindrift::flow
