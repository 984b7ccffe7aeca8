// What the sweeps of neighbor_lists.h do with each neighbor, and its loops with each entry.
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

/// Writes a pair's attributes from the exact rule. Returns 1 if one of them overflows.
struct MeasurePair
{
  CloudView cloud;
  PairRule rule;
  const Pair* pairs;
  RealWriter distances;
  RealWriter overlaps;
  std::uint8_t* crossesBoundary;
  std::size_t size;
  std::size_t first = 0;

  SPINDRIFT_HD std::int64_t operator()(std::size_t fromFirst) const
  {
    const std::size_t index = first + fromFirst;
    const Pair pair = pairs[index];
    cloud.coordinates.prefetch(
      3 * static_cast<std::size_t>(pairs[lesser(index + tuning::kReadsAhead, size - 1)].second));
    const Position a = cloud.position(pair.first);
    const Position b = cloud.position(pair.second);
    const Position d = rule.periods.separation(a, b);
    const double distance = std::sqrt(squaredLength(d));
    bool overflows = false;
    if (distances)
    {
      distances.set(index, distance);
      overflows = std::isinf(distances.reader()[index]);
    }
    if (overlaps)
    {
      overlaps.set(index, (rule.radiusOf(pair.first) + rule.radiusOf(pair.second)) - distance);
      overflows = overflows || std::isinf(overlaps.reader()[index]);
    }
    if (crossesBoundary != nullptr)
    {
      crossesBoundary[index] = d[0] != a[0] - b[0] || d[1] != a[1] - b[1] || d[2] != a[2] - b[2];
    }
    return overflows ? 1 : 0;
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
