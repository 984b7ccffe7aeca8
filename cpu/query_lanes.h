// Sums an operation's terms for a group of queries at once, with a SIMD lane for each query. Every
// candidate of the group meets all lanes, so many terms are wasted. That is still quicker than a
// sift for each query, since nothing is compressed, gathered or added across lanes.
#pragma once

#include "cpu/terms.h"

namespace spindrift::cpu
{

/// One array of lanes for each word of a struct. GCC vectorizes a loop over structs poorly.
template <class Struct, class Real, std::size_t Lanes>
class Columns
{
public:
  SPINDRIFT_HD void set(std::size_t lane, const Struct& value)
  {
    const auto* words = reinterpret_cast<const Real*>(&value);
    for (std::size_t word = 0; word < kWords; ++word)
    {
      std::memcpy(&columns_[word][lane], words + word, sizeof(Real));
    }
  }

  SPINDRIFT_HD Struct get(std::size_t lane) const
  {
    Struct value{};
    auto* words = reinterpret_cast<Real*>(&value);
    for (std::size_t word = 0; word < kWords; ++word)
    {
      std::memcpy(words + word, &columns_[word][lane], sizeof(Real));
    }
    return value;
  }

private:
  static_assert(sizeof(Struct) % sizeof(Real) == 0, "The struct must consist of Reals.");
  static constexpr std::size_t kWords = sizeof(Struct) / sizeof(Real);

  alignas(64) std::array<std::array<Real, Lanes>, kWords> columns_;
};

/// Begins, sums and finishes the queries in `slots`, which must fit one vector, for an operation
/// that fades out.
template <std::size_t VectorBytes, class Real, class Operation>
SPINDRIFT_HD void sumInQueryLanes(const Operation& givenOperation, const Pass<Points<Real>>& pass,
  SlotRange slots, const Tile<Real>& tile)
{
  constexpr std::size_t lanes = VectorBytes / sizeof(Real);
  using State = StateOf<Operation>;
  using Terms = typename Operation::Terms;
  constexpr std::size_t terms = std::tuple_size_v<Terms>;
  // Local copies, which the compiler keeps in registers.
  const Operation operation = givenOperation;
  const Points<Real> queries = pass.queries.points;
  const Points<Real> sources = pass.sources.points;

  Columns<State, Real, lanes> states;
  Columns<std::array<Real, 3>, Real, lanes> positions;
  for (std::size_t lane = 0; lane < lanes; ++lane)
  {
    const SortedPoint<Real> query = queries.load(lesser<Slot>(slots.begin + lane, slots.end - 1));
    states.set(lane, operation.begin(query.id));
    positions.set(lane, { query.x, query.y, query.z });
  }

  std::array<std::array<Real, lanes>, terms> sums;
  SPINDRIFT_VECTORIZE
  for (std::size_t lane = 0; lane < lanes; ++lane)
  {
    // GCC would clear the whole array with a slow string instruction.
    for (std::size_t term = 0; term < terms; ++term)
    {
      sums[term][lane] = 0;
    }
  }
  for (std::size_t index = 0; index < tile.size; ++index)
  {
    const auto slot = static_cast<Slot>(tile.slots[index]);
    const SortedPoint<Real> source = sources.load(slot);
    const LoadOf<Operation> load = loadFor(operation, slot);
    SPINDRIFT_VECTORIZE
    for (std::size_t lane = 0; lane < lanes; ++lane)
    {
      const std::array<Real, 3> query = positions.get(lane);
      const Real x = query[0] - source.x;
      const Real y = query[1] - source.y;
      const Real z = query[2] - source.z;
      const Neighbor<Real> neighbor{ slot, source.id, x * x + y * y + z * z, { x, y, z } };
      const Terms values = termsOf(operation, states.get(lane), neighbor, load);
      for (std::size_t term = 0; term < terms; ++term)
      {
        sums[term][lane] += values[term];
      }
    }
  }

  for (std::size_t lane = 0; lane < slots.end - slots.begin; ++lane)
  {
    State state = states.get(lane);
    Terms totals;
    for (std::size_t term = 0; term < terms; ++term)
    {
      totals[term] = sums[term][lane];
    }
    operation.addTerms(state, totals, 0);
    operation.fold(state);
    operation.finish(state, queries.ids[slots.begin + lane]);
  }
}

/// The squared distances from a group's queries to a tile's candidates, and NaN to a query itself.
/// They are found some candidates ahead of their use: as one chain of instructions, a distance and
/// its terms would fill the processor's scheduler.
template <std::size_t Lanes, class Real>
class DistancesInLanes
{
public:
  SPINDRIFT_HD DistancesInLanes(
    const Pass<Points<Real>>& pass, SlotRange slots, const Tile<Real>& tile)
    : sources_(pass.sources.points)
    , tile_(tile)
  {
    for (std::size_t lane = 0; lane < Lanes; ++lane)
    {
      const Query<Points<Real>, false> query(pass, lesser<Slot>(slots.begin + lane, slots.end - 1));
      positions_.set(lane, { query.point().x, query.point().y, query.point().z });
      selves_[lane] = query.self();
    }
    for (std::size_t index = 0; index < kAhead; ++index)
    {
      find(index);
    }
  }

