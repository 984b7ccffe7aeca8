// Water must not feel the water behind a thin wall. That is rare, so the traversal takes all pairs,
// and a second loop takes back those whose particles are behind each other's opposite planes.
//
// The test is the same from both ends, and it spares the pairs around a blunt corner. A test by one
// particle's planes alone would break the balance of action and reaction, and stir the water there.
#pragma once

#include "core/flow/sorted_water.h"
#include "spindrift/detail/atomics.h"

namespace spindrift::flow
{

/// Planes begin to part a pair where minus the cosine between their normals is this.
constexpr float kOpposite = 0.3F;

/// It is 0 only if there are no planes.
SPINDRIFT_HD Facings facingsOf(const Planes& planes)
{
  // Planes that are opposite by kOpposite have opposite bits on some axis.
  constexpr float least = kOpposite / 3;
  unsigned bits = 0;
  for (int index = 0; index < planes.count; ++index)
  {
    SPINDRIFT_UNROLL
    for (unsigned axis = 0; axis < 3; ++axis)
    {
      const float part = planes.all[index].normal[axis];
      bits |= (part < -least ? 1U : part > least ? 2U : 0U) << 2 * axis;
    }
  }
  return static_cast<Facings>(bits);
}

SPINDRIFT_HD unsigned oppositeOf(unsigned facings)
{
  return (facings & 0x15U) << 1U | (facings >> 1U & 0x15U);
}

/// The facings that occur in each region of space, in a hash table. A region is two supports wide,
/// so a few lookups show that most particles have no opposite near them.
struct RegionFacings
{
  static constexpr std::size_t kParticlesPerWord = 16;

  std::uint32_t* words;
  /// The number of words, which is a power of two, less 1.
  std::uint32_t mask;
  float regionsPerLength;

  static std::size_t wordsFor(std::size_t particles)
  {
    return std::size_t{ 1 } << keyBits(std::max<std::size_t>(particles / kParticlesPerWord, 4096));
  }

  SPINDRIFT_HD void mark(const Vector& place, Facings facings) const
  {
    if (std::uint32_t* word = words + (hashOf(place, 0) & mask); (facings & ~loadCached(word)) != 0)
    {
      setBitsAtomically(word, facings);
    }
  }

  /// At least those of the particles within a support.
  SPINDRIFT_HD unsigned around(const Vector& place) const
  {
    const std::uint32_t first = hashOf(place, 0.5F);
    unsigned all = 0;
    SPINDRIFT_UNROLL
    for (std::uint32_t corner = 0; corner < 8; ++corner)
    {
      all |= words[(first + hashOf(corner & 1U, corner >> 1U & 1U, corner >> 2U)) & mask];
    }
    return all;
  }

private:
  SPINDRIFT_HD static std::uint32_t hashOf(std::uint32_t x, std::uint32_t y, std::uint32_t z)
  {
    return x + 0x9e3779b1U * y + 0x85ebca6bU * z;
  }

  /// That of the region which lies `back` of a region's width before the place, along each axis.
  SPINDRIFT_HD std::uint32_t hashOf(const Vector& place, float back) const
  {
    // The shift keeps the indices positive, so that they are all rounded down.
    const auto indexOf = [&](float x)
    { return clampedWhole(double{ x } * regionsPerLength - back + 0x1p30, 0x7fffffff); };
    return hashOf(indexOf(place[0]), indexOf(place[1]), indexOf(place[2]));
  }
};

struct FacingsOfCell
{
  const Slot* starts;
  const Facings* facings;

  SPINDRIFT_HD Facings operator()(std::size_t cell) const
  {
    Facings all = 0;
    for (Slot slot = starts[cell]; slot < starts[cell + 1]; ++slot)
    {
      all |= facings[slot];
    }
    return all;
  }
};

/// For each slot of the fluid, after FluidRates.
template <class Points>
struct PartThinWalls
{
  SortedWater<Points> water;
  FluidRates rates;
  const Pose* poses;
  RegionFacings regions;
  const Facings* cellFacings;

