// Adds one particle's kernel to the nodes of a brick. Every term is rounded to a whole number, so a
// sum is exact, and the same in any order.
#pragma once

#include "core/analyses/mesh/lattice.h"
#include "spindrift/kernels.h"

namespace spindrift::mesh
{

/// The field is scaled so that the surface lies at this value.
constexpr float kSurfaceLevel = 0x1p19F;
/// A float holds every whole number up to this one. Larger sums are clamped to it.
constexpr float kHighestLevel = 0x1p24F;

struct alignas(16) BrickValues
{
  std::array<float, kBrickNodes> nodes;
};

/// Lengths are in the particle's support radii.
struct Splat
{
  /// The vector from the particle to the brick's centre.
  std::array<float, 3> offset;
  std::array<float, 3> cell;
  /// The factor on the kernel's shape.
  float scale;
  int planes;

  SPINDRIFT_HD float squareAlong(int axis, int node) const
  {
    return power<2>(
      multiplyAdd(static_cast<float>(node) - 0.5F * (kBrickSide - 1), cell[axis], offset[axis]));
  }
};

template <Kernel Shape>
struct AddSplat
{
  SPINDRIFT_HD void operator()(BrickValues& sums, const Splat& splat) const
  {
    // Adding and then subtracting this constant rounds a float to a whole number.
    constexpr float rounder = 0x1.8p23F;
    const float scale = splat.scale;
    std::array<float, kBrickPlane> inPlane;
    SPINDRIFT_VECTORIZE
    for (int node = 0; node < kBrickPlane; ++node)
    {
      inPlane[node] = roundedSum(
        splat.squareAlong(0, node % kBrickSide), splat.squareAlong(1, node / kBrickSide));
    }
    SPINDRIFT_UNROLL
    for (int z = 0; z < kBrickSide; ++z)
    {
      const float across = splat.squareAlong(2, z);
      if (across < 1 && z < splat.planes)
      {
        SPINDRIFT_VECTORIZE
        for (int node = 0; node < kBrickPlane; ++node)
        {
          const float shape =
            kernelShape<Shape>(lesser(1.0F, roundedSum(inPlane[node], across)), 1.0F);
          sums.nodes[kBrickPlane * z + node] += multiplyAdd(scale, shape, rounder) - rounder;
        }
      }
    }
  }
};

/// Calls use(adder) with a back end's form of AddSplat.
template <class Device>
struct Adders
{
  template <class Use>
  static void with(Kernel kernel, const Use& use)
  {
    withKernel(kernel, [&](auto shape) { use(AddSplat<decltype(shape)::value>{}); });
  }
};

} // namespace spindrift::mesh
