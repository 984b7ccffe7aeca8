// Two flat faces have hundreds of contacts, and three of them hold all. So each round adds to the
// problem only the contact of each pair of solids that closes fastest. The impulses are found by
// projected Gauss-Seidel sweeps. Those alone would need as many sweeps as one body outweighs
// another, so conjugate gradients speed them up (Silcowitz-Hansen, Niebe and Erleben 2010).
//
// That is still too slow for foam under steel. As a last resort, each body gets as much ballast as
// the mass that it has stopped. The ballast takes momentum with it.
#include "core/flow/contacts.h"

#include "core/analyses/forest.h"
#include "spindrift/kernels.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace spindrift::flow
{
namespace
{

constexpr double kFriction = 0.5;
/// A contact may close or slip by this part of the speed of retreat. Up to the second, it needs no
/// ballast: it leaves a small overlap, which the next steps take away.
constexpr double kTolerance = 1e-4;
constexpr double kRoughTolerance = 1e-2;
constexpr int kMostRounds = 16;
constexpr int kSweepsAddedEachRound = 4;
constexpr int kSweepsWithBallast = 16;
/// A body is crushed where a solid gets so deep into its core, and closes by this part of the speed
/// of retreat.
constexpr double kCrushingDepth = 0.6;
constexpr double kCrushingSpeed = 0.1;

/// A contact, between the two groups that it pushes apart.
struct Touch
{
  Mover* own;
  Mover* other;
  Position ownArm;
  Position otherArm;
  Position normal;
  double leastParting;
  /// If it closes faster, it crushes its body.
  double crushing;
  int number;
  bool isHeld = false;

  Position velocity() const
  {
    return own->velocity + cross(own->spin, ownArm) - other->velocity -
      cross(other->spin, otherArm);
  }

  /// How much too fast.
  double closing() const { return leastParting - dot(velocity(), normal); }

  /// The speed that a unit of impulse gives it in the same direction.
  double yieldAlong(const Position& direction) const
  {
    const auto of = [&](const Mover& mover, const Position& arm)
    {
      const Position moment = cross(arm, direction);
      return (mover.inverseMass + dot(moment, times(mover.inverseInertia, moment))) / mover.ballast;
    };
    return of(*own, ownArm) + of(*other, otherArm);
  }

  void give(const Position& impulse) const
  {
    const auto to = [](Mover& mover, const Position& arm, const Position& linear)
    {
      const Position angular = cross(arm, linear);
      mover.velocity = mover.velocity + mover.inverseMass * linear;
      mover.spin = mover.spin + times(mover.inverseInertia, angular);
      mover.impulse = mover.impulse + linear;
      mover.angularImpulse = mover.angularImpulse + angular;
    };
    to(*own, ownArm, 1 / own->ballast * impulse);
    to(*other, otherArm, -1 / other->ballast * impulse);
  }
};

/// A touch that is a part of the problem.
class Constraint
{
public:
  explicit Constraint(const Touch& touch)
    : touch_(touch)
  {
  }

  /// With the present ballast.
  void restart()
  {
    yield_ = touch_.yieldAlong(touch_.normal);
    slidingYield_ = touch_.yieldAlong({ 1, 0, 0 }) + touch_.yieldAlong({ 0, 1, 0 }) +
      touch_.yieldAlong({ 0, 0, 1 }) - yield_ - touch_.own->inverseMass / touch_.own->ballast -
      touch_.other->inverseMass / touch_.other->ballast;
  }

  /// Makes both groups at least this heavy for each unit of the impulse.
  void addBallast(double massPerImpulse) const
  {
    for (Mover* mover : { touch_.own, touch_.other })
    {
      mover->ballast =
        std::max(mover->ballast, massPerImpulse * lengthOf(impulse_) * mover->inverseMass);
    }
  }

  /// Finds its impulse as if all others were right.
  void relax()
  {
    const Position& normal = touch_.normal;
    const double before = dot(impulse_, normal);
    const double push = std::max(before + touch_.closing() / yield_, 0.0);
    touch_.give((push - before) * normal);
    const Position wanted = impulse_ - 1 / slidingYield_ * touch_.velocity();
    const Position grip = wanted - dot(wanted, normal) * normal;
    const double size = lengthOf(grip);
    const Position impulse =
      push * normal + (size > kFriction * push ? kFriction * push / size : 1) * grip;
    change_ = impulse - impulse_;
    touch_.give(change_ - (push - before) * normal);
    impulse_ = impulse;
  }

  /// These two are of the last change.
  double energy() const { return yield_ * dot(change_, change_); }
  double squaredSpeed() const { return yield_ * energy(); }

  /// Goes on by a part of the way that it has come.
  void extrapolate(double part)
  {
    way_ = part * way_;
    touch_.give(way_);
    impulse_ = impulse_ + way_;
    way_ = way_ + change_;
  }

private:
  Touch touch_;
  double yield_ = 0;
  /// No direction along the surfaces has more.
  double slidingYield_ = 0;
  Position impulse_{};
  Position change_{};
  Position way_{};
};

/// The touches of two groups.
using Pair = std::vector<Touch>;

/// Bodies that touch each other, directly or through others.
class Pile
{
public:
  void add(Pair& pair) { pairs_.push_back(&pair); }

  void resolve(double retreat)
  {
    const double tolerance = kTolerance * retreat;
    bool isSettled = true;
    for (int round = 1; round <= kMostRounds && (holdFastest(tolerance) || !isSettled); ++round)
    {
      isSettled = relax(round * kSweepsAddedEachRound, tolerance);
    }
    for (int round = 1; round <= kMostRounds && closesFasterThan(kRoughTolerance * retreat);
         ++round)
    {
      holdFastest(tolerance);
      for (const Constraint& constraint : constraints_)
      {
        constraint.addBallast(1 / fastestClosing_);
      }
      relax(kSweepsWithBallast, tolerance);
    }
    for (const Pair* pair : pairs_)
    {
      for (const Touch& touch : *pair)
      {
        touch.own->isCrushed = touch.own->isCrushed || touch.closing() > touch.crushing;
      }
    }
  }

private:
  /// Returns whether any contact that was free closes too fast.
  bool holdFastest(double tolerance)
  {
    const std::size_t before = constraints_.size();
    for (Pair* pair : pairs_)
    {
      Touch* fastest = nullptr;
      std::pair most(tolerance, 0);
      for (Touch& touch : *pair)
      {
        const std::pair own(touch.closing(), touch.number);
        if (!touch.isHeld && own > most)
        {
          most = own;
          fastest = &touch;
        }
      }
      if (fastest != nullptr)
      {
        fastest->isHeld = true;
        fastestClosing_ = std::max(fastestClosing_, most.first);
        constraints_.emplace_back(*fastest);
      }
    }
    return constraints_.size() > before;
  }

  bool closesFasterThan(double speed) const
  {
    const auto closes = [&](const Touch& touch) { return touch.closing() > speed; };
    return std::any_of(pairs_.begin(), pairs_.end(),
      [&](const Pair* pair) { return std::any_of(pair->begin(), pair->end(), closes); });
  }

  /// Returns whether the impulses have settled.
  bool relax(int sweeps, double tolerance)
  {
    for (Constraint& constraint : constraints_)
    {
      constraint.restart();
    }
    double energyBefore = 0;
    for (int sweep = 1;; ++sweep)
    {
      double energy = 0;
      double squaredSpeed = 0;
      for (Constraint& constraint : constraints_)
      {
        constraint.relax();
        energy += constraint.energy();
        squaredSpeed = std::max(squaredSpeed, constraint.squaredSpeed());
      }
      if (const bool isSettled = squaredSpeed <= tolerance * tolerance;
          isSettled || sweep == sweeps)
      {
        return isSettled;
      }
      for (Constraint& constraint : constraints_)
      {
        constraint.extrapolate(energy < energyBefore ? energy / energyBefore : 0);
      }
      energyBefore = energy;
    }
  }

  std::vector<Pair*> pairs_;
  std::vector<Constraint> constraints_;
  double fastestClosing_ = 0;
};

} // namespace

void resolveContacts(
  const std::vector<Contact>& contacts, double step, double retreat, std::vector<Mover>& movers)
{
  std::map<std::pair<int, int>, Pair> pairs;
  for (const Contact& contact : contacts)
  {
    Mover& own = movers[contact.group];
    Mover& other = movers[contact.other];
    const Position place = widened(contact.place);
    // Rounding must not jam a body that just fits between two walls, so a slight overlap stays.
    const double leastParting =
      contact.gap > 0 ? -contact.gap / step : retreat * power<2>(contact.gap / contact.core);
    const double crushing = std::max(kCrushingSpeed * retreat,
      leastParting + (contact.gap + kCrushingDepth * contact.core) / step);
    pairs[std::minmax(contact.group, contact.other)].push_back(
      { &own, &other, place - own.centre, place - other.centre, unitOf(widened(contact.normal)),
        leastParting, crushing, contact.number });
  }
  std::vector<PointId> parents(movers.size());
  std::iota(parents.begin(), parents.end(), 0);
  const Forest forest{ parents.data() };
  for (const auto& [groups, pair] : pairs)
  {
    if (groups.first >= kFirstBodyGroup)
    {
      forest.join(groups.first, groups.second);
    }
  }
  std::map<PointId, Pile> piles;
  for (auto& [groups, pair] : pairs)
  {
    piles[forest.rootOf(groups.second)].add(pair);
  }
  for (auto& [root, pile] : piles)
  {
    pile.resolve(retreat);
  }
}

} // namespace spindrift::flow
