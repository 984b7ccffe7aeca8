// The results of a dam break or a water simulation. In 2-D, masses and energies are per metre of
// width.
#pragma once

#include "span.h"

#include <array>
#include <vector>

namespace spindrift
{

/// Arrays over the fluid particles. A particle has the same index in every frame. Any array may be
/// left empty.
struct FluidOutputs
{
  /// x, y and z of each particle in turn.
  Span<float> positions;
  Span<float> velocities;
  Span<float> densities;
  Span<float> pressures;
};

/// docs/dam-break.md defines each of these.
struct GaugeSample
{
  double time = 0;
  double front = 0;
  std::vector<double> heights;
  std::vector<double> pressures;
  double kineticEnergy = 0;
  double potentialEnergy = 0;
  double elasticEnergy = 0;
  /// Of the water that has fallen out of the scene.
  double lostVolume = 0;
  /// The water's load on each solid.
  std::vector<std::array<double, 3>> forces = {};
  std::vector<std::array<double, 3>> moments = {};
  /// Each floating body's centre of mass, and the axis of its rotation times the angle in degrees.
  std::vector<std::array<double, 3>> positions = {};
  std::vector<std::array<double, 3>> rotations = {};
};

} // namespace spindrift
