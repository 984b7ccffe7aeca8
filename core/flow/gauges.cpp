#include "core/flow/gauges.h"

#include "core/flow/wetness.h"

#include <algorithm>
#include <numeric>

namespace spindrift::flow
{
namespace
{

/// Drops ahead of the main body count as the front only above this fraction of the water.
constexpr double kStrayShare = 0.02;

/// A slab is wet if it holds this fraction of one layer of particles, and at least two particles.
constexpr double kWetLayers = 0.25;

} // namespace

int frontSlabOf(const Slabs& slabs, const std::vector<std::uint32_t>& counts)
{
  const double fewest = std::max(2.0, kWetLayers * slabs.layer);
  const auto isWet = [&](std::size_t slab) { return counts[slab] >= fewest; };

  // Skips the farthest water while it is within the stray fraction, then follows the wet slabs
  // forward. A single dry slab does not split a body of water.
  const double mostStray = kStrayShare * std::accumulate(counts.begin(), counts.end(), 0.0);
  std::size_t slab = counts.size() - 1;
  for (double beyond = counts[slab]; slab > 0 && beyond <= mostStray; beyond += counts[slab])
  {
    --slab;
  }
  while (
    slab + 1 < counts.size() && (isWet(slab + 1) || (slab + 2 < counts.size() && isWet(slab + 2))))
  {
    ++slab;
  }
  return static_cast<int>(slab);
}

GaugeSample sampleOf(const Scene& scene, const Totals& totals, const std::vector<Reading>& readings)
{
  GaugeSample sample;
  sample.front = std::min(totals.farthest + scene.slabs.lead, scene.slabs.length);
  const std::vector<std::size_t>& starts = scene.columnStarts;
  for (std::size_t probe = 0; probe < starts[0]; ++probe)
  {
    sample.pressures.push_back(readings[probe].fill >= kSubmergedFill
        ? readings[probe].wetness() * readings[probe].pressure
        : 0);
  }
  for (std::size_t gauge = 0; gauge + 1 < starts.size(); ++gauge)
  {
    double wetCells = 0;
    for (std::size_t probe = starts[gauge]; probe < starts[gauge + 1]; ++probe)
    {
      wetCells += wetnessOf(readings[probe].fill);
    }
    sample.heights.push_back(wetCells * scene.probePitch);
  }
  const double mass = scene.particleMass();
  const double impedance = scene.density * scene.soundSpeed;
  sample.kineticEnergy = mass * totals.kinetic;
  sample.potentialEnergy = mass * totals.potential;
  sample.elasticEnergy = mass * totals.squaredPressure / (2 * impedance * impedance);
  sample.lostVolume = totals.lost * scene.particleVolume;
  return sample;
}

} // namespace spindrift::flow
