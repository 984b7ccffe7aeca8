// Weakly compressible SPH, as operations of the traversal. With r = x_i - x_j, v = v_i - v_j,
// V = m / rho and grad W = -F r for the Wendland C2 kernel:
//
//   p        = c^2 (rho - rho0)
//   dv_i/dt  = g + 1/rho_i sum_j V_j F (p_i + p_j - alpha h c rho0 v.r / (r^2 + eta^2)) r
//   dp_i/dt  = -rho_i c^2 sum_j V_j F v.r + 2 delta h c sum_j V_j F (p_j - p_i + rho0 g.r)
//
// The viscosity is that of Marrone et al. (2011). The diffusion leaves out the hydrostatic part
// (Fourtakas et al. 2019). Walls are fixed particles whose pressure is extrapolated from the fluid
// (Adami, Hu and Adams 2012). They are left out of the viscosity and the diffusion, since water
// would otherwise stick to them like syrup. Instead a wall damps the normal velocity, and applies a
// tangential drag by the 1/7 power law (Werner and Wengle 1991).
#pragma once

#include "core/search/query.h"
#include "spindrift/dam_break_setup.h"
#include "spindrift/kernels.h"

namespace spindrift::flow
{

constexpr double kViscosity = 0.02;
constexpr double kDiffusion = 0.1;

/// The kinematic viscosity of water, in m^2/s.
constexpr double kKinematicViscosity = 1e-6;
/// u / u_tau = 8.3 (y u_tau / nu)^(1/7)
constexpr double kWallLaw = 8.3;

using Vector = std::array<float, 3>;

SPINDRIFT_HD float dot(const Vector& a, const Vector& b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

SPINDRIFT_HD Vector plus(const Vector& a, const Vector& b)
{
  return { a[0] + b[0], a[1] + b[1], a[2] + b[2] };
}

/// a + scale * b
SPINDRIFT_HD Vector addScaled(const Vector& a, float scale, const Vector& b)
{
  return { a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2] };
}

/// A fluid particle's velocity and pressure, or their rates of change. The pressure is stored
/// instead of the density, whose small changes a float would lose.
struct alignas(16) Field
{
  Vector velocity;
  float pressure;

  SPINDRIFT_HD Field after(float time, const Field& rate) const
  {
    return { addScaled(velocity, time, rate.velocity), pressure + time * rate.pressure };
  }
};

struct Scheme
{
  Scheme(const DamBreakSetup& setup, double particleMass)
  {
    const double support = setup.supportRadius();
    const double h = setup.smoothingLength();
    const double c = setup.soundSpeed;
    const double peak =
      kernelNormalization(Kernel::WendlandC2, setup.dimension) / std::pow(support, setup.dimension);
    gravity[setup.up()] = static_cast<float>(-kGravity);
    inverseSupport = static_cast<float>(1 / support);
    shareScale = static_cast<float>(particleMass * peak);
    slopeScale = static_cast<float>(20 * particleMass * peak / (support * support));
    squaredSoundSpeed = static_cast<float>(c * c);
    densityPerPressure = static_cast<float>(1 / (c * c));
    viscosity = static_cast<float>(kViscosity * h * c * kWaterDensity);
    softening = static_cast<float>(0.01 * h * h);
    diffusion = static_cast<float>(2 * kDiffusion * h * c);
    wallDamping = static_cast<float>(kViscosity * c);
    wallDrag = static_cast<float>(
      std::pow(kWallLaw, -1.75) * std::pow(kKinematicViscosity / (setup.spacing / 2), 0.25));
    surfacePressure = static_cast<float>(kWaterDensity * kGravity * support);
  }

  SPINDRIFT_HD float densityAt(float pressure) const
  {
    return static_cast<float>(kWaterDensity) + densityPerPressure * pressure;
  }

  /// 1 - r / H
  SPINDRIFT_HD float nearnessOf(const Neighbor<float>& neighbor) const
  {
    return 1 - quickRoot(neighbor.squaredDistance) * inverseSupport;
  }

  /// `value` within the support, and 0 beyond it, where only the CPU looks (see FadesOut).
  SPINDRIFT_HD float inSupport([[maybe_unused]] const Neighbor<float>& neighbor, float value) const
  {
#ifdef __CUDA_ARCH__
    return value;
#else
    return nearnessOf(neighbor) > 0 ? value : 0;
#endif
  }

  /// V W, for a neighbor that has the mass of a fluid particle.
  SPINDRIFT_HD float shareOf(const Neighbor<float>& neighbor, float pressure) const
  {
    return shareScale * quickInverse(densityAt(pressure)) *
      inSupport(
        neighbor, kernelShape<Kernel::WendlandC2>(neighbor.squaredDistance, inverseSupport));
  }

