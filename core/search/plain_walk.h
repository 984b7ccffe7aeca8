// A traversal that puts every candidate through the exact rule, on either back end. It serves the
// rules that the fast tests cannot: a box so short that a point is a neighbor several times over,
// and cutoffs by type. A query's own images go to an operation's
//
//   void addOwnImage(State&, bool isListed);
//
// if it has one. Two opposite images are one pair, so `isListed` is true for only one of them.
#pragma once

#include "core/base/progress.h"
#include "core/search/query.h"

namespace spindrift
{

struct Image
{
  /// From the image to the query.
  Position offset;
  double squaredDistance;
  Position turns;

  /// Whether the first turn that is not 0 is positive.
  SPINDRIFT_HD bool isForward() const
  {
    return (turns[0] != 0 ? turns[0] : turns[1] != 0 ? turns[1] : turns[2]) > 0;
  }
};

/// Calls visit(image) for each image of `source` that is within `radius` of `query`.
template <class Visit>
SPINDRIFT_HD void forEachImage(const Periods& periods, const Position& query,
  const Position& source, double radius, const Visit& visit)
{
  // This exceeds the rounding error of any number of turns that checkBoxFitsCloud() allows.
  constexpr double margin = 0.01;
  const Position offset = difference(query, source);
  const Position middle = periods.turnsOf(offset);
  Position first{};
  std::array<int, 3> counts{};
  SPINDRIFT_UNROLL
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double spread = radius / periods.length[axis] + margin;
    first[axis] = std::ceil(middle[axis] - spread);
    counts[axis] = static_cast<int>(std::floor(middle[axis] + spread) - first[axis]) + 1;
  }
  for (int a = 0; a < counts[0]; ++a)
  {
    for (int b = 0; b < counts[1]; ++b)
    {
      for (int c = 0; c < counts[2]; ++c)
      {
        const Position turns{ first[0] + a, first[1] + b, first[2] + c };
        const Position separation = difference(offset, periods.displacementBy(turns));
        if (const double squared = squaredLength(separation); isWithin(squared, radius))
        {
          visit(Image{ separation, squared, turns });
        }
      }
    }
  }
}

template <class Operation, class = void>
inline constexpr bool kAddsOwnImages = false;

template <class Operation>
inline constexpr bool kAddsOwnImages<Operation, std::void_t<decltype(&Operation::addOwnImage)>> =
  true;

template <class Points, class Operation>
struct WalkPlainly
{
  using Real = typename Points::Real;
  using State = StateOf<Operation>;

  Pass<Points> pass;
  Operation operation;
  Slot firstQuery;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const Query<Points, false> query(pass, firstQuery + static_cast<Slot>(index));
    if (query.isSkipped())
    {
      return;
    }
    State state = operation.begin(query.point().id);
    for (CellRuns runs = query.runs(); !runs.done();)
    {
      const SlotRange run = query.candidatesIn(runs.next());
      for (Slot slot = run.begin; slot < run.end; ++slot)
      {
        take(query, slot, state);
      }
    }
    operation.fold(state);
    operation.finish(state, query.point().id);
  }

  SPINDRIFT_HD void take(const Query<Points, false>& query, Slot slot, State& state) const
  {
    const PairRule& rule = pass.rule;
    const SortedPoint<Real> source = pass.sources.points.load(slot);
    const auto add = [&](const Position& offset, double squared)
    {
      addNeighbor(operation, state,
        Neighbor<Real>{ slot, source.id, static_cast<Real>(squared),
          { static_cast<Real>(offset[0]), static_cast<Real>(offset[1]),
            static_cast<Real>(offset[2]) } });
    };
    if (!rule.isBoxShort)
    {
      const Position offset = rule.periods.separation(query.point().position(), source.position());
      // The types lie far apart in memory, so they are read last.
      if (const double squared = squaredLength(offset);
          isWithin(squared, query.reach()) && !query.isSelf(source.id))
      {
        if (const double radius = rule.radiusBetween(query.point().id, source.id);
            radius >= 0 && isWithin(squared, radius))
        {
          add(offset, squared);
        }
      }
    }
    else if (const double radius = rule.radiusBetween(query.point().id, source.id); radius >= 0)
    {
      forEachImage(rule.periods, query.point().position(), source.position(), radius,
        [&](const Image& image)
        {
          if (query.isSelf(source.id) && image.squaredDistance == 0)
          {
            return;
          }
          if constexpr (kAddsOwnImages<Operation>)
          {
            if (source.id == query.point().id)
            {
              operation.addOwnImage(state, image.isForward());
              return;
            }
          }
          add(image.offset, image.squaredDistance);
        });
    }
  }
};

/// fold() is called only once, so an operation must not add up floats.
template <class Device, class Points, class Operation>
void walkPlainly(
  Device& device, const Pass<Points>& pass, const Operation& operation, const Progress& progress)
{
  for (Slot first = 0; first < pass.queries.size; first += tuning::kQueriesWalkedTogether)
  {
    progress.report(static_cast<double>(first) / pass.queries.size);
    device.forEachCostly(lesser(pass.queries.size - first, tuning::kQueriesWalkedTogether),
      WalkPlainly<Points, Operation>{ pass, operation, first });
    device.synchronize();
  }
}

} // namespace spindrift
