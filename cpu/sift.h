// The SIMD part of the traversal: drops the candidates that are certainly not neighbors.
#pragma once

#include "core/search/query.h"
#include "cpu/points.h"
#include "cpu/tuning.h"

namespace spindrift::cpu
{

/// The input and output of one sift: runs of candidates, and the candidates that survive.
template <class Real>
struct Sieve
{
  /// A slot's SIMD lane must be as wide as a distance's.
  using Lane = std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t>;

  /// Includes room for the whole SIMD vector that is written past the last survivor.
  static constexpr std::size_t kCapacity = tuning::kCandidatesPerSift + kMostLanes;

  std::array<SlotRange, tuning::kRunsPerSift> runs;
  std::size_t runCount = 0;
  std::size_t candidates = 0;

  std::array<Lane, kCapacity> slots;
  std::array<Real, kCapacity> squaredDistances;
};

/// A table of the lanes that each mask keeps. Highway's own Compress would do, but under GCC its
/// release 1.0.3 copies a table of a kilobyte on every call.
template <class Lane, std::size_t Lanes>
constexpr auto keptLanes()
{
  std::array<std::array<Lane, Lanes>, std::size_t{ 1 } << Lanes> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask)
  {
    std::size_t kept = 0;
    for (std::size_t lane = 0; lane < Lanes; ++lane)
    {
      if ((mask >> lane & 1U) != 0)
      {
        table[mask][kept++] = static_cast<Lane>(lane);
      }
    }
  }
  return table;
}

template <class Real>
struct RoundedPeriods
{
  /// -1 on an open axis.
  std::array<Real, 3> length{ -1, -1, -1 };
  std::array<Real, 3> inverse{};

  RoundedPeriods() = default;

  explicit RoundedPeriods(const Periods& periods)
  {
    constexpr double most = std::numeric_limits<Real>::max();
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (periods.length[axis] < kInfinity)
      {
        length[axis] = static_cast<Real>(lesser(periods.length[axis], most));
        inverse[axis] = 1 / length[axis];
      }
    }
  }
};

template <class Real>
struct SiftQuery
{
  const CellListView<Points<Real>>& sources;
  SortedPoint<Real> point;
  Real size;
  /// Null unless a source's periodic image may be in reach.
  const RoundedPeriods<Real>* periods;
};

/// Keeps only the ids that are greater than `above` and differ from `self`.
struct IdFilter
{
  PointId above;
  PointId self;
};

constexpr std::size_t kInDoubt = std::numeric_limits<std::size_t>::max();

/// Keeps, in order, the candidates that are not beyond their DoubtfulBand, and returns how many.
/// The squared distances are to the points themselves, and not to their periodic images.
/// With a filter, the query must have no periods. The sift then stores the ids that pass the filter
/// in place of the slots, and returns kInDoubt if any of them is within its band.
template <class Real>
using Sift = std::size_t (*)(const SiftQuery<Real>&, const IdFilter*, Sieve<Real>&);

/// The Sift that is compiled for the best instruction set that the processor has.
template <class Real>
SPINDRIFT_EXPORT Sift<Real> bestSift();

} // namespace spindrift::cpu
