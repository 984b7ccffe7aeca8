// Weakly compressible SPH, as an operation of the traversal. With r = x_i - x_j, v = v_i - v_j,
// V = m / rho and grad W = -F r for the Wendland C2 kernel:
//
//   p        = c^2 (rho - rho0)
//   dv_i/dt  = g + 1/rho_i sum_j V_j F (p_i + p_j - alpha h c rho0 v.r / (r^2 + eta^2)) r
//   dp_i/dt  = -rho_i c^2 sum_j V_j F v.r + 2 delta h c sum_j V_j F (p_j - p_i + rho0 g.r)
//
// The viscosity is that of Marrone et al. (2011). The diffusion leaves out the hydrostatic part
// (Fourtakas et al. 2019). wall_terms.h adds the walls, and thin_walls.h takes back the pairs that
// a wall parts.
#pragma once

#include "core/flow/scene.h"
#include "core/search/query.h"
#include "spindrift/kernels.h"

namespace spindrift::flow
{

constexpr double kViscosity = 0.0085;
constexpr double kDiffusion = 0.1;
/// In units of the speed of sound. The second acts only up to a creeping speed, which is in units
/// of sqrt(g spacing). It keeps still water still, and would rob a splash of its height.
constexpr double kWallDamping = 0.015;
constexpr double kCreepDamping = 0.1;
constexpr double kCreep = 0.05;
/// That damping would also stop a floating body's roll. So at a body it fades out between this head
/// and twice this, in spacings. The top layers need it, or they would shake a light body.
constexpr double kCreepHead = 2;
/// In spacings of head. See Advance.
constexpr double kSuctionAtWalls = 2;
constexpr double kSuctionElsewhere = 20;
/// While the water packs, its stiffness is this share of what its time step would allow.
constexpr double kPackingStiffness = 0.4;

/// The kinematic viscosity between particles.
inline double viscosityWithin(const Scene& scene)
{
  const double artificial =
    kViscosity * scene.supportRadius / 2 * scene.soundSpeed / (2 * (scene.dimension + 2));
  return scene.viscosity + std::max(artificial, scene.eddyViscosity);
}

/// A fluid particle's velocity and pressure, or their rates of change. The pressure is stored
/// instead of the density, whose small changes a float would lose.
struct alignas(16) Field
{
  Vector velocity;
  float pressure;

  SPINDRIFT_HD Field after(float time, const Field& rate) const
  {
    return { velocity + time * rate.velocity, pressure + time * rate.pressure };
  }
};

struct Scheme
{
  Scheme(const Scene& scene, bool packs)
  {
    const double h = scene.supportRadius / 2;
    const double c = packs ? scene.settling.packingSpeed : scene.soundSpeed;
    const double peak = scene.particleMass() * scene.kernelPeak();
    gravity[scene.up()] = static_cast<float>(-scene.gravity);
    restDensity = static_cast<float>(scene.density);
    weight = restDensity * gravity;
    carried = packs ? weight : Vector{};
    support = static_cast<float>(scene.supportRadius);
    inverseSupport = 1 / support;
    shareScale = static_cast<float>(peak);
    slopeScale = static_cast<float>(20 * peak / (4 * h * h));
    squaredSoundSpeed = static_cast<float>(c * c * (packs ? kPackingStiffness : 1));
    densityPerPressure = static_cast<float>(1 / (scene.soundSpeed * scene.soundSpeed));
    viscosity = static_cast<float>(scene.density *
      (packs ? kViscosity * h * c : 2 * (scene.dimension + 2) * viscosityWithin(scene)));
    softening = static_cast<float>(0.01 * h * h);
    diffusion = static_cast<float>(2 * kDiffusion * h * c);
    clearance = static_cast<float>(scene.clearance);
    wallDamping = static_cast<float>(packs ? 0 : kWallDamping * c);
    creepDamping = static_cast<float>(packs ? 0 : kCreepDamping * c);
    particleMass = static_cast<float>(scene.particleMass());
    creepHeadsPerPressure =
      static_cast<float>(1 / (kCreepHead * scene.spacing * scene.density * scene.gravity));
    creep = static_cast<float>(kCreep * std::sqrt(scene.gravity * scene.spacing));
  }

  /// What a wall adds to its pressure, over the density, against water that approaches this fast.
  SPINDRIFT_HD float dampingAt(float approach, float pressure, int group) const
  {
    const float part =
      group < kFirstBodyGroup ? 1 : clamped(2 - creepHeadsPerPressure * pressure, 0.0F, 1.0F);
    return wallDamping * approach + part * creepDamping * clamped(approach, -creep, creep);
  }