  SPINDRIFT_HD void operator()(std::size_t slot) const
  {
    const unsigned opposite = oppositeOf(water.facings[slot]);
    if (opposite == 0)
    {
      return;
    }
    const SortedPoint<float> point = water.list.points.load(static_cast<Slot>(slot));
    const Vector place{ point.x, point.y, point.z };
    if ((regions.around(place) & opposite) == 0)
    {
      return;
    }
    const PackedPlanes& own = water.planes[point.id];
    FluidRates::Sums sums = rates.begin(point.id);
    for (CellRuns runs = water.cellsAround(place); !runs.done();)
    {
      const CellRange run = runs.next();
      for (std::uint32_t cell = run.first; cell < run.first + run.count; ++cell)
      {
        if ((cellFacings[cell] & opposite) != 0)
        {
          takeBackIn(cell, opposite, own, place, sums);
        }
      }
    }
    rates.rates[point.id] = rates.added(rates.rates[point.id], sums, rates.rooms[point.id]);
  }

private:
  SPINDRIFT_HD void takeBackIn(std::uint32_t cell, unsigned opposite, const PackedPlanes& own,
    const Vector& place, FluidRates::Sums& sums) const
  {
    const Slot end = water.list.starts[cell + 1];
    for (Slot source = water.list.starts[cell]; source < end; ++source)
    {
      if ((water.facings[source] & opposite) == 0)
      {
        continue;
      }
      const SortedPoint<float> other = water.list.points.load(source);
      if (const Vector offset = place - Vector{ other.x, other.y, other.z };
          dot(offset, offset) < water.scheme.support * water.scheme.support)
      {
        takeBack(own, place, { source, other.id, dot(offset, offset), offset }, sums);
      }
    }
  }

  SPINDRIFT_HD void takeBack(const PackedPlanes& own, const Vector& place,
    const Neighbor<float>& neighbor, FluidRates::Sums& sums) const
  {
    const Scheme& scheme = water.scheme;
    const PackedPlanes& theirs = water.planes[neighbor.id];
    float opposition = kOpposite;
    Plane mine{};
    Plane yours{};
    // Where the ground has a copy, that parts the water.
    const int theirFirst = theirs.copy() > 0 ? 1 : 0;
    for (int first = own.copy() > 0 ? 1 : 0; own.hasOrIsCopy(first); ++first)
    {
      const Plane plane = own.at(first, scheme.support);
      for (int second = theirFirst; own.parts(first) &&
           plane.heightAt(-1.0F * neighbor.offset) < 0 && theirs.hasOrIsCopy(second);
           ++second)
      {
        const Plane facing = theirs.at(second, scheme.support);
        if (const float cosine = -dot(plane.normal, facing.normal);
            cosine > opposition && theirs.parts(second) && facing.heightAt(neighbor.offset) < 0)
        {
          opposition = cosine;
          mine = plane;
          yours = facing;
        }
      }
    }
    if (opposition == kOpposite)
    {
      return;
    }
    const float t = lesser((opposition - kOpposite) / (1 - kOpposite), 1.0F);
    const float parted = t * t * (3 - 2 * t);
    const Field& other = water.sortedFields[neighbor.slot];
    const auto [x, y, z, expansion, diffusion] = rates.termsOf(sums, neighbor, other);
    FluidRates::addTerms(
      sums, { -parted * x, -parted * y, -parted * z, -parted * expansion, -parted * diffusion }, 1);

    // Around a rim the pair is parted gradually. Without the work that this does, it would pump.
    const float weight = 6 * t * (1 - t) / (1 - kOpposite) *
      scheme.shareOf(neighbor.squaredDistance, other.pressure) / scheme.slopeScale;
    const Vector turning = mine.turningFor(yours.normal);
    const Vector wall = velocityOf(mine, poses, place);
    sums.force = sums.force - weight * (sums.own.pressure + other.pressure) * turning;
    sums.expansion -= weight *
      (dot(turning, sums.own.velocity - wall) +
        dot(yours.turningFor(mine.normal), other.velocity - wall));
  }
};

} // namespace spindrift::flow
