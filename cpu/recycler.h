// Large blocks of host memory, which are kept when they are freed and then handed out again.
//
// Filling a fresh block takes several times as long as filling a used one, because of the page
// faults. A used block is also worth pinning, so that the GPU can copy straight into it.
#pragma once

#include "spindrift/portability.h"

#include <cstddef>

namespace spindrift::cpu
{

/// Uninitialized memory. Throws std::bad_alloc.
SPINDRIFT_EXPORT void* allocateBlock(std::size_t bytes);

/// Takes memory from allocateBlock() or from malloc(), on any thread and at any time.
SPINDRIFT_EXPORT void freeBlock(void* memory) noexcept;

/// Blocks are kept only while an object of this class exists.
class SPINDRIFT_EXPORT Recycling
{
public:
  Recycling() noexcept;
  Recycling(const Recycling&) = delete;
  Recycling& operator=(const Recycling&) = delete;
  ~Recycling();
};

/// The size of the blocks that are kept and not in use.
SPINDRIFT_EXPORT std::size_t idleBytes();

/// Returns the idle blocks to the system.
SPINDRIFT_EXPORT void releaseIdleBlocks() noexcept;

struct Pinning
{
  /// Returns whether it has succeeded.
  bool (*pin)(void* memory, std::size_t bytes) noexcept;
  void (*unpin)(void* memory) noexcept;
};

/// If `address` is in a block that has been used before, pins that block until it is released.
/// Returns whether `address` is in a pinned block.
SPINDRIFT_EXPORT bool pinIfRecycled(const void* address, const Pinning& pinning);

} // namespace spindrift::cpu
