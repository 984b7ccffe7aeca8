// The CPU traversal. Vector code sifts a query's candidates. An operation that counts, lists or
// sums then takes the neighbors all at once, and any other takes them one by one. An operation that
// fades out or has cheap terms needs no sift, and takes a whole group of queries at once.
#pragma once

#include "core/base/progress.h"
#include "cpu/chunks.h"
#include "cpu/query_lanes.h"
#include "cpu/tiles.h"
#include "cpu/vector_width.h"

namespace spindrift::cpu
{

template <class Operation, class = void>
inline constexpr bool kTakesIdsAlone = false;

template <class Operation>
inline constexpr bool kTakesIdsAlone<Operation, std::void_t<decltype(&Operation::idsAbove)>> = true;

template <class Operation, class = void>
inline constexpr bool kPrefetches = false;

template <class Operation>
inline constexpr bool kPrefetches<Operation, std::void_t<decltype(&Operation::prefetch)>> = true;

template <class Operation, class = void>
inline constexpr bool kOnlyCounts = false;
template <class Operation>
inline constexpr bool kOnlyCounts<Operation, std::void_t<decltype(&Operation::addCounts)>> = true;

template <class Operation, class = void>
inline constexpr bool kHasCheapTerms = false;
template <class Operation>
inline constexpr bool kHasCheapTerms<Operation, typename Operation::HasCheapTerms> = true;

/// The least that a sift must store for an operation.
template <bool Contact, class Operation>
constexpr Sifting siftingFor()
{
  if constexpr (kSumsTerms<Operation> && !Contact)
  {
    return Operation::kReads == Reads::SquaredDistance ? Sifting::SquaredDistances
      : Operation::kReads == Reads::Slots              ? Sifting::Slots
                                                       : Sifting::Offsets;
  }
  else
  {
    return kOnlyCounts<Operation> ? Sifting::Counts
      : kTakesIdsAlone<Operation> ? Sifting::Ids
                                  : Sifting::Candidates;
  }
}

// Prefetching reads ids past the end of a list, and must stay within the buffer's zero padding.
static_assert(2 * tuning::kQueriesAhead <= kMostLanes);

template <bool Contact, class Real, class Operation>
class Walker
{
public:
  Walker(const Pass<Points<Real>>& pass, const Operation& operation)
    : pass_(pass)
    , operation_(operation)
  {
  }

  void visit(Slot begin, Slot end)
  {
    // Groups never cross these boundaries, so they do not depend on how the threads share the work.
    const Slot most =
      kUsesQueryLanes ? vectorWidthFor(vectorBytes_) / sizeof(Real) : tuning::kMostQueriesInTile;
    for (Slot first = begin - begin % most; first < end;)
    {
      const Slot next =
        tiler_.startGroup(first, lesser(first - first % most + most, pass_.queries.size));
      if (!areAllSkipped({ first, next }))
      {
        tile_ = next > begin ? tiler_.tile(sieve_, kOnlyLater ? first : 0) : nullptr;
        visitGroup({ greater(first, begin), lesser(next, end) });
      }
      first = next;
    }
  }

private:
  using ThisQuery = Query<Points<Real>, Contact>;
  using State = StateOf<Operation>;

  static constexpr Sifting kSifting = siftingFor<Contact, Operation>();
  static constexpr bool kOnlyLater = kTakesLaterSlots<Operation>;
  /// With fewer lanes or slower roots, a sift is quicker.
  static constexpr bool kCountsInLanes =
    kHasCheapTerms<Operation> && !Contact && std::is_same_v<Real, float>;
  static constexpr bool kUsesQueryLanes = kFadesOut<Operation> || kCountsInLanes;

  bool areAllSkipped(SlotRange slots) const
  {
    const PointId* ids = pass_.queries.points.ids;
    return pass_.skipped != nullptr &&
      std::all_of(
        ids + slots.begin, ids + slots.end, [&](PointId id) { return pass_.skipped[id]; });
  }

  void visitGroup(SlotRange slots)
  {
    if constexpr (kFadesOut<Operation>)
    {
      if (tile_ != nullptr)
      {
        visitTogether(slots);
        return;
      }
    }
    if constexpr (kCountsInLanes)
    {
      if (tile_ != nullptr && tile_->size > 0 && slots.begin < slots.end)
      {
        vectorWidthFor(vectorBytes_) > kNarrowestVector ? countTogether<2 * kNarrowestVector>(slots)
                                                        : countTogether<kNarrowestVector>(slots);
        return;
      }
    }
    for (Slot slot = slots.begin; slot < slots.end; ++slot)
    {
      visitQuery(slot);
    }
  }

