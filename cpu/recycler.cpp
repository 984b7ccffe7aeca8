#include "cpu/recycler.h"

#include "cpu/buffer.h"
#include "cpu/free_memory.h"
#include "cpu/tuning.h"
#include "platform/system.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <tuple>
#include <utility>

namespace spindrift::cpu
{
namespace
{

using Clock = std::chrono::steady_clock;

/// Blocks are whole pages, so that pinning one leaves the memory around it alone.
constexpr std::size_t kPage = 4096;

struct Block
{
  std::unique_ptr<void, decltype(&std::free)> allocation{ nullptr, &std::free };
  std::size_t bytes = 0;
  bool isWorthPinning = false;
  /// Null unless the block is pinned.
  void (*unpin)(void*) noexcept = nullptr;
  Clock::time_point idleSince;
};

/// By address.
using Blocks = std::map<const void*, Block>;

/// Lets the system take an idle block's pages for other programs, if it runs short.
void offerPages(void* memory, const Block& block)
{
  if (block.bytes >= tuning::kIdleBytesAlwaysAllowed && block.unpin == nullptr)
  {
    platform::advise(platform::PageAdvice::MayTake, memory, block.bytes);
  }
}

/// 0 if it cannot be found out. freeBlock() must not throw.
double freeBytesOrNone() noexcept
try
{
  return freeHostBytes();
}
catch (const std::exception&)
{
  return 0;
}

class Recycler
{
public:
  /// It is never destroyed, since arrays may be freed while the program ends.
  static Recycler& instance()
  {
    alignas(Recycler) static std::array<std::byte, sizeof(Recycler)> storage;
    static auto* recycler = new (storage.data()) Recycler;
    return *recycler;
  }

  void* take(std::size_t bytes)
  {
    const std::lock_guard lock(mutex_);
    const auto idle = idleBlockFor(bytes);
    const auto block = idle != idle_.end() ? reuse(idle) : addBlock(bytes);
    usedBytes_ += block->second.bytes;
    peakBytes_ = std::max(peakBytes_, usedBytes_);
    return const_cast<void*>(block->first);
  }

  /// False if the memory is not one of the blocks.
  bool giveBack(void* memory) noexcept
  {
    const std::lock_guard lock(mutex_);
    auto node = used_.extract(memory);
    if (node.empty())
    {
      return false;
    }
    Block& block = node.mapped();
    block.idleSince = Clock::now();
    usedBytes_ -= block.bytes;
    idleBytes_ += block.bytes;
    idle_.insert(std::move(node));
    trim(0);
    if (idle_.count(memory) > 0)
    {
      offerPages(memory, block);
    }
    return true;
  }

  void addUsers(int users) noexcept
  {
    const std::lock_guard lock(mutex_);
    users_ += users;
    if (users_ == 0)
    {
      keepAtMost(0);
      peakBytes_ = usedBytes_;
    }
  }

  std::size_t idleBytes()
  {
    const std::lock_guard lock(mutex_);
    return idleBytes_;
  }

  void releaseIdle() noexcept
  {
    const std::lock_guard lock(mutex_);
    keepAtMost(0);
  }

  bool pin(const void* address, const Pinning& pinning)
  {
    const std::lock_guard lock(mutex_);
    const auto next = used_.upper_bound(address);
    if (next == used_.begin())
    {
      return false;
    }
    auto& [start, block] = *std::prev(next);
    if (!std::less<>()(address, static_cast<const std::byte*>(start) + block.bytes))
    {
      return false;
    }
    if (block.unpin == nullptr && std::exchange(block.isWorthPinning, false) &&
      static_cast<double>(pinnedBytes_ + block.bytes) <=
        tuning::kPinnedShareOfFree * freeBytesOrNone() &&
      pinning.pin(const_cast<void*>(start), block.bytes))
    {
      block.unpin = pinning.unpin;
      pinnedBytes_ += block.bytes;
    }
    return block.unpin != nullptr;
  }

private:
  /// Of the blocks that fit, a pinned one is best, and then the one that was used last.
  Blocks::iterator idleBlockFor(std::size_t bytes)
  {
    const auto merit = [&](const Block& block)
    {
      const bool fits = block.bytes >= bytes && block.bytes <= bytes + bytes / 4 + kPage;
      return std::tuple(fits, block.unpin != nullptr, block.idleSince);
    };
    const auto best = std::max_element(idle_.begin(), idle_.end(),
      [&](const auto& a, const auto& b) { return merit(a.second) < merit(b.second); });
    return best != idle_.end() && std::get<0>(merit(best->second)) ? best : idle_.end();
  }

