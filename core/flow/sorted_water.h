// The fluid's cell list, for loops that visit only a few places.
#pragma once

#include "core/flow/equations.h"

namespace spindrift::flow
{

/// For each of -x, +x, -y, +y, -z and +z, a bit that says whether some plane faces that way.
using Facings = std::uint8_t;
/// For a particle whose only planes are those of bodies with voxels.
constexpr Facings kFacesVoxels = 1U << 6U;

struct Portion
{
  unsigned index;
  unsigned count;
};

template <class Points>
struct SortedWater
{
  Scheme scheme;
  CellListView<Points> list;
  const Field* sortedFields;
  /// By slot. A particle has planes unless this is 0.
  const Facings* facings;
  const PackedPlanes* planes;
  /// The dot product of gravity with a place at the top of the Abyss.
  float abyss;

  SPINDRIFT_HD CellRuns cellsAround(const Vector& place) const
  {
    return { list.grid, widened(place), list.grid.reach() };
  }

  /// Calls visit(slot, id, offset) for each particle within the support. The offset leads from the
  /// particle to the place. Several threads may share a place, and each takes one `part` of its
  /// rows.
  template <class Visit>
  SPINDRIFT_HD void forEachAround(const Vector& place, Portion part, const Visit& visit) const
  {
    unsigned row = 0;
    for (CellRuns runs = cellsAround(place); dot(scheme.gravity, place) < abyss && !runs.done();)
    {
      const CellRange run = runs.next();
      if (row++ % part.count != part.index)
      {
        continue;
      }
      const Slot end = list.starts[run.first + run.count];
      for (Slot slot = list.starts[run.first]; slot < end; ++slot)
      {
        const SortedPoint<float> point = list.points.load(slot);
        if (const Vector offset = place - Vector{ point.x, point.y, point.z };
            dot(offset, offset) < scheme.support * scheme.support)
        {
          visit(slot, point.id, offset);
        }
      }
    }
  }
};

} // namespace spindrift::flow
