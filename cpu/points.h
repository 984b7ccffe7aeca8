// Sorted points with one array per coordinate, as vector loads want them.
#pragma once

#include "core/search/cell_list.h"
#include "cpu/buffer.h"

namespace spindrift::cpu
{

template <class RealType>
struct Points
{
  using Real = RealType;

  Real* x = nullptr;
  Real* y = nullptr;
  Real* z = nullptr;
  PointId* ids = nullptr;

  SortedPoint<Real> load(Slot slot) const { return { x[slot], y[slot], z[slot], ids[slot] }; }

  void store(Slot slot, const SortedPoint<Real>& point, double /*size*/) const
  {
    x[slot] = point.x;
    y[slot] = point.y;
    z[slot] = point.z;
    ids[slot] = point.id;
  }
};

template <class Real>
class PointStorage
{
public:
  using View = Points<Real>;

  PointStorage() = default;

  template <class Device>
  PointStorage(const Device& /*device*/, const CellGrid& /*grid*/, std::size_t size)
    : coordinates_(3 * size)
    , ids_(size)
  {
  }

  View view() const
  {
    Real* x = coordinates_.data();
    return { x, x + ids_.size(), x + 2 * ids_.size(), ids_.data() };
  }

private:
  Buffer<Real> coordinates_;
  Buffer<PointId> ids_;
};

} // namespace spindrift::cpu
