// Adds one particle to a block of cells. Lengths are in cells, from the grid's first corner.
//
// A small footprint is *integrated*: a cell's share is a difference of the cumulative mass at its
// corners, so the shares add up to 1. A large one is *sampled* at the cells' centres, which is many
// times faster. It is first widened by the variance of a cell, so that a sample stands for the
// cell's integral.
#pragma once

#include "core/analyses/projection/profile.h"

namespace spindrift::projection
{

/// A footprint is sampled if it reaches at least this far along every axis.
constexpr float kLeastSampledReach = 4;
/// From this reach on, the samples add up to the integral to a few parts in a million. Those of a
/// smaller footprint are divided by their sum.
constexpr float kLeastSmoothReach = 12;

constexpr int kCellsInBlock = 64;

template <int Axes>
constexpr int kBlockSide = Axes == 2 ? 8 : 4;

/// The first axis runs fastest.
struct alignas(16) BlockSums
{
  std::array<float, kCellsInBlock> cells;
};

template <int Axes>
using Coordinates = std::array<float, Axes>;

/// The support of a particle or of one of its periodic images. Cells need not have equal sides, so
/// it is an ellipsoid.
template <int Axes>
struct alignas(Axes == 2 ? 16 : 8) Footprint
{
  Coordinates<Axes> centre;
  Coordinates<Axes> inverseReach;

  SPINDRIFT_HD bool reachesEverywhere(float reach) const
  {
    return greater(inverseReach[0], greater(inverseReach[1], inverseReach[Axes - 1])) * reach <= 1;
  }

  SPINDRIFT_HD bool isSampled() const { return reachesEverywhere(kLeastSampledReach); }

  /// Whether it overlaps the block that starts at `corner`.
  SPINDRIFT_HD bool touches(const Coordinates<Axes>& corner) const
  {
    constexpr float half = 0.5F * kBlockSide<Axes>;
    float squared = 0;
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < Axes; ++axis)
    {
      const float gap = std::fabs(corner[axis] + half - centre[axis]) - half;
      // The sum is 2 greater(gap, 0), for which GCC would make a branch that is hard to predict.
      squared += power<2>((gap + std::fabs(gap)) * inverseReach[axis]);
    }
    // The margin covers Profile::cumulative, whose outermost cells stick out of the support.
    return squared < 4 * 1.06F;
  }
};

/// `Fused` asks for fused multiply-add on the CPU.
template <int Axes, bool Fused>
struct AddSampled
{
  FittedProfile profile;

  /// Adds `weight` times the profile at each cell's centre.
  SPINDRIFT_HD void operator()(BlockSums& sums, const Coordinates<Axes>& corner,
    const Footprint<Axes>& footprint, float weight) const
  {
    constexpr int side = kBlockSide<Axes>;
    constexpr int layerSize = kCellsInBlock / side;
    const auto squareAlong = [&](int axis, int cell)
    {
      const float first = corner[axis] + 0.5F - footprint.centre[axis];
      return power<2>((first + static_cast<float>(cell)) * footprint.inverseReach[axis]);
    };
    std::array<float, layerSize> inLayer;
    SPINDRIFT_VECTORIZE
    for (int cell = 0; cell < layerSize; ++cell)
    {
      inLayer[cell] =
        1 - squareAlong(0, cell % side) - (Axes == 3 ? squareAlong(1, cell / side) : 0);
    }
    std::array<float, side> across;
    SPINDRIFT_VECTORIZE
    for (int layer = 0; layer < side; ++layer)
    {
      across[layer] = squareAlong(Axes - 1, layer);
    }
    // A copy, since the compiler must otherwise assume that the sums overlap it.
    const FittedProfile shape = profile;
    SPINDRIFT_UNROLL
    for (int layer = 0; layer < side; ++layer)
    {
      SPINDRIFT_VECTORIZE
      for (int cell = 0; cell < layerSize; ++cell)
      {
        float& sum = sums.cells[layerSize * layer + cell];
        sum = multiplyAddWith<Fused>(weight, shape.at<Fused>(inLayer[cell] - across[layer]), sum);
      }
    }
  }

  /// The weight that makes the samples of a sampled footprint add up to 1.
  SPINDRIFT_HD float unitWeight(const Footprint<Axes>& footprint) const
  {
    constexpr int side = kBlockSide<Axes>;
    if (footprint.reachesEverywhere(kLeastSmoothReach))
    {
      const auto& inverse = footprint.inverseReach;
      return inverse[0] * inverse[1] * (Axes == 3 ? inverse[Axes - 1] : 1) / profile.integral;
    }
    // Along an axis with a long reach, every so many samples give the same mean as all of them.
    Footprint<Axes> thinned{};
    std::array<int, 3> blocks{ 1, 1, 1 };
    float weight = 1;
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < Axes; ++axis)
    {
      const float inverse = footprint.inverseReach[axis];
      thinned.inverseReach[axis] = greater(inverse, 1 / kLeastSmoothReach);
      weight *= inverse / thinned.inverseReach[axis];
      const float reach = 1 / thinned.inverseReach[axis];
      const float centre = footprint.centre[axis] - std::floor(footprint.centre[axis]);
      thinned.centre[axis] = centre - std::floor(centre - reach + 0.5F);
      blocks[axis] = static_cast<int>(thinned.centre[axis] + reach - 0.5F) / side + 1;
    }
    BlockSums sums{};
    for (int z = 0; z < blocks[2]; ++z)
    {
      for (int y = 0; y < blocks[1]; ++y)
      {
        for (int x = 0; x < blocks[0]; ++x)
        {
          Coordinates<Axes> corner{ static_cast<float>(side * x), static_cast<float>(side * y) };
          corner[Axes - 1] = static_cast<float>(side * (Axes == 2 ? y : z));
          (*this)(sums, corner, thinned, 1);
        }
      }
    }
    std::array<float, 8> parts{};
    SPINDRIFT_UNROLL
    for (int first = 0; first < kCellsInBlock; first += 8)
    {
      SPINDRIFT_VECTORIZE
      for (int part = 0; part < 8; ++part)
      {
        parts[part] += sums.cells[first + part];
      }
    }
    return weight /
      (((parts[0] + parts[1]) + (parts[2] + parts[3])) +
        ((parts[4] + parts[5]) + (parts[6] + parts[7])));
  }
};

