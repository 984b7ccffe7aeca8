#include "engine/water_simulation/basins.h"

#include "engine/host/abortable.h"
#include "spindrift/detail/text.h"

#include <algorithm>
#include <numeric>

namespace spindrift::flow
{
namespace
{

Position unitAlong(std::size_t axis, double sign)
{
  Position direction{};
  direction[axis] = sign;
  return direction;
}

class Finder
{
public:
  Finder(const Barriers& barriers, const WaterPlaces& water, const View& view, double spacing,
    double mostCells)
    : barriers_(barriers)
    , water_(water)
    , view_(view)
    , spacing_(spacing)
    , cellsLeft_(mostCells)
  {
  }

  void fillVolume(std::size_t index)
  {
    const Part& part = water_.volumes[index];
    const Bounds bounds = boundsOf(part);
    const Lattice lattice = latticeFrom(bounds.lower);
    const std::string name = text("Part ", index + 1, " of Water");
    if (volumeOf(bounds) > 1000 * cellsLeft_ * std::pow(spacing_, view_.dimension))
    {
      throw TooMuchWater();
    }
    // Walls may divide the part, so floods start from all over its surface.
    std::list<Flood> regions;
    bool meetsOtherWater = false;
    const auto startAt = [&](const Position& place, const Position& inwards)
    {
      checkAbort();
      const Cell cell = lattice.cellOf(place + spacing_ * inwards);
      const Position centre = lattice.centreOf(cell);
      const auto isWetIn = [&](const Flood& flood) { return flood.isWet(cell); };
      Flood flood(barriers_, lattice, kInfinity);
      if (std::any_of(regions.begin(), regions.end(), isWetIn) || !flood.isOpen(cell) ||
        !barriers_.isFreeBetween(place + 0.01 * spacing_ * inwards, centre))
      {
        return;
      }
      if (isTaken(centre))
      {
        meetsOtherWater = true;
        return;
      }
      if (spread(flood, cell, bounds) == Flood::Outcome::Leaks)
      {
        throw Error(
          text(name, " has a hole near ", view_.nameOf(flood.wayOut()[0]), ". Close it."));
      }
      regions.push_back(std::move(flood));
    };
    for (const auto& corners : part)
    {
      const Facet facet = FacetForest::facetOf(corners, view_.dimension).value_or(Facet());
      forEachTile(
        facet, view_.dimension == 2, 2 * spacing_, [](const Bounds&) { return 0.0; },
        [&](const Tile& tile)
        {
          if (const TileMeasure measure(tile); measure.area > 0)
          {
            startAt(measure.centroid, -1.0 * widened(facet.normal));
          }
        });
    }
    if (regions.empty() && !meetsOtherWater)
    {
      throw NoRoom(text(name, " has no room for a particle at a Spacing of ", spacing_,
        ". Use a smaller Spacing, or more water."));
    }
    keepThoseInTheOpen(regions, name);
    basins.splice(basins.end(), regions);
  }

  void fillLevel(std::size_t index)
  {
    const Position point = besideBodies(water_.levels[index]);
    const std::size_t up = barriers_.up();
    const std::string name =
      text("Entry ", index + 1, " of WaterLevels, at ", view_.nameOf(water_.levels[index]), ",");
    const Lattice lattice = latticeFrom(point);
    // A point that was picked on a wall may mean either of its sides.
    const double slack = std::min(0.05 * spacing_, 1e-5 * water_.bounds.largestExtent());
    std::vector<std::pair<double, Cell>> seeds;
    forEachCellAround(lattice.cellOf(point), 3, view_.dimension,
      [&](const Cell& cell)
      {
        const Position way = lattice.centreOf(cell) - point;
        if (Flood(barriers_, lattice, point[up]).isOpen(cell) &&
          barriers_.isFreeBetween(point + slack * unitOf(way), lattice.centreOf(cell)))
        {
          seeds.emplace_back(lengthOf(way), cell);
        }
      });
    std::sort(seeds.begin(), seeds.end());
    if (seeds.empty())
    {
      throw NoRoom(text(name, " has no room for a particle under it at a Spacing of ", spacing_,
        ". Put it at the water's surface, above the bed, or use a smaller Spacing."));
    }
    std::vector<Position> tried;
    std::string leak;
    std::list<Flood> sides;
    for (const auto& seed : seeds)
    {
      const Position centre = lattice.centreOf(seed.second);
      const auto isSeen = [&](const Position& other)
      { return barriers_.isFreeBetween(other, centre); };
      const auto isWetIn = [&](const Flood& side) { return side.isWet(seed.second); };
      if (std::any_of(tried.begin(), tried.end(), isSeen) ||
        std::any_of(sides.begin(), sides.end(), isWetIn) ||
        (!tried.empty() && barriers_.distanceAt(point, slack) >= slack))
      {
        continue;
      }
      if (isTaken(centre))
      {
        return;
      }
      Flood flood(barriers_, lattice, point[up]);
      if (spread(flood, seed.second, water_.bounds) == Flood::Outcome::Full)
      {
        sides.push_back(std::move(flood));
      }
      else if (const std::string own = describeLeak(flood.wayOut()); own.size() > leak.size())
      {
        leak = own;
      }
      tried.push_back(centre);
    }
    if (sides.empty())
    {
      throw Error(text(name, " is in no basin that holds its water. ", leak,
        " Close the walls there, or lower the point."));
    }
    keepThoseUnderFewestRoofs(sides);
    if (sides.size() > 1)
    {
      throw Error(name + " is on a wall between two basins. Move it a little into one of them.");
    }
    basins.splice(basins.end(), sides);
  }

