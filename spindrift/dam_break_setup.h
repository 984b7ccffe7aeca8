// A fully specified dam break, in SI units. The last axis points up: y in 2-D, and z in 3-D.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

namespace spindrift
{

constexpr double kGravity = 9.81;
constexpr double kWaterDensity = 1000;
/// Kinematic, in m^2/s.
constexpr double kWaterViscosity = 1e-6;

/// xmin, xmax, ymin, ymax, zmin, zmax.
using Box = std::array<double, 6>;

/// A 2-D setup is a slice one metre thick, so all its boxes run from z = -0.5 to 0.5.
struct DamBreakSetup
{
  int dimension = 2;
  /// The tank starts at the origin. Its top only sets the height to which the walls are drawn.
  Box tank{};
  /// The initial water stands on the floor, against one of the tank's two ends in x.
  Box water{};
  /// Obstacles do not extend beyond the tank's floor and sides.
  std::vector<Box> obstacles;
  /// The position of each height gauge's foot, on the floor.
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
