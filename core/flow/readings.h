// The water as it is seen from places that are not particles: gauges, and patches of solids.
#pragma once

#include "core/flow/sorted_water.h"
#include "core/flow/wall_shadow.h"

namespace spindrift::flow
{

/// The sums of V W and of V W p, with each pressure extrapolated to the place.
struct WaterSums
{
  float share = 0;
  float weighted = 0;

  SPINDRIFT_HD WaterSums operator+(const WaterSums& other) const
  {
    return { share + other.share, weighted + other.weighted };
  }

  SPINDRIFT_HD float pressure() const { return share > 0 ? weighted / share : 0; }
};

/// The sums of each place, in `count` portions. A GPU would idle while one thread reads all the
/// water around a place. Adjacent items have adjacent places, and so read the same water.
template <class Sums>
struct Portions
{
  Sums* sums;
  std::size_t places;
  unsigned count;

  SPINDRIFT_HD std::size_t placeOf(std::size_t item) const { return item % places; }

  SPINDRIFT_HD Portion portionOf(std::size_t item) const
  {
    return { static_cast<unsigned>(item / places), count };
  }

  SPINDRIFT_HD Sums totalAt(std::size_t place) const
  {
    Sums total{};
    for (unsigned index = 0; index < count; ++index)
    {
      total = total + sums[index * places + place];
    }
    return total;
  }
};

template <class Device>
constexpr unsigned kPortionsOn = Device::kMemory == Memory::Device ? 9 : 1;

/// Which side of the ground's copy a particle is on, as far as it matters.
enum class Storey
{
  Unknown,
  Over,
  Under
};

/// Of a place, past one of a particle's planes. The worst comes last.
enum class Sight
{
  Clear,
  /// The place is behind the plane, but may only be around a blunt corner.
  Doubtful,
  Blocked
};

/// Calls visit(offset, velocity, sums, storey, sight) for each particle within the support of
/// `place`, with the worst sightPast(offset, plane) of its planes, unless that is blocked. For a
/// place on the ground, the ground's copy takes the place of its true plane.
template <class Points, class SightPast, class Visit>
SPINDRIFT_HD void forEachSeeing(const SortedWater<Points>& water, const Vector& place,
  bool isOnGround, Portion part, const SightPast& sightPast, const Visit& visit)
{
  const Scheme& scheme = water.scheme;
  water.forEachAround(place, part,
    [&](Slot slot, PointId id, const Vector& offset)
    {
      Storey storey = Storey::Unknown;
      if (const int copy = isOnGround && water.facings[slot] != 0 ? water.planes[id].copy() : 0;
          copy > 0)
      {
        if (water.planes[id].at(copy, scheme.support).heightAt(offset) < -scheme.support / 2)
        {
          return;
        }
        storey =
          water.planes[id].groups[copy] == PackedPlanes::kUnderCopy ? Storey::Under : Storey::Over;
      }
      Sight sight = Sight::Clear;
      for (int index = storey == Storey::Unknown ? 0 : 1;
           water.facings[slot] != 0 && water.planes[id].has(index); ++index)
      {
        sight = greater(sight, sightPast(offset, water.planes[id].at(index, scheme.support)));
        if (sight == Sight::Blocked)
        {
          return;
        }
      }
      const auto [velocity, pressure] = water.sortedFields[slot];
      const float share = scheme.shareOf(dot(offset, offset), pressure);
      visit(offset, velocity, WaterSums{ share, share * scheme.pressureAt(offset, pressure) },
        storey, sight);
    });
}

struct alignas(8) Reading
{
  /// Spray and froth press on a wall only as much as they fill the space before it. Solid water
  /// fills at least this much.
  static constexpr float kWetFill = 0.85F;

  /// The fraction of the kernel that water fills, not counting what is behind walls.
  float fill;
  /// 0 where there is no water.
  float pressure;

  SPINDRIFT_HD float wetness() const { return lesser(fill / kWetFill, 1.0F); }
  SPINDRIFT_HD float pressureOnWall() const { return wetness() * greater(pressure, 0.0F); }
};

/// The walls, for finding how much of the kernel around a place they leave to the water.
struct Rooms
{
  /// In a crevice the walls leave almost no room.
  static constexpr float kLeast = 1.0F / 16;

  Walls walls;
  const ShadowTable* shadows;

  SPINDRIFT_HD Reading readingOf(
    const WaterSums& sums, const Vector& place, float support, bool isBuried = false) const
  {
    const float room = sums.share > 0 ? shadows->roomWithin(walls.planesAround(place, support)) : 1;
    return { sums.share / greater(isBuried ? 1 - room : room, kLeast), sums.pressure() };
  }
};

struct ProbeSums
{
  WaterSums water;
  /// Points to where the water is.
  Vector towards{};

  SPINDRIFT_HD ProbeSums operator+(const ProbeSums& other) const
  {
    return { water + other.water, towards + other.towards };
  }
};

/// For each portion of each probe.
template <class Points>
struct SumAtProbe
{
  SortedWater<Points> water;
  const Probe* probes;
  Portions<ProbeSums> portions;

  SPINDRIFT_HD void operator()(std::size_t item) const
  {
    const Probe probe = probes[portions.placeOf(item)];
    ProbeSums sums;
    forEachSeeing(
      water, probe.place, false, portions.portionOf(item),
      [&](const Vector& offset, const Plane& plane)
      { return plane.heightAt(offset) < -probe.depth ? Sight::Blocked : Sight::Clear; },
      [&](const Vector& offset, const Vector& /*velocity*/, const WaterSums& one, Storey /*storey*/,
        Sight /*sight*/) {
        sums = sums + ProbeSums{ one, -one.share * offset };
      });
    portions.sums[item] = sums;
  }
};

struct ReadProbe
{
  Rooms rooms;
  float support;
  const Probe* probes;
  Portions<ProbeSums> portions;
  Reading* readings;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const auto [sums, towards] = portions.totalAt(index);
    Vector place = probes[index].place;
    // A probe that is on a wall must see that wall from the water's side.
    if (const float margin = 2 * rooms.walls.flatness;
        dot(towards, towards) > 0 && rooms.walls.distanceToFixed(place, margin) < margin)
    {
      place = place + 1.5F * margin * unitOf(towards);
    }
    readings[index] = rooms.readingOf(sums, place, support, probes[index].isBuried);
  }
};

} // namespace spindrift::flow
