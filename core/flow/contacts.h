// Contacts between solids: rigid, inelastic, and with Coulomb's friction.
#pragma once

#include "core/flow/facet_tree.h"

namespace spindrift::flow
{

/// Where a floating body touches another solid, or soon may.
struct Contact
{
  Vector place;
  /// Away from the other solid.
  Vector normal;
  /// Negative if they overlap.
  float gap;
  /// See Ball.
  float core;
  int group;
  int other;
  /// No other contact has it.
  int number;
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
  /// It yields this many times less than its mass would. See contacts.cpp.
  double ballast = 1;
  /// Whether a solid is sinking into it, and no impulse could stop that.
  bool isCrushed = false;
};

/// Gives each group the impulses with which no contact sinks in during a step, or slides without
/// friction. What has sunk in by a whole core leaves at the speed `retreat`. The order of the
/// contacts does not change a bit of the result.
void resolveContacts(
  const std::vector<Contact>& contacts, double step, double retreat, std::vector<Mover>& movers);

} // namespace spindrift::flow