  SPINDRIFT_HD Real to(std::size_t index, std::size_t lane) const
  {
    return ring_[index % ring_.size()][lane];
  }

  /// Must be called for each candidate in turn.
  SPINDRIFT_HD void leave(std::size_t index) { find(index + kAhead); }

private:
  static constexpr std::size_t kAhead = tuning::kCandidatesAhead;

  SPINDRIFT_HD void find(std::size_t index)
  {
    const SortedPoint<Real> source = sources_.load(tile_.slots[lesser(index, tile_.size - 1)]);
    SPINDRIFT_VECTORIZE
    for (std::size_t lane = 0; lane < Lanes; ++lane)
    {
      const std::array<Real, 3> query = positions_.get(lane);
      const Real x = query[0] - source.x;
      const Real y = query[1] - source.y;
      const Real z = query[2] - source.z;
      const Real squared = x * x + y * y + z * z;
      ring_[index % ring_.size()][lane] =
        source.id == selves_[lane] ? std::numeric_limits<Real>::quiet_NaN() : squared;
    }
  }

  Points<Real> sources_;
  const Tile<Real>& tile_;
  Columns<std::array<Real, 3>, Real, Lanes> positions_;
  std::array<PointId, Lanes> selves_;
  alignas(64) std::array<std::array<Real, Lanes>, 2 * kAhead> ring_;
};

/// What the candidates of a tile add to each query of a group.
template <std::size_t Lanes, std::size_t Terms>
struct SumsInLanes
{
  std::array<std::array<double, Lanes>, Terms> terms;
  std::array<PointId, Lanes> neighbors;
  /// It also counts the candidates in the DoubtfulBand.
  std::array<PointId, Lanes> possibleNeighbors;

  bool isCertain(std::size_t lane) const { return neighbors[lane] == possibleNeighbors[lane]; }
};

/// Sums over just the neighbors of the queries in `slots`. The tile must not be empty.
template <std::size_t Lanes, std::size_t Terms, class Real, class Operation>
SPINDRIFT_HD void sumNeighborsInLanes(const Operation& operation, const Pass<Points<Real>>& pass,
  SlotRange slots, const Tile<Real>& tile, SumsInLanes<Lanes, Terms>& result)
{
  static_assert(Operation::kReads != Reads::Offset);
  Columns<StateOf<Operation>, Real, Lanes> states;
  Columns<std::array<Real, 2>, Real, Lanes> bands;
  for (std::size_t lane = 0; lane < Lanes; ++lane)
  {
    const Query<Points<Real>, false> query(pass, lesser<Slot>(slots.begin + lane, slots.end - 1));
    const DoubtfulBand<Real> band(query.size());
    states.set(lane, operation.begin(query.point().id));
    bands.set(lane, { band.lower, band.upper });
  }

  DistancesInLanes<Lanes, Real> distances(pass, slots, tile);
  std::array<PointId, Lanes> neighbors{};
  std::array<PointId, Lanes> possibleNeighbors{};
  result.terms = {};
  for (std::size_t batch = 0; batch < tile.size; batch += kBatchSize)
  {
    std::array<std::array<Real, Lanes>, Terms> sums{};
    for (std::size_t index = batch; index < lesser(tile.size, batch + kBatchSize); ++index)
    {
      const auto slot = static_cast<Slot>(tile.slots[index]);
      const LoadOf<Operation> load = loadFor(operation, slot);
      SPINDRIFT_VECTORIZE
      for (std::size_t lane = 0; lane < Lanes; ++lane)
      {
        const Neighbor<Real> neighbor{ slot, 0, distances.to(index, lane), {} };
        const auto values = termsOf(operation, states.get(lane), neighbor, load);
        const std::array<Real, 2> band = bands.get(lane);
        const bool isNeighbor = neighbor.squaredDistance < band[0];
        neighbors[lane] += isNeighbor ? 1 : 0;
        possibleNeighbors[lane] += neighbor.squaredDistance <= band[1] ? 1 : 0;
        for (std::size_t term = 0; term < Terms; ++term)
        {
          sums[term][lane] += isNeighbor ? values[term] : 0;
        }
      }
      distances.leave(index);
    }
    SPINDRIFT_VECTORIZE
    for (std::size_t lane = 0; lane < Lanes; ++lane)
    {
      for (std::size_t term = 0; term < Terms; ++term)
      {
        result.terms[term][lane] += sums[term][lane];
      }
    }
  }
  result.neighbors = neighbors;
  result.possibleNeighbors = possibleNeighbors;
}

} // namespace spindrift::cpu