  Blocks::iterator reuse(Blocks::iterator idle)
  {
    idleBytes_ -= idle->second.bytes;
    idle->second.isWorthPinning = true;
    return used_.insert(idle_.extract(idle)).position;
  }

  Blocks::iterator addBlock(std::size_t bytes)
  {
    trim(bytes);
    Block block;
    // The spare room lets the block serve the next time step, whose arrays may be a little longer.
    block.bytes = (bytes + bytes / tuning::kSpareRoomDivisor + kPage - 1) / kPage * kPage;
    std::size_t room = block.bytes + kPage;
    block.allocation.reset(room > bytes ? std::malloc(room) : nullptr);
    if (!block.allocation)
    {
      keepAtMost(0);
      throw std::bad_alloc();
    }
    void* memory = block.allocation.get();
    std::align(kPage, block.bytes, memory, room);
    preferHugePages(memory, block.bytes);
    return used_.emplace(memory, std::move(block)).first;
  }

  /// Applies the bounds on idle memory, allowing for a new block of `wanted` bytes.
  void trim(std::size_t wanted) noexcept
  {
    double most = users_ > 0 ? tuning::kIdlePerPeakUse * static_cast<double>(peakBytes_) : 0;
    if (most > 0 && idleBytes_ > 0 && idleBytes_ + wanted > tuning::kIdleBytesAlwaysAllowed)
    {
      // Asking takes a third of a millisecond, and an update frees several blocks at once.
      if (wanted > 0 ||
        Clock::now() - askedAt_ > std::chrono::milliseconds(tuning::kMillisecondsBetweenAsking))
      {
        freeBytes_ = freeBytesOrNone() - static_cast<double>(wanted);
        askedAt_ = Clock::now();
      }
      most = std::min(most, tuning::kIdleShareOfFree * freeBytes_);
    }
    keepAtMost(most);
  }

  /// Releases the blocks that have been idle longest.
  void keepAtMost(double bytes) noexcept
  {
    const auto tooOld = Clock::now() - std::chrono::seconds(tuning::kMostIdleSeconds);
    while (!idle_.empty())
    {
      const auto oldest = std::min_element(idle_.begin(), idle_.end(),
        [](const auto& a, const auto& b) { return a.second.idleSince < b.second.idleSince; });
      const Block& block = oldest->second;
      if (static_cast<double>(idleBytes_) <= bytes && idle_.size() <= tuning::kMostIdleBlocks &&
        block.idleSince > tooOld)
      {
        return;
      }
      if (block.unpin != nullptr)
      {
        block.unpin(const_cast<void*>(oldest->first));
        pinnedBytes_ -= block.bytes;
      }
      idleBytes_ -= block.bytes;
      idle_.erase(oldest);
    }
  }

  std::mutex mutex_;
  Blocks used_;
  Blocks idle_;
  std::size_t usedBytes_ = 0;
  std::size_t idleBytes_ = 0;
  std::size_t pinnedBytes_ = 0;
  std::size_t peakBytes_ = 0;
  double freeBytes_ = 0;
  Clock::time_point askedAt_;
  int users_ = 0;
};

} // namespace

void* allocateBlock(std::size_t bytes)
{
  void* memory = bytes >= tuning::kFewestRecycledBytes
    ? Recycler::instance().take(bytes)
    : std::malloc(std::max<std::size_t>(bytes, 1));
  return memory != nullptr ? memory : throw std::bad_alloc();
}

void freeBlock(void* memory) noexcept
{
  const bool mayBeBlock =
    memory != nullptr && reinterpret_cast<std::uintptr_t>(memory) % kPage == 0;
  if (!mayBeBlock || !Recycler::instance().giveBack(memory))
  {
    std::free(memory);
  }
}

Recycling::Recycling() noexcept
{
  Recycler::instance().addUsers(1);
}

Recycling::~Recycling()
{
  Recycler::instance().addUsers(-1);
}

std::size_t idleBytes()
{
  return Recycler::instance().idleBytes();
}

void releaseIdleBlocks() noexcept
{
  Recycler::instance().releaseIdle();
}

bool pinIfRecycled(const void* address, const Pinning& pinning)
{
  return Recycler::instance().pin(address, pinning);
}

} // namespace spindrift::cpu
