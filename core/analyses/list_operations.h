// What the sweeps of neighbor_lists.h do with each neighbor.
#pragma once

#include "core/search/search.h"

namespace spindrift
{

/// A pair is listed in the row of its lower id. A duplicate point lists no pairs.
SPINDRIFT_HD bool listsPairs(const CloudView& cloud, PointId query)
{
  return isAmong(cloud.givenRole(query), kOriginals);
}

struct CountNeighbors
{
  struct State
  {
    RowLengths found;
    PointId query;
  };

  CloudView cloud;
  RowLengths* lengths;
  bool addsToEarlierPasses;

  SPINDRIFT_HD State begin(PointId query, const RowLengths& before = {}) const
  {
    return { addsToEarlierPasses ? lengths[query] + before : before, query };
  }

  template <class Real>
  SPINDRIFT_HD static void add(State& state, const Neighbor<Real>& neighbor)
  {
    state.found.count(neighbor.id, state.query);
  }

  SPINDRIFT_HD static void addOwnImage(State& state, bool isListed)
  {
    state.found = state.found + RowLengths{ 1, isListed ? 1 : 0 };
  }

  static void addCounts(State& state, const RowLengths& found)
  {
    state.found = state.found + found;
  }
  void prefetch(PointId /*soon*/, PointId later) const { __builtin_prefetch(lengths + later, 1); }
  SPINDRIFT_HD static void fold(State& /*state*/) {}

  SPINDRIFT_HD void finish(State& state, PointId query) const
  {
    lengths[query] = { state.found.neighbors, listsPairs(cloud, query) ? state.found.pairs : 0 };
  }
};

/// Fills the table if Entry is PointId, and the pair list if it is Pair.
template <class Entry, class RowWriter>
struct FillRows
{
  static constexpr bool kOfPairs = std::is_same_v<Entry, Pair>;

  struct State
  {
    RowWriter row;
    PointId pairsAbove;
  };

  CloudView cloud;
  /// The list from `firstEntry` on.
  Entry* entries;
  std::int64_t firstEntry;
  std::int64_t* cursors;
  bool hasLaterPasses;

  SPINDRIFT_HD Entry* nextEntryOf(PointId query) const
  {
    return entries + (cursors[query] - firstEntry);
  }

  SPINDRIFT_HD State begin(PointId query, const RowLengths& before = {}) const
  {
    const bool hasRow = !kOfPairs || listsPairs(cloud, query);
    const PointId skipped = !hasRow ? 0 : kOfPairs ? before.pairs : before.neighbors;
    return { { nextEntryOf(query) + skipped, query }, hasRow ? query : ValueSurvey::kNone };
  }

  template <class Real>
  SPINDRIFT_HD static void add(State& state, const Neighbor<Real>& neighbor)
  {
    if (!kOfPairs || neighbor.id > state.pairsAbove)
    {
      state.row.push(neighbor.id);
    }
  }

  SPINDRIFT_HD static void addOwnImage(State& state, bool isListed)
  {
    if (!kOfPairs || (isListed && state.pairsAbove != ValueSurvey::kNone))
    {
      state.row.push(state.row.owner());
    }
  }

  static PointId idsAbove(const State& state) { return kOfPairs ? state.pairsAbove : -1; }

  void prefetch(PointId soon, PointId later) const
  {
    __builtin_prefetch(cursors + later);
    // With later passes the cursors are updated, so reading another query's would be a data race.
    if (!hasLaterPasses)
    {
      RowWriter::prefetch(nextEntryOf(soon));
    }
  }

  SPINDRIFT_HD static void fold(State& /*state*/) {}

  SPINDRIFT_HD void finish(State& state, PointId query) const
  {
    if (hasLaterPasses)
    {
      cursors[query] = firstEntry + (state.row.end() - entries);
    }
  }
};

template <class Entry>
struct Renumber
{
  Entry* entries;
  const PointId* newIds;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    Entry& entry = entries[index];
    if constexpr (std::is_same_v<Entry, Pair>)
    {
      entry = { newIds[entry.first], newIds[entry.second] };
    }
    else
    {
      entry = newIds[entry];
    }
  }
};

} // namespace spindrift
