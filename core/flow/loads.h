// The loads on the solids: the water's pressure, read on each patch, and the blows between solids.
// Their sums are integers, so the order in which threads add to them does not matter.
#pragma once

#include "core/flow/bodies.h"
#include "core/flow/motion.h"
#include "core/flow/readings.h"
#include "spindrift/detail/atomics.h"

namespace spindrift::flow
{

class Ledger
{
public:
  enum Account
  {
    kWater = 0,
    kBlows = 6,
    /// The wet area, and the integral over it of the pressure extrapolated to the pivot.
    kWetArea = 12,
    kHead = 13,
    kTouches = 14,
    /// The number of balls that are about to pass through another solid.
    kCrushed = 15,
    /// The number of balls that are squeezed, by the way they are pushed: +x, +y, +z, -x, -y, -z.
    kBacking = 16
  };

  /// Threads are spread over several copies, so that they seldom wait for each other.
  static constexpr unsigned kCopies = 8;
  static constexpr std::size_t kWordsPerCopy = 22;
  static constexpr std::size_t kWordsPerSolid = kCopies * kWordsPerCopy;

  Ledger(const Scene& scene, std::int64_t* words)
    : words_(words)
    , areaUnit_(0x1p-24 * std::pow(scene.spacing, scene.dimension - 1))
    , forceUnit_(0x1p-6 * areaUnit_ * scene.density * scene.soundSpeed * scene.soundSpeed)
    , momentUnit_(forceUnit_ * 256 * scene.spacing)
  {
  }

  SPINDRIFT_HD void add(int solid, Account account, double value, int part = 0) const
  {
    addAtomically(wordOf(solid, copyOfThread(kCopies) % kCopies, account + part),
      static_cast<std::int64_t>(std::rint(value / unitOf(account, part))));
  }

  SPINDRIFT_HD double total(int solid, Account account, int part = 0) const
  {
    std::uint64_t sum = 0;
    for (unsigned copy = 0; copy < kCopies; ++copy)
    {
      sum += static_cast<std::uint64_t>(*wordOf(solid, copy, account + part));
    }
    return static_cast<double>(static_cast<std::int64_t>(sum)) * unitOf(account, part);
  }

  /// `arm` leads from the solid's pivot to where the force acts.
  SPINDRIFT_HD void addForce(
    int solid, Account account, const Position& force, const Vector& arm) const
  {
    const Position moment = cross(widened(arm), force);
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      add(solid, account, force[axis], axis);
      add(solid, account, moment[axis], 3 + axis);
    }
  }

  SPINDRIFT_HD Load loadOn(int solid, Account account) const
  {
    const auto part = [&](int index) { return total(solid, account, index); };
    return { { part(0), part(1), part(2) }, { part(3), part(4), part(5) } };
  }

private:
  SPINDRIFT_HD std::int64_t* wordOf(int solid, unsigned copy, int word) const
  {
    return words_ + solid * kWordsPerSolid + copy * kWordsPerCopy + word;
  }

  SPINDRIFT_HD double unitOf(Account account, int part) const
  {
    return account >= kTouches ? 0x1p-40
      : account == kWetArea    ? areaUnit_
      : part < 3               ? forceUnit_
                               : momentUnit_;
  }

  std::int64_t* words_;
  double areaUnit_;
  double forceUnit_;
  double momentUnit_;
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
  };

  SPINDRIFT_HD Placed at(std::size_t index) const
  {
    const Patch& patch = patches[index];
    const Solid& solid = solids[patch.solid];
    const Pose& pose = poses[solid.group];
    const Vector place = pose.move(patch.place);
    return { place, pose.turn(patch.area), pose.turn(patch.place - solid.pivot),
      pose.velocityAt(place), solid.group };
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
    return rooms.readingOf(sums, place, scheme.support);
  }
};

struct alignas(16) Sides
{
  WaterSums front;
  WaterSums back;

  SPINDRIFT_HD Sides operator+(const Sides& other) const
  {
    return { front + other.front, back + other.back };
  }
};

/// For each portion of each patch from `first` on.
template <class Points>
struct SumAtPatch
{
  Patches patches;
  SortedWater<Points> water;
  std::size_t first;
  Portions<Sides> portions;

