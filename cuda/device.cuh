// The GPU as a Device of core/search/search.h; cpu/device.h documents the members. Work is queued
// on one stream, and only a member that returns a value to the host waits for it.
#pragma once

#include "cuda/cell_sort.h"
#include "cuda/context.h"
#include "cuda/recording.h"
#include "cuda/traverse.cuh"
#include "cuda/twin_walk.cuh"
#include "cuda/warp_writer.cuh"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_scan.cuh>
#include <nvtx3/nvtx3.hpp>

namespace spindrift::cuda
{

class Device
{
public:
  static constexpr Memory kMemory = Memory::Device;
  static constexpr double kMostOccupancyInOneLevel = tuning::kMostOccupancyInOneLevel;
  static constexpr double kMostOccupancyToJoin = tuning::kMostOccupancyToJoin;

  template <class T>
  using Buffer = cuda::Buffer<T>;

  template <class Real>
  using PointStorage = cuda::PointStorage<Real>;

  using Recording = cuda::Recording;

  template <class Entry>
  using RowWriter = cuda::RowWriter<Entry>;

  using AnyOrderWriter = WarpWriter;

  Device(std::shared_ptr<Context> context, cudaStream_t stream, double memoryLimit = kInfinity)
    : context_(std::move(context))
    , queue_{ stream, &context_->pool(), std::make_shared<Budget>(Budget{ memoryLimit }) }
  {
  }

  cudaStream_t stream() const { return queue_.stream; }

  template <class T>
  Buffer<T> allocate(std::size_t size) const
  {
    return { queue_, size };
  }

  template <class T>
  void upload(const T* host, std::size_t size, T* device) const
  {
    context_->transfers().upload(reinterpret_cast<const std::byte*>(host), size * sizeof(T),
      reinterpret_cast<std::byte*>(device), queue_.stream);
  }

  template <class T>
  void download(const T* device, std::size_t size, T* host) const
  {
    context_->transfers().download(reinterpret_cast<const std::byte*>(device), size * sizeof(T),
      reinterpret_cast<std::byte*>(host), queue_.stream);
  }

  void synchronize() const { check(cudaStreamSynchronize(queue_.stream), "finish its work"); }

  template <class Body>
  void forEach(std::size_t size, const Body& body) const
  {
    cuda::forEach(queue_, size, body);
  }

  template <class Body>
  void forEachCostly(std::size_t size, const Body& body) const
  {
    cuda::forEach<true>(queue_, size, body);
  }

  template <class Value>
  std::invoke_result_t<Value, std::size_t> sum(std::size_t size, const Value& value) const
  {
    return cuda::sum(queue_, size, value);
  }

  template <class Value>
  void exclusiveSum(std::size_t size, const Value& value, std::int64_t* sums) const
  {
    withScratch(queue_, "scan the counts",
      [&](void* scratch, std::size_t& bytes)
      {
        return cub::DeviceScan::ExclusiveSum(
          scratch, bytes, valuesOf(value), sums, static_cast<int>(size), queue_.stream);
      });
  }

  template <class Accepts>
  Buffer<PointId> select(std::size_t size, const Accepts& accepts) const
  {
    return cuda::select(queue_, size, accepts);
  }

  template <class BinOf>
  std::vector<std::uint32_t> histogram(std::size_t size, const BinOf& binOf, int bins) const
  {
    std::vector<std::uint32_t> result(bins, 0);
    if (size == 0)
    {
      return result;
    }
    const auto counts = allocate<std::uint32_t>(result.size());
    withScratch(queue_, "make a histogram",
      [&](void* scratch, std::size_t& bytes)
      {
        return cub::DeviceHistogram::HistogramEven(scratch, bytes, valuesOf(binOf), counts.data(),
          bins + 1, 0, bins, static_cast<int>(size), queue_.stream);
      });
    download(counts.data(), result.size(), result.data());
    return result;
  }

  void sortIntoCells(
    Buffer<std::uint32_t> keys, Buffer<PointId>& ids, const Buffer<Slot>& starts) const
  {
    cuda::sortIntoCells(queue_, std::move(keys), ids, starts);
  }

  template <class Work>
  void repeat(Recording& recording, std::size_t points, const Progress& progress, const Work& work)
  {
    if (points > tuning::kMostPointsRecorded || !queue_.pool->isStreamOrdered())
    {
      work(progress);
      return;
    }
    progress.report(0);
    recording.play(queue_.stream, [&] { work(Progress()); });
  }

  static std::size_t reductionCopies(std::size_t words)
  {
    return std::clamp<std::size_t>(
      tuning::kReductionWords / words, 1, tuning::kMostReductionCopies);
  }

  template <bool Contact, class Real, class Operation>
  void traverse(
    const Pass<Points<Real>>& pass, const Operation& operation, const Progress& progress) const
  {
    const nvtx3::scoped_range range("traverse");
    if constexpr (kFadesOut<Operation>)
    {
      traverseInTwins(queue_, pass, operation, progress);
    }
    else
    {
      cuda::traverse<Contact>(queue_, pass, operation, progress);
    }
  }

private:
  std::shared_ptr<Context> context_;
  Queue queue_;
};

} // namespace spindrift::cuda
