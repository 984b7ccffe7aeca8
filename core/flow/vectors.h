// Three-dimensional arithmetic for the solver, in float and in double.
#pragma once

#include "spindrift/detail/cloud_view.h"

namespace spindrift::flow
{

template <class Real>
using VectorOf = std::array<Real, 3>;

/// By rows.
template <class Real>
using MatrixOf = std::array<VectorOf<Real>, 3>;

using Vector = VectorOf<float>;

template <class Real>
SPINDRIFT_HD VectorOf<Real> operator+(const VectorOf<Real>& a, const VectorOf<Real>& b)
{
  return { a[0] + b[0], a[1] + b[1], a[2] + b[2] };
}

template <class Real>
SPINDRIFT_HD VectorOf<Real> operator-(const VectorOf<Real>& a, const VectorOf<Real>& b)
{
  return { a[0] - b[0], a[1] - b[1], a[2] - b[2] };
}

template <class Real>
SPINDRIFT_HD VectorOf<Real> operator*(
  typename VectorOf<Real>::value_type scale, const VectorOf<Real>& a)
{
  return { scale * a[0], scale * a[1], scale * a[2] };
}

template <class Real>
SPINDRIFT_HD Real dot(const VectorOf<Real>& a, const VectorOf<Real>& b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <class Real>
SPINDRIFT_HD VectorOf<Real> cross(const VectorOf<Real>& a, const VectorOf<Real>& b)
{
  return { a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0] };
}

template <class Real>
SPINDRIFT_HD Real lengthOf(const VectorOf<Real>& a)
{
  return quickRoot(dot(a, a));
}

template <class Real>
SPINDRIFT_HD VectorOf<Real> unitOf(const VectorOf<Real>& a)
{
  const Real length = lengthOf(a);
  return { a[0] / length, a[1] / length, a[2] / length };
}

template <class Real>
SPINDRIFT_HD Real clamped(Real value, Real least, Real most)
{
  return lesser(greater(value, least), most);
}

/// For a value of at most 1. The GPU does this as part of the operation that gives the value.
SPINDRIFT_HD float cutAtZero(float value)
{
#ifdef __CUDA_ARCH__
  return __saturatef(value);
#else
  return greater(value, 0.0F);
#endif
}

SPINDRIFT_HD Vector rounded(const Position& a)
{
  return { static_cast<float>(a[0]), static_cast<float>(a[1]), static_cast<float>(a[2]) };
}

SPINDRIFT_HD Position widened(const Vector& a)
{
  return { a[0], a[1], a[2] };
}

template <class Real>
SPINDRIFT_HD VectorOf<Real> times(const MatrixOf<Real>& matrix, const VectorOf<Real>& a)
{
  return { dot(matrix[0], a), dot(matrix[1], a), dot(matrix[2], a) };
}

template <class Real>
SPINDRIFT_HD VectorOf<Real> transposeTimes(const MatrixOf<Real>& matrix, const VectorOf<Real>& a)
{
  return a[0] * matrix[0] + a[1] * matrix[1] + a[2] * matrix[2];
}

SPINDRIFT_HD MatrixOf<double> inverseOfSymmetric(const MatrixOf<double>& matrix)
{
  const auto& [x, y, z] = matrix;
  const double scale = 1 / dot(x, cross(y, z));
  return { scale * cross(y, z), scale * cross(z, x), scale * cross(x, y) };
}

/// A rotation, and then a translation.
template <class Real>
struct RigidMap
{
  MatrixOf<Real> rotation{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  VectorOf<Real> origin{};

  SPINDRIFT_HD VectorOf<Real> turn(const VectorOf<Real>& a) const { return times(rotation, a); }

  SPINDRIFT_HD VectorOf<Real> turnBack(const VectorOf<Real>& a) const
  {
    return transposeTimes(rotation, a);
  }

  SPINDRIFT_HD VectorOf<Real> move(const VectorOf<Real>& a) const { return turn(a) + origin; }

  SPINDRIFT_HD VectorOf<Real> moveBack(const VectorOf<Real>& a) const
  {
    return turnBack(a - origin);
  }

  /// The map that applies `first`, and then this one.
  RigidMap after(const RigidMap& first) const
  {
    return { { first.turnBack(rotation[0]), first.turnBack(rotation[1]),
               first.turnBack(rotation[2]) },
      move(first.origin) };
  }

  RigidMap inverse() const
  {
    return { { turn({ 1, 0, 0 }), turn({ 0, 1, 0 }), turn({ 0, 0, 1 }) }, moveBack({}) };
  }
};

/// Where a rigid group of surfaces is, and how it moves.
struct Pose : RigidMap<float>
{
  Vector velocity{};
  Vector spin{};

  SPINDRIFT_HD static Pose of(
    const RigidMap<double>& map, const Position& velocity = {}, const Position& spin = {})
  {
    return { { { rounded(map.rotation[0]), rounded(map.rotation[1]), rounded(map.rotation[2]) },
               rounded(map.origin) },
      rounded(velocity), rounded(spin) };
  }

  SPINDRIFT_HD Vector velocityAt(const Vector& place) const
  {
    return velocity + cross(spin, place - origin);
  }
};

} // namespace spindrift::flow
