// Finds the space that water can reach from a place, as the cells of a lattice.
#pragma once

#include "core/flow/scene.h"

#include <map>

namespace spindrift::flow
{

/// All surfaces of a scene, where they are at time 0.
class Barriers
{
public:
  explicit Barriers(const Scene& scene);

  int dimension() const { return scene_.dimension; }
  std::size_t up() const { return scene_.up(); }

  /// `reach` if nothing is nearer.
  double distanceAt(const Position& place, double reach) const;

  Planes planesAround(const Position& place, double reach, double spacing) const;

  /// The distances along a ray at which it crosses a surface, in any order.
  std::vector<double> crossings(
    const Position& origin, const Position& direction, double length, bool withMould = true) const;

  bool isFreeBetween(const Position& from, const Position& to) const;

  /// If a ray starts in a floating body: the distances at which it leaves that for good, along with
  /// any that follow within `leastGap`, and at which it first meets anything else.
  std::optional<std::array<double, 2>> wayOutOfBody(
    const Position& origin, const Position& direction, double leastGap) const;

private:
  void forEachCrossing(int group, const Position& origin, const Position& direction, double length,
    const std::function<void(std::int32_t, double)>& visit) const;

  const Scene& scene_;
  std::vector<Pose> poses_;
};

using Cell = std::array<std::int32_t, 3>;

struct Lattice
{
  /// The lower corner of cell 0. In 2-D, the cells' centres have z = 0.
  Position origin;
  Position pitch;

  Position centreOf(const Cell& cell) const
  {
    return { origin[0] + (cell[0] + 0.5) * pitch[0], origin[1] + (cell[1] + 0.5) * pitch[1],
      origin[2] + (cell[2] + 0.5) * pitch[2] };
  }

  Cell cellOf(const Position& place) const
  {
    const auto along = [&](std::size_t axis)
    { return static_cast<std::int32_t>(std::floor((place[axis] - origin[axis]) / pitch[axis])); };
    return { along(0), along(1), along(2) };
  }
};

/// Calls visit(cell) for the cells at most `radius` away along each axis.
template <class Visit>
void forEachCellAround(const Cell& centre, int radius, int dimension, const Visit& visit)
{
  const int across = dimension == 3 ? radius : 0;
  for (int z = -across; z <= across; ++z)
  {
    for (int y = -radius; y <= radius; ++y)
    {
      for (int x = -radius; x <= radius; ++x)
      {
        visit(centre + Cell{ x, y, z });
      }
    }
  }
}

/// The cells that a particle can move to from one of them. Memory follows their number.
class Flood
{
public:
  static constexpr std::int32_t kBrickSide = 8;

  enum class Outcome
  {
    Full,
    Leaks,
    TooLarge
  };

  /// The cells are cubes. None above the height `level` is wet.
  Flood(const Barriers& barriers, const Lattice& lattice, double level);

  /// Whether a particle has room in a cell.
  bool isOpen(const Cell& cell) const;

  /// Starts from an open cell. It leaks if it gets outside `within`.
  Outcome spread(const Cell& seed, const Bounds& within, double mostCells);

  /// After a leak: the cells from the one outside back to the seed.
  std::vector<Position> wayOut() const;

  const Lattice& lattice() const { return lattice_; }
  std::size_t size() const { return size_; }
  /// The bounds of the water, up to the walls and the level.
  const Bounds& extent() const { return extent_; }
  /// One of the cells that are farthest from the walls.
  const Position& roomiest() const { return roomiest_; }

  bool isWet(const Cell& cell) const { return (markOf(cell) & kWay) != 0; }
  /// Whether it is wet, and so far from all walls that no cell that overlaps it touches one.
  bool isDeep(const Cell& cell) const { return isWet(cell) && (markOf(cell) & kDeep) != 0; }
  bool holds(const Position& place) const;

  /// The first cell of each cube of kBrickSide cells that has wet ones.
  std::vector<Cell> bricks() const;

private:
  /// The direction from which a wet cell was reached, counted from 1.
  static constexpr std::uint8_t kWay = 7;
  static constexpr std::uint8_t kDeep = 8;
  static constexpr std::uint8_t kShut = 16;

  struct Brick
  {
    std::array<std::uint8_t, std::size_t{ kBrickSide } * kBrickSide * kBrickSide> marks{};
    bool isDeep = false;
  };

  std::uint8_t markOf(const Cell& cell) const;
  Brick& brickAt(const Cell& cell);
  /// Tries to wet a cell from the one before it along a way.
  bool enter(const Cell& cell, int way);
  void widen(const Position& centre, double distance);

  const Barriers& barriers_;
  Lattice lattice_;
  double spacing_;
  double level_;
  std::map<Cell, Brick> bricks_;
  std::pair<Cell, Brick*> lastBrick_{};
  std::size_t size_ = 0;
  Bounds extent_;
  Position roomiest_{};
  double mostRoom_ = 0;
  Cell outside_{};
};

} // namespace spindrift::flow
