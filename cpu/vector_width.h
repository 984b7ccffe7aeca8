// Compiles a piece of plain C++ once for each width of SIMD vector, and runs the one that fits the
// processor. Highway does that for a whole file, which would not reach an analysis's templates.
#pragma once

#include <cstddef>
#include <type_traits>

namespace spindrift::cpu
{

template <std::size_t Bytes>
using VectorWidth = std::integral_constant<std::size_t, Bytes>;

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
#endif

/// Calls body(width). `bytes` is the result of vectorBytes(). Narrower vectors are used in pairs,
/// so the width is never below 32 bytes.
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
  body(VectorWidth<32>());
}

} // namespace spindrift::cpu
