// The part of a run that is compiled once for each analysis and back end: the traversal with the
// analysis's operation. The rest is in core/analyses/run.h, which is the same for all analyses.
#pragma once

#include "core/analyses/analysis_pass.h"
#include "core/search/plain_walk.h"

namespace spindrift
{

template <class Operation, class = void>
inline constexpr bool kBegins = false;

template <class Operation>
inline constexpr bool
  kBegins<Operation, std::void_t<decltype(std::declval<const Operation&>().begin(0))>> = true;

template <class Operation, class Real, class = void>
inline constexpr bool kAdds = kLoads<Operation> || kSumsTerms<Operation>;

template <class Operation, class Real>
inline constexpr bool kAdds<Operation, Real,
  std::void_t<decltype(std::declval<const Operation&>().add(
    std::declval<StateOf<Operation>&>(), std::declval<const Neighbor<Real>&>()))>> = true;

template <class Operation, class = void>
inline constexpr bool kFinishes = false;

template <class Operation>
inline constexpr bool kFinishes<Operation,
  std::void_t<decltype(std::declval<const Operation&>().finish(
    std::declval<StateOf<Operation>&>(), 0))>> = true;

/// Stops the build with the first rule that an operation breaks.
template <class Operation, class Real>
constexpr bool keepsContract()
{
  static_assert(kBegins<Operation>, "An operation needs: State begin(PointId query) const");
  if constexpr (kBegins<Operation>)
  {
    static_assert(kAdds<Operation, Real>,
      "An operation needs: template <class Real> void add(State&, const Neighbor<Real>&) const");
    static_assert(
      kFinishes<Operation>, "An operation needs: void finish(State&, PointId query) const");
    static_assert(
      std::is_trivially_copyable_v<Operation> && std::is_trivially_copyable_v<StateOf<Operation>>,
      "An operation and its State must be trivially copyable, since the GPU copies their bytes.");
    return kAdds<Operation, Real> && kFinishes<Operation>;
  }
  return false;
}

template <class Points, class ValueOf>
struct ValueOfSlot
{
  Points points;
  ValueOf valueOf;

  SPINDRIFT_HD auto operator()(std::size_t slot) const
  {
    return valueOf(points.load(static_cast<Slot>(slot)).id);
  }
};

template <class Real>
struct RelativeMassOf
{
  RelativeMasses masses;

  SPINDRIFT_HD Real operator()(PointId id) const { return static_cast<Real>(masses[id]); }
};

/// What the walk() of an analysis is given, once for each pass of the search.
template <class Device, class Points>
class Walk
{
public:
  using Real = typename Points::Real;

  Walk(Device& device, const Pass<Points>& pass, Progress progress)
    : device_(device)
    , pass_(pass)
    , progress_(std::move(progress))
  {
  }

  /// A buffer of valueOf(id) for each source, whose data() is indexed by Neighbor::slot. Neighbors
  /// lie side by side in it, so it is much faster to read than an array in the order of the ids.
  template <class ValueOf>
  auto gather(const ValueOf& valueOf) const
  {
    return tabulate(
      device_, pass_.sources.size, ValueOfSlot<Points, ValueOf>{ pass_.sources.points, valueOf });
  }

  /// gather() for the masses. The result's data() is null if all masses are equal.
  BufferOf<Device, Real> gatherMasses(const RelativeMasses& masses) const
  {
    return masses.values ? gather(RelativeMassOf<Real>{ masses }) : BufferOf<Device, Real>();
  }

  /// Runs an operation over the pass. core/search/query.h lists an operation's optional members.
  template <class Operation>
  void operator()(const Operation& operation) const
  {
    if constexpr (keepsContract<Operation, Real>())
    {
      if constexpr (kTakesImages<Operation> && std::is_same_v<Real, double>)
      {
        if (pass_.rule.isBoxShort)
        {
          walkPlainly(device_, pass_, operation, progress_);
          return;
        }
      }
      device_.template traverse<false>(pass_, operation, progress_);
    }
  }

private:
  Device& device_;
  const Pass<Points>& pass_;
  Progress progress_;
};

/// Wraps an analysis so that a query's State carries over from one pass to the next.
template <class A>
struct ResumeQuery
{
  using State = StateOf<A>;
  static constexpr int kRegisters = A::kRegisters;

  A analysis;
  State* states;

  SPINDRIFT_HD State begin(PointId query) const { return states[query]; }

  template <class Real>
  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    addNeighbor(analysis, state, neighbor);
  }

  SPINDRIFT_HD void fold(State& state) const { analysis.fold(state); }
  SPINDRIFT_HD void finish(const State& state, PointId query) const { states[query] = state; }
};

/// Calls the analysis's begin() before the passes of ResumeQuery, or its finish() after them.
template <class A, bool Before>
struct BeginOrFinishQuery
{
  ResumeQuery<A> resumed;
  const bool* skipped;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    if (!resumed.analysis.context.cloud.is(id, kQueries) || (skipped != nullptr && skipped[id]))
    {
      return;
    }
    if constexpr (Before)
    {
      resumed.states[id] = resumed.analysis.begin(static_cast<PointId>(id));
    }
    else
    {
      StateOf<A> state = resumed.states[id];
      resumed.analysis.finish(state, static_cast<PointId>(id));
    }
  }
};

template <class A, class Device, class Points>
void walkContacts(const A& analysis, const AnalysisPass<Device>& given, const Pass<Points>& pass)
{
  static_assert(alignof(StateOf<A>) <= alignof(std::max_align_t));
  const std::size_t size = analysis.context.cloud.size;
  const auto& [states, skipped, isFirstPass, isLastPass] = given.contact;
  if (isFirstPass)
  {
    states = given.device.template allocate<std::byte>(size * sizeof(StateOf<A>));
  }
  const ResumeQuery<A> resumed{ analysis, reinterpret_cast<StateOf<A>*>(states.data()) };
  given.device.forEach(isFirstPass ? size : 0, BeginOrFinishQuery<A, true>{ resumed, skipped });
  given.device.template traverse<true>(pass, resumed, given.progress);
  given.device.forEach(isLastPass ? size : 0, BeginOrFinishQuery<A, false>{ resumed, skipped });
}

template <class A, class AnyWalk, class = void>
inline constexpr bool kHasOwnWalk = false;

template <class A, class AnyWalk>
inline constexpr bool kHasOwnWalk<A, AnyWalk,
  std::void_t<decltype(std::declval<const A&>().walk(std::declval<const AnyWalk&>()))>> = true;

template <class A, class Device, class Points>
void walkPass(const A& analysis, const AnalysisPass<Device>& given, const Pass<Points>& pass)
{
  constexpr bool allowsContact = (A::kCriteria & criteriaOf(Criterion::Contact)) != 0;
  const Walk<Device, Points> walk(given.device, pass, given.progress);
  if constexpr (kHasOwnWalk<A, Walk<Device, Points>>)
  {
    static_assert(!allowsContact, "An analysis with a walk() of its own cannot allow Contact.");
    analysis.walk(walk);
  }
  else if constexpr (keepsContract<A, typename Points::Real>())
  {
    if constexpr (allowsContact)
    {
      if (pass.rule.criterion == Criterion::Contact)
      {
        walkContacts(analysis, given, pass);
        return;
      }
    }
    walk(analysis);
  }
}

template <class A, class Device>
void walkPass(const A& analysis, const AnalysisPass<Device>& given)
{
  std::visit([&](const auto& pass) { walkPass(analysis, given, pass); }, given.pass);
}

} // namespace spindrift
