#pragma once

#include "core/search/cell_grid.h"
#include "cpu/cell_sort.h"
#include "engine/water/water_view.h"

namespace spindrift::water
{

/// This rank's fluid particles within a reach of each of some places. One pass picks the particles
/// near any place, and only those are sorted into cells.
class Neighborhoods
{
public:
  /// `water` and `places` must outlive this object.
  Neighborhoods(const WaterView& water, const Span<const Position>& places, double reach);

  /// The number of picked particles.
  std::size_t picked() const { return ids_.size(); }
  std::size_t idOf(std::size_t particle) const { return ids_.data()[particle]; }

  /// The picked particle's position minus the place.
  Position offsetOf(std::size_t particle, std::size_t place) const
  {
    const Position& position = positions_.data()[particle];
    return water_.isPeriodic() ? water_.periods().separation(position, places_.data[place])
                               : difference(position, places_.data[place]);
  }

  /// Calls visit(particle, offsetOf(particle, place)) for each picked particle near the place.
  template <class Visit>
  void forEachNear(std::size_t place, const Visit& visit) const
  {
    forEachRun(place,
      [&](std::size_t next, std::size_t end)
      {
        while (next < end)
        {
          // Few candidates are near, and a branch on each would be mispredicted.
          std::array<std::size_t, 128> near;
          std::size_t count = 0;
          for (const std::size_t stop = lesser(end, next + near.size()); next < stop; ++next)
          {
            near[count] = next;
            count += squaredLength(offsetOf(next, place)) <= reach_ * reach_ ? 1 : 0;
          }
          std::for_each_n(near.begin(), count,
            [&](std::size_t particle) { visit(particle, offsetOf(particle, place)); });
        }
      });
  }

  /// Calls visit(place) for each place, in parallel.
  void forEachPlace(const std::function<void(std::size_t)>& visit) const;

private:
  /// Calls visit(begin, end) for the picked particles in the cells around the place.
  template <class Visit>
  void forEachRun(std::size_t place, const Visit& visit) const
  {
    if (picked() == 0)
    {
      return;
    }
    for (CellRuns runs(grid_, places_.data[place], reach_); !runs.done();)
    {
      const CellRange run = runs.next();
      visit(starts_.data()[run.first], starts_.data()[run.first + run.count]);
    }
  }

  void refuseCrowding() const;

  const WaterView& water_;
  Span<const Position> places_;
  double reach_;
  CellGrid grid_;
  cpu::Buffer<PointId> ids_;
  cpu::Buffer<Position> positions_;
  cpu::Buffer<Slot> starts_;
};

} // namespace spindrift::water
