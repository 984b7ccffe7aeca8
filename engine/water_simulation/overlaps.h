// Checks where the floating bodies start.
#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// A solid is too deep in a body for the two to merely touch.
struct Overlap
{
  /// The body's group, and the solid's.
  int group;
  int other;
  /// On the solid.
  Vector place;
};

/// The search ends at the first duplicate or overlap.
struct BodyFaults
{
  /// A solid that lies along the whole surface of a body. The place is the body's centre of mass.
  std::optional<Overlap> duplicate;
  std::optional<Overlap> overlap;
  /// The group of the first body that has no solid under it.
  std::optional<int> overNothing;
};

/// For a scene that has its balls, at time 0. Unless there is a duplicate or an overlap, it also
/// drops the small balls in tips and edges that are sunk a little, which would anchor their bodies.
BodyFaults inspectBodies(Scene& scene);

} // namespace spindrift::flow
