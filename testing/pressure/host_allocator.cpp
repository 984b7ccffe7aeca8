#include "testing/pressure/host_allocator.h"

#include <cstdlib>
#include <new>

namespace spindrift::test
{
namespace
{

std::atomic<std::int64_t> live = 0;

} // namespace

Fault anyNew;
Fault largeBlocks;

std::int64_t liveAllocations()
{
  return live;
}

} // namespace spindrift::test

using spindrift::test::anyNew;
using spindrift::test::kLargeBlock;
using spindrift::test::largeBlocks;
using spindrift::test::live;

#pragma GCC visibility push(default)

// AddressSanitizer has a malloc of its own.
#ifndef __SANITIZE_ADDRESS__
// NOLINTBEGIN(bugprone-reserved-identifier,readability-*): glibc's names
extern "C" void* __libc_malloc(std::size_t);
extern "C" void* __libc_realloc(void*, std::size_t);

extern "C" void* malloc(std::size_t bytes) noexcept
{
  return bytes >= kLargeBlock && largeBlocks.strikes() ? nullptr : __libc_malloc(bytes);
}

/// VTK's arrays grow through this.
extern "C" void* realloc(void* memory, std::size_t bytes) noexcept
{
  return bytes >= kLargeBlock && largeBlocks.strikes() ? nullptr : __libc_realloc(memory, bytes);
}
// NOLINTEND(bugprone-reserved-identifier,readability-*)
#endif

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept
{
#ifdef __SANITIZE_ADDRESS__
  if (bytes >= kLargeBlock && largeBlocks.strikes())
  {
    return nullptr;
  }
#endif
  void* memory = anyNew.strikes() ? nullptr : std::malloc(bytes);
  live += memory != nullptr ? 1 : 0;
  return memory;
}

void* operator new(std::size_t bytes)
{
  void* memory = operator new(bytes, std::nothrow);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new[](std::size_t bytes)
{
  return operator new(bytes);
}

void operator delete(void* memory) noexcept
{
  live -= memory != nullptr ? 1 : 0;
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept
{
  operator delete(memory);
}

void operator delete[](void* memory) noexcept
{
  operator delete(memory);
}

void operator delete[](void* memory, std::size_t /*bytes*/) noexcept
{
  operator delete(memory);
}

#pragma GCC visibility pop
