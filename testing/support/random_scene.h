#pragma once

#include "testing/support/scene.h"

namespace spindrift::test
{

/// A small random scene. The seed decides the cloud, its scale, whether distances tie, the periodic
/// box, the roles, the criterion, the masses and the kernel.
Scene randomScene(int seed);

/// The scene with some points made only queries, some made only sources, or both.
Scene withOneSidedRoles(Scene scene, int seed);

/// Consecutive seeds, starting at SPINDRIFT_FIRST_SEED or 0. Their number is
/// SPINDRIFT_RANDOM_CASES, or by default few enough to run quickly.
std::vector<int> seedsToTry();

} // namespace spindrift::test
