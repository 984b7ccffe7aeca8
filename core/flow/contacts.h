// Contacts between solids: rigid, inelastic, and with Coulomb's friction.
#pragma once

#include "core/flow/facet_tree.h"

namespace spindrift::flow
{

/// Where the ball under a floating body's patch touches another solid, or soon may.
struct Contact
{
  Vector place;
  /// Away from the other solid.
  Vector normal;
  /// Negative if the ball has sunk in.
  float gap;
  float radius;
  int group;
  int other;
  int patch;

  /// As a fraction of the radius.
  float depth() const { return -gap / radius; }
};

/// A group in the coming step. A wall has no inverse mass or inertia.
struct Mover
{
  Position centre;
  Position velocity;
  Position spin;
  double inverseMass = 0;
  MatrixOf<double> inverseInertia{};
  /// What the contacts have given it. The second is about the centre.
  Position impulse{};
  Position angularImpulse{};
};

/// Gives each group the impulses with which no contact sinks in during a step, or slides without
/// friction. A ball that has sunk in wholly leaves at the speed `retreat`. The order of the
/// contacts does not change a bit of the result.
void resolveContacts(
  const std::vector<Contact>& contacts, double step, double retreat, std::vector<Mover>& movers);

} // namespace spindrift::flow
