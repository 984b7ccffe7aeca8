// The step of the floating bodies.
#pragma once

#include "core/flow/ledger.h"
#include "core/flow/motion.h"

namespace spindrift::flow
{

/// The water's load on a body is the reaction to the body's forces on the particles. The pressure
/// on the patches is as good on average, but it does work that the water has not done, and so a
/// body would drift and spin.
///
/// A particle has the weight and the inertia only of its room. The rest is the body's shell, which
/// moves with it. To the water a round or thin body seems larger than it is, so the shell's mass is
/// slowly scaled until the lift is that on the patches.
///
/// Nothing holds a round body against turning, so the least unevenness among the particles would
/// spin it. About such an axis the pressure has no moment, and it gets only that of the drag.
///
/// No particle gets into a narrow gap. So a body that lies against another solid takes the load on
/// its patches instead, where water seeps in. Along the gap it keeps the reaction.
struct BodyForces
{
  const Body* bodies;
  Ledger ledger;
  int firstSolid;
  Position gravity;
  /// A covered area of this size counts as lying against a solid.
  double contactArea;

  struct Balance
  {
    Load water;
    Load blows;
    /// What the shell's scale is short of.
    double shortfall;
  };

  SPINDRIFT_HD Balance on(std::size_t index, const BodyState& state, bool isHeld) const
  {
    const Body& body = bodies[index];
    const int solid = firstSolid + static_cast<int>(index);
    const Load pressure = ledger.loadOn(solid, Ledger::kPressure);
    const Load blows = ledger.loadOn(solid, Ledger::kBlows);
    const MatrixOf<double> cover = ledger.coverOf(solid);
    const double open = greater(1 - (cover[0][0] + cover[1][1] + cover[2][2]) / contactArea, 0.0);
    const Load reaction = ledger.loadOn(solid, Ledger::kReaction);
    const Load weights = ledger.loadOn(solid, Ledger::kShell);
    const double g = lengthOf(gravity);
    const Position excess =
      reaction.force + state.shellScale * weights.force[0] / g * gravity - pressure.force;
    const Load pushes =
      reaction * open + (pressure + Load{ alongGaps(cover, excess) }) * (1 - open);
    const double scale = open * state.shellScale / g;
    const double shell = scale * weights.force[0];
    const Position acceleration = (isHeld ? 0 : 1 / (body.inertialMass + shell)) *
      (pushes.force + blows.force + (body.mass + shell) * gravity);
    const Position felt = gravity - acceleration;
    Load water = pushes + Load{ shell * felt, cross(scale * weights.moment, felt) };
    const RigidMap<double> map = state.map();
    const Position drag = ledger.loadOn(solid, Ledger::kDrag).moment;
    water.moment =
      water.moment + map.turn(times(body.roundAxes, map.turnBack(drag - water.moment)));
    return { water, blows,
      weights.force[0] > 0 ? dot(pressure.force - water.force, gravity) / (g * weights.force[0])
                           : 0 };
  }

private:
  /// A force without its parts across the gaps. See Ledger::kCoveredArea.
  SPINDRIFT_HD Position alongGaps(MatrixOf<double> cover, const Position& force) const
  {
    const double slight = 0.05 * contactArea;
    cover[0][0] += slight;
    cover[1][1] += slight;
    cover[2][2] += slight;
    // Once would let through a few percent of the whole head on a small body.
    const MatrixOf<double> inverse = inverseOfSymmetric(cover);
    return slight * slight * times(inverse, times(inverse, force));
  }
};

/// For each body: what Advance does for a particle. While the water settles, `step` is 0.
struct AdvanceBody
{
  static constexpr double kLeastShellScale = 0.5;
  static constexpr double kMostShellScale = 2;

  BodyForces forces;
  BodyState* states;
  Pose* poses;
  Abyss abyss;
  double kick;
  double step;
  /// The part of its shortfall that the shell's scale makes up in this step.
  double adaptation;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const Body& body = forces.bodies[index];
    BodyState state = states[index];
    const auto [water, blows, shortfall] = forces.on(index, state, step == 0);
    state.shellScale = clamped(state.shellScale + adaptation * clamped(shortfall, -1.0, 1.0),
      kLeastShellScale, kMostShellScale);
    if (step > 0)
    {
      const Load load = water + blows;
      const double kept = abyss.holds(rounded(state.centre)) ? 0 : 1;
      state.velocity = kept *
        (state.velocity + kick / body.inertialMass * (load.force + body.mass * forces.gravity));
      state.angularMomentum = kept * (state.angularMomentum + kick * load.moment);
      state.centre = state.centre + step * state.velocity;
      state.turnBy(step * state.spinFrom(body, state.angularMomentum));
    }
    states[index] = state;
    poses[kFirstBodyGroup + index] = state.pose(body);
  }
};

struct PoseOfBody
{
  const Body* bodies;
  const BodyState* states;

  SPINDRIFT_HD Pose operator()(std::size_t index) const
  {
    return states[index].pose(bodies[index]);
  }
};

} // namespace spindrift::flow
