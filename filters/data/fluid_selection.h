// What a filter does with the particles that the description says are not fluid.
#pragma once

#include "filters/data/block_descriptions.h"

namespace spindrift::filters
{

/// Each is Particle, Source or Hidden.
struct NonFluidRoles
{
  /// In a run with one spacing or support radius. They were part of the solver's sums.
  Role walls = Role::Particle;
  /// In any other data, such as the stars and dark matter beside a snapshot's gas.
  Role others = Role::Particle;
};

struct FluidSelection
{
  /// Which particles take part, in words. Empty if all do.
  std::string words;
  std::string warning;
};

/// Collective. Sets each particle's role from its block's fluid types.
FluidSelection selectFluid(
  ParticleSet& particles, const BlockDescriptions& blocks, const NonFluidRoles& nonFluid);

} // namespace spindrift::filters
