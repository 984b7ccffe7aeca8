// Tells uneven ground from other walls.
#pragma once

#include "engine/flow/joints.h"

namespace spindrift::flow
{

/// The rise of the ground's steepest facet, for each unit of its run.
constexpr double kSteepestGround = 2;

/// The connected sets of facets that are not steep, and that have both ridges and valleys. Sets
/// that nearly touch come as one, and those with the most facets come first. The joints are those
/// of the fixed group.
std::vector<std::vector<std::int32_t>> unevenPieces(const Joints& joints, const Scene& scene);

} // namespace spindrift::flow
