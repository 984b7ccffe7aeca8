#pragma once

#include "filters/data/description.h"

namespace spindrift::filters
{

/// Collective. The name of a point array that plainly holds masses, if using it in place of these
/// would change the result.
std::optional<std::string> findOtherMasses(
  const ParticleSet& particles, const PointValues& used, MassUse use);

} // namespace spindrift::filters
