#include "cpu/canvas.h"

#include "cpu/terms.h"
#include "cpu/vector_width.h"

namespace spindrift::cpu
{
namespace
{

using Cells = Canvas::Cells;
using Footprint = projection::Footprint<2>;
using Rows = Canvas::Rows;
using Stroke = Canvas::Stroke;

constexpr int kLanes = kNarrowestVector / sizeof(float);
constexpr int kDoubleLanes = kNarrowestVector / sizeof(double);

constexpr int kWidestSmall = 2 * static_cast<int>(projection::kLeastSmoothReach) + 1;
/// On both sides of the picture, room for a small footprint in whole vectors.
constexpr int kMargin = (kWidestSmall / kLanes + 1) * kLanes;

/// An odd number of cache lines, so that a column's cells spread over all sets of the cache.
constexpr int strideFor(int width)
{
  constexpr int cellsInLine = 8;
  return ((width + 2 * kMargin + cellsInLine - 1) / cellsInLine | 1) * cellsInLine;
}

/// Whether it is sampled, and its samples must be divided by their sum.
SPINDRIFT_HD bool isSmall(const Footprint& footprint)
{
  const float leastInverse = lesser(footprint.inverseReach[0], footprint.inverseReach[1]);
  return footprint.isSampled() && leastInverse * projection::kLeastSmoothReach > 1;
}

/// The cells of a picture with `size` cells that a footprint adds to. Those of a small footprint
/// go on beyond the picture.
SPINDRIFT_HD Cells cellsAlong(int axis, const Footprint& footprint, int size)
{
  const int beyond = isSmall(footprint) ? kWidestSmall : 0;
  const double reach = 1.0 / footprint.inverseReach[axis] + (footprint.isSampled() ? 0 : 0.5);
  const double middle = 0.5 + footprint.centre[axis] + beyond;
  const int first = clampedWhole(middle - reach, size + 2 * beyond);
  return { first - beyond, clampedWhole(middle + reach, size + 2 * beyond) - first };
}

/// The squared offsets of some cells' centres, in units of the reach.
template <int Count>
struct Squares
{
  SPINDRIFT_HD Squares(int axis, const Footprint& footprint, int firstCell)
  {
    const float first = static_cast<float>(firstCell) + 0.5F - footprint.centre[axis];
    const float inverseReach = footprint.inverseReach[axis];
    SPINDRIFT_VECTORIZE
    for (int cell = 0; cell < Count; ++cell)
    {
      values[cell] = power<2>((first + static_cast<float>(cell)) * inverseReach);
    }
  }

