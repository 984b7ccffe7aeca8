// The first phase of a walk: tests the candidates' sketches, and queues masks of the hits.
#pragma once

#include "cuda/hit_queue.cuh"

namespace spindrift::cuda
{

/// Tests up to 32 slots, counted from the 16-byte boundary at or before the start of the range.
template <class Test>
__device__ __forceinline__ HitMask siftSome(
  const Sketch* sketches, const Test& test, const SlotRange& range)
{
  const Slot firstFour = range.begin / kSketchesPerLoad;
  const auto* fours = reinterpret_cast<const uint4*>(sketches) + firstFour;
  Slot end = firstFour * kSketchesPerLoad;
  unsigned bits = 0;
#pragma unroll
  for (Slot step = 0; step < kMaskBits / tuning::kSketchesPerStep; ++step)
  {
    if (step > 0 && end >= range.end)
    {
      break;
    }
#pragma unroll
    for (Slot load = 0; load < tuning::kSketchesPerStep / kSketchesPerLoad; ++load)
    {
      const uint4 four = __ldg(fours++);
#pragma unroll
      for (const Sketch candidate : { four.x, four.y, four.z, four.w })
      {
        // Shifts in the sign bit.
        bits = __funnelshift_l(test.excessOf(candidate), bits, 1);
      }
    }
    end += tuning::kSketchesPerStep;
  }
  const unsigned fromBegin = __funnelshift_lc(~0U, 0, end - range.begin);
  return { end - 1, bits & fromBegin & ~0U << (end - lesser(end, range.end)) };
}

/// Queues masks until there is no candidate or no room left, and returns the number of hits. It
/// goes on with `left`, and then with slotsOf(run) for each of the runs.
template <class Real, class Test, class HitQueue, class SlotsOf>
__device__ __forceinline__ int sift(const CellListView<Points<Real>>& sources, const Test& test,
  CellRuns& runs, SlotRange& left, HitQueue& queue, const SlotsOf& slotsOf)
{
  HitWriter writer(queue);
  do
  {
    if (left.begin >= left.end)
    {
      left = slotsOf(runs.next());
    }
    while (left.begin < left.end && writer.hasRoom())
    {
      const HitMask mask = siftSome(sources.points.sketches, test, left);
      left.begin = mask.last + 1;
      writer.push(mask);
    }
  } while (!runs.done() && writer.hasRoom());
  return writer.close(sources.size);
}

} // namespace spindrift::cuda
