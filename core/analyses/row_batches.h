// A list that does not fit the device's memory is filled a batch of rows at a time. The rows of a
// batch are consecutive, so it is copied to its place on the host in one piece.
#pragma once

#include "core/base/progress.h"
#include "core/base/staging.h"
#include "core/base/tuning.h"

namespace spindrift
{

struct RowStart
{
  std::int64_t id;
  std::int64_t entry;
};

struct RowBatch
{
  RowStart begin;
  RowStart end;

  /// The batch's part of an array with a value for each entry. An empty array stays empty.
  template <class T>
  Span<T> partOf(const Span<T>& whole) const
  {
    const auto size = static_cast<std::size_t>(end.entry - begin.entry);
    return whole.size == 0 ? whole : Span<T>(whole.data + begin.entry, size, whole.memory);
  }

  RealOutput partOf(const RealOutput& whole) const
  {
    return std::visit([this](const auto& span) { return RealOutput(partOf(span)); }, whole);
  }
};

/// Finds the first row of each batch, so that the batches have about equally many entries.
struct StartOfBatch
{
  const std::int64_t* starts;
  RowStart end;
  std::size_t batches;

  SPINDRIFT_HD RowStart operator()(std::size_t batch) const
  {
    const auto wanted = static_cast<std::int64_t>(end.entry * batch / batches);
    std::int64_t first = 0;
    for (std::int64_t last = end.id; first < last;)
    {
      const std::int64_t middle = (first + last) / 2;
      if (starts[middle] < wanted)
      {
        first = middle + 1;
      }
      else
      {
        last = middle;
      }
    }
    return first < end.id ? RowStart{ first, starts[first] } : end;
  }
};

struct IsOutsideBatch
{
  RowBatch batch;
  const bool* skipped;

  SPINDRIFT_HD bool operator()(std::size_t index) const
  {
    const auto id = static_cast<std::int64_t>(index);
    return id < batch.begin.id || id >= batch.end.id || (skipped != nullptr && skipped[id]);
  }
};

/// Writes the offset of each of `end.id` rows to `starts`, and calls fill(batch, progress) for the
/// fewest batches that fit. Most lists are a single batch.
template <class Device, class Length, class Fill>
void fillInBatches(Device& device, const Length& lengthOf, std::int64_t* starts,
  const RowStart& end, const Progress& progress, const Fill& fill)
{
  for (std::size_t batches = 1;; batches *= 2)
  {
    try
    {
      device.exclusiveSum(end.id, lengthOf, starts);
      std::vector<RowStart> limits = batches == 1
        ? std::vector{ RowStart{ 0, 0 } }
        : downloaded(device, tabulate(device, batches, StartOfBatch{ starts, end, batches }));
      limits.push_back(end);
      for (std::size_t index = 0; index < batches; ++index)
      {
        fill(RowBatch{ limits[index], limits[index + 1] }, progress.part(index, batches));
      }
      return;
    }
    catch (const OutOfDeviceMemory&)
    {
      if (batches >= tuning::kMostRowBatches)
      {
        throw;
      }
    }
  }
}

} // namespace spindrift
