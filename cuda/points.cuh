// Sorted points as records that 16-byte loads fetch whole.
#pragma once

#include "core/cell_list.h"
#include "cuda/buffer.h"

namespace spindrift::cuda
{

/// Candidates are loaded this many at a time, even at the end of a run, so records are padded.
constexpr Slot kGroupSize = 4;

template <class RealType>
struct Points
{
  using Real = RealType;

  SortedPoint<Real>* records = nullptr;

  __device__ SortedPoint<Real> load(Slot slot) const { return fetch(records + slot); }

  __device__ std::array<SortedPoint<Real>, kGroupSize> loadGroup(Slot first) const
  {
    const SortedPoint<Real>* group = records + first;
    return { fetch(group), fetch(group + 1), fetch(group + 2), fetch(group + 3) };
  }

  __device__ void store(Slot slot, const SortedPoint<Real>& point) const
  {
    if constexpr (sizeof(Real) == 4)
    {
      records[slot] = point;
    }
    else
    {
      // The padding is written too, since load() reads it.
      auto* halves = reinterpret_cast<double2*>(records + slot);
      halves[0] = { point.x, point.y };
      halves[1] = { point.z, __hiloint2double(0, point.id) };
    }
  }

private:
  __device__ static SortedPoint<Real> fetch(const SortedPoint<Real>* from)
  {
    if constexpr (sizeof(Real) == 4)
    {
      const float4 record = __ldg(reinterpret_cast<const float4*>(from));
      return { record.x, record.y, record.z, __float_as_int(record.w) };
    }
    else
    {
      const auto* halves = reinterpret_cast<const double2*>(from);
      const double2 first = __ldg(halves);
      const double2 second = __ldg(halves + 1);
      return { first.x, first.y, second.x, __double2loint(second.y) };
    }
  }
};

template <class Real>
class PointStorage
{
  static_assert(sizeof(SortedPoint<Real>) == 4 * sizeof(Real));

public:
  using View = Points<Real>;

  PointStorage() = default;

  template <class Device>
  PointStorage(const Device& device, std::size_t size)
    : records_(device.template allocate<SortedPoint<Real>>(size + kGroupSize))
  {
    // All bits set is a NaN, which is near nothing.
    check(cudaMemsetAsync(
            records_.data() + size, 0xff, kGroupSize * sizeof(SortedPoint<Real>), device.stream()),
      "pad the points");
  }

  View view() const { return { records_.data() }; }

private:
  Buffer<SortedPoint<Real>> records_;
};

} // namespace spindrift::cuda
