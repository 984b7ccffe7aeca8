#pragma once

#include "engine/water/batch.h"

namespace spindrift::water
{

/// A grid that knows which of its cells are within reach of any of some places.
class Vicinity
{
public:
  /// Distances are measured along `axes`. With a zero vector among them, a place is a whole line.
  Vicinity(
    const WaterView& water, const Span<const Position>& places, double reach, const Edges& axes)
  {
    const auto forEachBox = [&](std::size_t place, const auto& visit)
    {
      water.forEachImage(places.data[place], reach,
        [&](const Position& image, bool /*isInBox*/)
        {
          const Position centre = coordinatesIn(axes, image);
          visit(widened({ centre, centre }, reach));
        });
    };
    const auto parts = water.inChunks<Bounds>(places.size, kPlacesPerChunk,
      [&](Bounds& bounds, std::size_t place)
      { forEachBox(place, [&](const Bounds& box) { bounds = bounds + box; }); });
    bounds_ = std::accumulate(parts.begin(), parts.end(), Bounds());
    // Finer cells pick fewer particles, but take longer to mark.
    double size = places.size <= kFewPlaces ? reach / 4 : reach;
    size = greater(size, bounds_.largestExtent() / kMostAlongAxis);
    while (cells_.divide(bounds_, axes, size) > lesser(kMostCells, 4096 + water.cloud().size))
    {
      size *= 1.1;
    }
    isNear_ = cpu::Buffer<std::uint8_t>(cells_.count());
    cpu::Chunks(isNear_.size(), kMostCells / 16)
      .forEach([&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
        { std::fill(isNear_.data() + begin, isNear_.data() + end, 0); });
    water.inChunks<char>(places.size, places.size <= kFewPlaces ? 64 : kPlacesPerChunk,
      [&](char& /*nothing*/, std::size_t place)
      { forEachBox(place, [&](const Bounds& box) { mark(box); }); });
  }

  /// Of the places' reach, along the axes.
  const Bounds& bounds() const { return bounds_; }

  /// Calls visit(id) for at least the batch's fluid particles that are within reach of a place.
  template <class Visit>
  void forEachIn(const Batch& batch, const Visit& visit) const
  {
    const auto indices = batch.map(cells_);
    const std::uint8_t* isNear = isNear_.data();
    Batch::Lanes<std::uint8_t> flags;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < Batch::kLanes; ++lane)
    {
      flags[lane] = isNear[indices[lane]];
    }
    batch.forEach(Role::Particle, flags, [&](std::size_t lane) { visit(batch.idOf(lane)); });
  }

private:
  static constexpr std::size_t kMostCells = 1 << 21;
  static constexpr std::size_t kFewPlaces = 4096;
  static constexpr std::size_t kPlacesPerChunk = 2048;

  /// Within this many cells, floats are good to far less than kRounding of a cell.
  static constexpr int kMostAlongAxis = 8192;
  static constexpr double kRounding = 0.02;

  /// The outermost cells hold all that is beyond the bounds.
  struct Cells
  {
    /// Returns the number of cells.
    std::size_t divide(const Bounds& bounds, const Edges& directions, double size)
    {
      perLength = 1 / size;
      // A grid that floats cannot hold is one cell.
      const bool fits = size > 1e-30 && size < 1e30 && lengthOf(bounds.lower) < 1e36;
      Position corner{};
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        const bool isUsed = fits && directions[axis] != Position{};
        start[axis] = isUsed ? bounds.lower[axis] - 1.1 * size : 0;
        last[axis] = isUsed ? 3 + clampedWhole(bounds.extent(axis) / size, kMostAlongAxis) : 0;
        accumulate(corner, start[axis], directions[axis]);
        std::copy_n(directions[axis].begin(), 3, axes[axis].begin());
      }
      std::copy_n(corner.begin(), 3, origin.begin());
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        const double rounded = dot(directions[axis], { origin[0], origin[1], origin[2] });
        shift[axis] = static_cast<float>((rounded - start[axis]) * perLength);
      }
      return count();
    }

    std::size_t count() const { return (last[0] + 1UL) * (last[1] + 1UL) * (last[2] + 1UL); }
    int indexOf(int x, int y, int z) const { return (z * (last[1] + 1) + y) * (last[0] + 1) + x; }

    template <class Real>
    int operator()(Real x, Real y, Real z) const
    {
      const auto offset = [&](std::size_t axis, Real value)
      { return static_cast<float>((value - origin[axis]) * static_cast<Real>(perLength)); };
      const std::array<float, 3> at{ offset(0, x), offset(1, y), offset(2, z) };
      const auto along = [&](std::size_t axis)
      {
        const auto& [a, b, c] = axes[axis];
        const float cell = (a * at[0] + b * at[1]) + (c * at[2] + shift[axis]);
        return static_cast<int>(lesser(greater(0.0F, cell), static_cast<float>(last[axis])));
      };
      return indexOf(along(0), along(1), along(2));
    }

    double perLength = 0;
    /// The first cell's corner, along the axes.
    Position start{};
    std::array<int, 3> last{};
    std::array<std::array<float, 3>, 3> axes{};
    /// That corner in space, rounded to floats, and by how many cells the rounding has moved it.
    std::array<float, 3> origin{};
    std::array<float, 3> shift{};
  };

  void mark(const Bounds& box)
  {
    std::array<int, 3> first{};
    std::array<int, 3> last{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const auto cellOf = [&](double coordinate, double margin)
      {
        return clampedWhole(
          (coordinate - cells_.start[axis]) * cells_.perLength + margin, cells_.last[axis]);
      };
      first[axis] = cellOf(box.lower[axis], -kRounding);
      last[axis] = cellOf(box.upper[axis], kRounding);
    }
    for (int z = first[2]; z <= last[2]; ++z)
    {
      for (int y = first[1]; y <= last[1]; ++y)
      {
        std::uint8_t* row = isNear_.data() + cells_.indexOf(0, y, z);
        for (int x = first[0]; x <= last[0]; ++x)
        {
          // Most cells are marked already, and a read leaves them in the other threads' caches.
          if (__atomic_load_n(row + x, __ATOMIC_RELAXED) == 0)
          {
            __atomic_store_n(row + x, 1, __ATOMIC_RELAXED);
          }
        }
      }
    }
  }

  Bounds bounds_;
  Cells cells_;
  cpu::Buffer<std::uint8_t> isNear_;
};

} // namespace spindrift::water
