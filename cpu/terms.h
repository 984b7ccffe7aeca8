// Sums an operation's terms over the survivors of a sift. The loop is plain C++, which the compiler
// vectorizes once for each width of SIMD vector. So the operation is still the code that the GPU
// runs.
#pragma once

#include "cpu/sift.h"

#include <cstring>

namespace spindrift::cpu
{

template <class Operation>
using LoadOf = decltype(loadFor(std::declval<Operation>(), 0));

template <class Operation, class Real>
using TermsOf = decltype(termsOf(std::declval<Operation>(), std::declval<StateOf<Operation>>(),
  Neighbor<Real>(), LoadOf<Operation>()));

template <std::size_t Lanes, class Real>
SPINDRIFT_HD Real sumOfLanes(const std::array<Real, Lanes>& lanes)
{
  if constexpr (Lanes == 1)
  {
    return lanes[0];
  }
  else
  {
    std::array<Real, Lanes / 2> halves;
    SPINDRIFT_VECTORIZE
    for (std::size_t lane = 0; lane < Lanes / 2; ++lane)
    {
      halves[lane] = lanes[lane] + lanes[lane + Lanes / 2];
    }
    return sumOfLanes(halves);
  }
}

/// Each lane has sums of its own, which are added up in a fixed order.
template <std::size_t VectorBytes, class Real, class Operation>
SPINDRIFT_HD void sumTerms(
  const Operation& operation, StateOf<Operation>& state, const Sieve<Real>& sieve, std::size_t kept)
{
  // With eight floats or more, no lane adds up more than kBatchSize terms.
  static_assert(tuning::kCandidatesPerSift <= 8 * kBatchSize);
  constexpr std::size_t lanes = VectorBytes / sizeof(Real);
  constexpr bool hasSlots = Operation::kReads >= Reads::Slots;
  constexpr bool hasOffsets = Operation::kReads == Reads::Offset;
  using Lane = typename Sieve<Real>::Lane;
  using Terms = TermsOf<Operation, Real>;
  constexpr std::size_t terms = std::tuple_size_v<Terms>;

  // The loads are gathered first, since vector instructions that gather are slow or missing.
  using Load = LoadOf<Operation>;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a Load may be a single Real.
  constexpr std::size_t words = hasSlots && kLoads<Operation> ? sizeof(Load) / sizeof(Real) : 0;
  static_assert(words == 0 || sizeof(Load) % sizeof(Real) == 0, "A Load must consist of Reals.");
  alignas(64) typename Sieve<Real>::template Survivors<Load> loads;
  if constexpr (words > 0)
  {
    for (std::size_t first = 0; first < kept; first += lanes)
    {
      for (std::size_t index = first; index < first + lanes; ++index)
      {
        // If load() returns a reference, this copies the struct in one instruction.
        const Load& load = operation.load(static_cast<Slot>(sieve.slots[index]));
        std::memcpy(&loads[index], &load, sizeof load);
      }
    }
  }

  std::array<std::array<Real, lanes>, terms> sums{};
  for (std::size_t first = 0; first < kept; first += lanes)
  {
    // One column for each word of the loads. GCC vectorizes a loop over structs poorly.
    std::array<std::array<Real, lanes>, words> columns;
    SPINDRIFT_VECTORIZE
    for (std::size_t lane = 0; lane < lanes; ++lane)
    {
      for (std::size_t word = 0; word != words; ++word)
      {
        columns[word][lane] =
          reinterpret_cast<const Real*>(loads.data())[(first + lane) * words + word];
      }
    }
    const auto left = static_cast<Lane>(kept - first);
    SPINDRIFT_VECTORIZE
    for (Lane lane = 0; lane < Lane{ lanes }; ++lane)
    {
      const std::size_t index = first + lane;
      const auto offset = [&](std::size_t axis)
      { return hasOffsets ? sieve.offsets[axis][index] : 0; };
      const Neighbor<Real> neighbor{ hasSlots ? static_cast<Slot>(sieve.slots[index]) : 0, 0,
        sieve.squaredDistances[index], { offset(0), offset(1), offset(2) } };
      Load load{};
      for (std::size_t word = 0; word != words; ++word)
      {
        std::memcpy(reinterpret_cast<Real*>(&load) + word, &columns[word][lane], sizeof(Real));
      }
      const Terms values = termsOf(operation, state, neighbor, load);
      for (std::size_t term = 0; term < terms; ++term)
      {
        sums[term][lane] += lane < left ? values[term] : 0;
      }
    }
  }

  Terms totals;
  for (std::size_t term = 0; term < terms; ++term)
  {
    totals[term] = sumOfLanes(sums[term]);
  }
  operation.addTerms(state, totals, static_cast<PointId>(kept));
  operation.fold(state);
}

} // namespace spindrift::cpu
