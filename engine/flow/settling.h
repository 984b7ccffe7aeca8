#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// Whether the particles would leave their lattice fast enough to stir the water. They do so near
/// an edge that juts into it. In 3-D they do so anywhere, which shows only if the water `stands`
/// instead of being released.
bool leavesLattice(const Scene& scene, bool stands);

/// For water of this depth, in a scene that has its spacing, support and gravity.
Settling settlingFor(const Scene& scene, double depth, double longestStep);

} // namespace spindrift::flow
