// Integers that threads share, on the host or the device. None of these orders other accesses.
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

/// A value that it has held, perhaps long ago.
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

} // namespace spindrift