  template <std::size_t VectorBytes>
  void countTogether(SlotRange slots)
  {
    const PointId* ids = pass_.queries.points.ids;
    if constexpr (kPrefetches<Operation>)
    {
      for (Slot slot = slots.begin; slot < slots.end; ++slot)
      {
        operation_.prefetch(ids[slot], ids[slot]);
      }
    }
    TermsOf<Operation, Real> terms;
    SumsInLanes<VectorBytes / sizeof(Real), terms.size()> sums;
    const auto sum = [&](auto /*width*/) __attribute__((always_inline))
    {
      sumNeighborsInLanes(operation_, pass_, slots, *tile_, sums);
    };
    withFusingVectorsOf(lesser(vectorBytes_, VectorBytes), sum);
    // The tile has only slots, so a query in doubt must find its own candidates.
    tile_ = nullptr;
    for (Slot slot = slots.begin; slot < slots.end; ++slot)
    {
      const Slot lane = slot - slots.begin;
      if (!sums.isCertain(lane) || ThisQuery(pass_, slot).isSkipped())
      {
        visitQuery(slot);
        continue;
      }
      for (std::size_t term = 0; term < terms.size(); ++term)
      {
        terms[term] = static_cast<Real>(sums.terms[term][lane]);
      }
      State state = operation_.begin(ids[slot]);
      operation_.addTerms(state, terms, sums.neighbors[lane]);
      operation_.fold(state);
      operation_.finish(state, ids[slot]);
    }
  }

  void visitTogether(SlotRange slots)
  {
    if (tile_->size > 0)
    {
      const auto sum = [&](auto width) __attribute__((always_inline))
      {
        sumInQueryLanes<decltype(width)::value>(operation_, pass_, slots, *tile_);
      };
      withFusingVectorsOf(vectorBytes_, sum);
      return;
    }
    for (Slot slot = slots.begin; slot < slots.end; ++slot)
    {
      const PointId id = pass_.queries.points.ids[slot];
      State state = operation_.begin(id);
      operation_.finish(state, id);
    }
  }

  void visitQuery(Slot slot)
  {
    const ThisQuery query(pass_, slot);
    if (query.isSkipped())
    {
      return;
    }
    if constexpr (kPrefetches<Operation>)
    {
      const PointId* ids = pass_.queries.points.ids + slot;
      operation_.prefetch(ids[tuning::kQueriesAhead], ids[2 * tuning::kQueriesAhead]);
    }
    State state = beginQuery(operation_, query.point().id, slot);
    if (tile_ == nullptr)
    {
      walkRuns(query, state);
    }
    else if (tile_->size > 0)
    {
      drain(query, 0, state);
    }
    operation_.finish(state, query.point().id);
  }

  void walkRuns(const ThisQuery& query, State& state)
  {
    std::size_t runCount = 0;
    std::size_t room = tuning::kCandidatesPerSift;
    for (CellRuns runs = query.runs(); !runs.done();)
    {
      SlotRange run = query.template candidatesIn<kOnlyLater>(runs.next());
      while (run.end - run.begin > room || runCount == tuning::kRunsPerSift - 1)
      {
        const Slot take = lesser<Slot>(run.end - run.begin, room);
        sieve_.runs[runCount] = { run.begin, run.begin + take };
        run.begin += take;
        drain(query, runCount + 1, state);
        runCount = 0;
        room = tuning::kCandidatesPerSift;
      }
      sieve_.runs[runCount] = run;
      runCount += run.begin < run.end ? 1 : 0;
      room -= run.end - run.begin;
    }
    if (runCount > 0)
    {
      drain(query, runCount, state);
    }
  }

