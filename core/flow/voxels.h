// A thick floating body, as a lattice of cells that hold its volume. Summed like particles, they
// give the body's share of a kernel whatever its shape, at corners too.
#pragma once

#include "core/flow/facet_tree.h"
#include "spindrift/kernels.h"

namespace spindrift::flow
{

struct alignas(4) Voxel
{
  static constexpr float kSteps = 254;

  /// These two are in units of 1 / kSteps of the cell.
  std::uint8_t volume;
  std::array<std::uint8_t, 3> centroid;
};

/// In the coordinates of the body's group. In 2-D it has one layer, which is 1 thick.
struct VoxelGrid
{
  Vector origin{};
  Vector pitch{};
  std::array<std::int32_t, 3> counts{};
  std::size_t first = 0;
};

/// With the terms of equations.h, and r from a voxel to the place.
struct VoxelSums
{
  /// Of V W, and of V W r.
  float share = 0;
  Vector moment{};
  /// Of V F r, and of V F r r.g.
  Vector push{};
  Vector spread{};
};

struct Voxels
{
  /// For each floating body.
  const VoxelGrid* grids;
  const Voxel* voxels;
  float support;
  /// W at a distance of 0.
  float peak;

  /// They fill no thin body. Water must not feel the water behind that, so it needs planes.
  SPINDRIFT_HD bool fill(int group) const { return grids[group - kFirstBodyGroup].counts[0] > 0; }

  /// All vectors are in the body's coordinates.
  SPINDRIFT_HD VoxelSums sumsAt(int group, const Vector& place, const Vector& gravity) const
  {
    const VoxelGrid& grid = grids[group - kFirstBodyGroup];
    const Vector from = place - grid.origin;
    const auto indexAt = [&](std::size_t axis, float shift)
    {
      return static_cast<std::int32_t>(clamped(
        (from[axis] + shift) / grid.pitch[axis], 0.0F, static_cast<float>(grid.counts[axis] - 1)));
    };
    const auto offsetAlong = [&](std::size_t axis, std::int32_t cell, const Voxel& voxel)
    {
      const float within = static_cast<float>(voxel.centroid[axis]) * (1 / Voxel::kSteps);
      return from[axis] - (static_cast<float>(cell) + within) * grid.pitch[axis];
    };
    const std::array first{ indexAt(0, -support), indexAt(1, -support), indexAt(2, -support) };
    const std::array last{ indexAt(0, support), indexAt(1, support), indexAt(2, support) };
    const float inverseSupport = 1 / support;
    const float unit = peak * grid.pitch[0] * grid.pitch[1] * grid.pitch[2] / Voxel::kSteps;
    VoxelSums sums;
    for (std::int32_t z = first[2]; z <= last[2]; ++z)
    {
      for (std::int32_t y = first[1]; y <= last[1]; ++y)
      {
        const Voxel* row =
          voxels + grid.first + (std::int64_t{ z } * grid.counts[1] + y) * grid.counts[0];
        for (std::int32_t x = first[0]; x <= last[0]; ++x)
        {
          const Voxel voxel = row[x];
          const Vector r{ offsetAlong(0, x, voxel), offsetAlong(1, y, voxel),
            grid.counts[2] > 1 ? offsetAlong(2, z, voxel) : 0 };
          if (const float squared = dot(r, r); squared < support * support)
          {
            const float weight = unit * static_cast<float>(voxel.volume);
            const float share = weight * kernelShape<Kernel::WendlandC2>(squared, inverseSupport);
            const float slope = 20 * power<2>(inverseSupport) * weight *
              power<3>(1 - quickRoot(squared) * inverseSupport);
            sums = { sums.share + share, sums.moment + share * r, sums.push + slope * r,
              sums.spread + slope * dot(r, gravity) * r };
          }
        }
      }
    }
    return sums;
  }
};

} // namespace spindrift::flow
