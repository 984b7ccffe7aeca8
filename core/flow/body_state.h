// Where a floating body is, and how it moves.
#pragma once

#include "core/flow/scene.h"
#include "spindrift/kernels.h"

namespace spindrift::flow
{

struct BodyState
{
  Position centre{};
  /// The unit quaternion of the rotation since the start.
  double turnScalar = 1;
  Position turnVector{};
  /// These two are half a step behind. The second is with the Body::inertialMass.
  Position velocity{};
  Position angularMomentum{};
  /// See floating_bodies.cpp.
  double shellScale = 1;

  RigidMap<double> map() const
  {
    const double w = turnScalar;
    const auto [x, y, z] = turnVector;
    return { { { { 1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y) },
               { 2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x) },
               { 2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y) } } },
      centre };
  }

  /// In the scene's axes.
  MatrixOf<double> inverseInertiaOf(const Body& body) const
  {
    const RigidMap<double> now = map();
    const auto row = [&](std::size_t axis)
    { return now.turn(times(body.inverseInertia, now.rotation[axis])); };
    return { row(0), row(1), row(2) };
  }

  /// Turns by a small rotation vector.
  void turnBy(const Position& angle)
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

} // namespace spindrift::flow
