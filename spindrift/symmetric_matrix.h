#pragma once

#include "detail/cloud_view.h"

namespace spindrift
{

SPINDRIFT_HD double dot(const Position& a, const Position& b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// sum += scale * vector
SPINDRIFT_HD void accumulate(Position& sum, double scale, const Position& vector)
{
  sum = { sum[0] + scale * vector[0], sum[1] + scale * vector[1], sum[2] + scale * vector[2] };
}

template <class Real>
SPINDRIFT_HD Position scaled(const std::array<Real, 3>& vector, double scale)
{
  return { scale * vector[0], scale * vector[1], scale * vector[2] };
}

inline Position cross(const Position& a, const Position& b)
{
  return { a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0] };
}

inline Position unit(const Position& vector)
{
  return scaled(vector, 1 / std::sqrt(dot(vector, vector)));
}

/// The unit vector of the axis that is most nearly at right angles to a vector.
inline Position axisMostAcross(const Position& vector)
{
  const double x = std::fabs(vector[0]);
  const double y = std::fabs(vector[1]);
  const double z = std::fabs(vector[2]);
  return x <= y && x <= z ? Position{ 1, 0, 0 }
    : y <= z              ? Position{ 0, 1, 0 }
                          : Position{ 0, 0, 1 };
}

struct SymmetricMatrix
{
  Position diagonal;
  /// The off-diagonal entries yz, xz and xy: entry k lies in neither row k nor column k.
  Position opposite;

  SPINDRIFT_HD void addOuterProduct(double weight, const Position& r)
  {
    accumulate(diagonal, weight, { r[0] * r[0], r[1] * r[1], r[2] * r[2] });
    accumulate(opposite, weight, { r[1] * r[2], r[0] * r[2], r[0] * r[1] });
  }
};

/// Eigenvalues and eigenvectors by Jacobi rotations, which keep small eigenvalues accurate. The
/// values are not sorted.
struct Eigensystem
{
  SPINDRIFT_HD explicit Eigensystem(const SymmetricMatrix& matrix)
    : values(matrix.diagonal)
    , vectors{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } }
  {
    constexpr int mostSweeps = 8;
    Position opposite = matrix.opposite;
    const double negligible = 1e-34 * dot(values, values);
    for (int sweep = 0; sweep < mostSweeps && dot(opposite, opposite) > negligible; ++sweep)
    {
      rotate<0, 1, 2>(opposite);
      rotate<0, 2, 1>(opposite);
      rotate<1, 2, 0>(opposite);
    }
  }

  /// The largest eigenvalue for `place` 0, the middle one for 1, and the smallest for 2.
  SPINDRIFT_HD double valueInPlace(int place) const
  {
    const double lower = lesser(values[0], values[1]);
    const double upper = greater(values[0], values[1]);
    return place == 0 ? greater(upper, values[2])
      : place == 1    ? greater(lower, lesser(upper, values[2]))
                      : lesser(lower, values[2]);
  }

  Position values;
  std::array<Position, 3> vectors;

private:
  /// Makes the entry (P, Q) zero.
  template <std::size_t P, std::size_t Q, std::size_t Other>
  SPINDRIFT_HD void rotate(Position& opposite)
  {
    const double entry = opposite[Other];
    const double half = (values[Q] - values[P]) / 2;
    const double length = std::fabs(half) + std::sqrt(half * half + entry * entry);
    if (length == 0)
    {
      return;
    }
    const double tangent = (half < 0 ? -entry : entry) / length;
    const double cosine = 1 / std::sqrt(1 + tangent * tangent);
    const double sine = tangent * cosine;
    values[P] -= tangent * entry;
    values[Q] += tangent * entry;
    const double withP = opposite[Q];
    const double withQ = opposite[P];
    opposite[Other] = 0;
    opposite[Q] = cosine * withP - sine * withQ;
    opposite[P] = sine * withP + cosine * withQ;
    const Position p = vectors[P];
    vectors[P] = scaled(p, cosine);
    accumulate(vectors[P], -sine, vectors[Q]);
    vectors[Q] = scaled(vectors[Q], cosine);
    accumulate(vectors[Q], sine, p);
  }
};

} // namespace spindrift
