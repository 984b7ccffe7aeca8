// What the walls do to the water: a boundary integral over each particle's planes (Kulasegaram et
// al. 2004; Ferrand et al. 2013). With n a plane's normal, and `room`, `push` and `arm` from
// ShadowTable:
//
//   dv_i/dt += 1/room sum_planes n (2 p_i push / rho_i + arm.g)
//   dp_i/dt -= rho_i c^2 sum_planes push n.(v_i - v_wall)
//
// The forces within the fluid are divided by `room` too. A wall never pulls, since air would enter.
// Walls are left out of the artificial viscosity, or water would stick to them like syrup. Instead
// they damp the normal velocity, and drag along by the law that gives the most: that of laminar
// flow, the 1/7 power law of a smooth wall (Werner and Wengle 1991), or Manning's.
//
// A floating body gets the reaction to these forces. See body_motion.h.
#pragma once

#include "core/flow/ledger.h"
#include "core/flow/thin_walls.h"
#include "core/flow/wall_shadow.h"

namespace spindrift::flow
{

struct Friction
{
  Friction(const Scene& scene, bool packs)
    : laminar(static_cast<float>(scene.viscosity / (scene.spacing / 2)))
    , smooth(static_cast<float>(std::pow(kWallLaw, -1.75) * std::pow(laminar, 0.25)))
    , rough(static_cast<float>(scene.gravity * scene.roughness * scene.roughness))
    , shearing(static_cast<float>(1 / (3 * viscosityWithin(scene))))
    , depthPerPressure(static_cast<float>(1 / (scene.density * scene.gravity)))
    , leastDepth(static_cast<float>(scene.spacing / 2))
    , most(static_cast<float>(
        packs ? 0 : 0.2 * scene.spacing / std::max(scene.timeStep, scene.settling.timeStep)))
  {
  }

  /// The shear stress, divided by the density and the speed along the wall.
  SPINDRIFT_HD float dragAt(float speed, float pressure) const
  {
    const float root = quickRoot(speed);
    float drag = greater(laminar, smooth * root * quickRoot(root));
    if (rough > 0)
    {
      const float depth = leastDepth + depthPerPressure * greater(pressure, 0.0F);
      // Manning's law is for the mean speed U. In a steady flow, the water at the bed is slower by
      // U^2 coefficient depth / (3 viscosity), not counting the two spacings that feel the bed
      // themselves. Solved for U, that gives at most twice the speed at the bed.
      const float coefficient = rough / std::cbrt(depth);
      const float lag = coefficient * speed * shearing * greater(depth - 4 * leastDepth, 0.0F);
      const float gain = 2 / (1 + quickRoot(greater(1 - 4 * lag, 0.0F)));
      drag = greater(drag, coefficient * speed * gain * gain);
    }
    return lesser(drag, most);
  }

  /// u / u_tau = 8.3 (y u_tau / nu)^(1/7)
  static constexpr double kWallLaw = 8.3;

  float laminar;
  float smooth;
  float rough;
  float shearing;
  float depthPerPressure;
  float leastDepth;
  /// More drag would reverse the flow within a step.
  float most;
};

/// For each slot of the fluid: finds the particle's planes, and begins its rates if it has any.
template <class Points, bool HasGround>
struct WallRates
{
  /// Dividing by less room would shorten the stable time step. A particle with less gets more
  /// inertia instead.
  static constexpr float kLeastRoom = 0.4F;
  /// In units of the squared support radius. It is 1/15 in 3-D and 5/72 in 2-D.
  static constexpr float kKernelVariance = 0.068F;

  Scheme scheme;
  Friction friction;
  Walls walls;
  Ground ground;
  Creases creases;
  const ShadowTable* shadows;
  /// Planes from this distance on have no water behind them within the support.
  float reach;
  Points points;
  const Field* sortedFields;
  /// See Advance. They change no result.
  float* leeways;
  PackedPlanes* packed;
  /// 1 for a particle without planes.
  float* rooms;
  /// By slot.
  Facings* facings;
  RegionFacings regions;
  Field* rates;
  Ledger ledger;
  int solidOfFirstBody;

