#pragma once

#include "filters/data/description.h"

namespace spindrift::filters
{

/// Collective. Looks for a point array whose name says that it holds masses. Returns that name if
/// using the array instead of `used` would change the result.
std::optional<std::string> findOtherMasses(
  const ParticleSet& particles, const PointValues& used, MassUse use);

} // namespace spindrift::filters
