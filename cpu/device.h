// The CPU as a Device of core/search/search.h. cuda::Device has the same members and contracts.
#pragma once

#include "core/search/plain_row_writer.h"
#include "cpu/cell_sort.h"
#include "cpu/traverse.h"

#include <numeric>
#include <vector>

namespace spindrift::cpu
{

class Device
{
public:
  static constexpr Memory kMemory = Memory::Host;

  /// Under Contact, all spheres share one level if the cells for the largest spheres hold at most
  /// this many points on average.
  static constexpr double kMostOccupancyInOneLevel = tuning::kMostOccupancyInOneLevel;

  /// Clusters are found by walking all neighbors if the cells hold at most this many points.
  static constexpr double kMostOccupancyToJoin = tuning::kMostOccupancyToJoin;

  template <class T>
  using Buffer = cpu::Buffer<T>;

  template <class Real>
  using PointStorage = cpu::PointStorage<Real>;

  struct Recording
  {
  };

  template <class Entry>
  using RowWriter = PlainRowWriter<Entry>;

  /// For queries in consecutive slots whose rows are adjacent. The GPU mixes those rows' pairs.
  using AnyOrderWriter = RowWriter<Pair>;

  Device() = default;

  /// The device's loops poll `progress`, so that they can be aborted.
  explicit Device(Progress progress)
    : progress_(std::move(progress))
  {
  }

  /// The buffer is not initialized. An empty buffer's data() is null.
  template <class T>
  Buffer<T> allocate(std::size_t size) const
  {
    return Buffer<T>(size);
  }

  template <class T>
  void upload(const T* host, std::size_t size, T* device) const
  {
    std::copy_n(host, size, device);
  }

  /// Waits for earlier work. The copy is complete on return.
  template <class T>
  void download(const T* device, std::size_t size, T* host) const
  {
    std::copy_n(device, size, host);
  }

  /// Waits for earlier work, and throws if it failed.
  void synchronize() const {}

  /// Calls body(0) to body(size - 1), in any order.
  template <class Body>
  void forEach(std::size_t size, const Body& body) const
  {
    forEachIn(Chunks(size), body);
  }

  /// forEach() for a body that takes many times as long as a plain one.
  template <class Body>
  void forEachCostly(std::size_t size, const Body& body) const
  {
    forEachIn(Chunks(size, tuning::kCostlyChunkSize), body);
  }

  /// value(0) + value(1) + ..., in no stated order, but in the same one on every run.
  template <class Value>
  auto sum(std::size_t size, const Value& value) const
  {
    const auto sums = chunkSums(size, value);
    return std::accumulate(sums.begin(), sums.end(), decltype(value(0)){});
  }

  /// sums[i] = value(0) + ... + value(i - 1)
  template <class Value>
  void exclusiveSum(std::size_t size, const Value& value, std::int64_t* sums) const
  {
    auto starts = chunkSums(size, value);
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::int64_t{ 0 });
    inChunks(size,
      [&](std::size_t chunk, std::size_t begin, std::size_t end)
      {
        std::int64_t total = starts[chunk];
        for (std::size_t index = begin; index < end; ++index)
        {
          sums[index] = total;
          total += value(index);
        }
      });
  }

  /// The indices that are accepted, in ascending order.
  template <class Accepts>
  Buffer<PointId> select(std::size_t size, const Accepts& accepts) const
  {
    const Chunks chunks(size);
    const Buffer<PointId> found(size);
    std::vector<std::size_t> starts(chunks.count() + 1, 0);
    inChunks(size,
      [&](std::size_t chunk, std::size_t begin, std::size_t end)
      {
        std::size_t count = 0;
        for (std::size_t index = begin; index < end; ++index)
        {
          found.data()[begin + count] = static_cast<PointId>(index);
          count += accepts(index) ? 1 : 0;
        }
        starts[chunk + 1] = count;
      });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer<PointId> ids(starts.back());
    inChunks(size,
      [&](std::size_t chunk, std::size_t begin, std::size_t /*end*/)
      {
        std::copy_n(
          found.data() + begin, starts[chunk + 1] - starts[chunk], ids.data() + starts[chunk]);
      });
    return ids;
  }

  /// Counts how often binOf(index) returns each of 0 to bins - 1. Other values are ignored.
  template <class BinOf>
  std::vector<std::uint32_t> histogram(std::size_t size, const BinOf& binOf, int bins) const
  {
    using Counts = std::vector<std::uint32_t>;
    const Chunks chunks(size);
    std::vector<Counts> parts(chunks.count(), Counts(bins, 0));
    inChunks(size,
      [&](std::size_t chunk, std::size_t begin, std::size_t end)
      {
        for (std::size_t index = begin; index < end; ++index)
        {
          if (const int bin = binOf(index); bin >= 0 && bin < bins)
          {
            ++parts[chunk][bin];
          }
        }
      });
    Counts whole(bins, 0);
    for (const Counts& part : parts)
    {
      std::transform(part.begin(), part.end(), whole.begin(), whole.begin(), std::plus<>());
    }
    return whole;
  }

  void sortIntoCells(
    Buffer<std::uint32_t> keys, Buffer<PointId>& ids, const Buffer<Slot>& starts) const
  {
    cpu::sortIntoCells(std::move(keys), ids, starts, progress_);
  }

  /// Runs work(progress), which handles `points` points. The GPU may instead replay what work()
  /// queued on the first call with this recording. So work() must do the same each time, never wait
  /// for the device, and free all that it allocates.
  template <class Work>
  void repeat(
    Recording& /*recording*/, std::size_t /*points*/, const Progress& progress, const Work& work)
  {
    work(progress);
  }

  /// The number of copies that the threads add to, for a reduction of this many words. See
  /// ReductionArray.
  static std::size_t reductionCopies(std::size_t /*words*/) { return Chunks::mostWorkers(); }

  /// Drives the operation, as core/search/query.h describes.
  template <bool Contact, class Real, class Operation>
  void traverse(
    const Pass<Points<Real>>& pass, const Operation& operation, const Progress& progress) const
  {
    cpu::traverse<Contact>(pass, operation, progress);
  }

private:
  template <class Body>
  void forEachIn(const Chunks& chunks, const Body& body) const
  {
    chunks.forEach(
      [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
      {
        for (std::size_t index = begin; index < end; ++index)
        {
          body(index);
        }
      },
      progress_.paused());
  }

  template <class Body>
  void inChunks(std::size_t size, const Body& body) const
  {
    Chunks(size).forEach(body, progress_.paused());
  }

  template <class Value>
  std::vector<std::invoke_result_t<Value, std::size_t>> chunkSums(
    std::size_t size, const Value& value) const
  {
    using Sum = decltype(value(0));
    const Chunks chunks(size);
    std::vector<Sum> sums(chunks.count());
    inChunks(size,
      [&](std::size_t chunk, std::size_t begin, std::size_t end)
      {
        Sum total{};
        for (std::size_t index = begin; index < end; ++index)
        {
          total = total + value(index);
        }
        sums[chunk] = total;
      });
    return sums;
  }

  Progress progress_;
};

} // namespace spindrift::cpu
