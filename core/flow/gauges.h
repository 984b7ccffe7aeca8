// Turns the state into gauge values, with reductions on the device and a last step on the host.
#pragma once

#include "core/flow/layout.h"
#include "core/flow/motion.h"
#include "spindrift/dam_break_results.h"

namespace spindrift::flow
{

/// Cuts the tank into slabs along x, counted from the wall behind the water.
struct Slabs
{
  explicit Slabs(const DamBreakSetup& setup);

  SPINDRIFT_HD double distanceOf(const Vector& position) const
  {
    return std::fabs(position[0] - backWall);
  }

  SPINDRIFT_HD int slabOf(const Vector& position) const
  {
    return static_cast<int>(lesser(distanceOf(position) * slabsPerLength, count - 1.0));
  }

  double backWall;
  double slabsPerLength;
  int count;
};

struct SlabOfParticle
{
  Slabs slabs;
  const Vector* positions;

  SPINDRIFT_HD int operator()(std::size_t id) const { return slabs.slabOf(positions[id]); }
};

/// Energies are per unit mass.
struct Totals
{
  double kinetic = 0;
  double potential = 0;
  double squaredPressure = 0;
  /// The largest distance from the back wall, among the particles up to the front's slab.
  double farthest = 0;
  std::int64_t unphysical = 0;

  SPINDRIFT_HD Totals operator+(const Totals& other) const
  {
    return { kinetic + other.kinetic, potential + other.potential,
      squaredPressure + other.squaredPressure, greater(farthest, other.farthest),
      unphysical + other.unphysical };
  }
};

struct TotalsOfParticle
{
  /// Water whose density changes by this fraction is no longer weakly compressible.
  static constexpr float kMostStrain = 0.5F;

  Scheme scheme;
  Slabs slabs;
  int frontSlab;
  const Vector* positions;
  PresentField present;

  SPINDRIFT_HD Totals operator()(std::size_t id) const
  {
    const Field field = present(id);
    const Vector position = positions[id];
    const float squaredSpeed = dot(field.velocity, field.velocity);
    const double pressure = field.pressure;
    const bool physical = squaredSpeed < 4 * scheme.squaredSoundSpeed &&
      std::fabs(pressure) * scheme.densityPerPressure < kMostStrain * kWaterDensity;
    return { 0.5 * squaredSpeed, -dot(scheme.gravity, position), pressure * pressure,
      slabs.slabOf(position) <= frontSlab ? slabs.distanceOf(position) : 0, physical ? 0 : 1 };
  }
};

class Gauges
{
public:
  /// `wallShares` has ReadWalls' result for each probe.
  Gauges(DamBreakSetup setup, std::vector<std::size_t> columnStarts, std::vector<float> wallShares);

  /// The slab that holds the water's leading edge, given the number of particles in each slab.
  int frontSlab(const std::vector<std::uint32_t>& counts) const;

  /// Fills in everything but the time. `readings` has ReadFluid's result for each probe.
  GaugeSample sample(const Totals& totals, const std::vector<Reading>& readings) const;

private:
  /// The fraction of a probe's kernel that water fills, not counting the volume of the walls.
  double fillAt(std::size_t probe, const std::vector<Reading>& readings) const;

  DamBreakSetup setup_;
  Position pitch_;
  std::vector<std::size_t> columnStarts_;
  std::vector<float> wallShares_;
};

} // namespace spindrift::flow
