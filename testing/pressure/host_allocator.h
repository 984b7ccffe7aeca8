// Linking host_allocator.cpp puts the whole program's operator new, and its malloc, under these.
#pragma once

#include "testing/pressure/fault.h"

#include <cstddef>

namespace spindrift::test
{

/// Every operator new.
extern Fault anyNew;

/// Every operator new and malloc of kLargeBlock bytes or more. VTK's arrays come from malloc, and
/// its own small objects cannot survive a failure.
extern Fault largeBlocks;
constexpr std::size_t kLargeBlock = 4096;

/// What operator new has given out and not got back.
std::int64_t liveAllocations();

} // namespace spindrift::test
