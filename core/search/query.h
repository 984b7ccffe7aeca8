// What the CPU and GPU traversals share: a pass, and the tests of a query against its candidates.
//
// A traversal drives an operation with these const members, for each query in turn:
//
//   State begin(PointId query);
//   void add(State&, const Neighbor<Real>&);   once per neighbor, in a repeatable order
//   void fold(State&);                         at least once per kBatchSize neighbors, and last
//   void finish(State&, PointId query);
//
// Under Contact, an operation can let several threads share a query by adding an overload of
// begin(). Each thread takes a consecutive range of the neighbors, and only the last calls
// finish():
//
//   State begin(PointId query, RowLengths before);   for a range that follows `before` neighbors
//
// An operation that accepts neighbors in any order can let threads share a query under any
// criterion by adding merge(). Each thread then calls begin(), and one finishes the merged state:
//
//   static void merge(State&, const State&);
//
// An operation that only adds up numbers can have these in place of add(). The CPU then takes a
// whole SIMD vector of neighbors at once, provided that termsOf() has no loops, calls or switches:
//
//   std::array<Real, N> termsOf(const State&, const Neighbor<Real>&);   plus its Load, if any
//   void addTerms(State&, const std::array<Real, N>& sums, PointId neighbors);
//   static constexpr Reads kReads;   what termsOf() and load() read of a neighbor
//
// In a pass whose queries are its sources, an operation can ask for only the neighbors in later
// slots:
//
//   using TakesLaterSlots = void;
//   State begin(PointId query, Slot slot);   in place of the other begin()
//
// In a pass over float points with one radius and no periodic box, a sum of terms can do without
// the test for a neighbor:
//
//   using FadesOut = void;   declares that the Terms are 0 for the query itself and fade to 0 at
//                            the radius, that a skipped query may be taken all the same, that one
//                            fold() is enough, and that addTerms() ignores the number of neighbors.
//                            termsOf() may then get any candidate
//
// Optional members that speed up the GPU:
//
//   static constexpr int kRegisters;   the fewest registers that a thread must be allowed
//   Load load(Slot source);            data to fetch together with the source's coordinates, which
//                                      add() gets as its third argument
//
// Optional members that speed up the CPU:
//
//   static PointId idsAbove(const State&);   declares that add() only pushes the ids above this one
//                                            to the RowWriter `row` of its State
//   static void addCounts(State&, const RowLengths&);   does what add() would for that many
//                                                       neighbors, if it only counts them
//   void prefetch(PointId soon, PointId later);   announces two queries that will follow
//   using HasCheapTerms = void;   declares that termsOf() reads no offset and takes only a dozen
//                                 instructions. It and begin() may then get any candidate and query
#pragma once

#include "core/search/cell_list.h"
#include "spindrift/neighbor.h"

namespace spindrift
{

/// A float sum of this many terms is good to 4e-6 even if every rounding goes the same way.
constexpr Slot kBatchSize = 128;

template <class Real>
SPINDRIFT_HD std::array<Real, 3> offsetBetween(
  const SortedPoint<Real>& query, const SortedPoint<Real>& source)
{
  return { query.x - source.x, query.y - source.y, query.z - source.z };
}

struct alignas(8) RowLengths
{
  PointId neighbors;
  /// The number of neighbors whose id is above the query's.
  PointId pairs;

  SPINDRIFT_HD void count(PointId neighbor, PointId query)
  {
    ++neighbors;
    pairs += neighbor > query ? 1 : 0;
  }

