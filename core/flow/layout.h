// The initial particle positions. Each box is cut into whole cells, as close to the spacing as its
// size allows, with a particle at each centre. So the water's volume and the walls' positions are
// exact.
#pragma once

#include "core/flow/equations.h"

namespace spindrift::flow
{

/// Wall particles and height gauges end at this multiple of the initial water depth. Only spray and
/// thin sheets get higher, and the Solids of motion.h keep those in the tank.
constexpr double kCeilingPerDepth = 3;

inline double ceilingOf(const DamBreakSetup& setup)
{
  return kCeilingPerDepth * setup.depth();
}

/// The size of a fluid particle's cell.
Position pitchOf(const DamBreakSetup& setup);

double particleMassOf(const DamBreakSetup& setup);

/// Upper bounds on the numbers of points. The time to compute them does not depend on the spacing.
struct LayoutSize
{
  double fluid = 0;
  double fixed = 0;
};

LayoutSize boundLayoutSize(const DamBreakSetup& setup);

std::size_t countFluid(const DamBreakSetup& setup);

std::vector<Vector> placeFluid(const DamBreakSetup& setup);

struct WallLayout
{
  std::vector<Vector> positions;
  /// In units of a fluid particle's mass.
  std::vector<float> masses;
};

WallLayout placeWalls(const DamBreakSetup& setup);

/// The points at which the gauges read the fluid.
struct ProbeLayout
{
  /// One probe for each pressure gauge, then a column of probes for each height gauge.
  std::vector<Vector> positions;
  /// The index at which each column starts, followed by the total number of probes.
  std::vector<std::size_t> columnStarts;
};

ProbeLayout placeProbes(const DamBreakSetup& setup);

} // namespace spindrift::flow
