// Finds the sharp, convex edges of a scene's solids. See core/flow/creases.h.
#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// Sets the scene's creases from its surfaces and its support radius.
void findCreases(Scene& scene);

} // namespace spindrift::flow
