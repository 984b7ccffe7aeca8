// Compiles a piece of plain C++ once for each width of SIMD vector, and runs the one that fits the
// processor. Highway does that for a whole file, which would not reach an analysis's templates.
#pragma once

#include <cstddef>
#include <type_traits>

namespace spindrift::cpu
{

template <std::size_t Bytes>
using VectorWidth = std::integral_constant<std::size_t, Bytes>;

/// Narrower vectors are used in pairs.
constexpr std::size_t kNarrowestVector = 32;

#if __has_attribute(optimize)
#define SPINDRIFT_FUSING optimize("fp-contract=fast")
#else
#define SPINDRIFT_FUSING
#endif

#ifdef __x86_64__
template <class Body>
__attribute__((flatten, target("avx2"))) void callWithAvx2(const Body& body)
{
  body(VectorWidth<32>());
}

template <class Body>
__attribute__((flatten, target("avx512f,avx512vl,avx512dq,avx512bw"))) void callWithAvx512(
  const Body& body)
{
  body(VectorWidth<64>());
}

template <class Body>
__attribute__((flatten, target("avx2,fma"), SPINDRIFT_FUSING)) void fuseWithAvx2(const Body& body)
{
  body(VectorWidth<32>());
}

template <class Body>
__attribute__((flatten, target("avx512f,avx512vl,avx512dq,avx512bw,fma"), SPINDRIFT_FUSING)) void
fuseWithAvx512(const Body& body)
{
  body(VectorWidth<64>());
}
#endif

/// The width that the functions below choose.
constexpr std::size_t vectorWidthFor([[maybe_unused]] std::size_t bytes)
{
#ifdef __x86_64__
  return bytes > 32 ? 64 : kNarrowestVector;
#else
  return kNarrowestVector;
#endif
}

/// Calls body(width). `bytes` is the result of vectorBytes().
template <class Body>
void withVectorsOf([[maybe_unused]] std::size_t bytes, const Body& body)
{
#ifdef __x86_64__
  if (bytes >= 32)
  {
    bytes == 32 ? callWithAvx2(body) : callWithAvx512(body);
    return;
  }
#endif
  body(VectorWidth<kNarrowestVector>());
}

/// withVectorsOf(), but products may be fused into sums, so the body must not apply the pair rule.
/// It must be always_inline.
template <class Body>
void withFusingVectorsOf([[maybe_unused]] std::size_t bytes, const Body& body)
{
#ifdef __x86_64__
  if (bytes >= 32)
  {
    bytes == 32 ? fuseWithAvx2(body) : fuseWithAvx512(body);
    return;
  }
#endif
  body(VectorWidth<kNarrowestVector>());
}

} // namespace spindrift::cpu
