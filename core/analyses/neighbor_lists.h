// Counts, the neighbor table and the pair list: count, take a prefix sum, then fill.
//
// One sweep counts each point's neighbors, and separately those with a higher id. A prefix sum of
// either count gives the offset of the point's row. A second sweep meets the same neighbors and
// writes them there.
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
  Entry* entries;
  std::int64_t* cursors;
  bool hasLaterPasses;

  SPINDRIFT_HD State begin(PointId query, const RowLengths& before = {}) const
  {
    const bool hasRow = !kOfPairs || listsPairs(cloud, query);
    const PointId skipped = !hasRow ? 0 : kOfPairs ? before.pairs : before.neighbors;
    return { { entries + cursors[query] + skipped, query }, hasRow ? query : ValueSurvey::kNone };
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
      RowWriter::prefetch(entries + cursors[soon]);
    }
  }

  SPINDRIFT_HD static void fold(State& /*state*/) {}

  SPINDRIFT_HD void finish(State& state, PointId query) const
  {
    if (hasLaterPasses)
    {
      cursors[query] = state.row.end() - entries;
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

template <class Result>
struct RowLength
{
  const RowLengths* lengths;
  bool ofPairs;

  SPINDRIFT_HD Result operator()(std::size_t id) const
  {
    return ofPairs ? lengths[id].pairs : lengths[id].neighbors;
  }
};

SPINDRIFT_HD NeighborTotals operator+(const NeighborTotals& a, const NeighborTotals& b)
{
  return { a.entries + b.entries, a.pairs + b.pairs };
}

struct TotalsOfPoint
{
  const RowLengths* ofTable;
  const RowLengths* ofPairs;

  SPINDRIFT_HD NeighborTotals operator()(std::size_t id) const
  {
    return { ofTable[id].neighbors, ofPairs[id].pairs };
  }
};

template <class Device>
class NeighborLists
{
public:
  explicit NeighborLists(Search<Device>& search)
    : search_(search)
    , device_(search.device())
    , size_(search.cloud().size)
  {
  }

  /// Counts the neighbors on the first call. Later calls return the stored totals.
  NeighborTotals totals(const Progress& progress)
  {
    if (!counted_)
    {
      const bool hasPairs = search_.rule().criterion != Criterion::Support;
      const bool countsTwice = hasPairs && search_.survey().hasAny(kOneSided);
      lengths_ = count(Direction::QueriesToSources, progress.part(0, countsTwice ? 2 : 1));
      if (countsTwice)
      {
        lengthsBothWays_ = count(Direction::BothWays, progress.part(1, 2));
      }
      totals_ = device_.sum(size_, TotalsOfPoint{ lengthsOf(false), lengthsOf(true) });
      totals_.pairs = hasPairs ? totals_.pairs : 0;
      search_.checkTotal(totals_.entries);
      counted_ = true;
    }
    return totals_;
  }

  // Call totals() before any of the members below, except fillPairsWith().

  void copyCounts(const Span<PointId>& counts, bool ofPairs)
  {
    const Staged<Device, PointId> staged(device_, counts);
    assign(device_, staged.data(), counts.size, RowLength<PointId>{ lengthsOf(ofPairs), ofPairs });
    staged.deliver(device_);
  }

  void fillTable(
    const Span<std::int64_t>& offsets, const Span<PointId>& ids, const Progress& progress)
  {
    const Staged<Device, std::int64_t> stagedOffsets(device_, offsets);
    const Staged<Device, PointId> stagedIds(device_, ids);
    // The offsets double as the write cursors. With several passes each cursor advances to the
    // start of the next row, so the cursors are then stored one entry later.
    const bool move = search_.revisitsQueries();
    std::int64_t* cursors = stagedOffsets.data() + (move ? 1 : 0);
    assign(device_, stagedOffsets.data() + (move ? 0 : size_), 1,
      Constant<std::int64_t>{ move ? 0 : totals_.entries });
    device_.exclusiveSum(size_, RowLength<std::int64_t>{ lengths_.data(), false }, cursors);
    fill(stagedIds.data(), cursors, progress);
    stagedOffsets.deliver(device_);
    stagedIds.deliver(device_);
  }

  void fillPairs(const PairOutputs& outputs, const Progress& progress)
  {
    fillPairsWith(outputs, progress,
      [this](Pair* pairs, const Progress& filling)
      {
        const auto cursors = device_.template allocate<std::int64_t>(size_);
        device_.exclusiveSum(
          size_, RowLength<std::int64_t>{ lengthsOf(true), true }, cursors.data());
        fill(pairs, cursors.data(), filling);
      });
  }

  /// Gets the pairs from list(pairs, progress), measures them, and delivers all the outputs.
  template <class List>
  void fillPairsWith(const PairOutputs& outputs, const Progress& progress, const List& list)
  {
    const Staged<Device, Pair> pairs(device_, outputs.pairs);
    const StagedOutput<Device> distances(device_, outputs.distances);
    const StagedOutput<Device> overlaps(device_, outputs.overlaps);
    const Staged<Device, std::uint8_t> crossesBoundary(device_, outputs.crossesBoundary);
    const MeasurePair measure{ search_.cloud(), search_.rule(), pairs.data(), distances.writer(),
      overlaps.writer(), crossesBoundary.data(), outputs.pairs.size };

    const bool measures =
      measure.distances || measure.overlaps || measure.crossesBoundary != nullptr;
    list(pairs.data(), progress.part(0, measures ? 2 : 1));
    if (measures)
    {
      measurePairs(measure, progress.part(1, 2));
    }
    pairs.deliver(device_);
    distances.deliver(device_);
    overlaps.deliver(device_);
    crossesBoundary.deliver(device_);
  }

private:
  BufferOf<Device, RowLengths> count(Direction direction, const Progress& progress)
  {
    auto lengths = search_.visitsEveryPoint(direction) && !search_.revisitsQueries()
      ? device_.template allocate<RowLengths>(size_)
      : tabulate(device_, size_, Constant<RowLengths>{});
    sweep(direction, CountNeighbors{ search_.cloud(), lengths.data(), search_.revisitsQueries() },
      progress);
    return lengths;
  }

  const RowLengths* lengthsOf(bool pairs) const
  {
    return pairs && lengthsBothWays_.size() > 0 ? lengthsBothWays_.data() : lengths_.data();
  }

  void measurePairs(MeasurePair measure, const Progress& progress)
  {
    const std::size_t pairs = measure.size;
    for (; measure.first < pairs; measure.first += tuning::kPairsMeasuredTogether)
    {
      progress.report(static_cast<double>(measure.first) / static_cast<double>(pairs));
      if (device_.sum(lesser(pairs - measure.first, tuning::kPairsMeasuredTogether), measure) > 0)
      {
        refuseOutOfRange("distance or overlap",
          (measure.overlaps ? measure.overlaps : measure.distances).floats != nullptr);
      }
    }
  }

  template <class Entry>
  void fill(Entry* entries, std::int64_t* cursors, const Progress& progress)
  {
    using Fill = FillRows<Entry, typename Device::template RowWriter<Entry>>;
    sweep(Fill::kOfPairs ? Direction::BothWays : Direction::QueriesToSources,
      Fill{ search_.cloud(), entries, cursors, search_.revisitsQueries() }, progress);
  }

  template <class Operation>
  void sweep(Direction direction, const Operation& operation, const Progress& progress)
  {
    search_.sweep(direction, true, Lists::Keep, progress,
      [&](const auto& pass, const Progress& passProgress)
      { traverseByCriterion(device_, pass, operation, passProgress); });
  }

  Search<Device>& search_;
  Device& device_;
  std::size_t size_;
  BufferOf<Device, RowLengths> lengths_;
  /// The counts for the pair list, in which a pair's lower id may be a point that is only a source.
  /// Empty if the cloud can have no such pair.
  BufferOf<Device, RowLengths> lengthsBothWays_;
  NeighborTotals totals_;
  bool counted_ = false;
};

} // namespace spindrift
