// Where the particles start. Each box is cut into whole cells as near the spacing as its size
// allows, with a particle at each centre, so the water's volume and the walls' places are exact.
#pragma once

#include "core/flow/equations.h"

namespace spindrift::flow
{

/// Wall particles and height gauges end at this many times the water's first depth. Only spray and
/// thin sheets get higher, which the Solids of motion.h hold.
constexpr double kCeilingPerDepth = 3;

inline double ceilingOf(const DamBreakSetup& setup)
{
  return kCeilingPerDepth * setup.depth();
}

/// The size of a fluid particle's cell.
Position pitchOf(const DamBreakSetup& setup);

double particleMassOf(const DamBreakSetup& setup);

/// Upper bounds, in a time that does not depend on the spacing.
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
  /// In units of a fluid particle's.
  std::vector<float> masses;
};

WallLayout placeWalls(const DamBreakSetup& setup);

/// The points at which the gauges read the fluid.
struct ProbeLayout
{
  /// One for each pressure gauge, then a column for each height gauge.
  std::vector<Vector> positions;
  /// Where each column starts, and after them the size.
  std::vector<std::size_t> columnStarts;
};

ProbeLayout placeProbes(const DamBreakSetup& setup);

} // namespace spindrift::flow
