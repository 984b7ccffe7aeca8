// Finds the sharp, convex edges of a scene's solids. See core/flow/creases.h.
#pragma once

#include "engine/flow/joints.h"

namespace spindrift::flow
{

/// Adds those of the next group.
void findCreases(const Joints& joints, int group, Scene& scene);

} // namespace spindrift::flow
