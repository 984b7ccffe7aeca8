// Turns the state into gauge values, with reductions on the device and a last step on the host.
#pragma once

#include "core/flow/motion.h"
#include "core/flow/readings.h"
#include "spindrift/dam_break_results.h"

namespace spindrift::flow
{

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
  std::int32_t unphysical = 0;
  std::int32_t lost = 0;

  SPINDRIFT_HD Totals operator+(const Totals& other) const
  {
    return { kinetic + other.kinetic, potential + other.potential,
      squaredPressure + other.squaredPressure, greater(farthest, other.farthest),
      unphysical + other.unphysical, lost + other.lost };
  }
};

struct TotalsOfParticle
{
  /// Water whose density changes by this fraction is no longer weakly compressible.
  static constexpr float kMostStrain = 0.5F;

  Scheme scheme;
  Abyss abyss;
  Slabs slabs;
  /// Negative if there are no slabs.
  int frontSlab;
  const Vector* positions;
  const Field* present;

  SPINDRIFT_HD Totals operator()(std::size_t id) const
  {
    const Vector position = positions[id];
    if (abyss.holds(position))
    {
      return { 0, 0, 0, 0, 0, 1 };
    }
    const Field field = present[id];
    const float squaredSpeed = dot(field.velocity, field.velocity);
    const double pressure = field.pressure;
    const bool physical = squaredSpeed < 4 * scheme.squaredSoundSpeed &&
      std::fabs(pressure) * scheme.densityPerPressure < kMostStrain * scheme.restDensity;
    const bool leads = frontSlab >= 0 && slabs.slabOf(position) <= frontSlab;
    return { 0.5 * squaredSpeed, -dot(scheme.gravity, position), pressure * pressure,
      leads ? slabs.distanceOf(position) : 0, physical ? 0 : 1, 0 };
  }
};

/// The slab that holds the water's leading edge, given the number of particles in each slab.
int frontSlabOf(const Slabs& slabs, const std::vector<std::uint32_t>& counts);

/// Fills in all but the time and what concerns the solids. There is a reading for each probe.
GaugeSample sampleOf(
  const Scene& scene, const Totals& totals, const std::vector<Reading>& readings);

} // namespace spindrift::flow