  std::array<float, Count> values;
};

/// Calls take(x, y, lane, sample) for vectors that cover the cells, of at most kMargin rows. x and
/// y count from the first cell.
template <class Take>
SPINDRIFT_HD void sample(projection::FittedProfile profile, const Footprint& footprint, Cells xs,
  Cells ys, const Take& take)
{
  const Squares<kMargin> inY(1, footprint, ys.begin);
  for (int x = 0; x < xs.count; x += kLanes)
  {
    const Squares<kLanes> inX(0, footprint, xs.begin + x);
    for (int y = 0; y < ys.count; ++y)
    {
      SPINDRIFT_VECTORIZE
      for (int lane = 0; lane < kLanes; ++lane)
      {
        take(x, y, lane, profile.at(1 - inX.values[lane] - inY.values[y]));
      }
    }
  }
}

SPINDRIFT_HD void addSmall(
  const projection::FittedProfile& profile, const Stroke& stroke, Rows rows, int height)
{
  const Cells xs = stroke.xs;
  const Cells ys = stroke.ys;
  alignas(64) std::array<std::array<float, kMargin>, kMargin> samples;
  std::array<float, kLanes> sums{};
  const auto keep = [&](int x, int y, int lane, float value) __attribute__((always_inline))
  {
    (samples[y].data() + x)[lane] = value;
    sums[lane] += value;
  };
  sample(profile, stroke.footprint, xs, ys, keep);

  const double weight = stroke.load / sumOfLanes(sums);
  for (int x = 0; x < xs.count; x += kLanes)
  {
    for (int y = greater(ys.begin, 0); y < lesser(ys.end(), height); ++y)
    {
      double* cells = rows[y] + xs.begin + x;
      const float* values = samples[y - ys.begin].data() + x;
      SPINDRIFT_VECTORIZE
      for (int lane = 0; lane < kLanes; ++lane)
      {
        cells[lane] += weight * values[lane];
      }
    }
  }
}

SPINDRIFT_HD void addLarge(
  const projection::FittedProfile& profile, const Stroke& stroke, Rows rows)
{
  const Footprint& footprint = stroke.footprint;
  const double weight =
    stroke.load * projection::AddSampled<2, false>{ profile }.unitWeight(footprint);
  const double reach = 1.0 / footprint.inverseReach[1];
  const double middle = 0.5 + footprint.centre[1];
  for (int x = stroke.xs.begin; x < stroke.xs.end(); x += kLanes)
  {
    // Only the rows in which these columns meet the ellipse.
    const double gap = std::fabs(x + 0.5 * kLanes - footprint.centre[0]) - 0.5 * (kLanes - 1);
    const double chord =
      reach * std::sqrt(greater(1 - power<2>(greater(gap, 0.0) * footprint.inverseReach[0]), 0.0));
    const int end = clampedWhole(middle + chord, stroke.ys.end());
    for (int first = clampedWhole(middle - chord, end); first < end; first += kMargin)
    {
      const Rows part{ rows[first] + x, rows.stride };
      const auto add = [&](int /*x*/, int y, int lane, float value) __attribute__((always_inline))
      {
        part[y][lane] += weight * value;
      };
      sample(profile, footprint, { x, kLanes }, { first, lesser(kMargin, end - first) }, add);
    }
  }
}

/// projection::AddIntegrated, in vectors along x.
class Integrator
{
public:
  SPINDRIFT_HD explicit Integrator(const double* table)
    : table_(table)
  {
  }

  SPINDRIFT_HD void add(const Stroke& stroke, Rows rows)
  {
    constexpr int most = kFaces - 1;
    for (int y = stroke.ys.begin; y < stroke.ys.end(); y += most)
    {
      for (int x = stroke.xs.begin; x < stroke.xs.end(); x += most)
      {
        const Cells xs{ x, lesser(most, stroke.xs.end() - x) };
        const Cells ys{ y, lesser(most, stroke.ys.end() - y) };
        findMasses(stroke.footprint, xs, ys);
        addDifferences(stroke.load, xs.count, ys.count, { rows[y] + x, rows.stride });
      }
    }
  }

private:
  using Plain = projection::AddIntegrated<2>;
  /// Two nodes of the table. A wider vector would have to be gathered.
  using Pair = double __attribute__((vector_size(16), aligned(8), may_alias));

  static constexpr int kFaces = 3 * kDoubleLanes;

  struct Faces
  {
    SPINDRIFT_HD Faces(int axis, const Footprint& footprint, int first)
    {
      const double start = first - static_cast<double>(footprint.centre[axis]);
      const double inverseReach = footprint.inverseReach[axis];
      for (int face = 0; face < kFaces; ++face)
      {
        const Plain::Place place = Plain::placeOf(start + face, inverseReach);
        nodes[face] = place.node;
        ofNode[face] = place.ofNode;
        ofNext[face] = place.ofNext;
      }
    }

    alignas(32) std::array<double, kFaces> ofNode;
    alignas(32) std::array<double, kFaces> ofNext;
    std::array<int, kFaces> nodes;
  };

  SPINDRIFT_HD static Pair pairAt(const double* first)
  {
    return *reinterpret_cast<const Pair*>(first);
  }

