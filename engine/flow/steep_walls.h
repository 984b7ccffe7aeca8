// Tells walls from steep ground.
#pragma once

#include "engine/flow/joints.h"

namespace spindrift::flow
{

/// For each facet: whether it is upright, or part of a steep face that is long and tall and has
/// little ground behind it. The ground's copy would blur such a wall away. The joints are those of
/// the fixed group.
std::vector<bool> findSteepWalls(const Joints& joints, const Scene& scene);

} // namespace spindrift::flow
