// The candidates that passed the sketch test, as bit masks in shared memory.
#pragma once

#include "core/query.h"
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

/// With a column for each thread.
using HitQueue = std::array<HitMask, tuning::kQueuedMasks * tuning::kTraversalThreads>;

class HitWriter
{
public:
  __device__ explicit HitWriter(HitQueue& queue)
    : next_(&queue[threadIdx.x])
    , lastRow_(&queue[queue.size() - tuning::kTraversalThreads])
  {
  }

  __device__ bool hasRoom() const { return next_ < lastRow_ && hits_ <= kBatchSize - kMaskBits; }

  __device__ void push(const HitMask& mask)
  {
    if (mask.bits != 0)
    {
      *next_ = mask;
      next_ += tuning::kTraversalThreads;
    }
    hits_ += __popc(mask.bits);
  }

  /// Returns the number of hits. The list's padding points follow them, so that a reader may take
  /// a few too many without a test.
  __device__ int close(Slot listSize) const
  {
    *next_ = { listSize + kPaddingPoints - 1, (1U << kPaddingPoints) - 1 };
    return static_cast<int>(hits_);
  }

private:
  HitMask* next_;
  const HitMask* lastRow_;
  Slot hits_ = 0;
};

/// Reads a thread's queued hits in order.
class HitReader
{
public:
  __device__ explicit HitReader(const HitQueue& queue)
    : next_(&queue[threadIdx.x])
  {
  }

  __device__ Slot pop()
  {
    if (mask_.bits == 0)
    {
      mask_ = *next_;
      next_ += tuning::kTraversalThreads;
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
