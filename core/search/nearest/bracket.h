// The search for one point's k-th smallest squared distance, with a state of fixed size.
//
// Each round searches a ball around the point. It counts the neighbors up to a threshold distance,
// the "floor", and keeps the few smallest distances above the floor. If the k-th distance is among
// the kept ones, it is known exactly. Otherwise the counts narrow a bracket around it, and are used
// to choose the next round's radius and floor.
#pragma once

#include "core/base/tuning.h"
#include "core/search/query.h"

namespace spindrift::nearest
{

/// The findings of one round. Distances are squared, and computed as in the pair rule.
struct RoundResult
{
  /// The smallest distances above the floor, in ascending order. Unused entries are infinite.
  std::array<double, tuning::kNearestKept> aboveFloor;
  PointId upToFloor;
  PointId inBall;

  SPINDRIFT_HD void keep(double squared)
  {
    if (squared < aboveFloor[tuning::kNearestKept - 1])
    {
      // Every index is a constant once unrolled, so a GPU holds the array in registers.
      for (int rank = tuning::kNearestKept - 1; rank > 0; --rank)
      {
        aboveFloor[rank] = greater(aboveFloor[rank - 1], lesser(aboveFloor[rank], squared));
      }
      aboveFloor[0] = lesser(aboveFloor[0], squared);
    }
  }

  SPINDRIFT_HD double kept(int wanted) const
  {
    double squared = kInfinity;
    for (int rank = 0; rank < tuning::kNearestKept; ++rank)
    {
      squared = rank == wanted ? aboveFloor[rank] : squared;
    }
    return squared;
  }
};

/// The least radius at which the pair rule accepts this squared distance.
SPINDRIFT_HD double radiusAccepting(double squared)
{
  const double radius = std::sqrt(squared);
  return isWithin(squared, radius) ? radius : std::nextafter(radius, kInfinity);
}

/// The k-th squared distance is at least `lower`. Once a ball has held k neighbors, the ball's
/// squared radius is an upper bound.
struct Bracket
{
  double lower;
  double floor;
  PointId upToLower;
  int narrowings;
};

struct Target
{
  PointId k;
  int dimension;
  double largestRadius;

  /// The neighbor count to aim for. A ball sized for this many seldom holds fewer than k.
  SPINDRIFT_HD float wanted() const
  {
    return static_cast<float>(k) + 2.5F * std::sqrt(static_cast<float>(k)) + 2;
  }

  /// The factor on a radius that takes a ball from `count` neighbors to wanted().
  SPINDRIFT_HD float growthFrom(float count) const
  {
    return std::pow(wanted() / count, 1 / static_cast<float>(dimension));
  }

  /// Sets the floor for a ball that is expected to hold `count` neighbors. Returns the radius,
  /// clamped to the allowed range.
  SPINDRIFT_HD double aim(Bracket& bracket, double radius, float count) const
  {
    radius = lesser(greater(radius, kMinimumRadius), largestRadius);
    const double squared = radius * radius;
    const PointId missing = k - bracket.upToLower;
    // Interpolating the counts can fail, for example beside a clump. After a few rounds, bisection
    // then alternates with a step that is sure to advance: the floor at the lower bound.
    const bool misled = bracket.narrowings > 3;
    if (missing <= tuning::kNearestKept || (misled && bracket.narrowings % 2 == 1))
    {
      bracket.floor = bracket.lower;
      return radius;
    }
    const float share = misled ? 0.5F
                               : (static_cast<float>(missing) - 0.5F * tuning::kNearestKept) /
        (count - static_cast<float>(bracket.upToLower));
    const float exponent = 0.5F * static_cast<float>(dimension);
    const float inner = std::pow(static_cast<float>(bracket.lower / squared), exponent);
    const float part = std::pow(inner + share * (1 - inner), 1 / exponent);
    bracket.floor = greater(bracket.lower, lesser(squared * part, squared));
    return radius;
  }

  /// Returns the next round's radius. That is infinite once `lower` is the answer, and NaN if the
  /// largest radius is too small.
  SPINDRIFT_HD double advance(Bracket& bracket, double radius, const RoundResult& seen) const
  {
    if (seen.inBall < k)
    {
      // If the ball has gained no neighbors, it is crossing empty space and may grow faster.
      const float most = seen.inBall == bracket.upToLower ? 4 : 2;
      bracket.lower = radius * radius;
      bracket.upToLower = seen.inBall;
      const float growth = lesser(growthFrom(static_cast<float>(seen.inBall)), most);
      return radius >= largestRadius ? kNaN : aim(bracket, radius * growth, wanted());
    }
    ++bracket.narrowings;
    if (seen.upToFloor >= k)
    {
      return bracket.floor == bracket.lower
        ? kInfinity
        : aim(bracket, radiusAccepting(bracket.floor), static_cast<float>(seen.upToFloor));
    }
    const PointId missing = k - seen.upToFloor;
    bracket.lower = seen.kept(lesser(missing, tuning::kNearestKept) - 1);
    bracket.upToLower = seen.upToFloor + tuning::kNearestKept;
    return missing <= tuning::kNearestKept ? kInfinity
                                           : aim(bracket, radius, static_cast<float>(seen.inBall));
  }
};

/// One round, as an operation of the traversal.
template <class Points>
struct Round
{
  using Real = typename Points::Real;

  struct State
  {
    RoundResult seen;
    double floor;
    /// A squared distance in Real below this value is certainly under the floor, despite rounding.
    Real wellUnderFloor;
    std::array<Real, 3> position;
  };

  Target target;
  CloudView cloud;
  Periods periods;
  Points sources;
  Bracket* brackets;
  double* radii;

  SPINDRIFT_HD State begin(PointId query) const
  {
    State state{};
    for (double& squared : state.seen.aboveFloor)
    {
      squared = kInfinity;
    }
    state.floor = brackets[query].floor;
    state.wellUnderFloor = DoubtfulBand<Real>(static_cast<Real>(std::sqrt(state.floor))).lower;
    const auto [x, y, z] = cloud.position(query);
    state.position = { static_cast<Real>(x), static_cast<Real>(y), static_cast<Real>(z) };
    return state;
  }

  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    ++state.seen.inBall;
    const auto [x, y, z] = state.position;
    const double squared = neighbor.squaredDistance < state.wellUnderFloor
      ? 0
      : squaredLength(periods.separation({ x, y, z }, sources.load(neighbor.slot).position()));
    if (squared <= state.floor)
    {
      ++state.seen.upToFloor;
    }
    else
    {
      state.seen.keep(squared);
    }
  }

  SPINDRIFT_HD static void fold(State& /*state*/) {}

  SPINDRIFT_HD static void merge(State& state, const State& other)
  {
    state.seen.upToFloor += other.seen.upToFloor;
    state.seen.inBall += other.seen.inBall;
    for (int rank = 0; rank < tuning::kNearestKept; ++rank)
    {
      state.seen.keep(other.seen.aboveFloor[rank]);
    }
  }

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    Bracket bracket = brackets[query];
    radii[query] = target.advance(bracket, radii[query], state.seen);
    brackets[query] = bracket;
  }
};

} // namespace spindrift::nearest
