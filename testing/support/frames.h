// A dam break's frames in host memory, and what the tests and the validation measure on them.
#pragma once

#include <spindrift/spindrift.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace spindrift::test
{

inline DamBreakParameters caseAt(DamBreakCase testCase, double spacing, double endTime = 0)
{
  DamBreakParameters parameters;
  parameters.testCase = testCase;
  parameters.spacing = spacing;
  parameters.endTime = endTime;
  return parameters;
}

/// Water 0.3 m deep over the whole of a square floor, for five seconds.
inline DamBreakParameters waterAtRest(int dimension, double side, double spacing)
{
  DamBreakParameters parameters = caseAt(DamBreakCase::Custom, spacing, 5);
  parameters.dimension = dimension;
  parameters.frameInterval = 0.02;
  parameters.tankSize = parameters.waterSize = { side, side, side };
  parameters.tankSize[dimension - 1] = 0.5;
  parameters.waterSize[dimension - 1] = 0.3;
  return parameters;
}

struct Frame
{
  Frame(DamBreak& damBreak, std::int64_t index)
    : setup(damBreak.plan().setup)
    , positions(3 * damBreak.plan().particles)
    , velocities(positions.size())
    , densities(damBreak.plan().particles)
    , pressures(densities.size())
  {
    damBreak.frame(index,
      { hostSpan(positions), hostSpan(velocities), hostSpan(densities), hostSpan(pressures) });
  }

  std::size_t size() const { return densities.size(); }

  bool hasBytesOf(const Frame& other) const
  {
    const auto same = [](const std::vector<float>& a, const std::vector<float>& b)
    { return a.size() == b.size() && std::memcmp(a.data(), b.data(), 4 * a.size()) == 0; };
    return same(positions, other.positions) && same(velocities, other.velocities) &&
      same(densities, other.densities) && same(pressures, other.pressures);
  }

  /// The number of particles that are beyond the floor or a wall, are inside an obstacle, or have a
  /// value that is not finite.
  std::size_t lostParticles() const
  {
    Box room = setup.tank;
    room[2 * setup.up() + 1] = kInfinity;
    std::size_t lost = 0;
    for (std::size_t id = 0; id < size(); ++id)
    {
      const auto holds = [&](const Box& box)
      {
        const float* at = &positions[3 * id];
        return box[0] < at[0] && at[0] < box[1] && box[2] < at[1] && at[1] < box[3] &&
          box[4] < at[2] && at[2] < box[5];
      };
      const bool sound = holds(room) &&
        std::isfinite(speedOf(id) + densities[id] + pressures[id]) &&
        std::none_of(setup.obstacles.begin(), setup.obstacles.end(), holds);
      lost += sound ? 0 : 1;
    }
    return lost;
  }

  double speedOf(std::size_t id) const
  {
    return std::hypot(velocities[3 * id], velocities[3 * id + 1], velocities[3 * id + 2]);
  }

  /// The largest speed, in units of sqrt(gravity * initial depth).
  double largestSpeed() const
  {
    double largest = 0;
    for (std::size_t id = 0; id < size(); ++id)
    {
      largest = std::max(largest, speedOf(id));
    }
    return largest / std::sqrt(kGravity * setup.depth());
  }

  /// The largest deviation of a particle's pressure from the hydrostatic pressure, as a fraction of
  /// the hydrostatic pressure at the floor.
  double hydrostaticError() const
  {
    double largest = 0;
    for (std::size_t id = 0; id < size(); ++id)
    {
      const double head = pressures[id] / (kWaterDensity * kGravity);
      largest = std::max(largest, std::fabs(head + positions[3 * id + setup.up()] - setup.depth()));
    }
    return largest / setup.depth();
  }

  DamBreakSetup setup;
  std::vector<float> positions;
  std::vector<float> velocities;
  std::vector<float> densities;
  std::vector<float> pressures;
};

/// The largest rise of the total energy, as a fraction of its initial value.
struct EnergyGrowth
{
  explicit EnergyGrowth(const std::vector<GaugeSample>& samples)
  {
    const auto totalOf = [](const GaugeSample& sample)
    { return sample.kineticEnergy + sample.potentialEnergy + sample.elasticEnergy; };
    double lowest = 1;
    for (const GaugeSample& sample : samples)
    {
      const double total = totalOf(sample) / totalOf(samples.front());
      lowest = std::min(lowest, total);
      overFirst = std::max(overFirst, total - 1);
      overAnyEarlier = std::max(overAnyEarlier, total - lowest);
    }
  }

  double overFirst = 0;
  double overAnyEarlier = 0;
};

} // namespace spindrift::test