  SPINDRIFT_HD void findMasses(const Footprint& footprint, Cells xs, Cells ys)
  {
    const Faces inX(0, footprint, xs.begin);
    const Faces inY(1, footprint, ys.begin);
    for (int x = 0; x <= xs.count; x += 2)
    {
      const double* left = table_ + inX.nodes[x];
      const double* right = table_ + inX.nodes[x + 1];
      const Pair ofNode = pairAt(&inX.ofNode[x]);
      const Pair ofNext = pairAt(&inX.ofNext[x]);
      for (int y = 0; y <= ys.count; ++y)
      {
        const auto blend = [&](const double* column) __attribute__((always_inline))
        {
          const double* node = column + inY.nodes[y] * Plain::kNodes;
          return inY.ofNode[y] * pairAt(node) + inY.ofNext[y] * pairAt(node + Plain::kNodes);
        };
        const Pair atLeft = blend(left);
        const Pair atRight = blend(right);
        const Pair masses =
          Pair{ atLeft[0], atRight[0] } * ofNode + Pair{ atLeft[1], atRight[1] } * ofNext;
        std::memcpy(&masses_[y][x], &masses, sizeof masses);
      }
    }
  }

  SPINDRIFT_HD void addDifferences(double load, int width, int height, Rows rows) const
  {
    for (int x = 0; x < width; x += kDoubleLanes)
    {
      const std::int64_t left = width - x;
      for (int y = 0; y < height; ++y)
      {
        const double* below = masses_[y].data() + x;
        const double* above = masses_[y + 1].data() + x;
        std::array<double, kDoubleLanes> shares;
        SPINDRIFT_VECTORIZE
        for (std::int64_t lane = 0; lane < kDoubleLanes; ++lane)
        {
          shares[lane] = (above[lane + 1] - above[lane]) - (below[lane + 1] - below[lane]);
        }
        double* cells = rows[y] + x;
        SPINDRIFT_VECTORIZE
        for (std::int64_t lane = 0; lane < kDoubleLanes; ++lane)
        {
          cells[lane] += (lane < left ? load : 0) * Plain::withoutNoise(shares[lane]);
        }
      }
    }
  }

  const double* table_;
  /// At the corners of the cells. The last lanes of a row read what an earlier footprint has left.
  alignas(64) std::array<std::array<double, kFaces + kDoubleLanes>, kFaces> masses_{};
};

} // namespace

Canvas::Canvas(int width, int height, const projection::Profile& profile)
  : sizes_{ width, height }
  , profile_(profile)
  , cells_(static_cast<std::size_t>(strideFor(width)) * height)
{
}

Rows Canvas::rows() const
{
  return { cells_.data() + kMargin, strideFor(sizes_[0]) };
}

std::size_t Canvas::add(std::vector<Stroke>& strokes)
{
  const Rows rows = this->rows();
  std::size_t cells = 0;
  const auto addAll = [&](auto /*width*/) __attribute__((always_inline))
  {
    // In a loop of their own, the divisions overlap.
    for (Stroke& stroke : strokes)
    {
      stroke.xs = cellsAlong(0, stroke.footprint, sizes_[0]);
      stroke.ys = cellsAlong(1, stroke.footprint, sizes_[1]);
      cells += static_cast<std::size_t>(stroke.xs.count) * stroke.ys.count;
    }
    Integrator integrator(profile_.cumulative.data());
    for (const Stroke& stroke : strokes)
    {
      if (isSmall(stroke.footprint))
      {
        addSmall(profile_.fitted, stroke, rows, sizes_[1]);
      }
      else if (stroke.footprint.isSampled())
      {
        addLarge(profile_.fitted, stroke, rows);
      }
      else
      {
        integrator.add(stroke, rows);
      }
    }
  };
  withFusingVectorsOf(lesser(vectorBytes(), kNarrowestVector), addAll);
  return cells;
}

} // namespace spindrift::cpu
