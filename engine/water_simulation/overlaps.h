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

/// These two are for a scene that has its balls, at time 0.
std::optional<Overlap> findOverlap(const Scene& scene);

/// The group of the first body that has no wall under it.
std::optional<int> findBodyOverNothing(const Scene& scene);

} // namespace spindrift::flow
