// The pair list in an order of the engine's choosing. Each pair is found from its earlier slot, so
// a query looks at only half of its cells, and consecutive queries write consecutive rows.
#pragma once

#include "core/search/search.h"

#include <optional>

namespace spindrift
{

struct CountLater
{
  using TakesLaterSlots = void;

  struct State
  {
    PointId count;
    Slot slot;
  };

  /// For each slot.
  PointId* lengths;

  SPINDRIFT_HD static State begin(PointId /*query*/, Slot slot) { return { 0, slot }; }

  template <class Real>
  SPINDRIFT_HD static void add(State& state, const Neighbor<Real>& /*neighbor*/)
  {
    ++state.count;
  }

  static void addCounts(State& state, const RowLengths& found) { state.count += found.neighbors; }

  SPINDRIFT_HD static void fold(State& /*state*/) {}

  SPINDRIFT_HD void finish(const State& state, PointId /*query*/) const
  {
    lengths[state.slot] = state.count;
  }
};

template <class Writer>
struct FillLater
{
  using TakesLaterSlots = void;

  struct State
  {
    Writer row;
  };

  Pair* pairs;
  /// For each slot.
  const std::int64_t* starts;

  SPINDRIFT_HD State begin(PointId query, Slot slot) const
  {
    return { { pairs + starts[slot], query } };
  }

  template <class Real>
  SPINDRIFT_HD static void add(State& state, const Neighbor<Real>& neighbor)
  {
    state.row.push(neighbor.id);
  }

  static PointId idsAbove(const State& /*state*/) { return -1; }

  SPINDRIFT_HD static void fold(State& /*state*/) {}
  SPINDRIFT_HD static void finish(State& /*state*/, PointId /*query*/) {}
};

template <class Device>
class HalfList
{
public:
  explicit HalfList(Search<Device>& search)
    : search_(search)
  {
  }

  /// Whether every pair lies within one cell list, and is met from both of its points.
  bool applies() const
  {
    return search_.rule().criterion == Criterion::Radius && !search_.rule().needsPlainWalk() &&
      search_.survey().hasOnly(rolesOf(Role::Particle, Role::Hidden)) &&
      search_.skipped() == nullptr;
  }

  /// Counts on the first call. Later calls return the stored number.
  std::int64_t count(const Progress& progress)
  {
    if (!pairs_)
    {
      Device& device = search_.device();
      lengths_ = device.template allocate<PointId>(search_.survey().sources);
      sweep(CountLater{ lengths_.data() }, progress);
      const std::int64_t pairs = device.sum(lengths_.size(), WideLength{ lengths_.data() });
      search_.checkTotal(2 * pairs);
      pairs_ = pairs;
    }
    return *pairs_;
  }

  /// Call count() before.
  void fill(Pair* pairs, const Progress& progress)
  {
    Device& device = search_.device();
    const auto starts = device.template allocate<std::int64_t>(lengths_.size());
    device.exclusiveSum(lengths_.size(), WideLength{ lengths_.data() }, starts.data());
    sweep(FillLater<typename Device::AnyOrderWriter>{ pairs, starts.data() }, progress);
  }

private:
  template <class Operation>
  void sweep(const Operation& operation, const Progress& progress)
  {
    search_.sweep(Direction::BothWays, true, Lists::Keep, progress,
      [&](const auto& pass, const Progress& passProgress)
      { search_.device().template traverse<false>(pass, operation, passProgress); });
  }

  Search<Device>& search_;
  BufferOf<Device, PointId> lengths_;
  std::optional<std::int64_t> pairs_;
};

} // namespace spindrift
