#pragma once

#include "testing/support/scene.h"

namespace spindrift::test
{

/// A seeded draw of a small cloud, its scale, ties, box, roles, criterion, masses and kernel.
Scene randomScene(int seed);

} // namespace spindrift::test
