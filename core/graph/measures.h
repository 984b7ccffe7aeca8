// The loops that give the entries of a NeighborGraph's list their distances, vectors and shifts.
#pragma once

#include "core/graph/operations.h"

namespace spindrift::graph
{

struct Measures
{
  RealWriter distances;
  RealWriter vectors;
  RealWriter overlaps;
  Shift* shifts = nullptr;

  SPINDRIFT_HD bool areWanted() const
  {
    return distances || vectors || overlaps || shifts != nullptr;
  }

  SPINDRIFT_HD void store(
    const PairRule& rule, std::size_t entry, Pair pair, const Image& image) const
  {
    if (distances)
    {
      distances.set(entry, std::sqrt(image.squaredDistance));
    }
    if (overlaps)
    {
      const double touching = rule.radiusOf(pair.first) + rule.radiusOf(pair.second);
      overlaps.set(entry, touching - std::sqrt(image.squaredDistance));
    }
    if (vectors)
    {
      vectors.set(3 * entry, 0 - image.offset[0]);
      vectors.set(3 * entry + 1, 0 - image.offset[1]);
      vectors.set(3 * entry + 2, 0 - image.offset[2]);
    }
    if (shifts != nullptr)
    {
      shifts[entry] = { static_cast<std::int32_t>(image.turns[0]),
        static_cast<std::int32_t>(image.turns[1]), static_cast<std::int32_t>(image.turns[2]) };
    }
  }

  /// In a short box the entries of one pair are adjacent, and the first of them measures all.
  SPINDRIFT_HD void storeImages(
    const Batch& batch, const Member& member, std::size_t entry, Pair pair, bool full) const
  {
    batch.forEachListedImage(member.periods, pair, full,
      [&](const Image& image) { store(batch.rule, entry++, pair, image); });
  }
};

/// Periods::separation() and its turns, with one branch in place of one for each axis. `near` is
/// 0.49 times the narrowest width, within which the formula subtracts zero.
SPINDRIFT_HD Image nearestImage(
  const Periods& periods, double near, const Position& query, const Position& source)
{
  const Position plain = difference(query, source);
  if (std::fabs(plain[0]) + std::fabs(plain[1]) + std::fabs(plain[2]) < near)
  {
    return { plain, squaredLength(plain), {} };
  }
  const Position turns = periods.nearestTurns(plain);
  const Position offset = difference(plain, periods.displacementBy(turns));
  return { offset, squaredLength(offset), turns };
}

/// Measures a half list.
template <bool HasShortBox>
struct MeasurePairs
{
  Batch batch;
  Measures measures;
  const Pair* pairs;
  std::size_t size;

  SPINDRIFT_HD void operator()(std::size_t entry) const
  {
    const Pair pair = pairs[entry];
    const Member& member = batch.memberOf(pair.first);
    if (HasShortBox && member.isBoxShort)
    {
      if (entry == 0 || pairs[entry - 1].first != pair.first ||
        pairs[entry - 1].second != pair.second)
      {
        measures.storeImages(batch, member, entry, pair, false);
      }
      return;
    }
    const Pair& ahead = pairs[lesser(entry + spindrift::tuning::kReadsAhead, size - 1)];
    batch.queries.coordinates.prefetch(3 * static_cast<std::size_t>(ahead.first));
    batch.sources.coordinates.prefetch(3 * static_cast<std::size_t>(ahead.second));
    measures.store(batch.rule, entry, pair,
      nearestImage(member.periods, 0.49 * member.periods.narrowest(),
        batch.queries.position(pair.first), batch.sources.position(pair.second)));
  }
};

/// Measures a table, and turns it into `pairs` unless that is null. `Lanes` threads share a row, so
/// that a GPU's stores are adjacent.
template <bool HasShortBox, std::size_t Lanes>
struct MeasureRows
{
  Batch batch;
  Measures measures;
  const std::int64_t* offsets;
  const PointId* ids;
  std::int64_t size;
  Pair* pairs;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const auto row = static_cast<PointId>(index / Lanes);
    const std::int64_t start = offsets[row];
    const std::int64_t first = start + static_cast<std::int64_t>(index % Lanes);
    const std::int64_t end = offsets[row + 1];
    for (std::int64_t entry = first; pairs != nullptr && entry < end; entry += Lanes)
    {
      pairs[entry] = { row, ids[entry] };
    }
    if (!measures.areWanted())
    {
      return;
    }
    const Member& member = batch.memberOf(row);
    if (HasShortBox && member.isBoxShort)
    {
      for (std::int64_t entry = first; entry < end; entry += Lanes)
      {
        if (entry == start || ids[entry - 1] != ids[entry])
        {
          measures.storeImages(batch, member, entry, { row, ids[entry] }, true);
        }
      }
      return;
    }
    // Local copies, which the stores cannot be suspected of changing.
    const Measures outputs = measures;
    const CloudView sources = batch.sources;
    const Position query = batch.queries.position(row);
    const double near = 0.49 * member.periods.narrowest();
    for (std::int64_t entry = first; entry < end; entry += Lanes)
    {
      const auto ahead = static_cast<std::size_t>(
        ids[lesser<std::int64_t>(entry + tuning::kEntriesAhead, size - 1)]);
      sources.coordinates.prefetch(3 * ahead);
      sources.coordinates.prefetch(3 * ahead + 2);
      const PointId source = ids[entry];
      outputs.store(batch.rule, entry, { row, source },
        nearestImage(member.periods, near, query, sources.position(source)));
    }
  }
};

} // namespace spindrift::graph