  /// V F / slopeScale, for a neighbor that has the mass of a fluid particle.
  SPINDRIFT_HD float slopeOf(const Neighbor<float>& neighbor, float pressure) const
  {
    return quickInverse(densityAt(pressure)) * inSupport(neighbor, power<3>(nearnessOf(neighbor)));
  }

  /// The neighbor's pressure, extrapolated hydrostatically to the query's position.
  SPINDRIFT_HD float pressureAtQuery(const Neighbor<float>& neighbor, float pressure) const
  {
    return pressure + static_cast<float>(kWaterDensity) * dot(gravity, neighbor.offset);
  }

  Vector gravity{};
  float inverseSupport;
  float shareScale;
  float slopeScale;
  float squaredSoundSpeed;
  float densityPerPressure;
  float viscosity;
  float softening;
  float diffusion;
  float wallDamping;
  /// The wall shear stress divided by rho0, for a speed of 1 m/s half a spacing from the wall.
  float wallDrag;
  /// The hydrostatic pressure one support radius below the surface.
  float surfacePressure;
};

/// The fluid as seen from a fixed point.
struct alignas(8) Reading
{
  /// The fraction of the kernel that water fills.
  float share;
  /// 0 where there is no water.
  float pressure;
};

/// Queries: fixed points, from `firstId` on. Sources: the fluid.
struct ReadFluid
{
  using HasManyNeighbors = void;
  using FadesOut = void;
  using Terms = std::array<float, 2>;
  static constexpr Reads kReads = Reads::Offset;

  Scheme scheme;
  const Field* sortedFields;
  PointId firstId;
  Reading* readings;

  SPINDRIFT_HD static Reading begin(PointId /*query*/) { return {}; }

  SPINDRIFT_HD float load(Slot source) const { return sortedFields[source].pressure; }

  SPINDRIFT_HD Terms termsOf(
    const Reading& /*sum*/, const Neighbor<float>& neighbor, float pressure) const
  {
    const float share = scheme.shareOf(neighbor, pressure);
    return { share, share * scheme.pressureAtQuery(neighbor, pressure) };
  }

  SPINDRIFT_HD static void addTerms(Reading& sum, const Terms& terms, PointId /*neighbors*/)
  {
    sum = { sum.share + terms[0], sum.pressure + terms[1] };
  }

  SPINDRIFT_HD static void fold(Reading& /*sum*/) {}

  SPINDRIFT_HD void finish(const Reading& sum, PointId query) const
  {
    readings[query - firstId] = { sum.share, sum.share > 0 ? sum.pressure / sum.share : 0 };
  }
};

/// The wall particles, whose ids follow the fluid's.
struct Walls
{
  PointId firstId;
  /// In units of a fluid particle's mass.
  const float* masses;
  const Reading* readings;
};

struct alignas(8) WallParticle
{
  float mass;
  float pressure;
};

/// Queries: fixed points, from `firstId` on. Sources: the walls. Computes the fraction of the
/// kernel that the walls fill.
struct ReadWalls
{
  Scheme scheme;
  Walls walls;
  PointId firstId;
  float* shares;

  SPINDRIFT_HD static float begin(PointId /*query*/) { return 0; }

  SPINDRIFT_HD void add(float& sum, const Neighbor<float>& neighbor) const
  {
    sum += walls.masses[neighbor.id - walls.firstId] * scheme.shareOf(neighbor, 0);
  }

  SPINDRIFT_HD static void fold(float& /*sum*/) {}

  SPINDRIFT_HD void finish(float sum, PointId query) const { shares[query - firstId] = sum; }
};

/// The sums of the equations for one fluid particle, without their constant factors.
struct RateSums
{
  Field own;
  Vector force;
  float expansion;
  float diffusion;

  SPINDRIFT_HD Field addedTo(const Field& rate, const Scheme& scheme) const
  {
    const float density = scheme.densityAt(own.pressure);
    return { addScaled(rate.velocity, scheme.slopeScale / density, force),
      rate.pressure +
        scheme.slopeScale *
          (scheme.diffusion * diffusion - density * scheme.squaredSoundSpeed * expansion) };
  }
};

/// Queries: the fluid. Sources: the walls. Starts the rates, gravity included.
struct WallRates
{
  using HasManyNeighbors = void;
  using FadesOut = void;
  using Terms = std::array<float, 6>;
  static constexpr Reads kReads = Reads::Offset;

