#include "engine/water_simulation/flood.h"

#include "core/base/space.h"
#include "engine/host/abortable.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

/// In spacings. It is less than a particle's clearance, so that a layer one spacing deep is open.
constexpr double kNarrowest = 0.48;
constexpr double kDeepest = 2;

/// The last is tried first, so water that can fall leaves the scene soon.
constexpr std::array<Cell, 6> kWays{ { { -1, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 },
  { 0, 0, 1 }, { 0, 0, -1 } } };
constexpr int kFromNowhere = 6;

Cell firstOfBrick(const Cell& cell)
{
  constexpr std::int32_t mask = -Flood::kBrickSide;
  return { cell[0] & mask, cell[1] & mask, cell[2] & mask };
}

std::size_t indexInBrick(const Cell& cell)
{
  const auto [x, y, z] = cell - firstOfBrick(cell);
  return x + Flood::kBrickSide * (y + Flood::kBrickSide * z);
}

} // namespace

Barriers::Barriers(const Scene& scene)
  : scene_(scene)
  , poses_(scene.startingPoses())
{
}

double Barriers::distanceAt(const Position& place, double reach) const
{
  const FacetTrees trees = scene_.forest.view();
  auto distance = static_cast<float>(reach);
  for (int group = 0; group < trees.groups; ++group)
  {
    distance = trees.distanceFrom(group, poses_[group].moveBack(rounded(place)), distance);
  }
  return distance < static_cast<float>(reach) ? distance : reach;
}

Planes Barriers::planesAround(const Position& place, double reach, double spacing) const
{
  return Walls{ scene_.forest.view(), poses_.data(), static_cast<float>(kFlatness * spacing), {},
    kMostPlanes }
    .planesAround(rounded(place), static_cast<float>(reach));
}

std::vector<double> Barriers::crossings(
  const Position& origin, const Position& direction, double length, bool withMould) const
{
  std::vector<double> distances;
  for (int group = 0; group < static_cast<int>(poses_.size()); ++group)
  {
    if (withMould || group != kMouldGroup)
    {
      forEachCrossing(group, origin, direction, length,
        [&](std::int32_t /*facet*/, double distance) { distances.push_back(distance); });
    }
  }
  return distances;
}

bool Barriers::isFreeBetween(const Position& from, const Position& to) const
{
  return from == to || crossings(from, unitOf(to - from), lengthOf(to - from)).empty();
}

std::optional<std::array<double, 2>> Barriers::wayOutOfBody(
  const Position& origin, const Position& direction, double leastGap) const
{
  // The first and the last crossing of each body that the ray meets.
  std::vector<std::pair<double, double>> spans;
  std::optional<double> out;
  double next = kInfinity;
  for (int group = 0; group < static_cast<int>(poses_.size()); ++group)
  {
    std::pair first(kInfinity, false);
    double last = 0;
    forEachCrossing(group, origin, direction, kInfinity,
      [&](std::int32_t facet, double distance)
      {
        // Bodies start unturned, and face outwards.
        const bool leaves = dot(widened(scene_.forest.facets()[facet].normal), direction) > 0;
        first = std::min(first, { distance, leaves });
        last = std::max(last, distance);
      });
    if (group < kFirstBodyGroup)
    {
      next = std::min(next, first.first);
    }
    else if (first.second)
    {
      out = last;
    }
    else
    {
      spans.emplace_back(first.first, last);
    }
  }
  if (!out)
  {
    return std::nullopt;
  }
  std::sort(spans.begin(), spans.end());
  for (const auto& [from, to] : spans)
  {
    if (from < *out + leastGap)
    {
      out = std::max(*out, to);
    }
    else
    {
      next = std::min(next, from);
    }
  }
  return std::array{ *out, next };
}

void Barriers::forEachCrossing(int group, const Position& origin, const Position& direction,
  double length, const std::function<void(std::int32_t, double)>& visit) const
{
  const Pose& pose = poses_[group];
  scene_.forest.forEachCrossing(group, widened(pose.moveBack(rounded(origin))),
    unitOf(widened(pose.turnBack(rounded(direction)))), 0, length, visit);
}

Flood::Flood(const Barriers& barriers, const Lattice& lattice, double level)
  : barriers_(barriers)
  , lattice_(lattice)
  , spacing_(lattice.pitch[0])
  , level_(level)
{
}

bool Flood::isOpen(const Cell& cell) const
{
  const Position centre = lattice_.centreOf(cell);
  return centre[barriers_.up()] < level_ &&
    barriers_.distanceAt(centre, spacing_) >= kNarrowest * spacing_;
}

