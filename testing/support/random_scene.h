#pragma once

#include "testing/support/scene.h"

namespace spindrift::test
{

/// A seeded draw of a small cloud, its scale, ties, box, roles, criterion, masses and kernel.
Scene randomScene(int seed);

/// How many to try: SPINDRIFT_RANDOM_CASES, or a number that is quick.
int randomCases();

} // namespace spindrift::test
