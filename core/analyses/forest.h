#pragma once

#include "spindrift/detail/atomics.h"
#include "spindrift/parameters.h"

namespace spindrift
{

/// Disjoint sets, which many threads may join at once. The root of a set is its lowest node.
struct Forest
{
  PointId* parents;

  /// Halves the path on the way. A lost race only leaves a node pointing at an earlier ancestor.
  SPINDRIFT_HD PointId rootOf(PointId node) const
  {
    PointId parent = loadRelaxed(parents + node);
    while (parent != node)
    {
      const PointId grandparent = loadRelaxed(parents + parent);
      if (grandparent != parent)
      {
        storeRelaxed(parents + node, grandparent);
      }
      node = parent;
      parent = grandparent;
    }
    return node;
  }

  /// Returns a node at or near the root of the joined tree.
  SPINDRIFT_HD PointId join(PointId a, PointId b) const
  {
    for (;;)
    {
      a = rootOf(a);
      b = rootOf(b);
      const PointId lower = lesser(a, b);
      const PointId higher = greater(a, b);
      if (a == b || replaceIfEqual(parents + higher, higher, lower))
      {
        return lower;
      }
    }
  }
};

} // namespace spindrift
