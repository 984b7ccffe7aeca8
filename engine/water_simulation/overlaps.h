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

/// These four are for a scene that has its balls, at time 0.
std::optional<Overlap> findOverlap(const Scene& scene);

/// A solid that lies along the whole surface of a body. The place is the body's centre of mass.
std::optional<Overlap> findDuplicate(const Scene& scene);

/// The group of the first body that has no solid under it.
std::optional<int> findBodyOverNothing(const Scene& scene);

/// A small ball in a tip or an edge that is sunk a little would anchor its body.
void dropTrappedBalls(Scene& scene);

} // namespace spindrift::flow
