// A dam break with every choice made. Units are SI, and the last axis of its dimension points up.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

namespace spindrift
{

constexpr double kGravity = 9.81;
constexpr double kWaterDensity = 1000;

/// xmin, xmax, ymin, ymax, zmin, zmax.
using Box = std::array<double, 6>;

/// A flat one is a slice one metre thick, so all its boxes run from z = -0.5 to 0.5.
struct DamBreakSetup
{
  int dimension = 2;
  /// It starts at the origin. Its top is only where its walls are drawn to.
  Box tank{};
  /// On the floor, against one of the tank's two ends in x.
  Box water{};
  /// Within the tank's floor and sides.
  std::vector<Box> obstacles;
  /// The foot of each, on the floor.
  std::vector<std::array<double, 3>> heightGauges;
  std::vector<std::array<double, 3>> pressureGauges;

  double spacing = 0;
  double smoothingRatio = 0;
  double soundSpeed = 0;
  double frameInterval = 0;

  std::size_t up() const { return static_cast<std::size_t>(dimension) - 1; }
  double depth() const { return water[2 * up() + 1]; }
  double smoothingLength() const { return smoothingRatio * spacing; }
  double supportRadius() const { return 2 * smoothingLength(); }

  /// Equal setups give the same frames.
  bool operator==(const DamBreakSetup& other) const
  {
    const auto members = [](const DamBreakSetup& s)
    {
      return std::tie(s.dimension, s.tank, s.water, s.obstacles, s.heightGauges, s.pressureGauges,
        s.spacing, s.smoothingRatio, s.soundSpeed, s.frameInterval);
    };
    return members(*this) == members(other);
  }
};

} // namespace spindrift
