#pragma once

#include "testing/support/scene.h"

namespace spindrift::test
{

/// A seeded draw of a small cloud, its scale, ties, box, roles, criterion, masses and kernel.
Scene randomScene(int seed);

/// The same scene, in which some points are only queries, some only sources, or both occur.
Scene withOneSidedRoles(Scene scene, int seed);

/// SPINDRIFT_RANDOM_CASES of them, or as many as are quick, from SPINDRIFT_FIRST_SEED or 0.
std::vector<int> seedsToTry();

} // namespace spindrift::test