  SPINDRIFT_HD RowLengths operator+(const RowLengths& other) const
  {
    return { neighbors + other.neighbors, pairs + other.pairs };
  }
};

template <class Operation, class = void>
inline constexpr bool kTakesLaterSlots = false;
template <class Operation>
inline constexpr bool kTakesLaterSlots<Operation, typename Operation::TakesLaterSlots> = true;

template <class Operation>
SPINDRIFT_HD auto beginQuery(const Operation& operation, PointId query, [[maybe_unused]] Slot slot)
{
  if constexpr (kTakesLaterSlots<Operation>)
  {
    return operation.begin(query, slot);
  }
  else
  {
    return operation.begin(query);
  }
}

template <class Operation>
using StateOf = decltype(beginQuery(std::declval<Operation>(), 0, 0));

template <class Operation, class = void>
inline constexpr bool kSumsTerms = false;
template <class Operation>
inline constexpr bool kSumsTerms<Operation, std::void_t<decltype(Operation::kReads)>> = true;

template <class Operation, class = void>
inline constexpr bool kSharesInOrder = false;

template <class Operation>
inline constexpr bool kSharesInOrder<Operation,
  std::void_t<decltype(std::declval<Operation>().begin(0, RowLengths()))>> = true;

template <class Operation, class = void>
inline constexpr bool kMerges = false;

template <class Operation>
inline constexpr bool kMerges<Operation, std::void_t<decltype(&Operation::merge)>> = true;

template <class Operation, class = void>
inline constexpr bool kFadesOut = false;
template <class Operation>
inline constexpr bool kFadesOut<Operation, typename Operation::FadesOut> = true;

template <class Operation, class = void>
inline constexpr bool kLoads = false;

template <class Operation>
inline constexpr bool kLoads<Operation, std::void_t<decltype(&Operation::load)>> = true;

struct NoLoad
{
};

template <class Operation>
SPINDRIFT_HD auto loadFor(const Operation& operation, [[maybe_unused]] Slot source)
{
  if constexpr (kLoads<Operation>)
  {
    return operation.load(source);
  }
  else
  {
    return NoLoad{};
  }
}

template <class Operation, class State, class Real, class Load>
SPINDRIFT_HD auto termsOf(const Operation& operation, const State& state,
  const Neighbor<Real>& neighbor, [[maybe_unused]] const Load& load)
{
  if constexpr (kLoads<Operation>)
  {
    return operation.termsOf(state, neighbor, load);
  }
  else
  {
    return operation.termsOf(state, neighbor);
  }
}

template <class Operation, class State, class Real, class Load>
SPINDRIFT_HD void addNeighbor(const Operation& operation, State& state,
  const Neighbor<Real>& neighbor, [[maybe_unused]] const Load& load)
{
  if constexpr (kSumsTerms<Operation>)
  {
    operation.addTerms(state, termsOf(operation, state, neighbor, load), 1);
  }
  else if constexpr (kLoads<Operation>)
  {
    operation.add(state, neighbor, load);
  }
  else
  {
    operation.add(state, neighbor);
  }
}

template <class Operation, class State, class Real>
SPINDRIFT_HD void addNeighbor(
  const Operation& operation, State& state, const Neighbor<Real>& neighbor)
{
  addNeighbor(operation, state, neighbor, loadFor(operation, neighbor.slot));
}

struct SlotRange
{
  Slot begin;
  Slot end;
};

template <class Points>
struct Pass
{
  CellListView<Points> queries;
  CellListView<Points> sources;
  PairRule rule;
  /// The most that a source adds to a query's size to give r.
  double sourceSize = 0;
  /// For each point, the id of the particle that it is a copy of, or else its own id. Null if there
  /// are no duplicate points.
  const PointId* originals = nullptr;
  /// False if the queries are from another cloud, whose ids mean nothing among the sources.
  bool sharesIds = true;
  /// For each point, whether to skip it as a query. Null if no point is skipped.
  const bool* skipped = nullptr;
};

/// The range of squared distances in which Real arithmetic is too inexact to tell whether a
/// candidate is a neighbor. Within it, the exact rule decides.
template <class Real>
struct DoubtfulBand
{
  /// The squared distance and the squared radius each take at most three epsilons of rounding.
  static constexpr Real kRelative = 8 * std::numeric_limits<Real>::epsilon();
  /// An absolute margin, for squares that underflow.
  static constexpr Real kAbsolute = 16 * std::numeric_limits<Real>::min();

  Real lower;
  Real upper;

