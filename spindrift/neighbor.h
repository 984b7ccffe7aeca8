#pragma once

#include "parameters.h"

namespace spindrift
{

/// An index into a list of points that is sorted by cell.
using Slot = std::uint32_t;

/// The data that an operation gets for one neighbor of a query. Real is float or double.
template <class Real>
struct Neighbor
{
  /// The neighbor's index in the sorted sources, and so in the arrays of Walk::gather().
  Slot slot;
  PointId id;
  /// Rounded: the back ends may differ in the last digits.
  Real squaredDistance;
  /// The query's position minus the position of the neighbor's nearest periodic image.
  std::array<Real, 3> offset;
};

/// How much of a Neighbor an operation reads. Each choice includes those before it.
enum class Reads
{
  SquaredDistance,
  /// The slot, but not the id.
  Slots,
  Offset
};

} // namespace spindrift
