// Floating bodies: their motion, and how they push each other and the walls.
#pragma once

#include "core/flow/scene.h"
#include "spindrift/kernels.h"

namespace spindrift::flow
{

/// A force, and its moment about a solid's pivot.
struct Load
{
  Position force{};
  Position moment{};

  SPINDRIFT_HD Load operator+(const Load& other) const
  {
    return { force + other.force, moment + other.moment };
  }

  SPINDRIFT_HD Load operator*(double scale) const { return { scale * force, scale * moment }; }
};

struct BodyState
{
  Position centre{};
  /// The unit quaternion of the rotation since the start.
  double turnScalar = 1;
  Position turnVector{};
  /// These two are half a step behind.
  Position velocity{};
  Position angularMomentum{};
  /// See BodyForces.
  double shellScale = 1;

  SPINDRIFT_HD RigidMap<double> map() const
  {
    const double w = turnScalar;
    const auto [x, y, z] = turnVector;
    return { { { { 1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y) },
               { 2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x) },
               { 2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y) } } },
      centre };
  }

  SPINDRIFT_HD Position spinFrom(const Body& body, const Position& momentum) const
  {
    const RigidMap<double> now = map();
    return now.turn(times(body.inverseInertia, now.turnBack(momentum)));
  }

  SPINDRIFT_HD Pose pose(const Body& body) const
  {
    return Pose::of(map(), velocity, spinFrom(body, angularMomentum));
  }

  /// Turns by a small rotation vector.
  SPINDRIFT_HD void turnBy(const Position& angle)
  {
    const double scalar = turnScalar - dot(angle, turnVector) / 2;
    const Position vector = turnVector + 0.5 * (turnScalar * angle + cross(angle, turnVector));
    const double length = std::sqrt(scalar * scalar + dot(vector, vector));
    turnScalar = scalar / length;
    turnVector = (1 / length) * vector;
  }

  /// The axis of the rotation, times its angle in radians.
  Position rotationVector() const
  {
    const double sine = lengthOf(turnVector);
    return (sine > 0 ? 2 * std::atan2(sine, turnScalar) / sine : 0) * turnVector;
  }
};

/// Where one of a body's balls is pressed into another solid.
struct Touch
{
  /// Away from the other solid.
  Vector normal;
  /// As a fraction of the ball's radius. It is 0 if they do not touch.
  float depth;
  int group;

  /// A body's touches share one blow, and the deepest take most of it.
  SPINDRIFT_HD float weight() const { return depth * depth; }
};

/// Blows are inelastic. Each step takes away a part of the speed at which two solids approach, and
/// of that at which they slide, within Coulomb's friction.
struct Blows
{
  static constexpr double kPartPerStep = 0.3;
  static constexpr double kFriction = 0.5;
  /// The fraction of its radius by which a wholly sunken ball is pushed out in a step.
  static constexpr double kRetreatPerStep = 0.1;

  /// A body's own weight presses no ball in so deep.
  static constexpr float kSqueezed = 0.3F;

  const Body* bodies;
  const Pose* poses;
  double step;

  /// Whether the other solid is a body, and no heavier.
  SPINDRIFT_HD bool outweighs(int group, int other) const
  {
    return other >= kFirstBodyGroup &&
      bodies[group - kFirstBodyGroup].inertialMass >= bodies[other - kFirstBodyGroup].inertialMass;
  }

  /// The force on the body of `group`, if this were its only touch. A body that `isBacked` gives
  /// way no more than a wall does.
  SPINDRIFT_HD Position forceOf(
    int group, const Touch& touch, const Vector& place, double ballRadius, bool isBacked) const
  {
    const auto massAlong = [&](const Position& direction)
    {
      return 1 /
        (yieldOf(group, place, direction) +
          (isBacked ? 0 : yieldOf(touch.group, place, direction)));
    };
    const Position normal = widened(touch.normal);
    const Position velocity =
      widened(poses[group].velocityAt(place) - poses[touch.group].velocityAt(place));
    const double parting = dot(velocity, normal);
    const double retreat = kRetreatPerStep * ballRadius * power<3>(touch.depth) / step;
    const double push = kPartPerStep / step * massAlong(normal) * greater(retreat - parting, 0.0);
    const Position sliding = velocity - parting * normal;
    const double speed = lengthOf(sliding);
    if (!(speed > 0))
    {
      return push * normal;
    }
    const Position along = (1 / speed) * sliding;
    return push * normal -
      lesser(kFriction * push, kPartPerStep / step * massAlong(along) * speed) * along;
  }

private:
  /// The acceleration that a unit of force gives its own place.
  SPINDRIFT_HD double yieldOf(int group, const Vector& place, const Position& direction) const
  {
    if (group < kFirstBodyGroup)
    {
      return 0;
    }
    const Body& body = bodies[group - kFirstBodyGroup];
    const Position moment =
      widened(poses[group].turnBack(cross(place - poses[group].origin, rounded(direction))));
    return 1 / body.inertialMass + dot(moment, times(body.inverseInertia, moment));
  }
};

} // namespace spindrift::flow