  struct State
  {
    Field own;
    Vector force;
    /// The sum of V F r, which points away from the walls.
    Vector away;
  };

  Scheme scheme;
  const Field* fields;
  const WallParticle* sortedWalls;
  Field* rates;

  SPINDRIFT_HD State begin(PointId query) const { return { fields[query], {}, {} }; }

  SPINDRIFT_HD const WallParticle& load(Slot source) const { return sortedWalls[source]; }

  SPINDRIFT_HD Terms termsOf(
    const State& state, const Neighbor<float>& neighbor, const WallParticle& wall) const
  {
    const float slope = wall.mass * scheme.slopeOf(neighbor, greater(wall.pressure, 0.0F));
    // A wall particle without pressure lies above the surface, where no water would push back
    // either. So it does not react to the small pressure that water has near the surface.
    const float unanswered = lesser(greater(state.own.pressure, 0.0F), scheme.surfacePressure);
    const float push = state.own.pressure + (wall.pressure > 0 ? wall.pressure : -unanswered);
    const Vector& r = neighbor.offset;
    const float force = slope * push;
    return { force * r[0], force * r[1], force * r[2], slope * r[0], slope * r[1], slope * r[2] };
  }

  SPINDRIFT_HD static void addTerms(State& state, const Terms& terms, PointId /*neighbors*/)
  {
    state.force = plus(state.force, { terms[0], terms[1], terms[2] });
    state.away = plus(state.away, { terms[3], terms[4], terms[5] });
  }

  SPINDRIFT_HD static void fold(State& /*state*/) {}

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    const RateSums sums{ state.own, state.force, dot(state.own.velocity, state.away), 0 };
    const Vector away = addScaled({}, scheme.slopeScale, state.away);
    rates[query] =
      sums.addedTo({ withFriction(scheme.gravity, state.own.velocity, away), 0 }, scheme);
  }

private:
  SPINDRIFT_HD Vector withFriction(
    const Vector& acceleration, const Vector& velocity, const Vector& away) const
  {
    const float squaredLength = dot(away, away);
    if (squaredLength < std::numeric_limits<float>::min())
    {
      return acceleration;
    }
    const float length = quickRoot(squaredLength);
    const Vector normal = addScaled({}, 1 / length, away);
    const float across = dot(velocity, normal);
    const Vector along = addScaled(velocity, -across, normal);
    const float rootOfSpeed = quickRoot(quickRoot(dot(along, along)));
    // Across the water beside a flat wall, `length` integrates to 1/2, hence the factor of 2.
    const float areaPerVolume = 2 * length;
    return addScaled(addScaled(acceleration, -areaPerVolume * scheme.wallDamping * across, normal),
      -areaPerVolume * scheme.wallDrag * rootOfSpeed * quickRoot(rootOfSpeed), along);
  }
};

/// Queries and sources: the fluid. Completes the rates.
struct FluidRates
{
  using HasManyNeighbors = void;
  using FadesOut = void;
  using Terms = std::array<float, 5>;
  static constexpr Reads kReads = Reads::Offset;

  Scheme scheme;
  const Field* fields;
  const Field* sortedFields;
  Field* rates;

  SPINDRIFT_HD RateSums begin(PointId query) const { return { fields[query], {}, 0, 0 }; }

  SPINDRIFT_HD const Field& load(Slot source) const { return sortedFields[source]; }

  SPINDRIFT_HD Terms termsOf(
    const RateSums& sums, const Neighbor<float>& neighbor, const Field& other) const
  {
    const float slope = scheme.slopeOf(neighbor, other.pressure);
    const float parting = dot(addScaled(sums.own.velocity, -1, other.velocity), neighbor.offset);
    const float viscous =
      scheme.viscosity * parting * quickInverse(neighbor.squaredDistance + scheme.softening);
    const Vector& r = neighbor.offset;
    const float force = slope * (sums.own.pressure + other.pressure - viscous);
    return { force * r[0], force * r[1], force * r[2], slope * parting,
      slope * (scheme.pressureAtQuery(neighbor, other.pressure) - sums.own.pressure) };
  }

  SPINDRIFT_HD static void addTerms(RateSums& sums, const Terms& terms, PointId /*neighbors*/)
  {
    sums.force = plus(sums.force, { terms[0], terms[1], terms[2] });
    sums.expansion += terms[3];
    sums.diffusion += terms[4];
  }

  SPINDRIFT_HD static void fold(RateSums& /*sums*/) {}

  SPINDRIFT_HD void finish(const RateSums& sums, PointId query) const
  {
    rates[query] = sums.addedTo(rates[query], scheme);
  }
};

} // namespace spindrift::flow
