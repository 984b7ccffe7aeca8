#include "cpu/cell_sort.h"

#include "cpu/chunks.h"
#include "cpu/pages.h"

#include <numeric>
#include <vector>

namespace spindrift::cpu
{
namespace
{

struct Items
{
  Buffer<std::uint32_t> keys;
  Buffer<PointId> ids;
};

/// One pass of a least-significant-digit radix sort: count per chunk, prefix sum, scatter.
void sortByDigit(const Items& from, const Items& to, int shift, int bits, const Progress& progress)
{
  const std::size_t radix = std::size_t{ 1 } << bits;
  const std::uint32_t* keys = from.keys.data();
  const auto digitAt = [=](std::size_t index) { return (keys[index] >> shift) & (radix - 1); };

  const Chunks chunks(from.keys.size(),
    std::clamp(
      from.keys.size() / tuning::kChunksPerSort, tuning::kChunkSize, tuning::kMostKeysPerChunk));
  std::vector<Slot> cursors(chunks.count() * radix, 0);
  chunks.forEach(
    [&](std::size_t chunk, std::size_t begin, std::size_t end)
    {
      Slot* counts = &cursors[chunk * radix];
      for (std::size_t index = begin; index < end; ++index)
      {
        ++counts[digitAt(index)];
      }
    },
    progress.paused());

  Slot next = 0;
  for (std::size_t digit = 0; digit < radix; ++digit)
  {
    for (std::size_t chunk = 0; chunk < chunks.count(); ++chunk)
    {
      next += std::exchange(cursors[chunk * radix + digit], next);
    }
  }

  chunks.forEach(
    [&](std::size_t chunk, std::size_t begin, std::size_t end)
    {
      Slot* places = &cursors[chunk * radix];
      for (std::size_t index = begin; index < end; ++index)
      {
        const Slot place = places[digitAt(index)]++;
        to.keys.data()[place] = keys[index];
        to.ids.data()[place] = from.ids.data()[index];
      }
    },
    progress.paused());
}

void findCellStarts(
  const Buffer<std::uint32_t>& sortedKeys, const Buffer<Slot>& starts, const Progress& progress)
{
  const std::uint32_t* keys = sortedKeys.data();
  const std::uint32_t* keysEnd = keys + sortedKeys.size();
  Chunks(starts.size())
    .forEach(
      [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
      {
        // Writes the end offset of each occupied cell. A running maximum fills in the empty cells.
        Slot* cells = starts.data();
        const std::uint32_t* key = std::lower_bound(keys, keysEnd, begin);
        std::fill(cells + begin, cells + end, 0);
        cells[begin] = static_cast<Slot>(key - keys);
        for (; key != keysEnd && *key + std::size_t{ 1 } < end; ++key)
        {
          cells[*key + 1] = static_cast<Slot>(key - keys + 1);
        }
        std::partial_sum(
          cells + begin, cells + end, cells + begin, [](Slot a, Slot b) { return greater(a, b); });
      },
      progress.paused());
}

/// A counting sort on one thread, which finds the starts on its way.
void sortFewIntoCells(
  const Buffer<std::uint32_t>& keys, Buffer<PointId>& ids, const Buffer<Slot>& starts)
{
  Slot* cells = starts.data();
  std::fill_n(cells, starts.size(), 0);
  std::for_each(keys.data(), keys.data() + keys.size(), [=](std::uint32_t key) { ++cells[key]; });
  std::partial_sum(cells, cells + starts.size(), cells);
  // Each cell is filled from its end, so its entry in the table goes down to its start.
  Buffer<PointId> sorted(ids.size());
  for (std::size_t index = ids.size(); index-- > 0;)
  {
    sorted.data()[--cells[keys.data()[index]]] = ids.data()[index];
  }
  ids = std::move(sorted);
}

} // namespace

void sortIntoCells(Buffer<std::uint32_t> keys, Buffer<PointId>& ids, const Buffer<Slot>& starts,
  const Progress& progress)
{
  const std::size_t size = ids.size();
  if (size <= tuning::kChunkSize)
  {
    sortFewIntoCells(keys, ids, starts);
    return;
  }
  Items items{ std::move(keys), std::move(ids) };
  {
    Items spare{ Buffer<std::uint32_t>(size), Buffer<PointId>(size) };
    mapPages(spare.keys.data(), size * sizeof(std::uint32_t), progress);
    mapPages(spare.ids.data(), size * sizeof(PointId), progress);
    const int bits = keyBits(starts.size() - 1);
    const int passes = (bits + tuning::kMostRadixBits - 1) / tuning::kMostRadixBits;
    const int bitsPerPass = (bits + passes - 1) / passes;
    for (int pass = 0; pass < passes; ++pass)
    {
      sortByDigit(items, spare, pass * bitsPerPass, bitsPerPass, progress);
      std::swap(items, spare);
    }
  }
  ids = std::move(items.ids);
  findCellStarts(items.keys, starts, progress);
}

} // namespace spindrift::cpu
