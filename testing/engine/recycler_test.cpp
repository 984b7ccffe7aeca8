#include "cpu/recycler.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <vector>

namespace spindrift::cpu
{
namespace
{

constexpr std::size_t kBytes = std::size_t{ 8 } << 20U;

int pinned = 0;
constexpr Pinning kCounting{ [](void* /*memory*/, std::size_t /*bytes*/) noexcept
  {
    ++pinned;
    return true;
  },
  [](void* /*memory*/) noexcept { --pinned; } };

TEST(Recycler, KeepsBlocksOnlyWhileAnyoneWantsThem)
{
  freeBlock(allocateBlock(kBytes));
  EXPECT_EQ(idleBytes(), 0U);
  void* outlasting = nullptr;
  {
    const Recycling recycling;
    outlasting = allocateBlock(kBytes);
    freeBlock(allocateBlock(kBytes));
    EXPECT_GE(idleBytes(), kBytes);
  }
  EXPECT_EQ(idleBytes(), 0U);
  freeBlock(outlasting);
  EXPECT_EQ(idleBytes(), 0U);
}

TEST(Recycler, ReusesABlockForASimilarSizeOnly)
{
  const Recycling recycling;
  void* first = allocateBlock(kBytes);
  freeBlock(first);
  for (const std::size_t bytes :
    { kBytes / 2, 2 * kBytes, kBytes + kBytes / 50, kBytes - kBytes / 50 })
  {
    void* next = allocateBlock(bytes);
    EXPECT_EQ(next == first, bytes != kBytes / 2 && bytes != 2 * kBytes) << bytes;
    freeBlock(next);
  }
}

TEST(Recycler, KeepsAtMostTwiceWhatWasInUse)
{
  const Recycling recycling;
  std::size_t bytes = kBytes;
  for (int step = 0; step < 12; ++step, bytes += bytes / 8)
  {
    freeBlock(allocateBlock(bytes));
    EXPECT_LE(idleBytes(), 2 * (bytes + bytes / 8));
  }
  releaseIdleBlocks();
  EXPECT_EQ(idleBytes(), 0U);
}

TEST(Recycler, PinsABlockFromItsSecondUseUntilItIsReleased)
{
  const Recycling recycling;
  for (int use = 0; use < 3; ++use)
  {
    auto* block = static_cast<char*>(allocateBlock(kBytes));
    EXPECT_EQ(pinIfRecycled(block + kBytes - 1, kCounting), use > 0);
    EXPECT_EQ(pinned, use > 0 ? 1 : 0);
    const std::vector<char> foreign(kBytes);
    EXPECT_FALSE(pinIfRecycled(foreign.data(), kCounting));
    freeBlock(block);
  }
  releaseIdleBlocks();
  EXPECT_EQ(pinned, 0);
}

TEST(Recycler, DoesNotKeepMemoryThatIsNotItsOwn)
{
  const Recycling recycling;
#ifdef _WIN32
  freeBlock(std::malloc(kBytes));
#else
  freeBlock(std::aligned_alloc(4096, kBytes));
#endif
  freeBlock(nullptr);
  EXPECT_EQ(idleBytes(), 0U);
}

} // namespace
} // namespace spindrift::cpu
