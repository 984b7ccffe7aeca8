// Relaxed atomics on integers, for the host and the device. They do not order other accesses.
#pragma once

#include "spindrift/portability.h"

namespace spindrift
{

template <class T>
SPINDRIFT_HD T loadRelaxed(const T* shared)
{
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile T*>(shared);
#else
  return __atomic_load_n(shared, __ATOMIC_RELAXED);
#endif
}

/// A load that may hit a cache, and so return an outdated value.
template <class T>
SPINDRIFT_HD T loadCached(const T* shared)
{
#ifdef __CUDA_ARCH__
  return __ldca(shared);
#else
  return loadRelaxed(shared);
#endif
}

template <class T>
SPINDRIFT_HD void storeRelaxed(T* shared, T value)
{
#ifdef __CUDA_ARCH__
  *static_cast<volatile T*>(shared) = value;
#else
  __atomic_store_n(shared, value, __ATOMIC_RELAXED);
#endif
}

template <class T>
SPINDRIFT_HD bool replaceIfEqual(T* shared, T expected, T value)
{
#ifdef __CUDA_ARCH__
  return atomicCAS(shared, expected, value) == expected;
#else
  return __atomic_compare_exchange_n(
    shared, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
#endif
}

/// Returns the value before.
SPINDRIFT_HD std::int64_t addAtomically(std::int64_t* shared, std::int64_t value)
{
#ifdef __CUDA_ARCH__
  return static_cast<std::int64_t>(atomicAdd(
    reinterpret_cast<unsigned long long*>(shared), static_cast<unsigned long long>(value)));
#else
  return __atomic_fetch_add(shared, value, __ATOMIC_RELAXED);
#endif
}

SPINDRIFT_HD void setBitsAtomically(std::uint32_t* shared, std::uint32_t bits)
{
#ifdef __CUDA_ARCH__
  atomicOr(shared, bits);
#else
  __atomic_fetch_or(shared, bits, __ATOMIC_RELAXED);
#endif
}

namespace cpu
{
/// The calling thread's index within the engine's parallel loop. It is `__thread` because
/// `thread_local` would cost a function call at each use from another file.
extern SPINDRIFT_EXPORT __thread unsigned workerIndex;
} // namespace cpu

/// The index of the copy of a reduction that the calling thread adds to. On the CPU, each thread
/// has its own copy.
SPINDRIFT_HD unsigned copyOfThread([[maybe_unused]] unsigned copies)
{
#ifdef __CUDA_ARCH__
  return blockIdx.x % copies;
#else
  return cpu::workerIndex;
#endif
}

/// Adds to a word in the copy that copyOfThread() has chosen.
SPINDRIFT_HD void addToCopy(std::int64_t* word, std::int64_t value)
{
#ifdef __CUDA_ARCH__
  addAtomically(word, value);
#else
  *word += value;
#endif
}

} // namespace spindrift
