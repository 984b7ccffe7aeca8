// Kick-drift-kick time integration, with one evaluation of the rates per step.
#pragma once

#include "core/flow/equations.h"

namespace spindrift::flow
{

/// xmin, xmax, ymin, ymax, zmin, zmax.
using SolidBox = std::array<float, 6>;

/// Wall particles push only on water that is under pressure, so lone drops and thin sheets would
/// pass between them. A collision test against the solid surfaces stops that water.
struct Solids
{
  /// The tank's interior, with its top at infinity.
  SolidBox tank;
  const SolidBox* obstacles;
  std::size_t obstacleCount;

  /// Whether the way is free from `from` to the coordinate `to` along one axis.
  template <std::size_t Axis>
  SPINDRIFT_HD bool allow(const Vector& from, float to) const
  {
    bool free = to > tank[2 * Axis] && to < tank[2 * Axis + 1];
    Vector lower = from;
    Vector upper = from;
    lower[Axis] = lesser(from[Axis], to);
    upper[Axis] = greater(from[Axis], to);
    for (std::size_t index = 0; index < obstacleCount; ++index)
    {
      const SolidBox& box = obstacles[index];
      free = free &&
        (upper[0] < box[0] || lower[0] > box[1] || upper[1] < box[2] || lower[1] > box[3] ||
          upper[2] < box[4] || lower[2] > box[5]);
    }
    return free;
  }
};

/// The solver's complete state, for each fluid particle in the order of the ids.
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

/// The second kick of the last step, and the first kick and the drift of the next.
struct Advance
{
  Particles particles;
  const Field* rates;
  Solids solids;
  float kick;
  float step;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const Field rate = rates[id];
    Field field = particles.fields[id].after(kick, rate);
    Vector position = particles.positions[id];
    Vector remainder = particles.remainders[id];
    drift<0>(position, remainder, field.velocity);
    drift<1>(position, remainder, field.velocity);
    drift<2>(position, remainder, field.velocity);
    particles.positions[id] = position;
    particles.remainders[id] = remainder;
    particles.fields[id] = field;
    // The pressure is extrapolated half a step further than the velocity. That damps sound, as a
    // bulk viscosity would, and leaves incompressible flow alone. Otherwise the extrapolation would
    // amplify the fastest waves.
    particles.predicted[id] = { addScaled(field.velocity, step / 2, rate.velocity),
      field.pressure + step * rate.pressure };
  }

private:
  template <std::size_t Axis>
  SPINDRIFT_HD void drift(Vector& position, Vector& remainder, Vector& velocity) const
  {
    const float distance = step * velocity[Axis] + remainder[Axis];
    const float target = position[Axis] + distance;
    if (solids.allow<Axis>(position, target))
    {
      remainder[Axis] = distance - (target - position[Axis]);
      position[Axis] = target;
    }
    else
    {
      remainder[Axis] = velocity[Axis] = 0;
    }
  }
};

/// The fields at the time of the positions.
struct PresentField
{
  const Field* fields;
  const Field* rates;
  float lag;

  SPINDRIFT_HD Field operator()(std::size_t id) const { return fields[id].after(lag, rates[id]); }
};

} // namespace spindrift::flow
