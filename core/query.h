// What both traversals share: a pass, and the tests that one query applies to its candidates.
//
// A traversal drives an operation with these const members, for each query in turn:
//
//   State begin(PointId query);
//   void add(State&, const Neighbor<Real>&);   once per neighbor, in a repeatable order
//   void fold(State&);                         at least once per kBatchSize neighbors, and last
//   void finish(State&, PointId query);
#pragma once

#include "core/cell_list.h"

namespace spindrift
{

/// A float sum of this many terms is good to 4e-6 even if every rounding goes the same way.
constexpr Slot kBatchSize = 128;

template <class Real>
struct Neighbor
{
  /// In the pass's sources.
  Slot slot;
  PointId id;
  Real squaredDistance;
};

template <class Points>
struct Pass
{
  CellListView<Points> queries;
  CellListView<Points> sources;
  PairRule rule;
  /// The most that a source adds to a query's size to give r.
  double sourceSize = 0;
  /// For each point, the particle that it stands for. Null: itself.
  const PointId* originals = nullptr;
};

/// Squared distances, as Real arithmetic gives them, at which only the exact rule can decide.
template <class Real>
struct DoubtfulBand
{
  /// The squared distance and the squared radius each take at most three epsilons of rounding.
  static constexpr Real kRelative = 8 * std::numeric_limits<Real>::epsilon();
  /// For squares that underflow.
  static constexpr Real kAbsolute = 16 * std::numeric_limits<Real>::min();

  Real lower;
  Real upper;

  SPINDRIFT_HD explicit DoubtfulBand(Real radius)
    : lower(radius * radius * (1 - kRelative) - kAbsolute)
    , upper(radius * radius * (1 + kRelative) + kAbsolute)
  {
  }

  SPINDRIFT_HD bool holds(Real squaredDistance) const
  {
    return !(squaredDistance < lower) && squaredDistance <= upper;
  }
};

template <class Points, bool Contact>
class Query
{
public:
  using Real = typename Points::Real;

  SPINDRIFT_HD Query(const Pass<Points>& pass, Slot slot)
    : pass_(pass)
    , point_(pass.queries.points.load(slot))
    , self_(pass.originals != nullptr ? pass.originals[point_.id] : point_.id)
  {
    const double size = pass.rule.sizeOf(point_.id);
    size_ = static_cast<Real>(size);
    reach_ = reachOf(size + pass.sourceSize);
    mayReachImage_ = pass.sources.grid.mayReachImage(point_.position(), reach_);
  }

  SPINDRIFT_HD const SortedPoint<Real>& point() const { return point_; }
  SPINDRIFT_HD Real size() const { return size_; }
  SPINDRIFT_HD bool isSelf(PointId id) const { return id == self_; }

  /// If so, plain differences of coordinates say nothing, and all candidates need decide().
  SPINDRIFT_HD bool mayReachImage() const { return mayReachImage_; }

  /// Calls visit(begin, end) for disjoint runs of source slots that hold all the neighbors.
  template <class Visit>
  SPINDRIFT_HD void forEachRun(Visit&& visit) const
  {
    const Slot* starts = pass_.sources.starts;
    pass_.sources.grid.forEachRun(point_.position(), reach_,
      [&](std::uint32_t firstKey, std::uint32_t endKey)
      { visit(starts[firstKey], starts[endKey]); });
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

  /// Applies the exact rule, and sets the squared distance.
  SPINDRIFT_HD bool decide(const SortedPoint<Real>& source, Real& squaredDistance) const
  {
    const PairRule& rule = pass_.rule;
    const double exact =
      squaredLength(rule.periods.separation(point_.position(), source.position()));
    squaredDistance = static_cast<Real>(exact);
    const double own = rule.radiusOf(point_.id);
    return isWithin(exact, Contact ? rule.pairRadius(own, rule.radiusOf(source.id)) : own);
  }

private:
  const Pass<Points>& pass_;
  SortedPoint<Real> point_;
  PointId self_;
  Real size_;
  double reach_;
  bool mayReachImage_;
};

} // namespace spindrift