  void drain(const ThisQuery& query, std::size_t runCount, State& state)
  {
    sieve_.runCount = runCount;
    SiftQuery<Real> sifted{ pass_.sources, query.point(), query.size(), query.self(),
      query.point().id, kOnlyLater ? std::int64_t{ query.slot() } : -1, tile_,
      query.mayReachImage() ? &periodsFor(query) : nullptr };
    if constexpr (kSifting == Sifting::Ids)
    {
      sifted.idsAbove = Operation::idsAbove(state);
    }
    const bool mayBeCertain = kSifting != Sifting::Candidates && !query.mayReachImage();
    if (const std::size_t kept = mayBeCertain ? siftNeighbors_(sifted, sieve_) : kInDoubt;
        kept != kInDoubt)
    {
      takeNeighbors(kept, state);
    }
    else
    {
      takeCandidates(query, siftCandidates_(sifted, sieve_), state);
    }
  }

  /// In an orthogonal box, an axis counts as open if no image along it is in the query's reach.
  const RoundedPeriods<Real>& periodsFor(const ThisQuery& query)
  {
    const Position position = query.point().position();
    for (std::size_t axis = 0; !periods_.isTilted && axis < 3; ++axis)
    {
      const bool wraps = pass_.sources.grid.axis(axis).mayReachImage(position[axis], query.reach());
      periods_.length[axis] = wraps ? lengths_[axis] : -1;
    }
    return periods_;
  }

  void takeCandidates(const ThisQuery& query, std::size_t kept, State& savedState)
  {
    const Points<Real> sources = pass_.sources.points;
    // A local copy, which the compiler keeps in registers.
    State state = savedState;
    for (std::size_t batch = 0; batch < kept; batch += kBatchSize)
    {
      const std::size_t batchEnd = lesser(kept, batch + kBatchSize);
      for (std::size_t index = batch; index < batchEnd; ++index)
      {
        const auto slot = static_cast<Slot>(sieve_.slots[index]);
        const SortedPoint<Real> source = sources.load(slot);
        Neighbor<Real> neighbor{ slot, source.id, sieve_.squaredDistances[index],
          offsetBetween(query.point(), source) };
        if (neighbor.squaredDistance >= query.bandFor(slot).lower)
        {
          neighbor = applyExactRule(pass_.rule, query.point(), slot, source);
          if (neighbor.squaredDistance < 0)
          {
            continue;
          }
        }
        if (!query.isSelf(source.id) && (!kOnlyLater || slot > query.slot()))
        {
          addNeighbor(operation_, state, neighbor);
        }
      }
      operation_.fold(state);
    }
    savedState = state;
  }

  void takeNeighbors([[maybe_unused]] std::size_t kept, [[maybe_unused]] State& savedState)
  {
    if constexpr (kSifting == Sifting::Counts)
    {
      operation_.addCounts(
        savedState, { static_cast<PointId>(kept), static_cast<PointId>(sieve_.above) });
    }
    else if constexpr (kSifting == Sifting::Ids)
    {
      // A row is too short for wider vectors to pay.
      withVectorsOf(lesser<std::size_t>(vectorBytes_, 32),
        [&](auto /*width*/) { savedState.row.append(sieve_.slots.data(), kept); });
    }
    else if constexpr (kSifting != Sifting::Candidates)
    {
      withVectorsOf(vectorBytes_,
        [&](auto width)
        { sumTerms<decltype(width)::value>(operation_, savedState, sieve_, kept); });
    }
  }

  const Pass<Points<Real>>& pass_;
  const Operation& operation_;
  RoundedPeriods<Real> periods_{ pass_.rule.periods };
  std::array<Real, 3> lengths_ = periods_.length;
  Sift<Real> siftCandidates_ = bestSift<Real>(Sifting::Candidates, Contact);
  Sift<Real> siftNeighbors_ = bestSift<Real>(kSifting, Contact);
  std::size_t vectorBytes_ = vectorBytes();
  Sieve<Real> sieve_;
  Tiler<Contact, Real> tiler_{ pass_,
    Contact             ? Tiling::Spheres
      : kUsesQueryLanes ? Tiling::Slots
                        : Tiling::Points };
  /// The candidates of the present query, or null if it must find its own.
  const Tile<Real>* tile_ = nullptr;
};

template <bool Contact, class Real, class Operation>
void traverse(const Pass<Points<Real>>& pass, const Operation& operation, const Progress& progress)
{
  Chunks::ofQueries(pass.queries.size, pass.sources.size)
    .forEach(
      [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
      {
        Walker<Contact, Real, Operation>(pass, operation)
          .visit(static_cast<Slot>(begin), static_cast<Slot>(end));
      },
      progress);
}

} // namespace spindrift::cpu
