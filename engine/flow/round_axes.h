#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// Sets each floating body's `roundAxes` from its patches and its voxels.
void findRoundAxes(Scene& scene);

} // namespace spindrift::flow
