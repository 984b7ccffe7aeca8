// Macros and helpers that let the same arithmetic compile for the host and for the device.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#ifdef __CUDACC__
#define SPINDRIFT_HD __host__ __device__ __forceinline__
#else
#define SPINDRIFT_HD __attribute__((always_inline)) inline
#endif

// Hints for short loops over small arrays. A GPU keeps such an array in registers only if the loop
// is unrolled, while GCC vectorizes a loop only if it has not unrolled it first.
#if defined(__CUDA_ARCH__)
#define SPINDRIFT_UNROLL _Pragma("unroll")
#define SPINDRIFT_VECTORIZE _Pragma("unroll")
#elif defined(__CUDACC__)
#define SPINDRIFT_UNROLL
#define SPINDRIFT_VECTORIZE
#else
#define SPINDRIFT_UNROLL
#define SPINDRIFT_VECTORIZE _Pragma("GCC unroll 1")
#endif

#define SPINDRIFT_EXPORT __attribute__((visibility("default")))
#define SPINDRIFT_HIDDEN __attribute__((visibility("hidden")))

namespace spindrift
{

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kPi = 3.14159265358979323846;

/// A product that is never fused into a following sum. Host code relies on -ffp-contract=off.
SPINDRIFT_HD double roundedProduct(double a, double b)
{
#ifdef __CUDA_ARCH__
  return __dmul_rn(a, b);
#else
  return a * b;
#endif
}

/// A sum that no product is fused into.
SPINDRIFT_HD float roundedSum(float a, float b)
{
#ifdef __CUDA_ARCH__
  return __fadd_rn(a, b);
#else
  return a + b;
#endif
}

/// a * b + c, always fused on the GPU and never on the CPU, so that it rounds the same way
/// everywhere within a back end.
template <class Real>
SPINDRIFT_HD Real multiplyAdd(Real a, Real b, Real c)
{
#ifdef __CUDA_ARCH__
  return fma(a, b, c);
#else
  return a * b + c;
#endif
}

/// The square root to within two units in the last place.
SPINDRIFT_HD float quickRoot(float value)
{
#ifdef __CUDA_ARCH__
  float root;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(value));
  return root;
#else
  return std::sqrt(value);
#endif
}

SPINDRIFT_HD double quickRoot(double value)
{
  return std::sqrt(value);
}

/// 1 / value to within one unit in the last place.
SPINDRIFT_HD float quickInverse(float value)
{
#ifdef __CUDA_ARCH__
  float inverse;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(value));
  return inverse;
#else
  return 1 / value;
#endif
}

SPINDRIFT_HD double quickInverse(double value)
{
  return 1 / value;
}

/// Truncates a value to an integer, and clamps it to the range from 0 to `most`.
SPINDRIFT_HD std::int32_t clampedWhole(double value, std::int32_t most)
{
#ifdef __CUDA_ARCH__
  return min(max(__double2int_rz(value), 0), most);
#else
  return static_cast<std::int32_t>(value > 0 ? value < most ? value : most : 0);
#endif
}

/// A double's bit pattern. For values that are not negative, it sorts as the values do.
SPINDRIFT_HD std::int64_t bitsOf(double value)
{
  std::int64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

SPINDRIFT_HD int bitCount(std::uint64_t bits)
{
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return __builtin_popcountll(bits);
#endif
}

/// The index of the lowest set bit.
SPINDRIFT_HD int lowestBit(std::uint64_t bits)
{
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

// min and max by value, since device code cannot bind std::min's references to constants.
template <class T>
SPINDRIFT_HD T lesser(T a, T b)
{
  return b < a ? b : a;
}

template <class T>
SPINDRIFT_HD T greater(T a, T b)
{
  return a < b ? b : a;
}

/// The SplitMix64 finalizer (Steele, Lea and Flood 2014), for choosing samples.
SPINDRIFT_HD std::uint64_t scramble(std::uint64_t value)
{
  value += 0x9e3779b97f4a7c15U;
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

} // namespace spindrift
