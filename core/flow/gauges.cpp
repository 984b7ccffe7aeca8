#include "core/flow/gauges.h"

#include "core/flow/wetness.h"

#include <algorithm>
#include <numeric>

namespace spindrift::flow
{
namespace
{

constexpr double kMostSlabs = 4096;

/// Drops ahead of the main body count as the front only above this fraction of the water.
constexpr double kStrayShare = 0.02;

/// A slab is wet if it holds this fraction of one layer of particles, and at least two particles.
constexpr double kWetLayers = 0.25;

} // namespace

Slabs::Slabs(const DamBreakSetup& setup)
  : backWall(setup.water[0] == 0 ? 0 : setup.tank[1])
  , count(static_cast<int>(std::clamp(setup.tank[1] / setup.supportRadius(), 1.0, kMostSlabs)))
{
  slabsPerLength = count / setup.tank[1];
}

Gauges::Gauges(
  DamBreakSetup setup, std::vector<std::size_t> columnStarts, std::vector<float> wallShares)
  : setup_(std::move(setup))
  , pitch_(pitchOf(setup_))
  , columnStarts_(std::move(columnStarts))
  , wallShares_(std::move(wallShares))
{
}

int Gauges::frontSlab(const std::vector<std::uint32_t>& counts) const
{
  const double rows = setup_.dimension == 3 ? setup_.water[3] / pitch_[1] : 1;
  const double layer = rows * setup_.tank[1] / pitch_[0] / static_cast<double>(counts.size());
  const double fewest = std::max(2.0, kWetLayers * layer);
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

double Gauges::fillAt(std::size_t probe, const std::vector<Reading>& readings) const
{
  // In a crevice the walls leave almost no room, so the divisor needs a lower limit.
  constexpr double leastRoom = 1.0 / 16;
  return readings[probe].share / std::max(1.0 - wallShares_[probe], leastRoom);
}

GaugeSample Gauges::sample(const Totals& totals, const std::vector<Reading>& readings) const
{
  GaugeSample sample;
  sample.front = std::min(totals.farthest + pitch_[0] / 2, setup_.tank[1]);
  for (std::size_t probe = 0; probe < setup_.pressureGauges.size(); ++probe)
  {
    sample.pressures.push_back(
      fillAt(probe, readings) >= kSubmergedFill ? readings[probe].pressure : 0);
  }
  for (std::size_t gauge = 0; gauge < setup_.heightGauges.size(); ++gauge)
  {
    double wetCells = 0;
    for (std::size_t probe = columnStarts_[gauge]; probe < columnStarts_[gauge + 1]; ++probe)
    {
      wetCells += wetnessOf(fillAt(probe, readings));
    }
    sample.heights.push_back(wetCells * pitch_[setup_.up()]);
  }
  const double mass = particleMassOf(setup_);
  const double impedance = kWaterDensity * setup_.soundSpeed;
  sample.kineticEnergy = mass * totals.kinetic;
  sample.potentialEnergy = mass * totals.potential;
  sample.elasticEnergy = mass * totals.squaredPressure / (2 * impedance * impedance);
  return sample;
}

} // namespace spindrift::flow
