// The water's pressure, read on each patch of a solid, and its load on the walls.
#pragma once

#include "core/flow/ledger.h"
#include "core/flow/readings.h"

namespace spindrift::flow
{

/// The water on one side of a patch.
struct SideSums
{
  WaterSums clear;
  /// The share of that whose Sight is doubtful.
  float doubtful = 0;

  SPINDRIFT_HD SideSums operator+(const SideSums& other) const
  {
    return { clear + other.clear, doubtful + other.doubtful };
  }

  /// Water around a corner fills the space before a wet patch, but it wets no dry one.
  SPINDRIFT_HD WaterSums seen() const
  {
    const float gain = clear.share > 0 ? 1 + lesser(doubtful / clear.share, 0.5F) : 1;
    return { gain * clear.share, gain * clear.weighted };
  }
};

/// The patches, where they are now.
struct Patches
{
  Rooms rooms;
  const Patch* patches;
  const Solid* solids;
  const Pose* poses;

  struct Placed
  {
    Vector place;
    Vector area;
    Vector arm;
    Vector velocity;
    int group;
    float burial;
  };

  SPINDRIFT_HD Placed at(std::size_t index) const
  {
    const Patch& patch = patches[index];
    const Solid& solid = solids[patch.solid];
    const Pose& pose = poses[solid.group];
    const Vector place = pose.move(patch.place);
    return { place, pose.turn(patch.area), pose.turn(patch.place - solid.pivot),
      pose.velocityAt(place), solid.group, patch.burial };
  }

  /// `side` is 1 for the front and -1 for the back.
  SPINDRIFT_HD Reading readingOf(
    const WaterSums& sums, const Placed& patch, float side, const Scheme& scheme) const
  {
    // No side has more room than a half.
    if (sums.share >= Reading::kWetFill / 2)
    {
      return { 1, sums.pressure() };
    }
    const Vector place = patch.place + side * 2 * rooms.walls.flatness * unitOf(patch.area);
    Reading reading = rooms.readingOf(sums, place, scheme.support);
    if (patch.burial > 0)
    {
      // A few planes would leave the bottom of a groove too much room.
      const float room = side > 0 ? 1 - patch.burial : patch.burial;
      reading.fill = greater(reading.fill, sums.share / greater(room, Rooms::kLeast / 4));
    }
    return reading;
  }
};

struct alignas(8) Sides
{
  SideSums front;
  SideSums back;

  SPINDRIFT_HD Sides operator+(const Sides& other) const
  {
    return { front + other.front, back + other.back };
  }
};

/// That of the moving walls, as a function of a place in their own coordinates.
struct Acceleration
{
  MatrixOf<float> gradient{};
  Vector atOrigin{};

  SPINDRIFT_HD Vector at(const Vector& place) const { return times(gradient, place) + atOrigin; }
};

/// For each portion of each patch from `first` on.
template <class Points>
struct SumAtPatch
{
  Patches patches;
  SortedWater<Points> water;
  Acceleration ofMovingWalls;
  std::size_t first;
  Portions<Sides> portions;

  SPINDRIFT_HD void operator()(std::size_t item) const
  {
    const std::size_t index = first + portions.placeOf(item);
    const Patches::Placed patch = patches.at(index);
    const Vector front = unitOf(patch.area);
    // The pressure rises towards a wall that speeds up the water (Adami et al. 2012).
    const float acceleration =
      patch.group == kMovingGroup ? dot(ofMovingWalls.at(patches.patches[index].place), front) : 0;
    // A convex surface curves away behind its own planes, and a face lies behind the planes on its
    // own rim. Any other plane hides what it covers.
    const auto sightPast = [&](const Vector& offset, const Plane& plane)
    {
      const float clearance = water.scheme.clearance;
      const float agreement = (dot(offset, front) < 0 ? 1.0F : -1.0F) * dot(plane.normal, front);
      const float footAbovePatch = std::fabs(dot(offset, front)) - plane.distance * agreement;
      const bool isConvex = footAbovePatch < 0.1F * clearance;
      const float depth = (agreement > kParallel ? 1 : 0.02F) * clearance;
      return plane.heightAt(offset) >= -depth || (isConvex && plane.isOnRim) ? Sight::Clear
        : isConvex && agreement > 0                                          ? Sight::Doubtful
                                                                             : Sight::Blocked;
    };
    Sides sides;
    forEachSeeing(water, patch.place, patch.burial > 0, portions.portionOf(item), sightPast,
      [&](const Vector& offset, const Vector& velocity, WaterSums one, Storey storey, Sight sight)
      {
        const bool isInFront =
          storey == Storey::Unknown ? dot(offset, front) < 0 : storey == Storey::Over;
        const float approach = (isInFront ? 1.0F : -1.0F) * dot(patch.velocity - velocity, front);
        one.weighted += one.share * water.scheme.restDensity *
          (water.scheme.dampingAt(approach, one.pressure(), patch.group) -
            acceleration * dot(offset, front));
        const SideSums own = sight == Sight::Clear ? SideSums{ one } : SideSums{ {}, one.share };
        sides = sides + (isInFront ? Sides{ own, {} } : Sides{ {}, own });
      });
    portions.sums[item] = sides;
  }
};

/// For each patch of a wall, from `first` on.
struct LoadWallPatch
{
  Patches patches;
  Scheme scheme;
  Ledger ledger;
  std::size_t first;
  Portions<Sides> portions;
  float* pressures;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const Patch& patch = patches.patches[first + index];
    const Patches::Placed now = patches.at(first + index);
    const Sides sides = portions.totalAt(index);
    const WaterSums inFront = sides.front.seen();
    const WaterSums behind = sides.back.seen();
    const auto pressureAt = [&](Patch::Side side, const WaterSums& sums, float sign)
    {
      return (patch.sides & side) != 0 ? patches.readingOf(sums, now, sign, scheme).pressureOnWall()
                                       : 0;
    };
    const float front = pressureAt(Patch::kFront, inFront, 1);
    const float back = pressureAt(Patch::kBack, behind, -1);
    pressures[first + index] = greater(front, back);
    if (front != back)
    {
      // It is placed again, since a GPU has no registers to keep it in during the readings.
      const Patches::Placed again = patches.at(first + index);
      ledger.addForce(
        patch.solid, Ledger::kPressure, widened((back - front) * again.area), again.arm);
    }
  }
};

} // namespace spindrift::flow