  SPINDRIFT_HD float densityAt(float pressure) const
  {
    return restDensity + densityPerPressure * pressure;
  }

  /// V W, within the support.
  SPINDRIFT_HD float shareOf(float squaredDistance, float pressure) const
  {
    return shareScale * quickInverse(densityAt(pressure)) *
      kernelShape<Kernel::WendlandC2>(squaredDistance, inverseSupport);
  }

  /// V F / slopeScale
  SPINDRIFT_HD float slopeOf(float squaredDistance, float pressure) const
  {
    const float nearness = cutAtZero(1 - quickRoot(squaredDistance) * inverseSupport);
    return quickInverse(densityAt(pressure)) * power<3>(nearness);
  }

  /// A pressure, extrapolated hydrostatically by an offset.
  SPINDRIFT_HD float pressureAt(const Vector& offset, float pressure) const
  {
    return pressure + dot(weight, offset);
  }

  Vector gravity{};
  /// Of a unit of volume.
  Vector weight;
  /// Soft water keeps its hydrostatic pressure by this gain for each unit of its way.
  Vector carried;
  float restDensity;
  float support;
  float inverseSupport;
  float shareScale;
  float slopeScale;
  float squaredSoundSpeed;
  float densityPerPressure;
  float viscosity;
  float softening;
  float diffusion;
  float clearance;
  float wallDamping;
  float creepDamping;
  float creep;
  float creepHeadsPerPressure;
  float particleMass;
};

/// Queries and sources: the fluid. Completes the rates that WallRates and BodyRates have begun.
struct FluidRates
{
  using FadesOut = void;
  using Terms = std::array<float, 5>;
  static constexpr Reads kReads = Reads::Offset;

  /// The sums of the equations, without their constant factors.
  struct Sums
  {
    Field own;
    Vector force;
    float expansion;
    float diffusion;
  };

  Scheme scheme;
  const Field* fields;
  const Field* sortedFields;
  /// The fraction of each particle's kernel that is in front of its planes. 1 if it has none.
  const float* rooms;
  Field* rates;

  /// Dividing by less room would shorten the stable time step.
  SPINDRIFT_HD static float inertiaOf(float room) { return greater(room, 0.4F); }

  SPINDRIFT_HD Sums begin(PointId query) const { return { fields[query], {}, 0, 0 }; }

  SPINDRIFT_HD const Field& load(Slot source) const { return sortedFields[source]; }

  SPINDRIFT_HD Terms termsOf(
    const Sums& sums, const Neighbor<float>& neighbor, const Field& other) const
  {
    const Vector& r = neighbor.offset;
    const float slope = scheme.slopeOf(neighbor.squaredDistance, other.pressure);
    const float parting = dot(sums.own.velocity - other.velocity, r);
    const float viscous =
      scheme.viscosity * parting * quickInverse(neighbor.squaredDistance + scheme.softening);
    const float force = slope * (sums.own.pressure + other.pressure - viscous);
    return { force * r[0], force * r[1], force * r[2], slope * parting,
      slope * (scheme.pressureAt(r, other.pressure) - sums.own.pressure) };
  }

  SPINDRIFT_HD static void addTerms(Sums& sums, const Terms& terms, PointId /*neighbors*/)
  {
    sums.force = sums.force + Vector{ terms[0], terms[1], terms[2] };
    sums.expansion += terms[3];
    sums.diffusion += terms[4];
  }

  SPINDRIFT_HD static void fold(Sums& /*sums*/) {}

  SPINDRIFT_HD Field added(const Field& rate, const Sums& sums, float room) const
  {
    const float density = scheme.densityAt(sums.own.pressure);
    return { rate.velocity + scheme.slopeScale / (density * inertiaOf(room)) * sums.force,
      rate.pressure +
        scheme.slopeScale *
          (scheme.diffusion * sums.diffusion -
            density * scheme.squaredSoundSpeed * sums.expansion) };
  }

  SPINDRIFT_HD void finish(const Sums& sums, PointId query) const
  {
    const float room = rooms[query];
    Field begun{ scheme.gravity, 0 };
    if (room < 1)
    {
      const auto [force, pressure] = rates[query];
      begun = { 1 / inertiaOf(room) * (greater(room, 0.0F) * scheme.gravity + force), pressure };
    }
    begun.pressure += dot(scheme.carried, sums.own.velocity);
    rates[query] = added(begun, sums, room);
  }
};

} // namespace spindrift::flow