  SPINDRIFT_HD explicit DoubtfulBand(Real radius)
    : lower(multiplyAdd(radius * radius, 1 - kRelative, -kAbsolute))
    , upper(multiplyAdd(radius * radius, 1 + kRelative, kAbsolute))
  {
  }
};

/// The source as a neighbor of the query. Its squared distance is -1 if the exact rule rejects it.
template <class Real>
SPINDRIFT_HD Neighbor<Real> applyExactRule(
  const PairRule& rule, const SortedPoint<Real>& query, Slot slot, const SortedPoint<Real>& source)
{
  const Position offset = rule.periods.separation(query.position(), source.position());
  const double squared = squaredLength(offset);
  const double other = rule.criterion == Criterion::Contact ? rule.radiusOf(source.id) : 0;
  const bool accepted = isWithin(squared, rule.pairRadius(rule.radiusOf(query.id), other));
  return { slot, source.id, accepted ? static_cast<Real>(squared) : -1,
    { static_cast<Real>(offset[0]), static_cast<Real>(offset[1]), static_cast<Real>(offset[2]) } };
}

template <class Points, bool Contact>
class Query
{
public:
  using Real = typename Points::Real;

  SPINDRIFT_HD Query(const Pass<Points>& pass, Slot slot)
    : pass_(pass)
    , slot_(slot)
    , point_(pass.queries.points.load(slot))
    , self_(!pass.sharesIds           ? -1
          : pass.originals != nullptr ? pass.originals[point_.id]
                                      : point_.id)
  {
    if constexpr (Contact)
    {
      // Reading the sorted copy of the sizes avoids a random memory access.
      size_ = pass.queries.sizes[slot];
      reach_ = reachOf(sizeAtMost() + pass.sourceSize);
    }
    else
    {
      const double size = pass.rule.sizeOf(point_.id);
      size_ = static_cast<Real>(size);
      reach_ = reachOf(size + pass.sourceSize);
    }
    mayReachImage_ = pass.sources.grid.mayReachImage(point_.position(), reach_);
  }

  SPINDRIFT_HD const SortedPoint<Real>& point() const { return point_; }
  SPINDRIFT_HD Slot slot() const { return slot_; }
  SPINDRIFT_HD Real size() const { return size_; }
  /// An upper bound on the size before it was rounded to Real.
  SPINDRIFT_HD double sizeAtMost() const
  {
    return size_ * (1.0 + std::numeric_limits<Real>::epsilon());
  }
  SPINDRIFT_HD bool isSkipped() const
  {
    return pass_.skipped != nullptr && pass_.skipped[point_.id];
  }
  SPINDRIFT_HD PointId self() const { return self_; }
  SPINDRIFT_HD bool isSelf(PointId id) const { return id == self_; }

  /// Whether a periodic image may be in reach. If so, a plain difference of coordinates cannot rule
  /// out a candidate.
  SPINDRIFT_HD bool mayReachImage() const { return mayReachImage_; }

  /// An upper bound on the distance to any neighbor.
  SPINDRIFT_HD double reach() const { return reach_; }

  /// The cells that hold all the neighbors.
  SPINDRIFT_HD CellRuns runs() const { return { pass_.sources.grid, point_.position(), reach_ }; }

  /// If OnlyLater, the range is cut to the slots after the query's own.
  template <bool OnlyLater = false>
  SPINDRIFT_HD SlotRange candidatesIn(const CellRange& run) const
  {
    const SlotRange all{ pass_.sources.starts[run.first],
      pass_.sources.starts[run.first + run.count] };
    return { OnlyLater ? lesser(greater(all.begin, slot_ + 1), all.end) : all.begin, all.end };
  }

  SPINDRIFT_HD DoubtfulBand<Real> bandFor([[maybe_unused]] Slot source) const
  {
    if constexpr (Contact)
    {
      return DoubtfulBand<Real>(size_ + pass_.sources.sizes[source]);
    }
    else
    {
      return DoubtfulBand<Real>(size_);
    }
  }

private:
  const Pass<Points>& pass_;
  Slot slot_;
  SortedPoint<Real> point_;
  PointId self_;
  Real size_;
  double reach_;
  bool mayReachImage_;
};

} // namespace spindrift
