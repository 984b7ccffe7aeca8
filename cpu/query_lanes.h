// Sums an operation's terms for a group of queries at once, with a SIMD lane for each query. Every
// candidate of the group meets all lanes, so many terms are 0. That is still quicker than a sift
// for each query, since nothing is compressed, gathered or added across lanes.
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

/// Begins, sums and finishes the queries in `slots`, which must fit one vector.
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

} // namespace spindrift::cpu
