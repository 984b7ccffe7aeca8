// The motion of the floating bodies. It is on the host for every back end, since a contact passes
// its impulse through a whole pile within a step, and that is serial work.
#pragma once

#include "core/flow/body_state.h"
#include "core/flow/contacts.h"
#include "core/flow/ledger.h"

namespace spindrift::flow
{

/// What the bodies meet in their present poses.
struct Surroundings
{
  /// Over words on the host.
  Ledger ledger;
  const std::vector<Contact>& contacts;
  Pose movingWalls;
};

class FloatingBodies
{
public:
  explicit FloatingBodies(const Scene& scene);

  void restart();
  /// From the bytes of states().
  void restore(const std::byte* bytes);
  const std::vector<BodyState>& states() const { return states_; }
  std::vector<Pose> poses() const;

  /// What Advance does for a particle.
  void advance(const Surroundings& around, double kick);
  /// Takes the place of advance() while the water settles.
  void hold(const Ledger& ledger);

  /// The water's load on each body.
  std::vector<Load> loadsIn(const Surroundings& around) const;
  /// The first body that was crushed since the last restart() or restore().
  std::optional<int> crushed() const { return crushed_; }

private:
  struct Balance
  {
    Load water;
    /// A dry body has no more than its mass.
    double inertialMass;
    double shellMass;
    /// What the shell's scale is short of.
    double shortfall;
  };

  std::vector<Balance> balancesIn(const Ledger& ledger, bool areHeld) const;
  Balance balanceOf(std::size_t index, const Ledger& ledger, bool isHeld) const;
  /// For each group.
  std::vector<Mover> moversAfter(
    double kick, const std::vector<Balance>& balances, const Surroundings& around) const;
  void adaptShells(const std::vector<Balance>& balances, double part);
  /// Whether it is a body that has fallen out of the scene. Such a one stops, and meets nothing.
  bool isLost(int group) const;

  const Scene& scene_;
  Position gravity_{};
  std::vector<BodyState> states_;
  std::optional<int> crushed_;
};

} // namespace spindrift::flow
