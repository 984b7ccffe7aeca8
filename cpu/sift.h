// The SIMD part of the traversal: drops the candidates that are certainly not neighbors.
#pragma once

#include "core/search/query.h"
#include "cpu/points.h"
#include "cpu/tuning.h"

#include <algorithm>

namespace spindrift::cpu
{

/// The input and output of one sift: runs of candidates, and the candidates that survive.
template <class Real>
struct Sieve
{
  /// A slot's SIMD lane must be as wide as a distance's.
  using Lane = std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t>;

  /// Includes room for the whole SIMD vector that is written past the last survivor.
  template <class T>
  using Survivors = std::array<T, tuning::kCandidatesPerSift + kMostLanes>;

  alignas(64) Survivors<Lane> slots;
  alignas(64) Survivors<Real> squaredDistances;
  alignas(64) std::array<Survivors<Real>, 3> offsets;
  /// Under Sifting::Counts, how many neighbors have an id above the query's.
  std::size_t above = 0;

  std::array<SlotRange, tuning::kRunsPerSift> runs;
  std::size_t runCount = 0;
};

/// The candidates of several queries that lie close together, copied into one dense list.
template <class Real>
struct Tile
{
  template <class T>
  using Values = typename Sieve<Real>::template Survivors<T>;

  /// The x coordinates are followed by kMostLanes NaNs.
  alignas(64) std::array<Values<Real>, 3> coordinates;
  /// Under Contact only.
  alignas(64) Values<Real> sizes;
  alignas(64) Values<typename Sieve<Real>::Lane> ids;
  alignas(64) Values<typename Sieve<Real>::Lane> slots;
  std::size_t size = 0;
};

/// The bounding box of some queries, and their largest size.
template <class Real>
struct QueryBox
{
  std::array<Real, 3> lower;
  std::array<Real, 3> upper;
  Real size;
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

  // Members for a tilted box.
  bool isTilted = false;
  std::array<std::array<Real, 3>, 3> edges{};
  std::array<std::array<Real, 3>, 3> duals{};
  /// The rounding error of an offset to an image, relative to the plain offset.
  Real rounding = 0;
  /// An offset whose square is less than this is that to the nearest image.
  Real squaredWithoutTurns = 0;

  RoundedPeriods() = default;

  explicit RoundedPeriods(const Periods& periods)
    : isTilted(periods.isTilted)
    , rounding(static_cast<Real>(32 * std::numeric_limits<Real>::epsilon() * periods.skew()))
  {
    constexpr double most = std::numeric_limits<Real>::max();
    squaredWithoutTurns =
      static_cast<Real>(lesser(0.24 * periods.narrowest() * periods.narrowest(), most));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (periods.length[axis] < kInfinity)
      {
        length[axis] = static_cast<Real>(lesser(periods.length[axis], most));
        inverse[axis] = 1 / length[axis];
      }
      for (std::size_t along = 0; isTilted && along < 3; ++along)
      {
        edges[axis][along] = static_cast<Real>(std::clamp(periods.edges[axis][along], -most, most));
        duals[axis][along] = static_cast<Real>(std::clamp(periods.duals[axis][along], -most, most));
      }
    }
  }
};

template <class Real>
struct SiftQuery
{
  const CellListView<Points<Real>>& sources;
  const SortedPoint<Real>& point;
  Real size;
  PointId self;
  /// Under Sifting::Ids, only greater ids are kept.
  PointId idsAbove;
  /// Under Sifting::Counts and Sifting::Ids, only a tile's candidates in later slots are kept.
  std::int64_t slotsAbove;
  /// If null, the candidates are the sieve's runs.
  const Tile<Real>* tile;
  /// Null unless a source's periodic image may be in reach. Only Sifting::Candidates allows that.
  const RoundedPeriods<Real>* periods;
};

/// What a sift stores. All but the first keep the neighbors alone, and return kInDoubt if a
/// candidate is within its DoubtfulBand.
enum class Sifting
{
  /// The slots and squared distances of the candidates that are not beyond their DoubtfulBand. The
  /// distances are to the points themselves, and not to their periodic images.
  Candidates,
  Counts,
  /// The ids, in place of the slots.
  Ids,
  // These three store what Reads names, followed by kMostLanes zeros.
  SquaredDistances,
  Slots,
  Offsets
};

constexpr std::size_t kInDoubt = std::numeric_limits<std::size_t>::max();

/// Keeps the survivors in order, and returns how many there are.
template <class Real>
using Sift = std::size_t (*)(const SiftQuery<Real>&, Sieve<Real>&);

/// The Sift that is compiled for the best instruction set that the processor has.
template <class Real>
SPINDRIFT_EXPORT Sift<Real> bestSift(Sifting sifting, bool contact);

/// Fills a tile, in order, with those candidates of the sieve's runs that may be neighbors of a
/// query in the box. False if they are too many.
template <class Real>
using FillTile = bool (*)(const CellListView<Points<Real>>& sources, const QueryBox<Real>&,
  const Sieve<Real>&, Tile<Real>&);

/// What a tile stores of each candidate.
enum class Tiling
{
  Slots,
  /// All but the sizes.
  Points,
  Spheres
};

template <class Real>
SPINDRIFT_EXPORT FillTile<Real> bestFillTile(Tiling tiling);

/// The size in bytes of that instruction set's vectors.
SPINDRIFT_EXPORT std::size_t vectorBytes();

} // namespace spindrift::cpu
