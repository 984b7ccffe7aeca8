#include "cuda/cell_sort.h"

#include "cuda/launch.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <nvtx3/nvtx3.hpp>

namespace spindrift::cuda
{
namespace
{

struct MarkCellEnd
{
  const std::uint32_t* keys;
  std::size_t size;
  Slot* starts;

  __device__ void operator()(std::size_t slot) const
  {
    if (slot + 1 == size || keys[slot + 1] != keys[slot])
    {
      starts[keys[slot] + 1] = static_cast<Slot>(slot + 1);
    }
  }
};

struct Later
{
  __host__ __device__ Slot operator()(Slot a, Slot b) const { return greater(a, b); }
};

void sortByKey(const Queue& queue, Buffer<std::uint32_t>& keys, Buffer<PointId>& ids, int bits)
{
  Buffer<std::uint32_t> spareKeys(queue, keys.size());
  Buffer<PointId> spareIds(queue, ids.size());
  cub::DoubleBuffer<std::uint32_t> bothKeys(keys.data(), spareKeys.data());
  cub::DoubleBuffer<PointId> bothIds(ids.data(), spareIds.data());
  withScratch(queue, "sort the points",
    [&](void* scratch, std::size_t& bytes)
    {
      return cub::DeviceRadixSort::SortPairs(
        scratch, bytes, bothKeys, bothIds, static_cast<int>(ids.size()), 0, bits, queue.stream);
    });
  if (bothKeys.Current() != keys.data())
  {
    keys = std::move(spareKeys);
  }
  if (bothIds.Current() != ids.data())
  {
    ids = std::move(spareIds);
  }
}

} // namespace

void sortIntoCells(
  const Queue& queue, Buffer<std::uint32_t> keys, Buffer<PointId>& ids, const Buffer<Slot>& starts)
{
  NVTX3_FUNC_RANGE();
  sortByKey(queue, keys, ids, keyBits(starts.size() - 1));

  // Writes the end offset of each occupied cell. A running maximum fills in the empty cells.
  check(cudaMemsetAsync(starts.data(), 0, starts.size() * sizeof(Slot), queue.stream),
    "clear the cells");
  forEach(queue, keys.size(), MarkCellEnd{ keys.data(), keys.size(), starts.data() });
  withScratch(queue, "find the cells",
    [&](void* scratch, std::size_t& bytes)
    {
      return cub::DeviceScan::InclusiveScan(scratch, bytes, starts.data(), starts.data(), Later{},
        static_cast<int>(starts.size()), queue.stream);
    });
}

} // namespace spindrift::cuda
