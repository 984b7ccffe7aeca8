// Finds a scene's uneven ground, and makes its smooth copy. See core/flow/ground.h.
#pragma once

#include "engine/flow/joints.h"

namespace spindrift::flow
{

/// The joints are those of the fixed group.
void findGround(const Joints& joints, Scene& scene);

} // namespace spindrift::flow