  SPINDRIFT_HD void operator()(std::size_t slot) const
  {
    const SortedPoint<float> point = points.load(static_cast<Slot>(slot));
    const Vector place{ point.x, point.y, point.z };
    FacetList fixed = walls.grid.listAt(place);
    fixed.count = !fixed.isKnown() && leeways[point.id] > 0 ? 0 : fixed.count;
    const std::int32_t facet = HasGround ? ground.facetNear(walls.trees, place, reach, fixed) : -1;
    const bool isOnGround = facet >= 0;
    Planes planes = isOnGround ? ground.planesAround(walls.trees, facet, place, reach)
                               : walls.planesAround(place, reach, fixed);
    if (planes.count == 0)
    {
      facings[slot] = 0;
      rooms[point.id] = 1;
      if (!fixed.isKnown())
      {
        leeways[point.id] = walls.distanceToFixed(place, 3 * reach) - 1.02F * reach;
      }
      return;
    }
    Facings own = facingsOf(planes);
    packed[point.id] = PackedPlanes::of(planes, scheme.support);
    Relief ofGround;
    float gain = 1;
    if (isOnGround)
    {
      const Footing footing = ground.footingOn(facet, planes.all[0], place, *shadows);
      packed[point.id].addCopy(planes.count, footing.plane, footing.isUnder, scheme.support);
      planes.all[0] = footing.plane;
      own |= facingsOf(planes);
      gain = footing.gain;
      ofGround = footing.reliefOf(shadows->faceOf(planes, 0), headOf(sortedFields[slot].pressure));
    }
    facings[slot] = own;
    regions.mark(place, own);
    begin(point.id, place, planes, gain, ofGround, sortedFields[slot]);
  }

private:
  SPINDRIFT_HD Head headOf(float pressure) const
  {
    // The top layer's head is more than its depth.
    const float depth =
      greater(pressure * friction.depthPerPressure - friction.leastDepth / 2, friction.leastDepth);
    return { scheme.gravity, pressure / scheme.densityAt(pressure),
      { unitOf(scheme.gravity), depth },
      lesser((depth - friction.leastDepth) * scheme.inverseSupport, 1.0F),
      kKernelVariance * scheme.support * scheme.support };
  }

  /// The ground, if there is any, has the first plane. See Footing.
  SPINDRIFT_HD void begin(PointId id, const Vector& place, const Planes& planes, float gain,
    const Relief& ofGround, const Field& own) const
  {
    const Head head = headOf(own.pressure);
    float trueRoom = 1 + ofGround.room;
    Vector force = ofGround.support;
    float approach = HasGround ? -dot(ofGround.push, own.velocity) : 0;
    for (int index = 0; index < planes.count; ++index)
    {
      const Plane& plane = planes.all[index];
      const Relief relief = planes.isFirstOfGroup(index)
        ? creases.reliefAt(place, planes, plane.group, head)
        : Relief{};
      const ShadowTable::Face face =
        shadows->faceOf(planes, index).times(HasGround && index == 0 ? gain : 1);
      const Pose& pose = walls.poses[plane.group];
      const Vector velocity = own.velocity - velocityOf(plane, walls.poses, place);
      const float across = dot(velocity, plane.normal);
      const Vector along = velocity - across * plane.normal;
      // Across the water beside a flat wall, the push integrates to 1/2.
      const float areaPerVolume = 2 * face.push;
      const float pushing = head.supportFrom(*shadows, face, plane) +
        areaPerVolume * scheme.dampingAt(-across, own.pressure, plane.group);
      // A plane on a rim turns as the particle moves. If other planes cut it unevenly, that changes
      // the room too. Without this part of the push, the water at a low step would boil.
      const Vector turning = plane.turningFor(face.along);
      const Vector ofPlane = head.supportFrom(turning) + head.swayFrom(face, plane) +
        relief.support + pushing * plane.normal -
        areaPerVolume * friction.dragAt(lengthOf(along), own.pressure) * along;
      const float share = shadows->shareBehind(planes, index) - relief.room;
      force = force + ofPlane;
      trueRoom -= share;
      approach -=
        face.push * across + dot(relief.push + turning, own.velocity - pose.velocityAt(place));
      if (plane.group >= kFirstBodyGroup)
      {
        const int solid = solidOfFirstBody + plane.group - kFirstBodyGroup;
        const Vector arm = place - pose.origin;
        ledger.addForce(solid, Ledger::kReaction, widened(-scheme.particleMass * ofPlane), arm);
        ledger.addToShell(solid, scheme.particleMass * share * lengthOf(scheme.gravity), arm);
      }
    }
    trueRoom = clamped(trueRoom, 0.0F, 1 - 0x1p-24F);
    const float room = greater(trueRoom, kLeastRoom);
    rooms[id] = room;
    rates[id] = { 1 / room * (trueRoom * scheme.gravity + force),
      scheme.densityAt(own.pressure) * scheme.squaredSoundSpeed * approach };
  }
};

} // namespace spindrift::flow
