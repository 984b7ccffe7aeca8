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
// A thin floating body counts as a wall, and gets the reaction to these forces. body_terms.h adds
// the thick ones.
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

/// What solids add to a particle's equations.
struct WallSums
{
  /// Of the kernel.
  float share = 0;
  /// For each unit of mass.
  Vector force{};
  /// The rate at which the share grows.
  float approach = 0;

  SPINDRIFT_HD WallSums operator+(const WallSums& other) const
  {
    return { share + other.share, force + other.force, approach + other.approach };
  }
};

struct WallTerms
{
  /// In units of the squared support radius. It is 1/15 in 3-D and 5/72 in 2-D.
  static constexpr float kKernelVariance = 0.068F;

  Scheme scheme;
  Friction friction;
  const ShadowTable* shadows;
  const Pose* poses;
  Ledger ledger;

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

  struct Push
  {
    /// The support and the damping.
    Vector across;
    Vector drag;
  };

  /// Of a flat face.
  SPINDRIFT_HD Push pushOf(const ShadowTable::Face& face, const Plane& plane, const Vector& place,
    const Head& head, const Field& own) const
  {
    const Vector velocity = own.velocity - velocityOf(plane, poses, place);
    const float across = dot(velocity, plane.normal);
    const Vector along = velocity - across * plane.normal;
    // Across the water beside a flat wall, the push integrates to 1/2.
    const float areaPerVolume = 2 * face.push;
    const float pushing = head.supportFrom(*shadows, face, plane) +
      areaPerVolume * scheme.dampingAt(-across, own.pressure, plane.group);
    return { pushing * plane.normal,
      -areaPerVolume * friction.dragAt(lengthOf(along), own.pressure) * along };
  }

  /// Gives a floating body the reaction to its part of a particle's sums.
  SPINDRIFT_HD void react(int group, const Vector& place, const WallSums& sums) const
  {
    const Vector arm = place - poses[group].origin;
    ledger.addForce(
      ledger.solidOf(group), Ledger::kReaction, widened(-scheme.particleMass * sums.force), arm);
    ledger.addToShell(
      ledger.solidOf(group), scheme.particleMass * sums.share * lengthOf(scheme.gravity), arm);
  }

  /// See FluidRates::finish().
  SPINDRIFT_HD Field rateOf(const WallSums& sums, const Field& own) const
  {
    return { sums.force,
      scheme.densityAt(own.pressure) * scheme.squaredSoundSpeed * sums.approach };
  }
};

/// The particles, and what is noted of those near solids.
template <class Points>
struct Shore
{
  /// Planes from this distance on have no water behind them within the support.
  float reach;
  Points points;
  const Field* sortedFields;
  PackedPlanes* packed;
  /// 1 for a particle without planes.
  float* rooms;
  /// By slot.
  Facings* facings;
  Field* rates;

  SPINDRIFT_HD void store(PointId id, float room, const Field& rate) const
  {
    rooms[id] = lesser(room, 1 - 0x1p-24F);
    rates[id] = rate;
  }
};

/// For each slot of the fluid: finds the walls' planes, and begins its rates if there are any.
template <class Points, bool HasGround>
struct WallRates
{
  WallTerms terms;
  /// These two are without the bodies that have voxels.
  Walls walls;
  Ground ground;
  Creases creases;
  Shore<Points> shore;
  RegionFacings regions;
  /// See Advance. They change no result.
  float* leeways;

  SPINDRIFT_HD void operator()(std::size_t slot) const
  {
    const SortedPoint<float> point = shore.points.load(static_cast<Slot>(slot));
    const Vector place{ point.x, point.y, point.z };
    const float reach = shore.reach;
    FacetList fixed = walls.grid.listAt(place);
    fixed.count = !fixed.isKnown() && leeways[point.id] > 0 ? 0 : fixed.count;
    const std::int32_t facet = HasGround ? ground.facetNear(walls.trees, place, reach, fixed) : -1;
    const bool isOnGround = facet >= 0;
    Planes planes = isOnGround ? ground.planesAround(walls.trees, facet, place, reach)
                               : walls.planesAround(place, reach, fixed);
    if (planes.count == 0)
    {
      shore.facings[slot] = 0;
      shore.rooms[point.id] = 1;
      if (!fixed.isKnown())
      {
        leeways[point.id] = walls.distanceToFixed(place, 3 * reach) - 1.02F * reach;
      }
      return;
    }
    const float support = terms.scheme.support;
    const Field& own = shore.sortedFields[slot];
    const Head head = terms.headOf(own.pressure);
    Facings facings = facingsOf(planes);
    shore.packed[point.id] = PackedPlanes::of(planes, support);
    WallSums sums;
    float gain = 1;
    if (isOnGround)
    {
      const Footing footing = ground.footingOn(facet, planes.all[0], place, *terms.shadows);
      shore.packed[point.id].addCopy(planes.count, footing.plane, footing.isUnder, support);
      planes.all[0] = footing.plane;
      facings |= facingsOf(planes);
      gain = footing.gain;
      const Relief relief = footing.reliefOf(terms.shadows->faceOf(planes, 0), head);
      sums = { -relief.room, relief.support, -dot(relief.push, own.velocity) };
    }
    shore.facings[slot] = facings;
    regions.mark(place, facings);
    for (int index = 0; index < planes.count; ++index)
    {
      const WallSums ofPlane = sumsOf(planes, index, index == 0 ? gain : 1, place, head, own);
      sums = sums + ofPlane;
      if (const int group = planes.all[index].group; group >= kFirstBodyGroup)
      {
        terms.react(group, place, ofPlane);
      }
    }
    shore.store(point.id, 1 - sums.share, terms.rateOf(sums, own));
  }

private:
  /// For `gain`, see Footing.
  SPINDRIFT_HD WallSums sumsOf(const Planes& planes, int index, float gain, const Vector& place,
    const Head& head, const Field& own) const
  {
    const Plane& plane = planes.all[index];
    const Relief relief =
      planes.isFirstOfGroup(index) ? creases.reliefAt(place, planes, plane.group, head) : Relief{};
    const ShadowTable::Face face = terms.shadows->faceOf(planes, index).times(gain);
    // A plane on a rim turns as the particle moves. If other planes cut it unevenly, that changes
    // the room too. Without this part of the push, the water at a low step would boil.
    const Vector turning = plane.turningFor(face.along);
    const auto [across, drag] = terms.pushOf(face, plane, place, head, own);
    return { terms.shadows->shareBehind(planes, index) - relief.room,
      head.supportFrom(turning) + head.swayFrom(face, plane) + relief.support + across + drag,
      -dot(face.push * plane.normal + relief.push + turning,
        own.velocity - walls.poses[plane.group].velocityAt(place)) };
  }
};

} // namespace spindrift::flow
