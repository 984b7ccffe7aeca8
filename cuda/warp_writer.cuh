// Appends pairs to rows that are adjacent, with one row per thread. A warp fills the room of its 32
// rows as one list, in which each round of stores has a pair from every thread that has one
// waiting. So all stores are coalesced, and the order is still the same on every run.
#pragma once

#include "cuda/row_writer.cuh"

namespace spindrift::cuda
{

/// It is used like a RowWriter, but all threads of a warp must construct it together.
class WarpWriter
{
public:
  static constexpr unsigned kRoom = 4;

  __device__ WarpWriter(Pair* first, PointId owner)
    : pairs_(reinterpret_cast<int2*>(
        __shfl_sync(kWholeWarp, reinterpret_cast<std::uintptr_t>(first), 0)))
    , owner_(owner)
  {
  }

  __device__ void push(PointId id) { waitingAt(waiting_++) = id; }

  __device__ void makeRoom()
  {
    const unsigned lowerLanes = (1U << threadIdx.x % 32) - 1;
    unsigned stored = 0;
#pragma unroll
    for (unsigned round = 0; round < kRoom; ++round)
    {
      const unsigned storing = __ballot_sync(kWholeWarp, round < waiting_);
      if (round < waiting_)
      {
        const PointId id = waitingAt(round);
        __stcg(pairs_ + (stored + __popc(storing & lowerLanes)),
          int2{ min(owner_, id), max(owner_, id) });
      }
      stored += __popc(storing);
    }
    pairs_ += stored;
    waiting_ = 0;
  }

  /// makeRoom() leaves nothing waiting.
  __device__ static void drain() {}

private:
  __device__ static PointId& waitingAt(unsigned index)
  {
    __shared__ PointId ids[kRoom][tuning::kTraversalThreads];
    return ids[index][threadIdx.x];
  }

  int2* pairs_;
  unsigned waiting_ = 0;
  PointId owner_;
};

} // namespace spindrift::cuda
