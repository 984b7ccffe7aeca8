// The loads on the patches of the floating bodies, from the water and from other solids.
#pragma once

#include "core/flow/loads.h"

namespace spindrift::flow
{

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
    BodyPatch own{ patches.readingOf(portions.totalAt(index).front.seen(), now, 1, scheme), {},
      false };
    const float gapForWater = 3.5F * scheme.clearance;
    const float reach = patch.ballDepth + gapForWater;
    float distance = reach;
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
    if (own.isCovered)
    {
      ledger.addCover(patch.solid, lengthOf(now.area), 1 / distance * offset);
    }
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
    if (own.water.wetness() == 1)
    {
      // As a gap opens, the particles that cannot yet enter it read far too little pressure.
      const float area = (distance < reach ? 0.02F : 1) * lengthOf(now.area);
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
    const int other = patch.solid + touch.group - now.group;
    float pressure = water.pressureOnWall();
    if (isCovered)
    {
      // Water seeps into the gap, and so lifts a body that lies on the ground. Between two bodies
      // it must reach both: none gets under a boat's cargo.
      const float own = seepageOf(patch.solid, now.arm);
      const Vector otherArm = now.place - patches.poses[touch.group].origin;
      pressure = greater(
        pressure, touch.group < kFirstBodyGroup ? own : lesser(own, seepageOf(other, otherArm)));
    }
    pressures[first + index] = pressure;
    if (pressure > 0)
    {
      ledger.addForce(patch.solid, Ledger::kPressure, widened(-pressure * now.area), now.arm);
    }
    if (const double all = touch.depth > 0 ? ledger.total(patch.solid, Ledger::kTouches) : 0;
        all > 0)
    {
      const Vector place =
        now.place - patch.ballDepth * unitOf(now.area) - patch.ballRadius * touch.normal;
      // A light body that is squeezed against a wall cannot stop a heavy one by its own inertia. So
      // the wall takes the blow in its place.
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
  /// The pressure of the water around a body, at this offset from its centre.
  SPINDRIFT_HD float seepageOf(int solid, const Vector& arm) const
  {
    const double wetArea = ledger.total(solid, Ledger::kWetArea);
    return wetArea > 0
      ? scheme.pressureAt(arm, static_cast<float>(ledger.total(solid, Ledger::kHead) / wetArea))
      : 0;
  }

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

} // namespace spindrift::flow
