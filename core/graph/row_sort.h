// Sorts one row of a list on one thread. A Row has get(index), set(index, value), and keyOf(value),
// which gives a 32-bit number that never decreases as the values grow.
#pragma once

#include "core/graph/tuning.h"
#include "spindrift/portability.h"

#include <algorithm>
#include <array>

namespace spindrift::graph
{

/// Moves the entries `gap` apart that are greater than `value` up to `place`, and inserts `value`.
template <class Row, class Value>
SPINDRIFT_HD void insertInto(const Row& row, Value value, std::int64_t place, std::int64_t gap)
{
  for (; place >= gap && value < row.get(place - gap); place -= gap)
  {
    row.set(place, row.get(place - gap));
  }
  row.set(place, value);
}

/// Puts a short row nearly in order, by counting the smaller keys for each entry. That takes no
/// branches, and so on a CPU a third of the time that insertion takes.
template <class Row>
void sortByKeys(const Row& row, std::size_t size)
{
  constexpr std::size_t most = tuning::kLongestRowSortedByKeys;
  constexpr std::size_t lanes = 8;
  using Value = decltype(row.get(0));
  using Key = decltype(Row::keyOf(Value()));
  std::array<Value, most> values;
  std::array<Key, most + lanes> keys;
  std::array<std::uint8_t, most + lanes> taken{};
  for (std::size_t index = 0; index < size; ++index)
  {
    values[index] = row.get(index);
    keys[index] = Row::keyOf(values[index]);
  }
  std::fill_n(keys.begin() + size, lanes, Key());
  for (std::size_t first = 0; first < size; first += lanes)
  {
    std::array<std::int32_t, lanes> ranks{};
    for (std::size_t other = 0; other < size; ++other)
    {
      SPINDRIFT_VECTORIZE
      for (std::size_t lane = 0; lane < lanes; ++lane)
      {
        ranks[lane] += keys[other] < keys[first + lane] ? 1 : 0;
      }
    }
    for (std::size_t lane = 0; lane < lesser(lanes, size - first); ++lane)
    {
      row.set(ranks[lane] + taken[ranks[lane]]++, values[first + lane]);
    }
  }
}

/// Shell's sort, since a GPU thread can call no library, and most rows are short.
template <class Row>
SPINDRIFT_HD void sortRow(const Row& row, std::int64_t size)
{
  std::int64_t widestGap = size / 8;
#ifndef __CUDA_ARCH__
  if (static_cast<std::size_t>(size) <= tuning::kLongestRowSortedByKeys)
  {
    sortByKeys(row, size);
    widestGap = 1;
  }
#endif
  std::int64_t gap = 1;
  while (gap < widestGap)
  {
    gap = 3 * gap + 1;
  }
  for (; gap > 0; gap /= 3)
  {
    for (std::int64_t next = gap; next < size; ++next)
    {
      insertInto(row, row.get(next), next, gap);
    }
  }
}

} // namespace spindrift::graph
