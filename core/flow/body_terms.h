// What the floating bodies that have voxels do to the water.
//
// No body overlaps another solid, so each adds its own terms to those of wall_terms.h. With planes
// that cut each other, the water would boil wherever the edges of two solids come near.
#pragma once

#include "core/flow/wall_terms.h"

namespace spindrift::flow
{

/// For each slot of the fluid, after WallRates.
template <class Points>
struct BodyRates
{
  WallTerms terms;
  Walls walls;
  Voxels voxels;
  Shore<Points> shore;

  SPINDRIFT_HD void operator()(std::size_t slot) const
  {
    const SortedPoint<float> point = shore.points.load(static_cast<Slot>(slot));
    const Vector place{ point.x, point.y, point.z };
    for (int group = walls.sieve.after(kFirstBodyGroup - 1, place); group < walls.trees.groups;
         group = walls.sieve.after(group, place))
    {
      if (voxels.fill(group) && addPlanes(group, slot, point.id, place))
      {
        addTerms(group, point.id, place, shore.sortedFields[slot]);
      }
    }
  }

private:
  /// They serve only the guard and the readings. Returns whether there are any.
  SPINDRIFT_HD bool addPlanes(int group, std::size_t slot, PointId id, const Vector& place) const
  {
    const Planes planes = walls.planesOf(group, place, shore.reach);
    if (planes.count > 0 && shore.facings[slot] == 0)
    {
      shore.packed[id] = PackedPlanes::of({}, voxels.support);
      shore.facings[slot] = kFacesVoxels;
      shore.store(id, 1, {});
    }
    for (int index = 0; index < planes.count; ++index)
    {
      shore.packed[id].insertOfVoxels(planes.all[index], voxels.support);
    }
    return planes.count > 0;
  }

  /// The voxels act as one face, and what a flat face would not do is added to that.
  SPINDRIFT_HD void addTerms(int group, PointId id, const Vector& place, const Field& own) const
  {
    const Pose& pose = walls.poses[group];
    const Vector& gravity = terms.scheme.gravity;
    const VoxelSums near = voxels.sumsAt(group, pose.moveBack(place), pose.turnBack(gravity));
    const float push = lengthOf(near.push);
    if (!(push > 0 && near.share > 0))
    {
      return;
    }
    const Vector toMiddle = pose.turn(-1 / near.share * near.moment);
    const float seen = visibilityOf(toMiddle, place, shore.packed[id]);
    const Plane plane{ pose.turn(1 / push * near.push),
      greater(lengthOf(toMiddle) - depthOfShadow(), 0.0F), group };
    const Vector ofDepth = near.share * gravity - pose.turn(near.spread);
    const float ofFace = dot(ofDepth, plane.normal);
    const ShadowTable::Face face{ push, ofFace / dot(gravity, gravity) * gravity, {} };
    const auto [across, drag] = terms.pushOf(face, plane, place, terms.headOf(own.pressure), own);
    const WallSums sums{ seen * near.share,
      seen * (across + drag + ofDepth - ofFace * plane.normal),
      -seen * push * dot(plane.normal, own.velocity - pose.velocityAt(place)) };
    shore.store(
      id, shore.rooms[id] - sums.share, shore.rates[id].after(1, terms.rateOf(sums, own)));
    terms.react(group, place, sums);
    terms.ledger.addForce(terms.ledger.solidOf(group), Ledger::kDrag,
      widened(-seen * terms.scheme.particleMass * drag), place - pose.origin);
  }

  SPINDRIFT_HD float depthOfShadow() const { return kShadowDepth * voxels.support; }

  /// From 1 to 0, as the point at `offset` gets squarely behind a wall. A body that is only around
  /// a corner counts in full, as water there does.
  SPINDRIFT_HD float visibilityOf(
    const Vector& offset, const Vector& place, const PackedPlanes& packed) const
  {
    const float width = depthOfShadow();
    float seen = 1;
    for (int index = 0; packed.has(index); ++index)
    {
      const Plane plane = packed.at(index, voxels.support);
      if (const float depth = -plane.heightAt(offset); depth > 0 && packed.parts(index))
      {
        const Vector foot =
          walls.poses[plane.group].moveBack(place + offset + depth * plane.normal);
        const float beside = walls.trees.distanceFrom(plane.group, foot, width);
        seen = lesser(seen, greater(1 - 2 * depth / width, 2 * beside / width - 1));
      }
    }
    return greater(seen, 0.0F);
  }
};

} // namespace spindrift::flow
