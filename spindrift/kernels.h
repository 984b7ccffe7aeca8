// SPH kernels: W(r, H) = normalization(kernel, dimension) / H^dimension * shape(r / H).
// See Dehnen and Aly (2012), table 1; Poly6 is from Mueller, Charypar and Gross (2003).
#pragma once

#include "parameters.h"
#include "portability.h"

#include <type_traits>

namespace spindrift
{

constexpr int kKernelCount = 7;

/// The volume of a ball of radius 1.
constexpr double unitBall(int dimension)
{
  return dimension == 1 ? 2 : dimension == 2 ? kPi : 4 * kPi / 3;
}

template <int Exponent, class Real>
SPINDRIFT_HD Real power(Real base)
{
  if constexpr (Exponent == 1)
  {
    return base;
  }
  else
  {
    const Real half = power<Exponent / 2>(base);
    return Exponent % 2 == 0 ? half * half : half * half * base;
  }
}

template <int Exponent, class Real>
SPINDRIFT_HD Real clippedPower(Real base)
{
  return power<Exponent>(greater(base, Real(0)));
}

/// The kernel's shape at a squared distance within the support. Rounding may put u = r / H slightly
/// above 1, so odd powers are clipped at 0. Even powers are harmless there.
template <Kernel Shape, class Real>
SPINDRIFT_HD Real kernelShape(Real squaredDistance, Real inverseSupport)
{
  if constexpr (Shape == Kernel::Poly6)
  {
    return clippedPower<3>(1 - squaredDistance * (inverseSupport * inverseSupport));
  }
  else
  {
    const Real u = quickRoot(squaredDistance) * inverseSupport;
    if constexpr (Shape == Kernel::CubicSpline)
    {
      return clippedPower<3>(1 - u) - 4 * clippedPower<3>(Real(0.5) - u);
    }
    else if constexpr (Shape == Kernel::QuarticSpline)
    {
      return power<4>(1 - u) - 5 * clippedPower<4>(Real(0.6) - u) +
        10 * clippedPower<4>(Real(0.2) - u);
    }
    else if constexpr (Shape == Kernel::QuinticSpline)
    {
      return clippedPower<5>(1 - u) - 6 * clippedPower<5>(Real(2.0 / 3) - u) +
        15 * clippedPower<5>(Real(1.0 / 3) - u);
    }
    else if constexpr (Shape == Kernel::WendlandC2)
    {
      return power<4>(1 - u) * (1 + 4 * u);
    }
    else if constexpr (Shape == Kernel::WendlandC4)
    {
      return power<6>(1 - u) * (1 + u * (6 + u * Real(35.0 / 3)));
    }
    else
    {
      static_assert(Shape == Kernel::WendlandC6);
      return power<8>(1 - u) * (1 + u * (8 + u * (25 + u * 32)));
    }
  }
}

/// kernelShape() for a kernel that is chosen at run time. All threads take the same branch.
template <class Real>
SPINDRIFT_HD Real kernelShape(Kernel kernel, Real squaredDistance, Real inverseSupport)
{
  switch (kernel)
  {
    case Kernel::CubicSpline:
      return kernelShape<Kernel::CubicSpline>(squaredDistance, inverseSupport);
    case Kernel::QuarticSpline:
      return kernelShape<Kernel::QuarticSpline>(squaredDistance, inverseSupport);
    case Kernel::QuinticSpline:
      return kernelShape<Kernel::QuinticSpline>(squaredDistance, inverseSupport);
    case Kernel::WendlandC2:
      return kernelShape<Kernel::WendlandC2>(squaredDistance, inverseSupport);
    case Kernel::WendlandC4:
      return kernelShape<Kernel::WendlandC4>(squaredDistance, inverseSupport);
    case Kernel::WendlandC6:
      return kernelShape<Kernel::WendlandC6>(squaredDistance, inverseSupport);
    default:
      return kernelShape<Kernel::Poly6>(squaredDistance, inverseSupport);
  }
}

/// Minus the shape's derivative, for u from 0 to 1.
template <class Real>
SPINDRIFT_HD Real kernelSlope(Kernel kernel, Real u)
{
  switch (kernel)
  {
    case Kernel::CubicSpline:
      return 3 * power<2>(1 - u) - 12 * clippedPower<2>(Real(0.5) - u);
    case Kernel::QuarticSpline:
      return 4 * power<3>(1 - u) - 20 * clippedPower<3>(Real(0.6) - u) +
        40 * clippedPower<3>(Real(0.2) - u);
    case Kernel::QuinticSpline:
      return 5 * power<4>(1 - u) - 30 * clippedPower<4>(Real(2.0 / 3) - u) +
        75 * clippedPower<4>(Real(1.0 / 3) - u);
    case Kernel::WendlandC2:
      return 20 * u * power<3>(1 - u);
    case Kernel::WendlandC4:
      return Real(56.0 / 3) * u * power<5>(1 - u) * (1 + 5 * u);
    case Kernel::WendlandC6:
      return 22 * u * power<7>(1 - u) * (1 + u * (7 + u * 16));
    default:
      return 6 * u * power<2>(1 - u * u);
  }
}

inline double kernelNormalization(Kernel kernel, int dimension)
{
  constexpr std::array<std::array<double, 3>, kKernelCount> factors{ {
    { 8.0 / 3, 80 / (7 * kPi), 16 / kPi },
    { 3125.0 / 768, 46875 / (2398 * kPi), 15625 / (512 * kPi) },
    { 243.0 / 40, 15309 / (478 * kPi), 2187 / (40 * kPi) },
    { 3.0 / 2, 7 / kPi, 21 / (2 * kPi) },
    { 27.0 / 16, 9 / kPi, 495 / (32 * kPi) },
    { 15.0 / 8, 78 / (7 * kPi), 1365 / (64 * kPi) },
    { 35.0 / 32, 4 / kPi, 315 / (64 * kPi) },
  } };
  return factors.at(static_cast<std::size_t>(kernel)).at(static_cast<std::size_t>(dimension - 1));
}

/// Calls `use` with the kernel as a std::integral_constant.
template <int Index = 0, class Use>
void withKernel(Kernel kernel, const Use& use)
{
  if (static_cast<int>(kernel) == Index)
  {
    use(std::integral_constant<Kernel, static_cast<Kernel>(Index)>{});
  }
  else if constexpr (Index + 1 < kKernelCount)
  {
    withKernel<Index + 1>(kernel, use);
  }
}

} // namespace spindrift
