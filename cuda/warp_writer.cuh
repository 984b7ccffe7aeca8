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
  static constexpr int kBlocksGivenUp = 0;

  __device__ WarpWriter(Pair* first, PointId owner)
    : pairs_(reinterpret_cast<int2*>(
        __shfl_sync(kWholeWarp, reinterpret_cast<std::uintptr_t>(first), 0)))
    , owner_(owner)
  {
  }

  __device__ void push(PointId id) { pushed_ = id; }

  /// Shifts the queue for every hit, so that its indices are constants and it stays in registers.
  __device__ void endHit()
  {
#pragma unroll
    for (unsigned round = 1; round < kRoom; ++round)
    {
      waiting_[round - 1] = waiting_[round];
    }
    waiting_.back() = pushed_;
    pushed_ = kNone;
  }

  __device__ void makeRoom()
  {
    const unsigned lowerLanes = (1U << threadIdx.x % 32) - 1;
    unsigned stored = 0;
#pragma unroll
    for (PointId& id : waiting_)
    {
      const unsigned storing = __ballot_sync(kWholeWarp, id != kNone);
      storeIf(id != kNone, pairs_ + (stored + __popc(storing & lowerLanes)),
        { min(owner_, id), max(owner_, id) });
      stored += __popc(storing);
      id = kNone;
    }
    pairs_ += stored;
  }

  /// makeRoom() leaves nothing waiting.
  __device__ static void drain() {}

private:
  static constexpr PointId kNone = -1;

  /// The compiler would branch around the store and its arithmetic, which takes twice as long.
  __device__ static void storeIf(bool wanted, int2* place, const int2& pair)
  {
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %0, 0; @p st.global.cg.v2.b32 [%1], {%2, %3}; }"
                 :
                 : "r"(int{ wanted }), "l"(place), "r"(pair.x), "r"(pair.y));
  }

  int2* pairs_;
  std::array<PointId, kRoom> waiting_{ kNone, kNone, kNone, kNone };
  PointId pushed_ = kNone;
  PointId owner_;
};

} // namespace spindrift::cuda
