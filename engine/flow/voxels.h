#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// Sets the scene's voxels from its floating bodies' facets and patches.
void fillBodies(Scene& scene);

} // namespace spindrift::flow
