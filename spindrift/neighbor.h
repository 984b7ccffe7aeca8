#pragma once

#include "parameters.h"

namespace spindrift
{

/// A place in a list of points that is sorted by cell.
using Slot = std::uint32_t;

/// What an operation is told of one neighbor of a query. Real is float or double.
template <class Real>
struct Neighbor
{
  /// The neighbor's place in the sorted sources, and so in the arrays of Walk::gather().
  Slot slot;
  PointId id;
  /// Rounded: the back ends may differ in the last digits.
  Real squaredDistance;
  /// The query's position less that of the neighbor's nearest image.
  std::array<Real, 3> offset;
};

} // namespace spindrift
