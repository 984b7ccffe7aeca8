// The water's load on a body is the reaction to the body's forces on the particles. The pressure on
// the patches is as good on average, but it does work that the water has not done, and so a body
// would drift and spin.
//
// A particle has the weight and the inertia only of its room. The rest is the body's shell, which
// moves with it. To the water a round or thin body seems larger than it is, so the shell's mass is
// slowly scaled until the lift is that on the patches.
//
// Nothing holds a round body against turning, so the least unevenness among the particles would
// spin it. About such an axis the pressure has no moment, and it gets only that of the drag.
//
// No particle gets into a narrow gap. So a body that lies against another solid takes the load on
// its patches instead, where water seeps in. Along the gap it keeps the reaction.
#include "core/flow/floating_bodies.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

constexpr double kLeastShellScale = 0.5;
constexpr double kMostShellScale = 2;
/// Of the shells: in units of sqrt(g / spacing), and for each settling step.
constexpr double kAdaptationRate = 0.05;
constexpr double kAdaptationWhileSettling = 0.02;

/// A force without its parts across the gaps. See Ledger::kCoveredArea.
Position alongGaps(MatrixOf<double> cover, double contactArea, const Position& force)
{
  const double slight = 0.05 * contactArea;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    cover[axis][axis] += slight;
  }
  // Once would let through a few percent of the whole head on a small body.
  const MatrixOf<double> inverse = inverseOfSymmetric(cover);
  return slight * slight * times(inverse, times(inverse, force));
}

} // namespace

FloatingBodies::FloatingBodies(const Scene& scene)
  : scene_(scene)
{
  gravity_[scene.up()] = -scene.gravity;
}

void FloatingBodies::restart()
{
  crushed_.reset();
  states_.clear();
  for (const Body& body : scene_.bodies)
  {
    states_.push_back({ body.start });
  }
}

void FloatingBodies::restore(const std::byte* bytes)
{
  crushed_.reset();
  std::copy_n(
    bytes, states_.size() * sizeof(BodyState), reinterpret_cast<std::byte*>(states_.data()));
}

std::vector<Pose> FloatingBodies::poses() const
{
  std::vector<Pose> poses(states_.size());
  std::transform(states_.begin(), states_.end(), scene_.bodies.begin(), poses.begin(),
    [](const BodyState& state, const Body& body)
    {
      return Pose::of(
        state.map(), state.velocity, times(state.inverseInertiaOf(body), state.angularMomentum));
    });
  return poses;
}

void FloatingBodies::advance(const Surroundings& around, double kick)
{
  const double step = scene_.timeStep;
  const std::vector<Balance> balances = balancesIn(around.ledger, false);
  const std::vector<Mover> movers = moversAfter(kick, balances, around);
  adaptShells(balances, kAdaptationRate * step * std::sqrt(scene_.gravity / scene_.spacing));
  for (std::size_t index = 0; index < states_.size(); ++index)
  {
    BodyState& state = states_[index];
    if (const int group = kFirstBodyGroup + static_cast<int>(index); isLost(group))
    {
      state.velocity = state.angularMomentum = {};
    }
    else
    {
      const Mover& mover = movers[group];
      state.velocity = mover.velocity;
      const Balance& balance = balances[index];
      state.angularMomentum = state.angularMomentum +
        scene_.bodies[index].inertialMass / balance.inertialMass *
          (kick * balance.water.moment + mover.angularImpulse);
      state.centre = state.centre + step * mover.velocity;
      state.turnBy(step * mover.spin);
      if (mover.isCrushed && !crushed_)
      {
        crushed_ = static_cast<int>(index);
      }
    }
  }
}

void FloatingBodies::hold(const Ledger& ledger)
{
  adaptShells(balancesIn(ledger, true), kAdaptationWhileSettling);
}

std::vector<Load> FloatingBodies::loadsIn(const Surroundings& around) const
{
  const std::vector<Balance> balances = balancesIn(around.ledger, false);
  const std::vector<Mover> movers = moversAfter(scene_.timeStep, balances, around);
  std::vector<Load> loads;
  for (std::size_t index = 0; index < states_.size(); ++index)
  {
    // The shell takes its share of the contacts' force.
    const Mover& mover = movers[kFirstBodyGroup + index];
    const double share = balances[index].shellMass * mover.inverseMass;
    loads.push_back(balances[index].water + Load{ -share / scene_.timeStep * mover.impulse });
  }
  return loads;
}