template <int Axes>
struct AddIntegrated
{
  /// Profile::cumulative
  const double* table;

  SPINDRIFT_HD void operator()(BlockSums& sums, const Coordinates<Axes>& corner,
    const Footprint<Axes>& footprint, float weight) const
  {
    const Faces x(corner[0], footprint.centre[0], footprint.inverseReach[0]);
    const Faces y(corner[1], footprint.centre[1], footprint.inverseReach[1]);
    const auto addLayer = [&](int layer, const Layer& masses)
    {
      for (int row = y.first; row < y.last; ++row)
      {
        for (int cell = x.first; cell < x.last; ++cell)
        {
          const double share = (masses[row + 1][cell + 1] - masses[row + 1][cell]) -
            (masses[row][cell + 1] - masses[row][cell]);
          sums.cells[(layer * kSide + row) * kSide + cell] +=
            weight * static_cast<float>(withoutNoise(share));
        }
      }
    };
    const auto atCorners = [&](const auto& use)
    {
      for (int row = y.first; row <= y.last; ++row)
      {
        for (int cell = x.first; cell <= x.last; ++cell)
        {
          use(row, cell, x.places[cell], y.places[row]);
        }
      }
    };
    Layer masses;
    if constexpr (Axes == 2)
    {
      atCorners([&](int row, int cell, const Place& inX, const Place& inY)
        { masses[row][cell] = inPlane(table, inX, inY); });
      addLayer(0, masses);
    }
    else
    {
      const Faces z(corner[2], footprint.centre[2], footprint.inverseReach[2]);
      Layer below;
      for (int face = z.first; face <= z.last; ++face)
      {
        const Place inZ = z.places[face];
        const double* plane = table + inZ.node * kNodes * kNodes;
        atCorners(
          [&](int row, int cell, const Place& inX, const Place& inY)
          {
            const double mass =
              inZ.blend(inPlane(plane, inX, inY), inPlane(plane + kNodes * kNodes, inX, inY));
            masses[row][cell] = face > z.first ? mass - below[row][cell] : 0;
            below[row][cell] = mass;
          });
        if (face > z.first)
        {
          addLayer(face - 1, masses);
        }
      }
    }
  }

  static constexpr int kNodes = tableSteps(Axes) + 1;

  /// Where a face lies in the table. The weights carry the sign, as the table is odd in each axis.
  struct Place
  {
    int node;
    double ofNode;
    double ofNext;

    SPINDRIFT_HD double blend(double atNode, double atNext) const
    {
      return ofNode * atNode + ofNext * atNext;
    }
  };

  SPINDRIFT_HD static Place placeOf(double offset, double inverseReach)
  {
    const double place = lesser(std::fabs(offset) * inverseReach, 1.0) * (kNodes - 1);
    const int node = lesser(static_cast<int>(place), kNodes - 2);
    const double sign = std::copysign(1.0, offset);
    return { node, sign * (node + 1 - place), sign * (place - node) };
  }

  /// The differences leave noise in the cells beyond the support.
  SPINDRIFT_HD static double withoutNoise(double share) { return share > 1e-14 ? share : 0; }

private:
  static constexpr int kSide = kBlockSide<Axes>;

  using Layer = std::array<std::array<double, kSide + 1>, kSide + 1>;

  /// The faces of a block's cells along one axis. Those from `first` to `last` enclose the support.
  struct Faces
  {
    SPINDRIFT_HD Faces(float corner, float centre, float inverseReach)
    {
      const double offset = static_cast<double>(centre) - corner;
      const double reach = 1 / inverseReach;
      first = clampedWhole(offset - reach, kSide);
      last = clampedWhole(offset + reach + 1, kSide);
      for (int face = first; face <= last; ++face)
      {
        places[face] = placeOf(face - offset, inverseReach);
      }
    }

    int first;
    int last;
    std::array<Place, kSide + 1> places;
  };

  SPINDRIFT_HD static double inPlane(const double* plane, const Place& x, const Place& y)
  {
    const double* row = plane + y.node * kNodes + x.node;
    return y.blend(x.blend(row[0], row[1]), x.blend(row[kNodes], row[kNodes + 1]));
  }
};

} // namespace spindrift::projection
