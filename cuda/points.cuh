// Sorted points as records that 16-byte loads fetch whole, and their sketches.
#pragma once

#include "core/search/cell_list.h"
#include "cuda/buffer.h"
#include "cuda/sketch.cuh"
#include "cuda/tuning.h"

namespace spindrift::cuda
{

/// The last point is followed by this many records of NaN, which fail every distance test.
constexpr int kPaddingPoints = 3;

template <class RealType>
struct Points
{
  using Real = RealType;

  SortedPoint<Real>* records = nullptr;
  /// Padded at the end, so that kSketchesPerStep sketches can always be loaded together.
  Sketch* sketches = nullptr;
  Sketcher sketcher;

  __device__ SortedPoint<Real> load(Slot slot) const
  {
    if constexpr (sizeof(Real) == 4)
    {
      const float4 record = __ldg(reinterpret_cast<const float4*>(records + slot));
      return { record.x, record.y, record.z, __float_as_int(record.w) };
    }
    else
    {
      const auto* halves = reinterpret_cast<const double2*>(records + slot);
      const double2 first = __ldg(halves);
      const double2 second = __ldg(halves + 1);
      return { first.x, first.y, second.x, __double2loint(second.y) };
    }
  }

  __device__ void store(Slot slot, const SortedPoint<Real>& point, double size) const
  {
    sketches[slot] = sketcher.sketchOf(point.position(), size);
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
};

template <class Real>
class PointStorage
{
  static_assert(sizeof(SortedPoint<Real>) == 4 * sizeof(Real));

public:
  using View = Points<Real>;

  PointStorage() = default;

  template <class Device>
  PointStorage(const Device& device, const CellGrid& grid, std::size_t size)
    : records_(device.template allocate<SortedPoint<Real>>(size + kPaddingPoints))
    , sketches_(device.template allocate<Sketch>(size + tuning::kSketchesPerStep))
    , sketcher_(grid)
  {
    pad(records_, size, device.stream());
    pad(sketches_, size, device.stream());
  }

  View view() const { return { records_.data(), sketches_.data(), sketcher_ }; }

private:
  template <class T>
  static void pad(const Buffer<T>& buffer, std::size_t size, cudaStream_t stream)
  {
    check(cudaMemsetAsync(buffer.data() + size, 0xff, (buffer.size() - size) * sizeof(T), stream),
      "pad the points");
  }

  Buffer<SortedPoint<Real>> records_;
  Buffer<Sketch> sketches_;
  Sketcher sketcher_;
};

} // namespace spindrift::cuda
