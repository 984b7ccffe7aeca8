#pragma once

#include "core/base/tuning.h"
#include "spindrift/parameters.h"
#include "spindrift/portability.h"

#include <algorithm>

namespace spindrift
{

/// Appends ids to a row or, if Entry is Pair, the pairs of the row's owner with them.
template <class Entry>
class PlainRowWriter
{
public:
  SPINDRIFT_HD PlainRowWriter(Entry* first, PointId owner)
    : next_(first)
    , owner_(owner)
  {
  }

  SPINDRIFT_HD void push(PointId id)
  {
    if constexpr (std::is_same_v<Entry, Pair>)
    {
      *next_++ = { lesser(owner_, id), greater(owner_, id) };
    }
    else
    {
      *next_++ = id;
    }
  }

  template <class Id>
  void append(const Id* __restrict ids, std::size_t count)
  {
    PlainRowWriter row = *this;
    std::for_each_n(ids, count, [&](Id id) { row.push(static_cast<PointId>(id)); });
    *this = row;
  }

  static void prefetch(const Entry* first)
  {
    for (std::size_t line = 0; line < tuning::kPrefetchedLinesOfRow; ++line)
    {
      __builtin_prefetch(reinterpret_cast<const char*>(first) + 64 * line, 1);
    }
  }

  SPINDRIFT_HD Entry* end() const { return next_; }
  SPINDRIFT_HD PointId owner() const { return owner_; }

private:
  Entry* next_;
  PointId owner_;
};

} // namespace spindrift