Flood::Outcome Flood::spread(const Cell& seed, const Bounds& within, double mostCells)
{
  enter(seed, kFromNowhere);
  const std::size_t axes = barriers_.dimension();
  for (std::vector<Cell> waiting{ seed }; !waiting.empty();)
  {
    const Cell cell = waiting.back();
    waiting.pop_back();
    const Position centre = lattice_.centreOf(cell);
    for (std::size_t axis = 0; axis < axes; ++axis)
    {
      if (centre[axis] < within.lower[axis] ||
        (centre[axis] > within.upper[axis] && (axis + 1 < axes || level_ == kInfinity)))
      {
        outside_ = cell;
        return Outcome::Leaks;
      }
    }
    if (static_cast<double>(size_) > mostCells)
    {
      return Outcome::TooLarge;
    }
    for (int way = 0; way < static_cast<int>(2 * axes); ++way)
    {
      if (enter(cell + kWays[way], way))
      {
        waiting.push_back(cell + kWays[way]);
      }
    }
  }
  return Outcome::Full;
}

bool Flood::enter(const Cell& cell, int way)
{
  const Position centre = lattice_.centreOf(cell);
  if (centre[barriers_.up()] > level_)
  {
    extent_.upper[barriers_.up()] = level_;
    return false;
  }
  Brick& brick = brickAt(cell);
  std::uint8_t& mark = brick.marks[indexInBrick(cell)];
  if (mark != 0)
  {
    return false;
  }
  const double deepest = kDeepest * spacing_;
  const double distance = brick.isDeep ? deepest : barriers_.distanceAt(centre, deepest);
  if (distance < kNarrowest * spacing_)
  {
    mark = kShut;
    return false;
  }
  // A crack that is narrower than a particle is found by the room along the way.
  constexpr int parts = 6;
  for (int part = 1; way != kFromNowhere && part < parts; ++part)
  {
    const double back = spacing_ * part / parts;
    const auto [x, y, z] = kWays[way];
    if (distance - back < kNarrowest * spacing_ &&
      barriers_.distanceAt(centre - Position{ back * x, back * y, back * z }, spacing_ / 2) <
        kNarrowest * spacing_)
    {
      return false;
    }
  }
  mark = static_cast<std::uint8_t>((way + 1) | (distance >= deepest ? kDeep : 0));
  checkAbort(++size_);
  widen(centre, distance);
  return true;
}

void Flood::widen(const Position& centre, double distance)
{
  extent_ = extent_ + boxOf(centre);
  if (distance > mostRoom_)
  {
    mostRoom_ = distance;
    roomiest_ = centre;
  }
  const double reach = 1.5 * spacing_;
  for (int way = 0; distance < reach && way < 2 * barriers_.dimension(); ++way)
  {
    const auto [x, y, z] = kWays[way];
    const Position direction{ 1.0 * x, 1.0 * y, 1.0 * z };
    const Position farthest = centre + reach * direction;
    const std::size_t axis = way / 2;
    if (farthest[axis] >= extent_.lower[axis] && farthest[axis] <= extent_.upper[axis])
    {
      continue;
    }
    if (const std::vector<double> walls = barriers_.crossings(centre, direction, reach);
        !walls.empty())
    {
      Position wall = centre + *std::min_element(walls.begin(), walls.end()) * direction;
      wall[barriers_.up()] = std::min(wall[barriers_.up()], level_);
      extent_ = extent_ + boxOf(wall);
    }
  }
}

Flood::Brick& Flood::brickAt(const Cell& cell)
{
  const Cell first = firstOfBrick(cell);
  if (lastBrick_.second == nullptr || lastBrick_.first != first)
  {
    const auto [entry, isNew] = bricks_.try_emplace(first);
    if (isNew)
    {
      const double half = (kBrickSide - 1) * spacing_ / 2;
      const double reach = half * std::sqrt(barriers_.dimension()) + kDeepest * spacing_;
      const Position middle =
        lattice_.centreOf(first) + Position{ half, half, barriers_.dimension() == 3 ? half : 0 };
      entry->second.isDeep = barriers_.distanceAt(middle, reach) >= reach;
    }
    lastBrick_ = { first, &entry->second };
  }
  return *lastBrick_.second;
}

std::uint8_t Flood::markOf(const Cell& cell) const
{
  const auto brick = bricks_.find(firstOfBrick(cell));
  return brick != bricks_.end() ? brick->second.marks[indexInBrick(cell)] : 0;
}

bool Flood::holds(const Position& place) const
{
  bool isHeld = false;
  forEachCellAround(lattice_.cellOf(place), 1, barriers_.dimension(),
    [&](const Cell& cell) {
      isHeld = isHeld || (isWet(cell) && barriers_.isFreeBetween(lattice_.centreOf(cell), place));
    });
  return isHeld;
}

std::vector<Position> Flood::wayOut() const
{
  std::vector<Position> places;
  for (Cell cell = outside_;;)
  {
    places.push_back(lattice_.centreOf(cell));
    const int way = (markOf(cell) & kWay) - 1;
    if (way == kFromNowhere)
    {
      return places;
    }
    cell = cell - kWays[way];
  }
}

std::vector<Cell> Flood::bricks() const
{
  std::vector<Cell> firsts;
  firsts.reserve(bricks_.size());
  for (const auto& entry : bricks_)
  {
    firsts.push_back(entry.first);
  }
  return firsts;
}

} // namespace spindrift::flow
