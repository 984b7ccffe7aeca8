#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// Whether a particle starts near an edge that juts into the water. A lattice is not in balance
/// there.
bool startsNearEdge(const Scene& scene);

/// For water of this depth, in a scene that has its spacing, support and gravity.
Settling settlingFor(const Scene& scene, double depth, double longestStep);

} // namespace spindrift::flow
