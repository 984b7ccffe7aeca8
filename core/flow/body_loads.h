// The water's load on the patches of the floating bodies.
#pragma once

#include "core/flow/loads.h"

namespace spindrift::flow
{

struct BodyPatch
{
  Reading water;
  /// The group of a solid that is so near that no particle fits between.
  int cover = kOpen;

  static constexpr int kOpen = -1;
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
    // A body that no particle is near has no shell.
    if (ledger.total(patch.solid, Ledger::kShell) == 0)
    {
      met[index] = {};
      return;
    }
    const Patches::Placed now = patches.at(first + index);
    const Vector normal = unitOf(now.area);
    BodyPatch own{ patches.readingOf(portions.totalAt(index).front.seen(), now, 1, scheme) };
    const Vector inside = now.place - patch.depth * normal;
    const float gapForWater = 3.5F * scheme.clearance;
    const float reach = patch.depth + gapForWater;
    float distance = reach;
    Vector offset{};
    int other = kFixedGroup;
    const FacetTrees& trees = patches.rooms.walls.trees;
    for (int group = 0; group < trees.groups;
         group = patches.rooms.walls.sieve.after(group, inside))
    {
      const float before = distance;
      if (group != now.group && group != kMouldGroup)
      {
        const Pose& pose = patches.poses[group];
        trees.findNearest(group, pose.moveBack(inside), distance, offset);
        offset = distance < before ? pose.turn(offset) : offset;
      }
      other = distance < before ? group : other;
    }
    own.cover = dot(offset, normal) < -0.7F * distance ? other : BodyPatch::kOpen;
    // The flanks of a sharp tip do not face the gap, but no particle pushes on the tip either.
    if (dot(offset, normal) < 0)
    {
      ledger.addCover(patch.solid, lengthOf(now.area), 1 / distance * offset);
    }
    // As a gap opens, the particles that cannot yet enter it read far too little pressure.
    const float area = (distance < reach ? 0.02F : 1) * lengthOf(now.area);
    if (const float wetness = own.water.wetness(); wetness > 0.5F)
    {
      const Ledger::Wetness part = wetness == 1 ? Ledger::kWhollyWet : Ledger::kMostlyWet;
      const float head = scheme.pressureAt(-1.0F * now.arm, wetness * own.water.pressure);
      ledger.add(patch.solid, Ledger::kWetArea, area, part);
      ledger.add(patch.solid, Ledger::kHead, area * head, part);
    }
    else if (own.cover == BodyPatch::kOpen)
    {
      ledger.add(patch.solid, Ledger::kWetArea, area, Ledger::kMostlyDry);
    }
    met[index] = own;
  }
};

/// For each patch of a floating body, after ReadBodyPatch.
struct LoadBodyPatch
{
  Patches patches;
  Scheme scheme;
  Ledger ledger;
  std::size_t first;
  const BodyPatch* met;
  float* pressures;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const Patch& patch = patches.patches[first + index];
    const Patches::Placed now = patches.at(first + index);
    const auto [water, cover] = met[index];
    float pressure = water.pressureOnWall();
    if (cover != BodyPatch::kOpen)
    {
      // Water seeps into the gap, and so lifts a body that lies on the ground. Between two bodies
      // it must reach both: none gets under a boat's cargo.
      const float own = seepageOf(patch.solid, now.arm);
      const Vector otherArm = now.place - patches.poses[cover].origin;
      pressure = greater(pressure,
        cover < kFirstBodyGroup ? own : lesser(own, seepageOf(ledger.solidOf(cover), otherArm)));
    }
    pressures[first + index] = pressure;
    if (pressure > 0)
    {
      ledger.addForce(patch.solid, Ledger::kPressure, widened(-pressure * now.area), now.arm);
    }
  }

private:
  /// The pressure of the water around a body, at this offset from its centre.
  SPINDRIFT_HD float seepageOf(int solid, const Vector& arm) const
  {
    const auto areaOf = [&](Ledger::Wetness part)
    { return ledger.total(solid, Ledger::kWetArea, part); };
    const auto pressureBy = [&](Ledger::Wetness part)
    {
      return scheme.pressureAt(
        arm, static_cast<float>(ledger.total(solid, Ledger::kHead, part) / areaOf(part)));
    };
    if (areaOf(Ledger::kWhollyWet) > 0)
    {
      return pressureBy(Ledger::kWhollyWet);
    }
    // The particles stand off a small body, so that it can be under water and nowhere wholly wet.
    const bool isSubmerged = areaOf(Ledger::kMostlyWet) > 4 * areaOf(Ledger::kMostlyDry);
    return isSubmerged ? pressureBy(Ledger::kMostlyWet) : 0;
  }
};

} // namespace spindrift::flow
