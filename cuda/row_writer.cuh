// Appends entries to rows that lie far apart, with one row per thread.
//
// A store that fills only part of a 32-byte sector makes the GPU read that sector first, which
// costs more than the search. So ids are buffered in shared memory, and eight threads together
// store eight aligned entries of one row. Only a row's two ends then share a sector with another
// store.
#pragma once

#include "cuda/tuning.h"
#include "spindrift/parameters.h"

namespace spindrift::cuda
{

constexpr unsigned kWholeWarp = 0xffffffffU;

/// An Entry is a PointId, or the Pair of the row's owner and an id, with the lower one first.
template <class Entry>
class RowWriter
{
public:
  /// The most calls of push() that are allowed between two calls of makeRoom().
  static constexpr unsigned kRoom = 4;
  /// To have registers for it, a multiprocessor runs this many thread blocks fewer.
  static constexpr int kBlocksGivenUp = 1;

  __device__ RowWriter(Entry* first, PointId owner)
    : next_(first)
    , owner_(owner)
  {
  }

  __device__ void push(PointId id) { waitingAt(next_ + waiting_++, threadIdx.x) = id; }

  /// Follows each push(), and may also be called without one. It counts as a push() for kRoom.
  __device__ static void endHit() {}

  // All threads of a warp must call these two together.
  __device__ void makeRoom() { storeDownTo(kCapacity - kRoom); }
  __device__ void drain() { storeDownTo(0); }

  /// The end of the row. Valid only after drain().
  __device__ Entry* end() const { return next_; }

private:
  static constexpr unsigned kGroup = 8;
  static constexpr unsigned kCapacity = 2 * kGroup;

  __device__ static unsigned placeOf(const Entry* entry)
  {
    return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(entry)) / sizeof(Entry);
  }

  __device__ static PointId& waitingAt(const Entry* entry, unsigned thread)
  {
    // The padding puts the ids that a warp stores together into different banks.
    __shared__ PointId ids[kCapacity][tuning::kTraversalThreads + 1];
    return ids[placeOf(entry) % kCapacity][thread];
  }

  __device__ void storeDownTo(unsigned mostWaiting)
  {
    while (__any_sync(kWholeWarp, waiting_ > mostWaiting))
    {
      const unsigned toBoundary = kGroup - placeOf(next_) % kGroup;
      const unsigned ready = waiting_ >= toBoundary ? toBoundary : mostWaiting == 0 ? waiting_ : 0;
      storeGroups(ready);
      next_ += ready;
      waiting_ -= ready;
    }
  }

  /// Each group of eight threads stores its eight rows, one row at a time.
  __device__ void storeGroups(unsigned ready) const
  {
    const unsigned member = threadIdx.x % kGroup;
    __syncwarp();
#pragma unroll
    for (unsigned row = 0; row < kGroup; ++row)
    {
      const auto ofRow = [&](auto value) { return __shfl_sync(kWholeWarp, value, row, kGroup); };
      Entry* entry =
        reinterpret_cast<Entry*>(ofRow(reinterpret_cast<std::uintptr_t>(next_))) + member;
      const PointId id = waitingAt(entry, threadIdx.x - member + row);
      if constexpr (std::is_same_v<Entry, Pair>)
      {
        const PointId owner = ofRow(owner_);
        storeIf(member < ofRow(ready), reinterpret_cast<int2*>(entry),
          int2{ min(owner, id), max(owner, id) });
      }
      else
      {
        storeIf(member < ofRow(ready), entry, id);
      }
    }
    __syncwarp();
  }

  template <class T>
  __device__ static void storeIf(bool wanted, T* place, const T& value)
  {
    if (wanted)
    {
      __stcg(place, value);
    }
  }

  Entry* next_;
  unsigned waiting_ = 0;
  PointId owner_;
};

/// Whether an operation's state has a RowWriter named `row`.
template <class State, class = void>
inline constexpr bool kWritesRow = false;

template <class State>
inline constexpr bool kWritesRow<State, std::void_t<decltype(&State::row)>> = true;

} // namespace spindrift::cuda
