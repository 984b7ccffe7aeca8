// The vector part of the traversal: drops the candidates that are certainly no neighbors.
#pragma once

#include "core/query.h"
#include "cpu/points.h"
#include "cpu/tuning.h"

namespace spindrift::cpu
{

/// Runs of candidates going in, and the survivors coming out.
template <class Real>
struct Sieve
{
  /// Vector lanes of slots must be as wide as those of distances.
  using Lane = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

  /// A whole vector is written past the last survivor.
  static constexpr std::size_t kCapacity = tuning::kCandidatesPerSift + kMostLanes;

  struct Run
  {
    Slot begin;
    Slot end;
  };

  std::array<Run, tuning::kRunsPerSift> runs;
  std::size_t runCount = 0;
  std::size_t candidates = 0;

  std::array<Lane, kCapacity> slots;
  std::array<Real, kCapacity> squaredDistances;
};

/// Keeps, in order, the candidates that are not beyond their DoubtfulBand, and returns how many.
/// It runs with the widest vectors that the processor has.
std::size_t sift(const CellListView<Points<float>>& sources, const SortedPoint<float>& query,
  float querySize, Sieve<float>& sieve);
std::size_t sift(const CellListView<Points<double>>& sources, const SortedPoint<double>& query,
  double querySize, Sieve<double>& sieve);

} // namespace spindrift::cpu
