// Counts, the neighbor table and the pair list: count, take a prefix sum, then fill.
//
// One sweep counts each point's neighbors, and separately those with a higher id. A prefix sum of
// either count gives the offset of the point's row. A second sweep meets the same neighbors and
// writes them there.
#pragma once

#include "core/analyses/list_operations.h"
#include "core/analyses/pair_measures.h"
#include "core/analyses/row_batches.h"
#include "core/search/plain_row_writer.h"

#include <utility>

namespace spindrift
{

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

  void renumber(const Span<const PointId>& newIds) { newIds_ = { device_, newIds }; }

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
    // The offsets double as the write cursors. With several passes each cursor advances to the
    // start of the next row, so the cursors are then stored one entry later.
    const bool move = search_.revisitsQueries();
    std::int64_t* cursors = stagedOffsets.data() + (move ? 1 : 0);
    assign(device_, stagedOffsets.data() + (move ? 0 : size_), 1,
      Constant<std::int64_t>{ move ? 0 : totals_.entries });
    inBatches(false, cursors, progress,
      [&](const RowBatch& batch, const Progress& part)
      {
        const Staged<Device, PointId> stagedIds(device_, batch.partOf(ids));
        fill(stagedIds.data(), cursors, batch, part);
        applyNewIds(stagedIds.staged());
        stagedIds.deliver(device_);
      });
    stagedOffsets.deliver(device_);
  }

  void fillPairs(const PairOutputs& outputs, const Progress& progress)
  {
    const auto cursors = device_.template allocate<std::int64_t>(size_);
    inBatches(true, cursors.data(), progress,
      [&](const RowBatch& batch, const Progress& part)
      {
        fillPairsWith({ batch.partOf(outputs.pairs), batch.partOf(outputs.distances),
                        batch.partOf(outputs.overlaps), batch.partOf(outputs.crossesBoundary),
                        batch.partOf(outputs.shifts) },
          part,
          [&](Pair* pairs, const Progress& filling)
          { fill(pairs, cursors.data(), batch, filling); });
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
    const Staged<Device, Shift> shifts(device_, outputs.shifts);
    const PairMeasures measures{ search_.cloud(), search_.rule(), pairs.data(), outputs.pairs.size,
      distances.writer(), overlaps.writer(), crossesBoundary.data(), shifts.data(), nullptr };

    list(pairs.data(), progress.part(0, measures.areWanted() ? 2 : 1));
    if (measures.areWanted() && !measurePairs(device_, measures, progress.part(1, 2)))
    {
      refuseOutOfRange("distance or overlap",
        (measures.overlaps ? measures.overlaps : measures.distances).floats != nullptr);
    }
    applyNewIds(pairs.staged());
    pairs.deliver(device_);
    distances.deliver(device_);
    overlaps.deliver(device_);
    crossesBoundary.deliver(device_);
    shifts.deliver(device_);
  }

private:
  BufferOf<Device, RowLengths> count(Direction direction, const Progress& progress)
  {
    auto lengths = search_.visitsEveryPoint(direction) && !search_.revisitsQueries()
      ? device_.template allocate<RowLengths>(size_)
      : tabulate(device_, size_, Constant<RowLengths>{});
    const CountNeighbors operation{ search_.cloud(), lengths.data(), search_.revisitsQueries() };
    search_.sweep(direction, true, Lists::Keep, progress,
      [&](const auto& pass, const Progress& passProgress)
      { traverseByRule(device_, pass, operation, operation, passProgress); });
    return lengths;
  }

  const RowLengths* lengthsOf(bool pairs) const
  {
    return pairs && lengthsBothWays_.size() > 0 ? lengthsBothWays_.data() : lengths_.data();
  }

  template <class Fill>
  void inBatches(bool ofPairs, std::int64_t* cursors, const Progress& progress, const Fill& fill)
  {
    fillInBatches(device_, RowLength<std::int64_t>{ lengthsOf(ofPairs), ofPairs }, cursors,
      { static_cast<std::int64_t>(size_), ofPairs ? totals_.pairs : totals_.entries }, progress,
      fill);
  }

  template <class Entry>
  void fill(Entry* entries, std::int64_t* cursors, const RowBatch& batch, const Progress& progress)
  {
    using Fill = FillRows<Entry, typename Device::template RowWriter<Entry>>;
    const Fill operation{ search_.cloud(), entries, batch.begin.entry, cursors,
      search_.revisitsQueries() };
    const FillRows<Entry, PlainRowWriter<Entry>> plain{ search_.cloud(), entries, batch.begin.entry,
      cursors, search_.revisitsQueries() };
    const bool isWhole = batch.end.id - batch.begin.id == static_cast<std::int64_t>(size_);
    const auto skipped = device_.template allocate<bool>(isWhole ? 0 : size_);
    bool isFirstPass = true;
    search_.sweep(Fill::kOfPairs ? Direction::BothWays : Direction::QueriesToSources, true,
      Lists::Keep, progress,
      [&](auto pass, const Progress& passProgress)
      {
        if (std::exchange(isFirstPass, false))
        {
          assign(device_, skipped.data(), skipped.size(), IsOutsideBatch{ batch, pass.skipped });
        }
        pass.skipped = isWhole ? pass.skipped : skipped.data();
        traverseByRule(device_, pass, operation, plain, passProgress);
      });
  }

  template <class Entry>
  void applyNewIds(const Span<Entry>& entries)
  {
    device_.forEach(newIds_.data() != nullptr ? entries.size : 0,
      Renumber<Entry>{ entries.data, newIds_.data() });
  }

  Search<Device>& search_;
  Device& device_;
  std::size_t size_;
  BufferOf<Device, RowLengths> lengths_;
  /// The counts for the pair list, in which a pair's lower id may be a point that is only a source.
  /// Empty if the cloud can have no such pair.
  BufferOf<Device, RowLengths> lengthsBothWays_;
  Staged<Device, const PointId> newIds_;
  NeighborTotals totals_;
  bool counted_ = false;
};

} // namespace spindrift