std::vector<FloatingBodies::Balance> FloatingBodies::balancesIn(
  const Ledger& ledger, bool areHeld) const
{
  std::vector<Balance> balances;
  balances.reserve(states_.size());
  for (std::size_t index = 0; index < states_.size(); ++index)
  {
    balances.push_back(balanceOf(index, ledger, areHeld));
  }
  return balances;
}

FloatingBodies::Balance FloatingBodies::balanceOf(
  std::size_t index, const Ledger& ledger, bool isHeld) const
{
  const Body& body = scene_.bodies[index];
  const BodyState& state = states_[index];
  const int solid = ledger.solidOf(kFirstBodyGroup + static_cast<int>(index));
  // A covered area of this size counts as lying against a solid.
  const double contactArea = std::pow(scene_.spacing, scene_.dimension - 1);
  const MatrixOf<double> cover = ledger.coverOf(solid);
  const double open = std::max(1 - (cover[0][0] + cover[1][1] + cover[2][2]) / contactArea, 0.0);
  const Load pressure = ledger.loadOn(solid, Ledger::kPressure);
  const Load reaction = ledger.loadOn(solid, Ledger::kReaction);
  const Load weights = ledger.loadOn(solid, Ledger::kShell);
  const double g = scene_.gravity;
  const Position excess =
    reaction.force + state.shellScale * weights.force[0] / g * gravity_ - pressure.force;
  const Load pushes =
    reaction * open + (pressure + Load{ alongGaps(cover, contactArea, excess) }) * (1 - open);
  const double scale = open * state.shellScale / g;
  const double shell = scale * weights.force[0];
  const double inertialMass = weights.force[0] > 0 ? body.inertialMass : body.mass;
  const Position acceleration =
    (isHeld ? 0 : 1 / (inertialMass + shell)) * (pushes.force + (body.mass + shell) * gravity_);
  const Position felt = gravity_ - acceleration;
  Load water = pushes + Load{ shell * felt, cross(scale * weights.moment, felt) };
  const RigidMap<double> map = state.map();
  const Position drag = ledger.loadOn(solid, Ledger::kDrag).moment;
  water.moment = water.moment + map.turn(times(body.roundAxes, map.turnBack(drag - water.moment)));
  return { water, inertialMass, shell,
    weights.force[0] > 0 ? dot(pressure.force - water.force, gravity_) / (g * weights.force[0])
                         : 0 };
}

std::vector<Mover> FloatingBodies::moversAfter(
  double kick, const std::vector<Balance>& balances, const Surroundings& around) const
{
  std::vector<Mover> movers(kFirstBodyGroup);
  const Pose& walls = around.movingWalls;
  movers[kMovingGroup] = { widened(walls.origin), widened(walls.velocity), widened(walls.spin) };
  for (std::size_t index = 0; index < states_.size(); ++index)
  {
    const Body& body = scene_.bodies[index];
    const BodyState& state = states_[index];
    const auto& [water, inertialMass, shellMass, shortfall] = balances[index];
    const MatrixOf<double> whenWet = state.inverseInertiaOf(body);
    const double gain = body.inertialMass / inertialMass;
    movers.push_back(
      { state.centre, state.velocity + kick / inertialMass * (water.force + body.mass * gravity_),
        times(whenWet, state.angularMomentum + gain * kick * water.moment),
        1 / (inertialMass + shellMass),
        { gain * whenWet[0], gain * whenWet[1], gain * whenWet[2] } });
  }
  std::vector<Contact> contacts;
  std::copy_if(around.contacts.begin(), around.contacts.end(), std::back_inserter(contacts),
    [&](const Contact& contact) { return !isLost(contact.group) && !isLost(contact.other); });
  resolveContacts(contacts, scene_.timeStep, std::sqrt(scene_.gravity * scene_.spacing), movers);
  return movers;
}

void FloatingBodies::adaptShells(const std::vector<Balance>& balances, double part)
{
  for (std::size_t index = 0; index < states_.size(); ++index)
  {
    double& scale = states_[index].shellScale;
    scale = clamped(scale + part * clamped(balances[index].shortfall, -1.0, 1.0), kLeastShellScale,
      kMostShellScale);
  }
}

bool FloatingBodies::isLost(int group) const
{
  return group >= kFirstBodyGroup &&
    states_[group - kFirstBodyGroup].centre[scene_.up()] < scene_.abyss;
}

} // namespace spindrift::flow