  SPINDRIFT_HD void operator()(std::size_t item) const
  {
    const Patches::Placed patch = patches.at(first + item / portions.count);
    const Vector front = unitOf(patch.area);
    // A convex surface curves away behind its own planes. Any other plane hides what it covers.
    const auto depthOf = [&](const Vector& offset, const Vector& normal)
    {
      const float agreement = (dot(offset, front) < 0 ? 1.0F : -1.0F) * dot(normal, front);
      return (agreement > 0.5F ? 1 : 0.02F) * water.scheme.clearance;
    };
    Sides sides;
    forEachSeeing(water, patch.place, portions.portionOf(item), depthOf,
      [&](const Vector& offset, const Vector& velocity, WaterSums one)
      {
        const bool isInFront = dot(offset, front) < 0;
        const float approach = (isInFront ? 1.0F : -1.0F) * dot(patch.velocity - velocity, front);
        one.weighted += one.share * water.scheme.restDensity * water.scheme.dampingAt(approach);
        sides = sides + (isInFront ? Sides{ one, {} } : Sides{ {}, one });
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
    const auto pressureAt = [&](Patch::Side side, const WaterSums& sums, float sign)
    {
      return (patch.sides & side) != 0 ? patches.readingOf(sums, now, sign, scheme).pressureOnWall()
                                       : 0;
    };
    const float front = pressureAt(Patch::kFront, sides.front, 1);
    const float back = pressureAt(Patch::kBack, sides.back, -1);
    pressures[first + index] = greater(front, back);
    if (front != back)
    {
      ledger.addForce(patch.solid, Ledger::kWater, widened((back - front) * now.area), now.arm);
    }
  }
};

struct BodyPatch
{
  Reading water;
  Touch touch;
  /// Whether another solid is so near that no particle fits between.
  bool isCovered;
};

/// For each patch of a floating body, from `first` on: what it meets.
struct ReadBodyPatch
{
  Patches patches;
  Scheme scheme;
  Ledger ledger;
  std::size_t first;
  Portions<Sides> portions;
  BodyPatch* met;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const Patch& patch = patches.patches[first + index];
    const Patches::Placed now = patches.at(first + index);
    const Vector normal = unitOf(now.area);
    BodyPatch own{ patches.readingOf(portions.totalAt(index).front, now, 1, scheme), {}, false };
    const float gapForWater = 3.5F * scheme.clearance;
    float distance = patch.ballDepth + gapForWater;
    Vector offset{};
    const FacetTrees& trees = patches.rooms.walls.trees;
    for (int group = 0; group < trees.groups; ++group)
    {
      const float before = distance;
      if (group != now.group && group != kMouldGroup)
      {
        const Pose& pose = patches.poses[group];
        trees.findNearest(
          group, pose.moveBack(now.place - patch.ballDepth * normal), distance, offset);
        offset = distance < before ? pose.turn(offset) : offset;
      }
      own.touch.group = distance < before ? group : own.touch.group;
    }
    own.isCovered = dot(offset, normal) < -0.7F * distance;
    if (distance < patch.ballRadius && distance > 0)
    {
      own.touch = { (1 / distance) * offset, 1 - distance / patch.ballRadius, own.touch.group };
      ledger.add(patch.solid, Ledger::kTouches, own.touch.weight());
      SPINDRIFT_UNROLL
      for (int axis = 0; axis < 3; ++axis)
      {
        if (const float part = own.touch.normal[axis];
            own.touch.depth > Blows::kSqueezed && std::fabs(part) > 0.5F)
        {
          ledger.add(patch.solid, Ledger::kBacking, 1, part > 0 ? axis : 3 + axis);
        }
      }
      if (own.touch.depth > 0.85F && patch.ballRadius > scheme.clearance)
      {
        ledger.add(patch.solid, Ledger::kCrushed, 1);
      }
    }
    if (const float area = lengthOf(now.area); own.water.wetness() == 1)
    {
      ledger.add(patch.solid, Ledger::kWetArea, area);
      ledger.add(
        patch.solid, Ledger::kHead, area * scheme.pressureAt(-1.0F * now.arm, own.water.pressure));
    }
    met[index] = own;
  }
};

/// For each patch of a floating body, after ReadBodyPatch.
struct LoadBodyPatch
{
  Patches patches;
  Scheme scheme;
  Blows blows;
  Ledger ledger;
  std::size_t first;
  const BodyPatch* met;
  float* pressures;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const Patch& patch = patches.patches[first + index];
    const Patches::Placed now = patches.at(first + index);
    const auto [water, touch, isCovered] = met[index];
    float pressure = water.pressureOnWall();
    if (const double wetArea = isCovered ? ledger.total(patch.solid, Ledger::kWetArea) : 0;
        wetArea > 0)
    {
      // Water seeps into the gap, and so lifts a body that lies on the ground.
      const auto head = static_cast<float>(ledger.total(patch.solid, Ledger::kHead) / wetArea);
      pressure += (1 - water.wetness()) * greater(scheme.pressureAt(now.arm, head), 0.0F);
    }
    pressures[first + index] = pressure;
    if (pressure > 0)
    {
      ledger.addForce(patch.solid, Ledger::kWater, widened(-pressure * now.area), now.arm);
    }
    if (const double all = touch.depth > 0 ? ledger.total(patch.solid, Ledger::kTouches) : 0;
        all > 0)
    {
      const Vector place =
        now.place - patch.ballDepth * unitOf(now.area) - patch.ballRadius * touch.normal;
      // A light body that is squeezed against a wall cannot stop a heavy one by its own inertia. So
      // the wall takes the blow in its place.
      const int other = patch.solid + touch.group - now.group;
      if (touch.group >= kFirstBodyGroup && !blows.outweighs(now.group, touch.group) &&
        isBacked(patch.solid, -1.0F * touch.normal))
      {
        return;
      }
      const bool meetsWall =
        blows.outweighs(now.group, touch.group) && isBacked(other, touch.normal);
      const Position force = lesser(touch.weight() / all, 1.0) *
        blows.forceOf(now.group, touch, place, patch.ballRadius, meetsWall);
      ledger.addForce(patch.solid, Ledger::kBlows, force, place - patches.poses[now.group].origin);
      if (touch.group >= kFirstBodyGroup && !meetsWall)
      {
        ledger.addForce(
          other, Ledger::kBlows, -1.0 * force, place - patches.poses[touch.group].origin);
      }
    }
  }

private:
  /// Whether a body is pressed hard against something that pushes it back in this direction.
  SPINDRIFT_HD bool isBacked(int solid, const Vector& direction) const
  {
    double along = 0;
    for (int way = 0; way < 6; ++way)
    {
      const float part = (way < 3 ? 1.0F : -1.0F) *
        (way % 3 == 0      ? direction[0]
            : way % 3 == 1 ? direction[1]
                           : direction[2]);
      along += part > 0.5F ? ledger.total(solid, Ledger::kBacking, way) : 0;
    }
    return along > 0;
  }
};

/// For each body: what Advance does for a particle.
struct AdvanceBody
{
  const Body* bodies;
  BodyState* states;
  Pose* poses;
  Ledger ledger;
  int firstSolid;
  Position gravity;
  Abyss abyss;
  double kick;
  double step;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const Body& body = bodies[index];
    BodyState state = states[index];
    const int solid = firstSolid + static_cast<int>(index);
    const Load load = ledger.loadOn(solid, Ledger::kWater) + ledger.loadOn(solid, Ledger::kBlows);
    const double kept = abyss.holds(rounded(state.centre)) ? 0 : 1;
    state.velocity =
      kept * (state.velocity + kick / body.inertialMass * (load.force + body.mass * gravity));
    state.angularMomentum = kept * (state.angularMomentum + kick * load.moment);
    state.centre = state.centre + step * state.velocity;
    state.turnBy(step * state.spinFrom(body, state.angularMomentum));
    states[index] = state;
    poses[kFirstBodyGroup + index] = state.pose(body);
  }
};

struct PoseOfBody
{
  const Body* bodies;
  const BodyState* states;

  SPINDRIFT_HD Pose operator()(std::size_t index) const
  {
    return states[index].pose(bodies[index]);
  }
};

} // namespace spindrift::flow
