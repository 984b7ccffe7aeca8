// A kernel as a grid sees it, for a mass of 1 and a support radius of 1. On a picture, that is a
// ball's kernel integrated along the line of sight, or a disc's kernel itself.
#pragma once

#include "spindrift/kernels.h"

namespace spindrift::projection
{

/// multiplyAdd(), but fused on the CPU too if `Fused` is set.
template <bool Fused>
SPINDRIFT_HD float multiplyAddWith(float a, float b, float c)
{
  return Fused ? std::fma(a, b, c) : multiplyAdd(a, b, c);
}

/// The profile, up to a factor, as (t^2 p(t))^2, where t = 1 - r^2 and p is a polynomial. This form
/// needs no root and no table, is never negative, and meets the edge so smoothly that its samples
/// on a fine grid add up to its integral.
struct FittedProfile
{
  static constexpr int kTerms = 6;

  template <bool Fused = false>
  SPINDRIFT_HD float at(float t) const
  {
    // Estrin's scheme has half the latency of Horner's, and only the last factor needs clipping.
    const float squared = t * t;
    const auto pairAt = [&](int term)
    { return multiplyAddWith<Fused>(terms[term + 1], t, terms[term]); };
    const float upper = multiplyAddWith<Fused>(pairAt(4), squared, pairAt(2));
    const float polynomial = multiplyAddWith<Fused>(upper, squared, pairAt(0));
    return power<2>(polynomial * (t > 0 ? squared : 0));
  }

  std::array<float, kTerms> terms;
  /// Over the unit ball.
  float integral;
  /// The variance of the mass along one axis.
  double variance;
};

/// The intervals along each axis of Profile::cumulative.
constexpr int tableSteps(int axes)
{
  return axes == 2 ? 64 : 32;
}

struct Profile
{
  /// `dimension` is the kernel's, and `axes` the grid's.
  Profile(Kernel kernel, int dimension, int axes);

  FittedProfile fitted;
  /// The mass in the box between the centre and each node of a grid that covers the positive
  /// quadrant or octant. The first axis runs fastest.
  std::vector<double> cumulative;
};

} // namespace spindrift::projection
