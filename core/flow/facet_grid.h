// A coarse grid whose cells list the fixed facets in their reach, which spares a walk of the tree.
#pragma once

#include "core/base/staging.h"
#include "core/base/survey.h"
#include "core/flow/facet_tree.h"

#include <algorithm>

namespace spindrift::flow
{

/// Indices of facets.
struct FacetList
{
  static constexpr int kUnknown = -1;

  const std::int32_t* facets = nullptr;
  int count = kUnknown;

  SPINDRIFT_HD bool isKnown() const { return count != kUnknown; }
};

/// Calls take(facet) for the listed facets or, if the list is not known, for the fixed facets that
/// may be within `reach`. take() may shorten that.
template <class Take>
SPINDRIFT_HD void forEachFixed(const FacetTrees& trees, FacetList list, const Vector& place,
  const float& reach, const Take& take)
{
  for (int index = 0; index < list.count; ++index)
  {
    take(trees.facets[list.facets[index]]);
  }
  if (!list.isKnown())
  {
    trees.forEachNear(kFixedGroup, place, reach, take);
  }
}

struct FacetGrid
{
  /// A cell with more facets lists one negative index in their place.
  static constexpr int kMostListed = 16;

  Vector origin{};
  float cellsPerLength = 0;
  /// All 0 if there is no grid.
  std::array<std::int32_t, 3> counts{};
  const std::int64_t* starts = nullptr;
  const std::int32_t* facets = nullptr;

  SPINDRIFT_HD std::size_t size() const
  {
    return static_cast<std::size_t>(counts[0]) * counts[1] * counts[2];
  }

  SPINDRIFT_HD Vector centreOf(std::size_t cell) const
  {
    const auto middleOf = [](std::size_t index) { return static_cast<float>(index) + 0.5F; };
    const std::size_t row = cell / counts[0];
    return origin +
      1 / cellsPerLength *
      Vector{ middleOf(cell % counts[0]), middleOf(row % counts[1]), middleOf(row / counts[1]) };
  }

  SPINDRIFT_HD FacetList listAt(const Vector& place) const
  {
    const auto [x, y, z] = cellsPerLength * (place - origin);
    const auto isWithin = [](float index, std::int32_t count)
    { return index >= 0 && index < static_cast<float>(count); };
    if (!(isWithin(x, counts[0]) && isWithin(y, counts[1]) && isWithin(z, counts[2])))
    {
      return {};
    }
    const int cell =
      static_cast<int>(x) + counts[0] * (static_cast<int>(y) + counts[1] * static_cast<int>(z));
    const FacetList list{ facets + starts[cell],
      static_cast<int>(starts[cell + 1] - starts[cell]) };
    return list.count > 0 && list.facets[0] < 0 ? FacetList{} : list;
  }
};

struct ListFacets
{
  FacetGrid grid;
  FacetTrees trees;
  /// From a cell's centre.
  float reach;
  /// Null while the lists are only counted.
  std::int32_t* lists;

  /// Returns the list's length, which is 0 for the cell after the last.
  SPINDRIFT_HD std::int32_t operator()(std::size_t cell) const
  {
    const Vector centre = grid.centreOf(cell);
    const std::int64_t room = lists != nullptr ? grid.starts[cell + 1] - grid.starts[cell] : 0;
    float left = cell < grid.size() ? reach : 0;
    int count = 0;
    trees.forEachNear(kFixedGroup, centre, left,
      [&](const Facet& facet)
      {
        if (lengthOf(trees.separation(facet, centre).offset) < left)
        {
          if (count < room)
          {
            lists[grid.starts[cell] + count] = static_cast<std::int32_t>(&facet - trees.facets);
          }
          left = ++count > FacetGrid::kMostListed ? 0 : left;
        }
      });
    if (count > FacetGrid::kMostListed && room > 0)
    {
      lists[grid.starts[cell]] = -1;
    }
    return count > FacetGrid::kMostListed ? 1 : count;
  }
};

/// Owns a FacetGrid for places within `bounds`, and for any reach up to `reach`.
template <class Device>
class FacetGridOn
{
public:
  FacetGridOn(Device& device, const FacetTrees& trees, int dimension, const Bounds& bounds,
    double reach, std::size_t points)
  {
    const auto mostCells =
      static_cast<double>(std::clamp(points / kPointsPerCell, kCellsAlwaysAllowed, kMostCells));
    double width = reach / 2;
    const auto cellsAlong = [&](int axis)
    { return axis < dimension ? std::floor(bounds.extent(axis) / width) + 2 : 1; };
    while (cellsAlong(0) * cellsAlong(1) * cellsAlong(2) > mostCells)
    {
      width *= 1.1;
    }
    grid_.origin = rounded(bounds.lower - Position{ width / 2, width / 2, width / 2 });
    grid_.cellsPerLength = static_cast<float>(1 / width);
    for (int axis = 0; axis < 3; ++axis)
    {
      grid_.counts[axis] = static_cast<std::int32_t>(cellsAlong(axis));
    }

    // The diagonal is lengthened, since rounding may put a place into the next cell.
    const auto fromCentre = static_cast<float>(reach + 0.55 * std::sqrt(dimension) * width);
    const std::size_t cells = grid_.size();
    const auto lengths = device.template allocate<std::int32_t>(cells + 1);
    device.forEachCostly(cells + 1,
      StoreValue<std::int32_t, ListFacets>{
        lengths.data(), { grid_, trees, fromCentre, nullptr } });
    starts_ = device.template allocate<std::int64_t>(cells + 1);
    device.exclusiveSum(cells + 1, WideLength{ lengths.data() }, starts_.data());
    grid_.starts = starts_.data();
    std::int64_t listed = 0;
    device.download(starts_.data() + cells, 1, &listed);
    facets_ = device.template allocate<std::int32_t>(listed);
    grid_.facets = facets_.data();
    device.forEachCostly(cells,
      StoreValue<std::int32_t, ListFacets>{
        lengths.data(), { grid_, trees, fromCentre, facets_.data() } });
  }

  const FacetGrid& view() const { return grid_; }

private:
  static constexpr std::size_t kPointsPerCell = 8;
  static constexpr std::size_t kCellsAlwaysAllowed = std::size_t{ 1 } << 15U;
  static constexpr std::size_t kMostCells = std::size_t{ 1 } << 22U;

  FacetGrid grid_;
  BufferOf<Device, std::int64_t> starts_;
  BufferOf<Device, std::int32_t> facets_;
};

/// A FacetForest on a Device, with the grid of its fixed facets.
template <class Device>
class ForestOn
{
public:
  ForestOn(Device& device, const FacetForest& forest, int dimension, const Bounds& bounds,
    double reach, std::size_t points)
    : nodes_(device, hostSpan(forest.nodes()))
    , facets_(device, hostSpan(forest.facets()))
    , roots_(device, hostSpan(forest.roots()))
    , trees_{ nodes_.data(), facets_.data(), roots_.data(), forest.view().groups,
      forest.view().areLines }
    , grid_(device, trees_, dimension, bounds, reach, points)
  {
  }

  const FacetTrees& trees() const { return trees_; }
  const FacetGrid& grid() const { return grid_.view(); }

private:
  Staged<Device, const FacetNode> nodes_;
  Staged<Device, const Facet> facets_;
  Staged<Device, const std::int32_t> roots_;
  FacetTrees trees_;
  FacetGridOn<Device> grid_;
};

} // namespace spindrift::flow
