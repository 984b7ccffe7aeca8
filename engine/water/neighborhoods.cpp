#include "engine/water/neighborhoods.h"

#include "spindrift/query_search.h"

#include <atomic>

namespace spindrift::water
{
namespace
{

/// A coarse grid that knows which of its cells are within reach of a place.
class Vicinity
{
public:
  Vicinity(const WaterView& water, const std::vector<Position>& places, double reach)
  {
    const auto ballOf = [&](const Position& centre) { return widened({ centre, centre }, reach); };
    for (const Position& place : places)
    {
      water.forEachImage(place, reach,
        [&](const Position& image, bool /*isInBox*/) { bounds_ = bounds_ + ballOf(image); });
    }
    // Finer cells pick fewer particles, but take longer to mark.
    const double cell = places.size() <= kFewPlaces ? reach / 2 : reach;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      cells_[axis] = 1 + clampedWhole(bounds_.extent(axis) / cell, kMostCells - 1);
      cellsPerLength_[axis] = cells_[axis] / bounds_.extent(axis);
    }
    isNear_ = std::vector<std::atomic<bool>>(cells_[0] * cells_[1] * cells_[2]);
    water.inChunks<char>(places.size(), 1024,
      [&](char& /*nothing*/, std::size_t place)
      {
        water.forEachImage(places[place], reach,
          [&](const Position& image, bool /*isInBox*/) { mark(ballOf(image)); });
      });
  }

  bool holds(const Position& position) const
  {
    return isWithin(bounds_, position) &&
      isNear_[indexOf(cellOf(position))].load(std::memory_order_relaxed);
  }

private:
  using Cell = std::array<int, 3>;
  static constexpr int kMostCells = 192;
  static constexpr std::size_t kFewPlaces = 16384;

  Cell cellOf(const Position& position) const
  {
    const auto on = [&](std::size_t axis)
    {
      return clampedWhole(
        (position[axis] - bounds_.lower[axis]) * cellsPerLength_[axis], cells_[axis] - 1);
    };
    return { on(0), on(1), on(2) };
  }

  std::size_t indexOf(const Cell& cell) const
  {
    return (cell[2] * cells_[1] + cell[1]) * cells_[0] + cell[0];
  }

  void mark(const Bounds& box)
  {
    const Cell first = cellOf(box.lower);
    const Cell last = cellOf(box.upper);
    for (int z = first[2]; z <= last[2]; ++z)
    {
      for (int y = first[1]; y <= last[1]; ++y)
      {
        for (int x = first[0]; x <= last[0]; ++x)
        {
          // Most cells are marked already, and a read leaves them in the other threads' caches.
          if (auto& flag = isNear_[indexOf({ x, y, z })]; !flag.load(std::memory_order_relaxed))
          {
            flag.store(true, std::memory_order_relaxed);
          }
        }
      }
    }
  }

  Bounds bounds_;
  Cell cells_{};
  Position cellsPerLength_{};
  std::vector<std::atomic<bool>> isNear_;
};

} // namespace

Neighborhoods::Neighborhoods(
  const WaterView& water, const std::vector<Position>& places, double reach)
  : water_(water)
  , places_(places)
  , offsets_(places.size() + 1, 0)
{
  if (!places.empty() && reach > 0)
  {
    pick(reach);
  }
  if (ids_.empty())
  {
    return;
  }
  SearchParameters parameters;
  parameters.radius = reach;
  parameters.radiusName = "SupportRadius";
  parameters.box = water.frame().box;
  Execution execution = water.frame().execution;
  execution.backend = execution.backend == Backend::Auto ? Backend::CPU : execution.backend;
  QuerySearch search(hostSpan(coordinates_), hostSpan(places.front().data(), 3 * places.size()),
    parameters, execution);
  neighbors_ = cpu::Buffer<PointId>(search.count());
  search.table(hostSpan(offsets_), hostSpan(neighbors_));
}

void Neighborhoods::pick(double reach)
{
  const Vicinity vicinity(water_, places_, reach);
  const CloudView cloud = water_.cloud();
  const auto parts = water_.inChunks<std::vector<PointId>>(cloud.size, WaterView::kPointsPerChunk,
    [&](std::vector<PointId>& ids, std::size_t id)
    {
      if (vicinity.holds(water_.wrapped(cloud.position(id))) && water_.isFluid(id))
      {
        ids.push_back(static_cast<PointId>(id));
      }
    });
  for (const std::vector<PointId>& part : parts)
  {
    ids_.insert(ids_.end(), part.begin(), part.end());
  }
  coordinates_ = cpu::Buffer<double>(3 * ids_.size());
  water_.inChunks<char>(ids_.size(), WaterView::kPointsPerChunk,
    [&](char& /*nothing*/, std::size_t particle) {
      std::copy_n(cloud.position(ids_[particle]).begin(), 3, coordinates_.data() + 3 * particle);
    });
}

void Neighborhoods::forEachPlace(const std::function<void(std::size_t)>& visit) const
{
  water_.inChunks<char>(
    places_.size(), kPlacesPerChunk, [&](char& /*nothing*/, std::size_t place) { visit(place); });
}

} // namespace spindrift::water
