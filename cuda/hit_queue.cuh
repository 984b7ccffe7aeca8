// Queues of hits, the candidates that passed the sketch test, stored as bit masks.
#pragma once

#include "core/search/query.h"
#include "cuda/points.cuh"

namespace spindrift::cuda
{

constexpr Slot kMaskBits = 32;

/// Bit k stands for slot `last` - k.
struct alignas(8) HitMask
{
  Slot last;
  unsigned bits;
};

/// One thread's masks, stored as a column of its thread block's shared memory.
struct ShortQueue
{
  static constexpr unsigned kMasks = tuning::kMasksInShortQueue;
  static constexpr unsigned kStride = tuning::kTraversalThreads;
  static constexpr Slot kMostHits = kBatchSize;

  __device__ static HitMask* data()
  {
    __shared__ HitMask masks[kMasks * kStride];
    return masks + threadIdx.x;
  }
};

/// One thread's masks in local memory. That is slower than ShortQueue, but holds hundreds of
/// neighbors at once, so a warp's threads do not diverge anew with each refill of the queue.
struct LongQueue
{
  static constexpr unsigned kMasks = tuning::kMasksInLongQueue;
  static constexpr unsigned kStride = 1;
  static constexpr Slot kMostHits = kMasks * kMaskBits;

  __device__ HitMask* data() { return masks; }

  HitMask masks[kMasks];
};

template <class HitQueue>
class HitWriter
{
public:
  __device__ explicit HitWriter(HitQueue& queue)
    : next_(queue.data())
    , last_(next_ + (HitQueue::kMasks - 1) * HitQueue::kStride)
  {
  }

  __device__ bool hasRoom() const
  {
    return next_ < last_ && hits_ <= HitQueue::kMostHits - kMaskBits;
  }

  __device__ void push(const HitMask& mask)
  {
    if (mask.bits != 0)
    {
      *next_ = mask;
      next_ += HitQueue::kStride;
    }
    hits_ += __popc(mask.bits);
  }

  /// Ends the queue, and returns the number of hits. The list's padding points are queued after the
  /// hits, so that a reader may pop a few too many without a bounds check.
  __device__ int close(Slot listSize) const
  {
    *next_ = { listSize + kPaddingPoints - 1, (1U << kPaddingPoints) - 1 };
    return static_cast<int>(hits_);
  }

private:
  HitMask* next_;
  const HitMask* last_;
  Slot hits_ = 0;
};

/// Reads a thread's queued hits in order.
template <class HitQueue>
class HitReader
{
public:
  __device__ explicit HitReader(HitQueue& queue)
    : next_(queue.data())
  {
  }

  __device__ Slot pop()
  {
    if (mask_.bits == 0)
    {
      mask_ = *next_;
      next_ += HitQueue::kStride;
    }
    const int highest = 31 - __clz(static_cast<int>(mask_.bits));
    mask_.bits ^= 1U << highest;
    return mask_.last - highest;
  }

private:
  const HitMask* next_;
  HitMask mask_{ 0, 0 };
};

} // namespace spindrift::cuda