  std::list<Flood> basins;

private:
  /// A point in a floating body means the water around it, on the side that has the most room.
  Position besideBodies(const Position& point) const
  {
    std::pair best(0.0, point);
    for (std::size_t way = 0; way < 2 * barriers_.up(); ++way)
    {
      const Position direction = unitAlong(way / 2, way % 2 == 0 ? 1 : -1);
      if (const auto ends = barriers_.wayOutOfBody(point, direction, 2 * spacing_))
      {
        const auto [out, next] = *ends;
        const double gap = std::min(next - out, 2 * spacing_);
        best = std::max(best, { gap, point + (out + gap / 2) * direction });
      }
    }
    return best.second;
  }

  double volumeOf(const Bounds& bounds) const
  {
    return bounds.extent(0) * bounds.extent(1) * (view_.dimension == 3 ? bounds.extent(2) : 1);
  }

  Lattice latticeFrom(Position corner) const
  {
    corner[2] = view_.dimension == 2 ? -spacing_ / 2 : corner[2];
    return { corner, { spacing_, spacing_, spacing_ } };
  }

  bool isTaken(const Position& place) const
  {
    return std::any_of(
      basins.begin(), basins.end(), [&](const Flood& flood) { return flood.holds(place); });
  }

  Flood::Outcome spread(Flood& flood, const Cell& seed, const Bounds& within)
  {
    const Flood::Outcome outcome = flood.spread(seed, within, cellsLeft_);
    if (outcome == Flood::Outcome::TooLarge)
    {
      throw TooMuchWater();
    }
    cellsLeft_ -= outcome == Flood::Outcome::Full ? static_cast<double>(flood.size()) : 0;
    return outcome;
  }

  /// The least distance between walls on opposite sides of a place.
  double widthAt(const Position& place) const
  {
    double least = kInfinity;
    for (std::size_t axis = 0; axis <= barriers_.up(); ++axis)
    {
      double width = 0;
      for (const double sign : { -1.0, 1.0 })
      {
        const std::vector<double> walls =
          barriers_.crossings(place, unitAlong(axis, sign), kInfinity);
        width += std::accumulate(walls.begin(), walls.end(), kInfinity, lesser<double>);
      }
      least = std::min(least, width);
    }
    return least;
  }

  /// The way runs from outside back to the seed.
  std::string describeLeak(const std::vector<Position>& way) const
  {
    // The last place from which the water cannot fall out of the scene is beside the leak.
    const auto isHeldUp = [&](const Position& place)
    { return !barriers_.crossings(place, unitAlong(barriers_.up(), -1), kInfinity).empty(); };
    const auto held = std::find_if(way.begin(), way.end(), isHeldUp);
    if (held == way.end())
    {
      return "No wall is under it.";
    }
    // A hole in a thin wall is too short for any ray along an axis to be sure to meet its rim. But
    // it is the last place where walls are near before the water spreads over open ground.
    const auto enclosed = std::find_if(
      held, way.end(), [&](const Position& place) { return widthAt(place) < kInfinity; });
    const std::string exit = text("The water runs out at ", view_.nameOf(*held));
    return enclosed == way.end() || lengthOf(*enclosed - *held) < 3 * spacing_
      ? exit + "."
      : text(exit, ", after it has left the walls at ", view_.nameOf(*enclosed), ".");
  }

  /// The walls above a region, or with a `sign` of -1 below it.
  std::size_t wallsOver(const Flood& flood, double sign) const
  {
    // The tilt keeps the ray off the seams of a regular mesh.
    const Position tilt{ 1.3e-3, 0.7e-3, view_.dimension == 3 ? 0.4e-3 : 0 };
    return barriers_
      .crossings(flood.roomiest(), unitAlong(barriers_.up(), sign) + tilt, kInfinity, false)
      .size();
  }

  /// The others are inside a solid.
  void keepThoseUnderFewestRoofs(std::list<Flood>& regions) const
  {
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (const Flood& flood : regions)
    {
      fewest = std::min(fewest, wallsOver(flood, 1));
    }
    regions.remove_if([&](const Flood& flood) { return wallsOver(flood, 1) > fewest; });
  }

  /// Drops the regions that are under the ground or inside a solid.
  void keepThoseInTheOpen(std::list<Flood>& regions, const std::string& name) const
  {
    const bool hadAny = !regions.empty();
    regions.remove_if([&](const Flood& flood) { return wallsOver(flood, -1) == 0; });
    if (hadAny && regions.empty())
    {
      throw Error(name + " has no wall under it. Move it, or check Gravity.");
    }
    keepThoseUnderFewestRoofs(regions);
  }

  const Barriers& barriers_;
  const WaterPlaces& water_;
  const View& view_;
  double spacing_;
  double cellsLeft_;
};

} // namespace

std::list<Flood> findBasins(const Barriers& barriers, const WaterPlaces& water, const View& view,
  double spacing, double mostCells)
{
  Finder finder(barriers, water, view, spacing, mostCells);
  for (std::size_t index = 0; index < water.volumes.size(); ++index)
  {
    finder.fillVolume(index);
  }
  // Of several levels in one basin, the highest counts.
  std::vector<std::size_t> order(water.levels.size());
  std::iota(order.begin(), order.end(), 0);
  const auto rankOf = [&](std::size_t index)
  { return std::pair(-water.levels[index][barriers.up()], index); };
  std::sort(order.begin(), order.end(),
    [&](std::size_t a, std::size_t b) { return rankOf(a) < rankOf(b); });
  for (const std::size_t index : order)
  {
    finder.fillLevel(index);
  }
  return std::move(finder.basins);
}

} // namespace spindrift::flow
